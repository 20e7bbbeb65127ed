"""Columns set apart by spaces or tabs. The largest runs come this way, so Arrow does the work."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lib.formats.batches import Batch, from_columns, too_wide
from lib.formats.blocks import in_parallel, numbered
from lib.formats.layout import NUMBER, TREC_FILLER, Layout
from lib.formats.problems import Problem
from lib.formats.regular import regular_trec


def read_trec(blocks: Iterable[str], layout: Layout, tabs_only: bool) -> Iterator[Batch]:
    """A batch for each block of lines, leaving out any header, blank lines and comments."""
    return in_parallel(partial(_parse, layout=layout, tabs_only=tabs_only), numbered(blocks))


def _parse(block: str, first_line: int, layout: Layout, tabs_only: bool) -> list[Batch]:
    if batch := regular_trec(block, first_line, layout, tabs_only):
        return [batch]
    text = pc.utf8_trim_whitespace(_lines(block))
    lines = np.arange(first_line, first_line + len(text), dtype=np.uint32)
    is_data = (lines > layout.header_line) & (pc.binary_length(text).to_numpy() > 0)
    if "#" in block:
        is_data &= ~np.asarray(pc.starts_with(text, "#"))
    if not is_data.any():
        return []
    if not is_data.all():
        text, lines = text.filter(is_data), lines[is_data]
    if tabs_only or ("\t" in block and " " in block and _is_tabbed_trec(text, layout)):
        cells = pc.split_pattern(text, "\t")
    else:
        cells = (pc.ascii_split_whitespace if block.isascii() else pc.utf8_split_whitespace)(text)
    _check_widths(cells, lines, layout)
    words, starts = cells.values, cells.offsets.to_numpy()[:-1]
    columns = [words.take(starts + place) for place in layout.places]
    if "\t" in block:
        columns = [pc.utf8_trim_whitespace(column) for column in columns]
    return [from_columns(layout.role, lines, columns)]


def _lines(block: str) -> pa.Array:
    """An Arrow array of text is its bytes and the place where each item starts."""
    data = block.encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
    starts = np.append(0, ends).astype(np.int32)
    return pa.StringArray.from_buffers(len(ends), pa.py_buffer(starts), pa.py_buffer(data))


def _is_tabbed_trec(text: pa.Array, layout: Layout) -> bool:
    """Whether one tab stands between all columns, in which case a space is part of an id."""
    numbers = r"\t *\S+ *" * (max(layout.places) - 2)
    pattern = rf"^[^\t]+\t({TREC_FILLER.pattern})\t[^\t]+{numbers}(\t|$)"
    return not layout.width and pc.all(pc.match_substring_regex(text, pattern)).as_py()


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
