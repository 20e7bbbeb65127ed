"""Write a deck as PowerPoint, with every block where Typst put it on the PDF's slides."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import pptx
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.text.text import Font
from pptx.util import Pt

from lib.language import _
from retrieval_course.archives import unzipped, zipped
from retrieval_course.handouts import shapes
from retrieval_course.handouts.markdown import Block, run_pandoc
from retrieval_course.handouts.shapes import ACCENT, MUTED, WARM, Box, Runs
from retrieval_course.handouts.typeset import labelled, page_pictures, picture_name

# In the points of templates/deck.typ.
SLIDE = Box(0, 0, 832, 468)
TITLE, LABEL = Box(46, 18, 740, 40), Box(686, 18, 100, 40)
BODY = Box(46, 68, 740, 368)
FOOTER, DATE, NUMBER = Box(46, 440, 560, 20), Box(616, 440, 100, 20), Box(726, 440, 60, 20)
COVER_TITLE, COVER_TEXT = Box(46, 40, 740, 140), Box(46, 196, 740, 240)
PICTURE_MARGIN = 8  # As in templates/pictures.typ.

# Layouts of python-pptx's blank presentation.
COVER, TITLE_AND_TEXT, TITLE_ONLY = "Title Slide", "Title and Content", "Title Only"
TEXT_KINDS = ("paragraph", "list")


def powerpoint(data: dict[str, Any]) -> bytes:
    """Give the .pptx file for the data that the slides' template takes."""
    slides = labelled("slides", data, "slide")
    blocks = [part["block"] for slide in slides for part in slide["parts"]]
    notes = [block for slide in slides for block in slide["notes"]]
    texts = [slide["title"] for slide in slides]
    texts += [text for block in blocks + notes + data["question"] for text in _markup_in(block)]
    runs: Runs = dict(zip(texts, run_pandoc("runs.lua", texts), strict=True))
    _attach_pictures(data, slides, runs)

    deck = _blank_deck()
    _add_cover(deck, data, runs)
    for slide in slides:
        _add_slide(deck, slide, runs, f"{_lesson_name(data)} · {data['lesson']['title']}")
    about = deck.core_properties
    about.title, about.author = data["lesson"]["title"], data["author"]
    about.last_modified_by, about.comments = data["author"], ""
    about.created = about.modified = datetime(1980, 1, 1)
    deck.save(dated := io.BytesIO())
    return zipped(unzipped(dated.getvalue()))


def _lesson_name(data: dict[str, Any]) -> str:
    return _("Lesson {number}").format(number=data["lesson"]["number"])


def _markup_in(block: Block) -> Iterator[str]:
    if "markup" in block:
        yield block["markup"]
    yield from block.get("items", [])
    if block.get("prose"):
        yield from (" ".join(cell) for row in block["head"] + block["body"] for cell in row)
    for inner in block.get("blocks", []):
        yield from _markup_in(inner)


def _is_editable(block: Block, runs: Runs) -> bool:
    plain_inside = all(inner["kind"] in TEXT_KINDS for inner in block.get("blocks", []))
    return plain_inside and all(runs[text] is not False for text in _markup_in(block))


def _attach_pictures(data: dict[str, Any], slides: list[Block], runs: Runs) -> None:
    """Give a `png` to each figure's part, and to each part that PowerPoint's text cannot hold."""
    figures = [b["png"] for slide in data["slides"] for b in slide["blocks"] if "png" in b]
    by_name = {picture_name(png): png for png in figures}
    drawn = []
    for slide in slides:
        for part in slide["parts"]:
            block = part["block"]
            if block["kind"] == "figure":
                part |= {"png": by_name[block["png"]], "alt": block["alt"]}
            elif not _is_editable(block, runs):
                part["top"] -= PICTURE_MARGIN
                part["height"] += 2 * PICTURE_MARGIN
                part["alt"] = " ".join(_markup_in(block))
                drawn.append((part, slide["size"]))
    if drawn:
        pages = {"pictures": [(part["block"], size) for part, size in drawn]}
        for (part, _size), png in zip(drawn, page_pictures("pictures", data | pages), strict=True):
            part["png"] = png


def _blank_deck() -> Any:
    """Give a 16:9 presentation whose master has our look, so that added slides match."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = SLIDE.emu[2:]
    del deck.element.sldSz.attrib["type"]  # It says 4:3.
    master = deck.slide_master
    for shape, box in zip(master.placeholders, (TITLE, BODY, DATE, FOOTER, NUMBER), strict=True):
        shapes.move(shape, box)
    (title_style,) = master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    title_style.set("algn", "l")
    shapes.style(Font(title_style[-1]), 28, ACCENT, bold=True)
    (body_style,) = master.element.xpath(".//p:bodyStyle/a:lvl1pPr/a:defRPr")
    body_style.set("sz", str(Pt(26).centipoints))
    for layout in list(deck.slide_layouts):
        if layout.name not in (COVER, TITLE_AND_TEXT, TITLE_ONLY):
            deck.slide_layouts.remove(layout)
    cover = deck.slide_layouts.get_by_name(COVER)
    for shape, box in zip(cover.placeholders, (COVER_TITLE, COVER_TEXT), strict=False):
        shapes.move(shape, box)
    return deck


def _add_cover(deck: Any, data: dict[str, Any], runs: Runs) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name(COVER))
    title, text = (shape.text_frame for shape in slide.placeholders)
    title.vertical_anchor = MSO_ANCHOR.BOTTOM
    shapes.write(title, shapes.plain(_lesson_name(data)), 22, ACCENT)
    shapes.write(title, shapes.plain(data["lesson"]["title"]), 42, shapes.INK)
    shapes.rule(slide, COVER_TITLE)
    shapes.write_blocks(text, data["question"], runs, 21)
    for place, name in enumerate(filter(None, (data["title"], data["course"], data["author"]))):
        shapes.write(text, shapes.plain(name), 16, MUTED, above=2 if place else 24)


def _add_slide(deck: Any, laid_out: Block, runs: Runs, footer: str) -> None:
    groups = _grouped(laid_out["parts"])
    has_text = any(_is_text(group[0]) for group in groups)
    layout = deck.slide_layouts.get_by_name(TITLE_AND_TEXT if has_text else TITLE_ONLY)
    slide = deck.slides.add_slide(layout)
    title = _one_line(laid_out["title"], runs)
    shapes.write(slide.shapes.title.text_frame, title, laid_out["title-size"], ACCENT)
    shapes.rule(slide, TITLE)
    if laid_out["label"]:
        shapes.move(slide.shapes.title, TITLE._replace(width=TITLE.width - LABEL.width + 20))
        label = shapes.text_box(slide, LABEL, MSO_ANCHOR.MIDDLE)
        shapes.write(label, shapes.plain(laid_out["label"]), 18, WARM).alignment = PP_ALIGN.RIGHT

    placeholders = list(slide.placeholders)[1:]
    for group in groups:
        first, last = group[0], group[-1]
        height = last["top"] + last["height"] - first["top"]
        box = Box(first["left"], first["top"], first["width"], height)
        if "png" in first:
            shapes.picture(slide, first["png"], first["alt"], box)
        elif _is_text(first):
            if placeholders:
                shape = placeholders.pop()
                shape.element.getparent().append(shape.element)  # A screen reader's order.
                frame = shapes.move(shape, box)
            else:
                frame = shapes.text_box(slide, box)
            shapes.write_blocks(frame, [part["block"] for part in group], runs, laid_out["size"])
        else:
            shapes.DRAW[first["block"]["kind"]](slide, first["block"], box, runs, laid_out["size"])

    shapes.write(shapes.text_box(slide, FOOTER), shapes.plain(footer), 11, MUTED)
    shapes.slide_number(slide, NUMBER, len(deck.slides))
    if laid_out["notes"]:
        said = [_one_line(text, runs) for note in laid_out["notes"] for text in _markup_in(note)]
        lines = ("".join(run["text"] for run in line) for line in said)
        slide.notes_slide.notes_text_frame.text = "\n".join(lines)


def _one_line(markup: str, runs: Runs) -> list[dict[str, str]]:
    """Give a text's runs. Maths that will not go on one line is left as it is written."""
    paragraphs = runs[markup] or [shapes.plain(re.sub(r"[$\\]", "", markup))]
    return [run for paragraph in paragraphs for run in paragraph]


def _is_text(part: Block) -> bool:
    return "png" not in part and part["block"]["kind"] in TEXT_KINDS


def _grouped(parts: list[Block]) -> list[list[Block]]:
    """Join neighbouring paragraphs and lists, so that they are edited as one text."""
    groups: list[list[Block]] = []
    for part in parts:
        if groups and _is_text(part) and _is_text(groups[-1][-1]):
            groups[-1].append(part)
        else:
            groups.append([part])
    return groups
