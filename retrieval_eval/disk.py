"""Writing a file so that a full disk or a power cut leaves no part of one."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory


def write_draft(path: Path, content: bytes) -> None:
    """Write a file and wait until the disk has it, so that it is safe to move into place."""
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def write_whole(path: Path, content: bytes) -> None:
    """Move a finished file into place, so that a failed write destroys nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        write_draft(draft, content)
        draft.replace(path)
