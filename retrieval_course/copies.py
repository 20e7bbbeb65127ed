"""A learner's copies of the lessons: make one, tell what state it is in, and replace it safely."""

import hashlib
import itertools
import json
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from lib import language
from lib.language import N_, _
from retrieval_course import reading
from retrieval_course.class_file import ClassFile
from retrieval_course.lessons import (
    has_tag,
    lesson_bytes,
    lesson_number,
    read_lesson,
    without_lecture_notes,
    without_tag,
)
from retrieval_course.translation import TRANSLATED, lesson_in_language
from retrieval_eval.disk import write_draft

STAMP = "retrieval_course"  # The key in a copy's metadata.
STAMP_VERSION = 1
GLOSSARY = "glossary.md"
SKIPPED = N_(
    "**Your class skips this section.** Run its cells, because later ones may need them, and do "
    "any exercise that it has."
)
DRAFT_SUFFIX = ".lesson-draft"
DRAFT_SECONDS = 60  # A younger draft may belong to a command that is still running.


@dataclass(frozen=True)
class Copy:
    """What a readable copy says about itself."""

    outdated: bool
    solutions: bool
    saved_at: float | None  # None until the learner has saved it.
    language: str


def fresh_copy(original: Path, *, solutions: bool, chosen: ClassFile | None = None) -> bytes:
    """A lesson in the language in use, before anything has run, stamped with its edition."""
    lesson = without_lecture_notes(lesson_in_language(original))
    lesson.metadata[STAMP] = {"version": STAMP_VERSION, "edition": _edition(read_lesson(original))}
    if language.current() != language.ENGLISH and lesson_number(original) in TRANSLATED:
        _remember_language(lesson, language.current())
    if chosen and (chosen.skip or chosen.exercises):
        _fit_to_class(lesson, original, chosen)
    if not solutions:
        lesson = _without_answers(lesson)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return lesson_bytes(lesson)


def _remember_language(lesson: NotebookNode, code: str) -> None:
    """Say it in the code too, since a kernel is not told its notebook's metadata."""
    lesson.metadata[STAMP]["language"] = code
    first = next(cell for cell in lesson.cells if cell.cell_type == "code")
    first.source = f'from lib import language\n\nlanguage.use("{code}")\n\n{first.source}'


def language_of(copy: NotebookNode) -> str:
    """The language that a copy was made in."""
    match copy.metadata.get(STAMP):
        case {"language": code} if code in language.available():
            return str(code)
    return language.ENGLISH


def _fit_to_class(lesson: NotebookNode, original: Path, chosen: ClassFile) -> None:
    """Remove the exercises that do not count. A skipped section stays, as later cells need it."""
    whole = reading.read(original)
    for section in whole.sections:
        if section.key in chosen.skipped(whole.number):
            cell = lesson.cells[section.cell.place]
            heading = rf"^## +{re.escape(section.heading)}.*$"
            notice = rf"\g<0>\n\n> {_(SKIPPED)}"
            cell.source = re.sub(heading, notice, cell.source, flags=re.MULTILINE)
    if left_out := chosen.left_out(whole.number):
        numbers = json.dumps([exercise.number for exercise in left_out])
        for item in whole.items:
            if isinstance(item, reading.Progress):
                lesson.cells[item.place].source = f"progress({whole.number}, without={numbers})"
        gone = {cell.place for exercise in left_out for cell in exercise.cells}
        lesson.cells = [cell for place, cell in enumerate(lesson.cells) if place not in gone]


def _without_answers(lesson: NotebookNode) -> NotebookNode:
    return without_tag(without_tag(lesson, "solution"), "reveal")


def _edition(lesson: NotebookNode) -> str:
    sources = json.dumps([cell.source for cell in lesson.cells])
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


def examine(path: Path, original: Path) -> Copy | None:
    """Compare a copy with today's lesson. None means that it cannot be read as a notebook."""
    lesson = read_lesson(original)
    try:
        copy = read_lesson(path)
        return Copy(
            outdated=_is_outdated(copy, lesson),
            solutions=any(
                has_tag(cell, tag) for tag in ("solution", "reveal") for cell in copy.cells
            ),
            # Jupyter adds the version of Python when it saves a notebook.
            saved_at=path.stat().st_mtime
            if "version" in copy.metadata.get("language_info", {})
            else None,
            language=language_of(copy),
        )
    except Exception:  # nbformat raises a different error for each kind of damage.
        return None


def _is_outdated(copy: NotebookNode, lesson: NotebookNode) -> bool:
    match copy.metadata.get(STAMP):
        case {"version": version, "edition": edition} if version == STAMP_VERSION:
            return bool(edition != _edition(lesson))
    # Release 1.0.0 left no stamp. A cell's id is a digest of its first text, and survives edits.
    ids = {cell.get("id") for cell in copy.cells}
    return any(cell.get("id") not in ids for cell in _without_answers(lesson).cells)


def create(path: Path, content: bytes) -> bool:
    """Write a file whole or not at all, unless its name is taken. Say whether it was written."""
    with _draft(path, content) as draft:
        return _move(draft, path)


def restore(path: Path, content: bytes) -> Path:
    """Put `content` in a file's place, and return the new name under which that file is kept."""
    with _draft(path, content) as draft:
        names = (path.with_stem(f"{path.stem}-old-{n}") for n in itertools.count(1))
        kept = next(name for name in names if _move(path, name))
        _move(draft, path)
    return kept


def remove_drafts(folder: Path) -> None:
    """Remove the hidden drafts that a killed command left."""
    for draft in folder.glob(f".*{DRAFT_SUFFIX}"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
                draft.unlink()


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    draft = path.with_name(f".{secrets.token_hex(8)}{DRAFT_SUFFIX}")
    try:
        write_draft(draft, content)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _move(source: Path, target: Path) -> bool:
    """Rename a file unless the name is taken: unlike a rename, a link never replaces anything."""
    try:
        os.link(source, target)
    except OSError:  # The name is taken, or the disk has no links, as on a USB stick.
        if os.path.lexists(target):
            return False
        source.rename(target)
    else:
        source.unlink()
    return True
