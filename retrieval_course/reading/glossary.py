"""The one reading of the glossary, for paper and the website."""

import re
from dataclasses import dataclass

from lib.locations import NOTEBOOKS

SOURCE = NOTEBOOKS / "glossary.md"
_ROW = re.compile(r"^\|" + r" *(.+?) *\|" * 4 + r" *(\[(\d+)\].*?) *\| *$", re.MULTILINE)


@dataclass(frozen=True)
class Term:
    """A row of the glossary, in Markdown. `link` leads to the lesson that defines it."""

    english: str
    vietnamese: str
    chinese: str
    meaning: str
    link: str
    lesson: int

    @property
    def spellings(self) -> list[str]:
        """Give the English name, and any short forms that follow it in brackets."""
        first, *others = re.split(r" \(|, ", self.english.rstrip(")"))
        return [first, *(other for other in others if len(other) > 1)]


def terms() -> list[Term]:
    """Give every term, in the glossary's order.

    >>> [term.lesson for term in terms() if "ANN" in term.spellings]
    [6]
    """
    rows = _ROW.findall(SOURCE.read_text("utf-8"))
    return [Term(en, vi, zh, meaning, link, int(n)) for en, vi, zh, meaning, link, n in rows]


def notes() -> str:
    """Give what stands between the glossary's title and its table."""
    return SOURCE.read_text("utf-8").partition("\n|")[0].partition("\n")[2]
