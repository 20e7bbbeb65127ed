"""Turn a code cell and its stored outputs into blocks."""

import re

from nbformat import NotebookNode

from retrieval_course.handouts.markdown import Block
from retrieval_course.handouts.pictures import figure
from retrieval_course.handouts.tables import table_block
from retrieval_course.lessons import bundles, has_tag


def _closing_call(name: str) -> re.Pattern[str]:
    """Match a cell's last statement, whose further lines are indented or a closing bracket."""
    return re.compile(rf"^{name}\(.*(\n[ )].*)*\s*\Z", re.MULTILINE)


_DRAWS = r"(plots|figures|widgets|controls)\.\w+|predict|budgets|query_browser"
_DRAWING = _closing_call(rf"(title = .*\n+)?({_DRAWS})")  # The figure shows its title.
_CHECK = _closing_call("check")
_BLANK_VALUE = re.compile(r"(\w[\w, ]*) = [\[(]*\.\.\.[., ()\[\]]*(?:#\s*(.*))?")
_BLANK_BODY = re.compile(r"\n +(return )?\.\.\.\Z")
LINES_FOR_WORKING = 3
LINES_FOR_FUNCTION = 6


def _code(text: str) -> list[Block]:
    return [{"kind": "code", "text": text.strip(), "lang": "python"}] if text.strip() else []


def _printed(text: str) -> list[Block]:
    return [{"kind": "output", "text": text.strip("\n")}] if text.strip() else []


def output_blocks(cell: NotebookNode) -> list[Block]:
    """Give the figures, tables and printed text that a cell has stored."""
    blocks: list[Block] = []
    stored = bundles(cell)
    for bundle in stored:
        if "image/png" in bundle:
            # A control comes last, after any other evidence.
            is_control = has_tag(cell, "explore") and bundle is stored[-1]
            about = {"alt": bundle.get("text/plain", ""), "interactive": is_control}
            blocks.append(figure(bundle["image/png"]) | about)
        elif any(mime.startswith("image/") for mime in bundle):
            raise ValueError("a cell has stored a picture that is not a PNG.")
        elif "<td" in bundle.get("text/html", ""):
            blocks.append(table_block(bundle["text/html"]))
        else:
            blocks += _printed(bundle.get("text/plain", ""))
    return blocks


def code_blocks(cell: NotebookNode) -> list[Block]:
    """Give a cell's code and outputs. A figure stands in for the call that draws it."""
    outputs = output_blocks(cell)
    shown = any(has_tag(cell, tag) for tag in ("slide", "worksheet", "evidence"))
    if not outputs and (shown or _DRAWING.search(cell.source)):
        last_line = cell.source.strip().rpartition("\n")[2]
        raise ValueError(f"the cell ending {last_line!r} has no stored output. Run the lesson.")
    drawn = has_tag(cell, "evidence") or any(block["kind"] == "figure" for block in outputs)
    return _code(_DRAWING.sub("", cell.source) if drawn else cell.source) + outputs


def work_blocks(cell: NotebookNode) -> list[Block]:
    """Give what an exercise cell becomes on paper: given code, a failing case, room to write."""
    source = _CHECK.sub("", cell.source).strip()
    case = [
        # The checker's first line is its verdict, and any further lines are a failing case.
        part
        for block in output_blocks(cell)
        for part in (
            _printed(block["text"].partition("\n")[2]) if block["kind"] == "output" else [block]
        )
    ]
    lines = source.splitlines()
    blanks = [found for line in lines if (found := _BLANK_VALUE.fullmatch(line))]
    given = "\n".join(line for line in lines if not _BLANK_VALUE.fullmatch(line)).strip()
    is_function = "def " in given and "..." in given
    room = {
        "kind": "room",
        "code": True,
        "lines": LINES_FOR_FUNCTION if is_function else LINES_FOR_WORKING,
        "blanks": [{"name": blank[1], "note": blank[2] or ""} for blank in blanks],
    }
    failing: list[Block] = [{"kind": "case", "blocks": case}] if case else []
    return [*_code(_BLANK_BODY.sub("", given)), *failing, room]
