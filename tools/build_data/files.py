"""Write the data files so that the same content gives the same bytes on any system."""

import gzip
import hashlib
from collections.abc import Iterable
from pathlib import Path

from lib.locations import DATA


def write_lines(path: Path, lines: Iterable[str]) -> None:
    """Write UTF-8 lines, gzipped without a timestamp if the name ends in .gz."""
    content = "".join(f"{line}\n" for line in lines).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def write_checksums() -> None:
    """List every data file in SHA256SUMS, in the format of `sha256sum`."""
    names = sorted(
        path.relative_to(DATA).as_posix()
        for path in DATA.rglob("*")
        if path.is_file() and path.name not in {"README.md", "SHA256SUMS"}
    )
    write_lines(
        DATA / "SHA256SUMS",
        (f"{hashlib.sha256((DATA / name).read_bytes()).hexdigest()}  {name}" for name in names),
    )
