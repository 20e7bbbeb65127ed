"""Answers written into notebooks, and read back."""

import base64
import io
import json
import random
import zipfile

import pytest

from retrieval_course.archives import zipped
from retrieval_course.copies import fresh_copy
from retrieval_course.lessons import lesson_path, read_lesson
from retrieval_course.reading import read
from retrieval_course.site.browser import work
from retrieval_course.site.chapters import Chapter
from retrieval_course.site.exercises import read_exercises

PATH = lesson_path(4)
KINDS = [["number"] * 2, ["code"], ["list"] * 2, ["code"]]
NOTEBOOK = fresh_copy(PATH, solutions=False).decode()


@pytest.fixture(scope="module")
def exercises():
    lesson, nodes = read(PATH), read_lesson(PATH).cells
    chapter = Chapter(lesson, nodes, read_exercises(lesson, nodes))
    for exercise, kinds in zip(chapter.exercises.values(), KINDS, strict=True):
        exercise.settle(kinds)
    return chapter.for_work()["exercises"]


def packed(exercise, **item):
    """The text of the notebook that holds one answer."""
    answers = [exercise | {"item": item}]
    lesson = {"file": PATH.name, "notebook": NOTEBOOK, "answers": answers, "choices": {"poll": 1}}
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(work.pack([lesson]))))
    return archive.read(PATH.name).decode()


def unpacked(exercises, *contents):
    contents = [content.encode() if isinstance(content, str) else content for content in contents]
    return work.unpack(exercises, [("mine", base64.b64encode(c).decode()) for c in contents])


def test_whatever_is_typed_comes_back_and_a_field_never_breaks_its_cell(exercises):
    chance = random.Random(0)
    for _ in range(100):
        exercise = chance.choice(exercises)
        texts = [
            "".join(chance.choices("01,./ (\\\"'#\n\r字é", k=6)) for _ in exercise["untouched"]
        ]
        loaded = unpacked(exercises, packed(exercise, typed=texts, at=7))
        assert loaded["answers"] == {exercise["spec"]["name"]: {"typed": texts, "at": 7}}
        assert loaded["choices"] == {"poll": 1}
        if exercise["spec"]["fields"]:
            exec(work.cell_source(exercise["spec"], texts), {"check": lambda *_: None})


def test_an_answer_changed_in_jupyter_is_loaded_without_its_old_verdict(exercises):
    notebook = json.loads(packed(exercises[0], typed=["0,5", ""], feedback={"verdict": "CORRECT"}))
    cell = next(cell for cell in notebook["cells"] if work.KEY in cell["metadata"])
    assert cell["source"][:2] == ["ap = 0.5\n", "ap_at_3 = ...\n"]
    cell["source"][0] = "ap = 5 / 12\n"
    archive = zipped({"a/04.ipynb": json.dumps(notebook).encode(), "__MACOSX/._04.ipynb": b"\0"})
    assert unpacked(exercises, archive)["answers"] == {"ap-by-hand": {"typed": ["5 / 12", ""]}}


def test_loaded_feedback_still_says_which_language_it_is_in(exercises):
    saved = packed(exercises[0], typed=["1", "1"], feedback={"verdict": "WRONG", "language": "vi"})
    assert unpacked(exercises, saved)["answers"]["ap-by-hand"]["feedback"]["language"] == "vi"


def test_an_untouched_lesson_holds_no_answer_and_a_stray_one_is_counted(exercises):
    assert unpacked(exercises, NOTEBOOK)["answers"] == {}
    assert unpacked(exercises[1:], packed(exercises[0], typed=["1", "2"]))["strays"] == 1


@pytest.mark.parametrize("content", [b"", b"\xff\xd8 a photo", b"[]", zipped({"a.txt": b""})])
def test_another_kind_of_file_loads_nothing(exercises, content):
    good = packed(exercises[0], typed=["1", "2"])
    assert unpacked(exercises, good, content) == {
        "problem": "mine is not a download of your work, or it is damaged. Nothing was loaded."
    }


def test_a_newer_format_and_files_that_disagree_are_refused(exercises):
    one, other = (packed(exercises[0], typed=[ap, ""]) for ap in "12")
    assert "two answers to exercise 4.1" in unpacked(exercises, one, other)["problem"]
    newer = one.replace('"version": 1', '"version": 2')
    assert "newer version" in unpacked(exercises, newer)["problem"]
