"""Columns set apart by spaces or tabs. The largest runs come this way, so Arrow does the work."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib.formats.batches import Batch, from_columns, too_wide
from lib.formats.layout import NUMBER, Layout
from lib.formats.problems import Problem


def read_trec(blocks: Iterable[str], layout: Layout) -> Iterator[Batch]:
    """A batch for each block of lines, leaving out any header, blank lines and comments."""
    lines_read = 0
    for block in blocks:
        text = _lines(block)
        lines = np.arange(1, len(text) + 1, dtype=np.uint32) + np.uint32(lines_read)
        lines_read += len(text)
        is_data = (lines > layout.header_line) & (pc.binary_length(text).to_numpy() > 0)
        if "#" in block:
            is_data &= ~np.asarray(pc.starts_with(text, "#"))
        if not is_data.all():
            text, lines = text.filter(is_data), lines[is_data]
        if len(lines):
            cells = _cells(text, block, needed=max(layout.places) + 1)
            _check_widths(cells, lines, layout)
            words, starts = cells.values, cells.offsets.to_numpy()[:-1]
            columns = [words.take(starts + place) for place in layout.places]
            if "\t" in block:
                columns = [pc.utf8_trim_whitespace(column) for column in columns]
            yield from_columns(layout.role, lines, columns)


def _lines(block: str) -> pa.Array:
    """An Arrow array of text is its bytes and the place where each item starts."""
    data = block.encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
    starts = np.append(0, ends).astype(np.int32)
    lines = pa.StringArray.from_buffers(len(ends), pa.py_buffer(starts), pa.py_buffer(data))
    return pc.utf8_trim_whitespace(lines)


def _cells(text: pa.Array, block: str, needed: int) -> pa.Array:
    """Split at tabs if that gives every line its columns, so that an id can hold a space."""
    if "\t" in block and " " in block and "\t\t" not in block:
        cells = pc.split_pattern(text, "\t")
        widths = pc.min_max(pc.list_value_length(cells)).as_py()
        if widths["min"] >= needed:
            return cells
    return (pc.ascii_split_whitespace if block.isascii() else pc.utf8_split_whitespace)(text)


def _check_widths(cells: pa.Array, lines: NDArray[np.uint32], layout: Layout) -> None:
    """Refuse lines whose columns are out of place, as a missing value or a space in an id does."""
    widths = pc.list_value_length(cells).to_numpy()
    last = max(layout.places)
    needed = layout.width or last + 1
    if widths.min() < needed:
        row = int(np.argmax(widths < needed))
        cause = f"{widths[row]} columns where {needed} are expected; is a value missing?"
        raise Problem(cause, lines[row])
    if layout.width:
        if widths.max() > layout.width:
            row = int(np.argmax(widths > layout.width))
            raise too_wide(widths[row], layout.width, lines[row])
        return
    # Words may follow a TREC line, but a spare number suggests that the columns have moved.
    # A run's tag can be any text, so there only lines longer than the shortest are suspect.
    usual = needed if layout.role == "grade" else max(widths.min(), needed + 1)
    rows = np.flatnonzero(widths > usual)
    after = cells.values.take(cells.offsets.to_numpy()[rows] + needed)
    moved = np.asarray(pc.match_substring_regex(after, f"^({NUMBER.pattern})$"), dtype=bool)
    if moved.any():
        cause = f"a spare number after the {layout.role}; does an id hold a space?"
        raise Problem(cause, lines[rows[moved.argmax()]])
