"""Chunks and the answer that they should hold: on the page, and as the model receives them."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from matplotlib.patches import Patch

from lib.metrics.passages import Span, text_recall
from lib.plots.figure import Plot, add_chart, add_key, is_narrow, shorten, text_width, wrap
from lib.plots.style import INK, IRRELEVANT, MISSED, RELEVANT, SHADE, Style, styled

KINDS: dict[str, Style] = {
    "answer": {"facecolor": RELEVANT},
    "answer, repeated": {"facecolor": SHADE, "edgecolor": RELEVANT, "hatch": "////", "lw": 0},
    "other text": {"facecolor": IRRELEVANT},
}
HEIGHT = 0.56  # of a bar, where rows are 1 apart


@styled
def spans(answer: tuple[int, int], chunks: Sequence[tuple[int, int]], title: str) -> Plot:
    """One page from left to right, with the answer, what is missed of it, and each chunk.

    >>> spans((10, 30), [(0, 20)], "Half").alt
    'Half. Answer from 10 to 30. Chunk 1 from 0 to 20.'
    """
    rows = {"Answer": answer} | {f"Chunk {n}": chunk for n, chunk in enumerate(chunks, start=1)}
    words = " ".join(f"{name} from {start} to {end}." for name, (start, end) in rows.items())
    plot = Plot(1.3 + 0.42 * len(rows), title, words)
    axes = add_chart(plot, "Position in the page, in characters", left=1.2)
    for row, (start, end) in enumerate(rows.values()):
        low, high = max(start, answer[0]), min(end, answer[1])
        axes.barh(row, end - start, HEIGHT, start, color=IRRELEVANT, edgecolor=INK, linewidth=0.8)
        axes.barh(row, max(high - low, 0), HEIGHT, min(low, end), color=RELEVANT, gid="answer")
        axes.text(start, row, f"{start} ", ha="right", va="center", size=10)
        axes.text(end, row, f" {end}", va="center", size=10)
    for is_sent, run in groupby(range(*answer), lambda at: any(a <= at < b for a, b in chunks)):
        if not is_sent:
            lost = list(run)
            axes.barh(0, len(lost), HEIGHT, lost[0], color=MISSED, hatch="xx", gid="missed")
    axes.vlines(answer, -0.5, len(rows) - 0.5, RELEVANT, ":", linewidth=1, zorder=0)
    reach, room = max(end for _, end in rows.values()), 0.14 if is_narrow() else 0.06
    axes.set(xlim=(-room * reach, (1.02 + room) * reach), ylim=(len(rows) - 0.5, -0.5))
    axes.set_yticks(range(len(rows)), list(rows))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    return plot


@styled
def context(answer: Sequence[Span], rankings: Mapping[str, Sequence[Span]], title: str) -> Plot:
    """Each ranking's chunks laid end to end, with the answer's text marked and its recall.

    >>> context([("a", 10, 30)], {"Mine": [("a", 0, 20)]}, "Half").alt
    'Half. Mine: 20 characters sent, text recall 0.50.'
    """
    recalls = [text_recall(answer, chunks) for chunks in rankings.values()]
    sent = [sum(end - start for _, start, end in chunks) for chunks in rankings.values()]
    words = " ".join(
        f"{name}: {length:,} characters sent, text recall {recall:.2f}."
        for name, length, recall in zip(rankings, sent, recalls, strict=True)
    )
    plot = Plot(1.65 + 0.45 * len(rankings), title, words)
    names = [wrap(shorten(name, 24), 0.9) for name in rankings]
    left = 0.4 + max(map(text_width, names))
    axes = add_chart(plot, "Characters sent to the model", left=left, right=1.05, top=0.95)
    beside: Style = {"va": "center", "transform": axes.get_yaxis_transform()}
    for row, (chunks, recall) in enumerate(zip(rankings.values(), recalls, strict=True)):
        band, at = (row - HEIGHT / 2, HEIGHT), 0
        for kind, run in groupby(_kind_of_each_character(answer, chunks)):
            length = len(list(run))
            axes.broken_barh([(at, length)], band, gid=kind, **KINDS[kind])
            at += length
        lengths = [end - start for _, start, end in chunks]
        frames = [(sum(lengths[:n]), length) for n, length in enumerate(lengths)]
        axes.broken_barh(frames, band, facecolor="none", edgecolor=INK, linewidth=0.7)
        axes.text(1.03, row, f"recall {recall:.2f}", color=INK if recall else MISSED, **beside)
    drawn = {"answer", *(bar.get_gid() for bar in axes.collections)}
    key = [Patch(label=kind, **style) for kind, style in KINDS.items() if kind in drawn]
    add_key(axes, handles=key, ncols=3, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0)
    axes.set(xlim=(0, max(*sent, 1) * 1.005), ylim=(len(rankings) - 0.5, -0.5))
    axes.set_yticks(range(len(names)), names)
    axes.locator_params(axis="x", integer=True, nbins=3 if is_narrow() else 8)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.tick_params(axis="y", length=0, pad=7)
    return plot


def _kind_of_each_character(answer: Sequence[Span], chunks: Sequence[Span]) -> list[str]:
    wanted = {(doc, at) for doc, start, end in answer for at in range(start, end)}
    kinds, seen = [], set()
    for place in ((doc, at) for doc, start, end in chunks for at in range(start, end)):
        if place not in wanted:
            kinds.append("other text")
        else:
            kinds.append("answer, repeated" if place in seen else "answer")
            seen.add(place)
    return kinds
