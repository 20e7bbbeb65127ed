"""A text file, gzipped or not, a few megabytes at a time."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import webencodings  # type: ignore[import-untyped]

from lib.formats.problems import Problem

MAX_BYTES = 16 * 10**9
MAX_LINE_LENGTH = 10**7
# Rows of different ids never pack this well; endless repetition does.
MAX_GZIP_RATIO = 200
CHUNK_BYTES = 2**20
GZIP_READ_BYTES = 2**13
SAVE_AS = "save it as UTF-8 text (in Excel, 'CSV UTF-8') or as .xlsx"


def read_chunks(path: Path) -> Iterator[str]:
    """The file's text, in UTF-8 or as its byte-order mark says, with every line ending as \\n."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    lines_read = 0
    try:
        for chunk in webencodings.iter_decode(_bytes(path), "utf-8", errors="strict")[0]:
            if "\0" in chunk:
                raise Problem(f"not a text file; {SAVE_AS}")
            text = newlines.decode(chunk)
            lines_read += count_lines(text)
            yield text
    except UnicodeDecodeError as error:
        line = lines_read + error.object.count(b"\n", 0, error.start) + 1
        raise Problem(f"not {error.encoding.upper()} text; {SAVE_AS}", line) from None


def whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, cut only at the ends of lines. Every block ends with a newline.

    >>> list(whole_lines(["a\\nb", "c\\nd"]))
    ['a\\n', 'bc\\nd\\n']
    """
    block = unfinished = ""
    for chunk in chunks:
        if end := chunk.rfind("\n") + 1:
            if block:
                yield block
            block, unfinished = unfinished + chunk[:end], ""
        unfinished += chunk[end:]
        if len(unfinished) > MAX_LINE_LENGTH:
            raise Problem(f"a line is over the limit of {MAX_LINE_LENGTH:,} characters")
    # A last line with no newline stays with its neighbours, which say what `1,234` means.
    if last := block + (unfinished and unfinished + "\n"):
        yield last


def each_line(blocks: Iterable[str]) -> Iterator[str]:
    """One line at a time. `str.splitlines` would also cut at characters that are not newlines."""
    for block in blocks:
        yield from io.StringIO(block)


def count_lines(text: str) -> int:
    """The number of newlines, several times as fast as `str.count` finds it."""
    return int(np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == ord("\n")))


def check_size(n_bytes: float, limit: int, what: str) -> None:
    """Refuse a size that is over its limit."""
    if n_bytes > limit:
        raise Problem(f"{what} is over the limit of {limit / 10**9:g} GB")


def _bytes(path: Path) -> Iterator[bytes]:
    size = path.stat().st_size
    check_size(size, MAX_BYTES, "the file")
    with path.open("rb") as file:
        if not file.peek(2).startswith(b"\x1f\x8b"):
            yield from iter(lambda: file.read(CHUNK_BYTES), b"")
            return
        # Left alone, gzip reads far ahead from Python 3.12 on, and the ratio seems too low.
        in_sips: Any = SimpleNamespace(read=lambda size: file.read(min(size, GZIP_READ_BYTES)))
        try:
            with gzip.open(in_sips) as unpacked:
                while chunk := unpacked.read(CHUNK_BYTES):
                    # Judging the whole by its beginning refuses a huge file at once.
                    ratio = unpacked.tell() / file.tell()
                    check_size(ratio * size, MAX_BYTES, "unpacked, the file")
                    if ratio > MAX_GZIP_RATIO and unpacked.tell() > CHUNK_BYTES:
                        raise Problem(f"it unpacks to over {MAX_GZIP_RATIO} times its size")
                    yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Problem(f"the gzip file is damaged or incomplete ({error})") from None
