"""What follows the lessons on paper: their terms, and the licences of the data."""

from typing import Any

from lib.locations import DATA
from retrieval_course.handouts.markdown import to_blocks
from retrieval_course.reading import glossary


def terms(lessons: list[int], *, translated: bool = False) -> list[dict[str, str]]:
    """Give the glossary's rows for the terms that these lessons define, in Typst's markup."""
    rows = [term for term in glossary.terms() if term.lesson in lessons]
    columns = ["english", "meaning", *(["vietnamese", "chinese"] if translated else [])]
    # The dagger points to a note that stays on the glossary's own page.
    texts = [getattr(row, column).replace("†", "") for row in rows for column in columns]
    # As headings, so that a cell which starts with "1." does not become a list.
    cells = iter(to_blocks([f"# {text}" for text in texts]))
    return [
        {column: next(cells)[0]["markup"] for column in columns} | {"lesson": f"{row.lesson:02}"}
        for row in rows
    ]


def licences() -> list[dict[str, Any]]:
    """Give the notice that comes with each folder of data, as paragraphs."""
    paths = sorted([*DATA.glob("*/NOTICE.txt"), *DATA.glob("*/LICENSE.txt")])
    notices: dict[str, list[str]] = {}
    for path in paths:
        notices.setdefault(path.read_text(encoding="utf-8"), []).append(f"data/{path.parent.name}")
    return [
        {"folders": folders, "paragraphs": [" ".join(p.split()) for p in text.split("\n\n")]}
        for text, folders in notices.items()
    ]
