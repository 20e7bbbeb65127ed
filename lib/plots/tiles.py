"""Rankings drawn as rows of tiles, best rank on the left."""

from collections.abc import Mapping, Sequence
from math import ceil, inf, isnan

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Rectangle

from lib.language import _
from lib.plots.figure import (
    TITLE_HEIGHT,
    Plot,
    add_page,
    is_narrow,
    page_width,
    shorten,
    size_to_fit,
    text_width,
)
from lib.plots.style import INK, MISSED, MUTED, grade_colours, styled

MAX_STEP = 0.56  # inches from one tile to the next


def draw_tile(
    page: Axes,
    x: float,
    y: float,
    size: float,
    grade: float,
    *,
    graded: bool = False,
    missed: bool = False,
    label: str | None = None,
) -> None:
    """Draw one document, centred on (x, y): filled if relevant, a dashed outline if missed."""
    fill, ink = ("white", MISSED) if missed else grade_colours(grade, graded)
    tile = Rectangle((x - size / 2, y - size / 2), size, size, facecolor=fill)
    tile.set_gid("missed" if missed else "relevant" if grade >= 1 else "irrelevant")
    if missed:
        tile.set(edgecolor=MISSED, linestyle=(0, (2.5, 1.2)), linewidth=1.8)
    page.add_artist(tile)
    if label is None:
        label = f"{grade:g}" if graded else "✓" if grade >= 1 and not missed else ""
    if label:
        font = size_to_fit(label, 0.9 * size, min(15, size * 42))
        page.text(x, y + 0.01, label, color=ink, size=font, weight="bold", ha="center", va="center")


def draw_ranking(
    page: Axes,
    grades: Sequence[float],
    left: float,
    top: float,
    step: float,
    *,
    k: int | None = None,
    missed: Sequence[float] = (),
    graded: bool = False,
) -> None:
    """Draw rank numbers at `top`, the tiles under them, and any missed documents at the end."""
    height = min(step, MAX_STEP)
    middle, start = top + 0.2 + height / 2, left + (len(grades) + 0.5) * step
    word = min(start + 0.03, page_width.get() - 0.55) if missed else inf  # where "missed" begins
    for rank, grade in enumerate(grades, start=1):
        x = left + (rank - 0.5) * step
        if (step > 0.22 or rank == 1 or rank % 5 == 0) and x < word - 0.1:
            page.text(x, top + 0.14, str(rank), size=10, color=MUTED, ha="center")
        draw_tile(page, x, middle, height * 0.84, grade, graded=graded)
    for place, grade in enumerate(missed):
        x = start + (place + 0.5) * step
        draw_tile(page, x, middle, height * 0.8, grade, graded=graded, missed=True)
    if missed:
        page.text(word, top + 0.14, "missed", size=10, color=INK)
    if k is not None:
        x = left + min(k, len(grades)) * step
        page.plot([x, x], [top, top + step + 0.3], color=INK, linewidth=2.2, gid="cut-off")
        x = min(x, page_width.get() - 0.35)
        page.text(x, top + step + 0.47, f"K = {k}", size=10.5, ha="center", weight="bold")


def describe(grades: Sequence[float], missed: Sequence[float] = (), graded: bool = False) -> str:
    """A ranking in words, for alt text. The grade of a result that was not judged is NaN."""
    if graded:
        listed = " ".join(_("unjudged") if isnan(grade) else f"{grade:g}" for grade in grades)
        words = _("grades {grades}").format(grades=listed or _("none"))
    else:
        ranks = ", ".join(str(rank) for rank, hit in enumerate(grades, start=1) if hit >= 1)
        words = _("a list of {length}, no hits").format(length=len(grades))
        if ranks:
            words = _("a list of {length}, hits at rank {ranks}")
            words = words.format(length=len(grades), ranks=ranks)
    if missed:
        return _("{ranking}; {count} missed").format(ranking=words, count=len(missed))
    return words


@styled
def rankings(
    rows: Mapping[str, Sequence[float]],
    title: str = "",
    *,
    k: int | None = None,
    missed: Mapping[str, Sequence[float]] | None = None,
    graded: bool = False,
) -> Plot:
    """One row of tiles for each named ranking.

    `missed` gives, by name, the grades of the relevant documents that a ranking lacks.

    >>> rankings({"Mine": [1, 0, 1]}, missed={"Mine": [1]}).alt
    'Mine: a list of 3, hits at rank 1, 3; 1 missed.'
    """
    lacking = {name: (missed or {}).get(name, ()) for name in rows}
    labels = ["\n".join(shorten(line, 28, tail=6) for line in name.split("\n")) for name in rows]
    left, above = 0.35 + max(map(text_width, labels)), 0.0
    if is_narrow():  # Each name goes above its row.
        labels = [shorten(name.replace("\n", ", "), 44, tail=6) for name in rows]
        left, above = 0.12, 0.28 * any(labels)
    places = max(len(rows[name]) + len(lacking[name]) + bool(lacking[name]) for name in rows)
    step = min(MAX_STEP, (page_width.get() - left - 0.35) / max(places, 1))
    row_height = above + step + (0.62 if k else 0.36)
    top = TITLE_HEIGHT if title else 0.12
    words = [
        f"{' '.join(name.split()) or 'A ranking'}: {describe(grades, lacking[name], graded)}."
        for name, grades in rows.items()
    ]
    description = " ".join([*words, _("The cut-off is at K = {k}.").format(k=k)] if k else words)
    plot = Plot(top + len(rows) * row_height, title, description)
    page = add_page(plot)
    for row, (name, grades) in enumerate(rows.items()):
        y = top + row * row_height + above
        page.text(0.15, y - 0.16 if above else y + 0.2 + step / 2, labels[row], va="center")
        draw_ranking(page, grades, left, y, step, k=k, missed=lacking[name], graded=graded)
    return plot


@styled
def overlap(wanted: Sequence[str], returned: Sequence[str], title: str) -> Plot:
    """The documents that should be found above those returned, with matches joined.

    >>> overlap(["A", "B"], ["A", "X"], "One miss").alt
    'One miss. Wanted: A B. Returned: A X. Missed: B.'
    """
    lost = " ".join(doc for doc in wanted if doc not in returned) or _("none")
    description = _("Wanted: {wanted}. Returned: {returned}. Missed: {lost}.").format(
        wanted=" ".join(wanted), returned=" ".join(returned), lost=lost
    )
    plot = Plot(2.75, title, description)
    page = add_page(plot)
    left, upper, lower = 0.35 if is_narrow() else 1.75, 0.95, 2.1
    step = min(0.62, (page_width.get() - left + 0.05) / max(len(wanted), len(returned)))
    size = step * 0.8
    if is_narrow():
        page.text(0.15, upper - 0.28, "Should find")
        page.text(0.15, lower + 0.72, "Returned, by rank")
    else:
        page.text(0.15, upper, "Should find", va="center")
        page.text(0.15, lower, "Returned", va="center")
        page.text(0.15, lower + 0.48, "rank", size=10, color=MUTED)
    for place, doc in enumerate(wanted):
        draw_tile(page, left + place * step, upper, size, 1, missed=doc not in returned, label=doc)
    for place, doc in enumerate(returned):
        x = left + place * step
        draw_tile(page, x, lower, size, doc in wanted, label=doc)
        page.text(x, lower + 0.48, str(place + 1), size=10, color=MUTED, ha="center")
        if doc in wanted:
            ends = [upper + size / 2, lower - size / 2]
            page.plot([left + wanted.index(doc) * step, x], ends, color=MUTED, linewidth=1.2)
    return plot


@styled
def outcomes(found: int, noise: int, missed: int, rest: int, title: str) -> Plot:
    """A whole collection split four ways: returned or not, and relevant or not.

    >>> outcomes(3, 5, 1, 51, "Four kinds").alt
    'Four kinds. Returned: 3 relevant, 5 not. Left out: 1 relevant, 51 not.'
    """
    description = _(
        "Returned: {found} relevant, {noise} not. Left out: {missed} relevant, {rest} not."
    ).format(found=found, noise=noise, missed=missed, rest=rest)
    # Where the relevant tiles and the others begin, and how many of each a row holds.
    step, starts, across = 0.3, (1.45, 3.75), (7, 13)
    if is_narrow():
        starts, across = (1.2, 2.45), (3, 6)
    upper = step * max(ceil(found / across[0]), ceil(noise / across[1]), 1)
    lower = step * max(ceil(missed / across[0]), ceil(rest / across[1]))
    plot = Plot(2.3 + upper + lower, title, description)
    page = add_page(plot)
    for x, heading in zip(starts, ("Relevant", "Not relevant"), strict=True):
        page.text(x, 0.78, heading, weight="bold")
    for y, heading in ((1.3, "Returned"), (2 + upper, "Left out")):
        page.text(0.15, y, heading, weight="bold")
    groups = (
        (found, "found", True, True),
        (noise, "noise", False, True),
        (missed, "missed", True, False),
        (rest, "rightly ignored", False, False),
    )
    for count, name, relevant, returned in groups:
        x, y = starts[not relevant], 1.2 if returned else 1.95 + upper
        page.text(x, y, f"{count} {name}")
        for place in range(count):
            row, column = divmod(place, across[not relevant])
            centre = (x + (column + 0.42) * step, y + 0.26 + row * step)
            draw_tile(page, *centre, step * 0.82, relevant, missed=relevant and not returned)
    corner, width = (starts[0] - 0.03, 1), starts[1] - starts[0] + across[1] * step
    page.add_artist(FancyBboxPatch(corner, width, upper + 0.38, "round,pad=0.06", fc="none", lw=2))
    return plot
