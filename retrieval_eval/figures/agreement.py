"""Judges' labels for the same pairs, one above the other."""

from collections.abc import Mapping, Sequence

from lib.metrics._pairing import in_one_order
from lib.plots.figure import TITLE_HEIGHT, Plot, add_page, page_width, shorten
from lib.plots.style import MISSED, MUTED, styled
from lib.plots.tiles import MAX_STEP, draw_tile

LEFT = 1.3  # inches, for the names


@styled
def judges(labels: Mapping[str, Sequence[int]], title: str = "Labels for each pair") -> Plot:
    """A row of tiles for each judge, with a mark under each pair on which they differ.

    >>> judges({"Me": [1, 0], "You": [1, 1]}).alt
    'Labels for each pair. Me: 1 0. You: 1 1. They differ on 1 of 2.'
    """
    labels = dict(zip(labels, in_one_order(*labels.values()), strict=True))
    pairs = list(zip(*labels.values(), strict=True))
    differ = [len(set(pair)) > 1 for pair in pairs]
    words = " ".join(f"{name}: {' '.join(map(str, row))}." for name, row in labels.items())
    step, top = min(MAX_STEP, (page_width.get() - LEFT - 0.1) / len(pairs)), TITLE_HEIGHT + 0.2
    bottom = top + step * len(labels)
    plot = Plot(bottom + 0.45, title, f"{words} They differ on {sum(differ)} of {len(pairs)}.")
    page = add_page(plot)
    for row, name in enumerate(labels):
        page.text(0.15, top + (row + 0.5) * step, shorten(name, 12), va="center")
    page.text(0.15, top - 0.05, "pair", size=10, color=MUTED)
    for column, pair in enumerate(pairs):
        x = LEFT + (column + 0.5) * step
        page.text(x, top - 0.05, str(column + 1), size=10, color=MUTED, ha="center")
        for row, label in enumerate(pair):
            draw_tile(page, x, top + (row + 0.5) * step, 0.84 * step, label, label=str(label))
        if differ[column]:
            page.text(x, bottom + 0.25, "≠", size=15, color=MISSED, ha="center", weight="bold")
    return plot
