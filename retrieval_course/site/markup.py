"""Small pieces of a page. A page is MyST Markdown, with HTML for what Markdown cannot say."""

import io
import json
import re
from collections.abc import Callable, Collection, Mapping
from html import escape
from typing import Any

from PIL import Image

from lib.plots.figure import DPI, SCREEN_WIDTH, WIDTH

PHONE = "(max-width: 46em)"  # as in course.css
_LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\((?!https?:|mailto:|#)([^)\s]+)\)")
# An address may hold brackets or be inside < >, and a title may follow it.
_OWN_PICTURE = re.compile(
    r"""!\[(.*?)\]\((?!https?:)<?((?:[^()]|\([^()]*\))+?)>?(?: +["'].*?["'])?\)"""
)
_CODE = re.compile(r"(```.*?```|`[^`\n]+`(?![^\[\]\n]*\]\())", re.DOTALL)


def fenced(kind: str, text: str) -> str:
    """A block whose fence is longer than any inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{kind}\n{text}\n{fence}"


def raw(*markup: str) -> str:
    """HTML, passed through untouched."""
    return fenced("{raw} html", "".join(markup))


def folded(summary: str, attributes: str, *blocks: str) -> str:
    """Blocks that stay closed until someone opens them."""
    opening = raw(f"<details {attributes}><summary>{summary}</summary>")
    return "\n\n".join([opening, *blocks, raw("</details>")])


def boxed(attributes: str, *blocks: str) -> str:
    """Blocks inside a <div>."""
    return "\n\n".join([raw(f"<div {attributes}>"), *blocks, raw("</div>")])


def as_attribute(data: Any) -> str:
    """Data for a script, as the value of an attribute."""
    return escape(json.dumps(data, separators=(",", ":"), ensure_ascii=False))


def literal(text: str) -> str:
    """Text that Markdown will leave as it is.

    >>> literal("<b> *1*")
    '&#60;b&#62; &#42;1&#42;'
    """
    return re.sub(r"[!-/:-@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", text)


def image(path: str, narrow: str | None, alt: str, files: Mapping[str, bytes]) -> str:
    """A figure that loads when the reader comes near. A phone gets the `narrow` one, if any."""
    markup = f'<img src="{path}" alt="{escape(alt)}" {_size(files[path])} loading="lazy">'
    if narrow:
        markup = f'<source media="{PHONE}" srcset="{narrow}" {_size(files[narrow])}>{markup}'
    return f'<div class="picture"><picture>{markup}</picture></div>'


def _size(content: bytes) -> str:
    """The size that a notebook would give a picture."""
    pixels = Image.open(io.BytesIO(content)).size
    width, height = (round(side * SCREEN_WIDTH / (WIDTH * DPI)) for side in pixels)
    return f'width="{width}" height="{height}"'


def relink(text: str, pages: Collection[str]) -> str:
    """Point links to notebooks and docs at their pages, and keep only the words of the others.

    >>> relink("[01](../notebooks/01-a.ipynb#k), [02](02-b.ipynb)", ["01-a"])
    '[01](01-a.html#k), 02'
    """

    def link(found: re.Match[str]) -> str:
        target, mark, section = found[2].partition("#")
        page = target.rpartition("/")[2].rpartition(".")[0]
        return f"[{found[1]}]({page}.html{mark}{section.lower()})" if page in pages else found[1]

    return _outside_code(_LINK, link, text)


def with_pictures(text: str, place: Callable[[str], str]) -> str:
    """Point an author's own pictures at the site's copies. `place` gives the path for an address.

    >>> with_pictures('![A map](map(1).png "Title")', str.upper)
    '<img src="MAP(1).PNG" alt="A map" loading="lazy">'
    """

    def picture(found: re.Match[str]) -> str:
        return f'<img src="{place(found[2])}" alt="{escape(found[1])}" loading="lazy">'

    return _outside_code(_OWN_PICTURE, picture, text)


def _outside_code(pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str) -> str:
    pieces = _CODE.split(text)
    return "".join(piece if n % 2 else pattern.sub(new, piece) for n, piece in enumerate(pieces))
