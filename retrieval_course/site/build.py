"""Make every file of the site, and only then touch its folder."""

import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path

from lib.language import ENGLISH, current, speaking
from retrieval_course.class_file import ClassFile
from retrieval_course.copies import fresh_copy
from retrieval_course.handouts import kit
from retrieval_course.handouts.options import Options
from retrieval_course.handouts.words import if_ours
from retrieval_course.lessons import has_tag, lesson_path, read_lesson
from retrieval_course.publisher import Publisher
from retrieval_course.site import bundle, editions, frames, script
from retrieval_course.site.book import bind
from retrieval_course.site.chapters import Chapter, as_shown
from retrieval_course.site.downloads import borrowed_files
from retrieval_course.site.exercises import read_exercises
from retrieval_course.site.front import REFERENCE, front_page, reference_pages
from retrieval_course.site.outputs import TIMING, Files
from retrieval_course.site.pages import Page
from retrieval_course.site.wheel import wheel
from retrieval_course.translation import TRANSLATED

RECORD = ".site.json"
WORKERS = min(os.cpu_count() or 1, 4)  # Each may need a gigabyte.


def build(folder: Path, chosen: ClassFile, *, draft: bool = False) -> None:
    """Write a class's site."""
    publisher = Publisher(folder, RECORD)
    try:
        publisher.check(["index.html"])  # The likeliest clash, found before the long work.
        with speaking(ENGLISH):
            publisher.publish(_site(chosen, chosen.language or ENGLISH, draft))
    except OSError as error:
        cause = f"{error.strerror}: {error.filename or folder}"
        raise ValueError(f"Cannot build the site: {cause}") from error


def _site(chosen: ClassFile, code: str, draft: bool) -> Files:
    """Every file. Pictures, Python and what marking needs are made once, for both languages."""
    english = _downloads(chosen)
    shared = borrowed_files()
    chapters = [_read(number, chosen) for number in chosen.lessons]
    _draw(chapters, shared, draft)
    print("Making the pages...")
    with speaking(code):
        shared["python/course.zip"] = bundle.code()
        notebooks = {Path(n).name: file for n, file in english.items() if n.endswith(".ipynb")}
        wheel_name, shared[wheel_name] = wheel(notebooks)
    shared |= _settle_marking(chapters, shared["python/course.zip"])
    shared["work.json"] = json.dumps([chapter.for_work() for chapter in chapters]).encode()
    english |= _pages(chapters, shared, chosen.title, wheel_name, code)
    if code == ENGLISH:
        return shared | english
    english |= {name: file for name, file in shared.items() if name.startswith("_static/")}
    with speaking(code):
        own = _downloads(chosen)
        chapters = _translate(chapters, chosen, draft)
        own |= _pages(chapters, shared, if_ours(chosen.title), wheel_name, code)
        in_english = [chapter.name for chapter in chapters if chapter.language == ENGLISH]
        for name in filter(lambda name: name.endswith(".html"), own):
            own[name] = editions.finished(Path(name).stem, own[name].decode(), in_english).encode()
    return shared | own | editions.in_english_folder(english)


def _downloads(chosen: ClassFile) -> Files:
    """The handouts and the notebooks, in the language in use."""
    print("Typesetting the handouts...")
    files, solutions = kit.files(Options(only=["handouts"]), chosen), chosen.solutions is not False
    for path in map(lesson_path, chosen.lessons):
        files[f"notebooks/{path.name}"] = fresh_copy(path, solutions=solutions, chosen=chosen)
    return files


def _pages(chapters: list[Chapter], shared: Files, title: str, wheel: str, code: str) -> Files:
    """The pages in the language in use, of a site whose own is `code`. Figures join `shared`."""
    always = (name for name in shared if name.startswith("python/") and name != "python/data.zip")
    python = round(sum(len(shared[name]) for name in always) / 1e6)
    names = [*(chapter.name for chapter in chapters), *REFERENCE]
    megabytes = round(len(shared[wheel]) / 1e6)
    pages = reference_pages(names, python=python, wheel=wheel, megabytes=megabytes)
    pages["index"] = front_page(title, chapters, shared)
    for chapter in chapters:
        with _naming(chapter.lesson.path):
            pages[chapter.name] = Page(chapter, names, shared).markdown()
    exercises = {c.name: [exercise.spec["name"] for exercise in c.in_page] for c in chapters}
    is_at_top = current() == code
    facts = {"EXERCISES": exercises, "PYTHON_MEGABYTES": python}
    joined = script.joined(facts | {"TO_TOP": "" if is_at_top else "../"})
    switch = "" if code == ENGLISH else editions.switch(ENGLISH if is_at_top else code)
    return bind(pages, title, joined, switch)


def _translate(chapters: list[Chapter], chosen: ClassFile, draft: bool) -> list[Chapter]:
    """The chapters with the core in the language in use."""

    def translate(chapter: Chapter) -> Chapter:
        if chapter.lesson.number not in TRANSLATED:
            return chapter
        result = editions.translated(chapter, chosen)
        with _naming(chapter.lesson.path):
            result.drawn = frames.reworded(chapter.name, chapter.nodes, chapter.drawn, draft=draft)
        return result

    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(translate, chapters))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (ValueError, SyntaxError) as error:
        raise ValueError(f"{path.name}: {error}") from error


def _read(number: int, chosen: ClassFile) -> Chapter:
    lesson = chosen.taught(number)
    nodes = read_lesson(lesson.path).cells
    with _naming(lesson.path):
        exercises = read_exercises(lesson, nodes)
    return Chapter(as_shown(lesson, chosen), nodes, exercises, chosen.skipped(number))


def _draw(chapters: list[Chapter], files: Files, draft: bool) -> None:
    """Draw several lessons at once, but leave the machine to one that measures time."""

    def draw(chapter: Chapter) -> Files:
        with _naming(chapter.lesson.path):
            chapter.drawn, pictures = frames.draw(chapter.name, chapter.nodes, draft=draft)
        return pictures

    def is_timed(chapter: Chapter) -> bool:
        timed = (has_tag(node, "explore") and has_tag(node, TIMING) for node in chapter.nodes)
        return not draft and any(timed)

    with ThreadPoolExecutor(WORKERS) as pool:
        drawn = list(pool.map(draw, filterfalse(is_timed, chapters)))
    for pictures in [*drawn, *map(draw, filter(is_timed, chapters))]:
        files |= pictures


def _settle_marking(chapters: list[Chapter], code: bytes) -> Files:
    """Find out which exercises and quizzes work in a browser, and give the files that they need."""
    files = {"python/course.zip": code}
    exercises = [exercise for chapter in chapters for exercise in chapter.exercises.values()]
    quizzes = [(chapter.lesson.number, chapter.skipped) for chapter in chapters]
    result = bundle.try_out([*files.values()], [(e.spec, e.solution) for e in exercises], quizzes)
    kinds = result["kinds"]
    if failed := [(e.spec, e.solution) for e in exercises if kinds[e.spec["name"]] is None]:
        files["python/data.zip"] = bundle.data()
        kinds |= bundle.try_out([*files.values()], failed, [])["kinds"]
    for spec, _ in failed:
        spec["needs_data"] = True
    for exercise in exercises:
        exercise.settle(kinds[exercise.spec["name"]])
    for chapter in chapters:
        chapter.has_practice = chapter.lesson.number in result["quizzes"]
    return files
