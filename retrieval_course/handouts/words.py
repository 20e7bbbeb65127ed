"""The kit's own words. A template marks a sentence for translation with `say("...")`."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from lib import language
from lib.language import _
from retrieval_course.class_file import ClassFile
from retrieval_course.class_file.reader import PLANS

TEMPLATES = Path(__file__).with_name("templates")
# Typst and PowerPoint choose their spelling and punctuation by region, and not by script.
_REGIONS = {"en": "en-GB", "zh-Hant": "zh-TW"}


def messages() -> Iterator[tuple[Path, str]]:
    """Give each English sentence of the templates and of the course's plans, with its file."""
    for path in sorted(TEMPLATES.glob("*.typ")):
        for text in re.findall(r'\bsay\(\s*"([^"]+)"', path.read_text("utf-8")):
            yield path, text
    yield from _titles_and_notes()


def _titles_and_notes() -> Iterator[tuple[Path, str]]:
    yield TEMPLATES / "theme.typ", ClassFile.title
    for path in sorted(PLANS.glob("*.toml")):
        plan = tomllib.loads(path.read_text("utf-8"))
        yield path, plan["title"]
        yield from ((path, step["note"]) for step in plan.get("steps", []) if "note" in step)


def words() -> dict[str, str]:
    """Give those sentences in the language in use, by their English."""
    return {text: _(text) for _path, text in messages()}


def if_ours(text: str) -> str:
    """Translate a title or a note that came with the course. An instructor's stays as typed."""
    return _(text) if any(text == ours for _path, ours in _titles_and_notes()) else text


def language_tag() -> str:
    """Name the language in use as a document's properties do."""
    return _REGIONS.get(language.current(), language.current())
