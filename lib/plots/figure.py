"""The figure that every plot returns, and the two blank pages that plots draw on."""

import base64
import html
import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lib.plots.style import styled

WIDTH = 8.0  # inches
DPI = 170  # sharp on paper and on dense screens
SCREEN_WIDTH = 720  # pixels
TITLE_HEIGHT = 0.55  # inches

Bundle = tuple[dict[str, Any], dict[str, Any]]


class Plot(Figure):
    """A matplotlib figure with a title and alt text, which shows itself in a notebook.

    >>> Plot(height=2, title="A blank page", description="Nothing is drawn yet.").alt
    'A blank page. Nothing is drawn yet.'
    """

    def __init__(self, height: float, title: str, description: str) -> None:
        super().__init__(figsize=(WIDTH, height), dpi=DPI)
        self.alt = f"{title.rstrip('.?')}. {description}" if title else description
        # Bold 12.5-point text fits about 72 letters across the page.
        size = 12.5 * min(1, 72 / max(len(title), 1))
        self.text(0.15 / WIDTH, 1 - 0.3 / height, title, weight="bold", size=size)

    @styled
    def draw(self, renderer: RendererBase) -> None:
        """Draw in the course's style: ticks are only created now."""
        super().draw(renderer)

    def png(self, *, quick: bool = False) -> bytes:
        """The figure as a PNG file: small by default, or `quick` for a widget's redraw."""
        pixels, size = FigureCanvasAgg(self).print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombuffer("RGBA", size, pixels).convert("RGB")
        if not quick:
            image = image.quantize(method=Image.Quantize.MAXCOVERAGE)
        file = io.BytesIO()
        image.save(file, "png", compress_level=1 if quick else 6)
        return file.getvalue()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        png = base64.b64encode(self.png()).decode("ascii")
        # JupyterLab gives a bare PNG no alt text, so the picture goes out as HTML too.
        tag = (
            f'<img alt="{html.escape(self.alt)}" width="{SCREEN_WIDTH}" '
            f'src="data:image/png;base64,{png}">'
        )
        data = {"image/png": png, "text/html": tag, "text/plain": self.alt}
        return data, {"image/png": {"width": SCREEN_WIDTH, "alt": self.alt}}


def add_chart(
    plot: Plot,
    x: str = "",
    y: str = "",
    *,
    left: float = 0.85,
    right: float = 0.3,
    top: float = TITLE_HEIGHT,
    bottom: float = 0.65,
) -> Axes:
    """Add axes with margins in inches. Automatic layout would double the time of a redraw."""
    height = plot.get_figheight()
    box = (left / WIDTH, bottom / height, 1 - (left + right) / WIDTH, 1 - (top + bottom) / height)
    axes = plot.add_axes(box)
    axes.set(xlabel=x, ylabel=y)
    return axes


def add_page(plot: Plot) -> Axes:
    """Add invisible axes measured in inches from the top left corner, for diagrams."""
    axes = plot.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(plot.get_figheight(), 0))
    axes.set_axis_off()
    return axes


def shorten(text: object, letters: int) -> str:
    """`text` on one line, cut to length."""
    line = " ".join(str(text).split())
    return line if len(line) <= letters else line[: letters - 1].rstrip() + "…"


def number(value: float) -> str:
    """A number as labels and alt text print it."""
    return f"{value:,.0f}" if abs(value) >= 100 or value == round(value) else f"{value:.2f}"
