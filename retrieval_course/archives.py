"""Zip files in memory. They hold no dates, so the same files give the same bytes on any day."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """Pack some files, in order.

    >>> unzipped(zipped({"a.txt": b"Hello"}))
    {'a.txt': b'Hello'}
    """
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(ZipInfo(name), file, method)
    return content.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    """Give the files of a zip file, by name."""
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
