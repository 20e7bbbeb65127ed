"""Whose each file is. The names follow Moodle's downloader.php and Canvas's content_zipper.rb."""

import unicodedata
from pathlib import Path

import pytest

from retrieval_course.grading import files
from retrieval_course.grading.notebooks import read_work
from retrieval_course.grading.students import sort_by_student

LAYOUTS = {
    "folders": ("Ana Lima/00.ipynb", "Bo/week 1/renamed.IPYNB", "Ana Lima", "Bo"),
    "names that start with a dot": (".Ana/a.ipynb", ".Bo.ipynb", ".Ana", ".Bo"),
    "Moodle, with a dot": (
        ". Ana_1_assignsubmission_file/a.ipynb",
        "Bo_2_assignsubmission_file/.a.ipynb",
        ". Ana",
        "Bo",
    ),
    "loose files": ("Ana Lima.ipynb", "Bo.ipynb.json", "Ana Lima", "Bo"),
    "one folder round the class": ("lab/Ana/a.ipynb", "lab/Bo/a.ipynb", "Ana", "Bo"),
    "Moodle": (
        "Nguyễn Thị Hà_4021_assignsubmission_file/00-start-here.ipynb",
        "陳 小明_4022_assignsubmission_file/my work/a_1_2_b.ipynb",
        "Nguyễn Thị Hà",
        "陳 小明",
    ),
    "Moodle, older": (
        "Ana Lima_4021_assignsubmission_file_/a.ipynb",
        "Bo_4022_assignsubmission_file_/a.ipynb",
        "Ana Lima",
        "Bo",
    ),
    "Moodle without folders": (
        "Ana Lima_4021_assignsubmission_file_a.ipynb",
        "Bo_4022_assignsubmission_file_hw_1_2_a.ipynb",
        "Ana Lima",
        "Bo",
    ),
    "Moodle, anonymous": (
        "Participant_7_assignsubmission_file/a.ipynb",
        "Participant_8_assignsubmission_file/a.ipynb",
        "Participant (7)",
        "Participant (8)",
    ),
    "Canvas": ("limaana_4021_88213_a-1.ipynb", "陳小明_LATE_7_9_1_2_a.ipynb", "limaana", "陳小明"),
    "Canvas, one name twice": ("lina_1_5_a.ipynb", "lina_2_6_a.ipynb", "lina (1)", "lina (2)"),
    "Canvas, anonymous": (
        "anon_x7Kp2_88213_a.ipynb",
        "LATE_anon_12345_88214_a.ipynb",
        "anon_x7Kp2",
        "anon_12345",
    ),
}


@pytest.mark.parametrize("source", ["class", "download.zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_each_student_their_own_marks(mark, make, layout, source):
    first, second, *names = LAYOUTS[layout]
    handed_in = {first: make.one, second: make.two}
    make.folder(handed_in)
    Path("download.zip").write_bytes(make.zip(handed_in))
    assert mark(source).totals == {names[0]: 1, names[1]: 2}


def test_late_work_and_work_with_no_notebook_are_named(mark, make):
    make.folder(
        {
            "ana_LATE_1_5_a.ipynb": make.two,
            "bo_2_text.html": b"<p>Sorry</p>",
            "cy_3_6_a.pdf": b"%PDF",
        }
    )
    result = mark()
    assert result.totals == {"ana": 2, "bo": None, "cy": None}
    assert result.notes["ana"] == "late"
    assert "again: bo (text.html); cy (a.pdf). - Late. No mark was changed: ana." in result.listed
    assert "Students named by Canvas: 3" in result.said


def test_a_students_own_zip_is_opened_and_its_clutter_ignored(mark, make):
    own = {
        "course/a.ipynb": make.one,
        "course/.ipynb_checkpoints/a-checkpoint.ipynb": make.two,
        "__MACOSX/course/._a.ipynb": b"\0",
    }
    make.folder({"ana_1_5_work.zip": make.zip(own), "bo_2_6_work.zip": b"PK half a zip"})
    result = mark()
    assert result.totals == {"ana": 1, "bo": None}
    assert "corrupt" not in result.notes["ana"]
    assert "work.zip cannot be opened as a zip" in result.notes["bo"]


def test_a_name_is_the_same_however_its_accents_are_stored(mark, make):
    make.folder({unicodedata.normalize("NFD", "Hà/a.ipynb"): make.one, "Bo/a.ipynb": make.one})
    assert set(mark().totals) == {"Hà", "Bo"}


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [{"cell_t', b"[]", b"<html>", b"\xff\x00\x01"]
)
def test_a_corrupt_notebook_costs_only_itself(mark, make, content):
    make.folder({"Ana/a.ipynb": content, "Ana/b.ipynb": make.two, "Bo/a.ipynb": make.two})
    result = mark()
    assert result.totals == {"Ana": 2, "Bo": 2}
    assert result.notes == {"Ana": "a.ipynb is corrupt, or is not a notebook", "Bo": ""}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_notepad_is_read(mark, make, encoding):
    make.folder({"Ana.ipynb": make.two.decode().replace("{", "{\r\n").encode(encoding)})
    assert mark().totals == {"Ana": 2}


def test_a_check_that_was_commented_out_is_named(mark, make):
    make.folder({"Ana.ipynb": make.notebook('# check("first-query")\n' + make.second)})
    assert mark().notes["Ana"].startswith("no check for 0.1")


def test_lessons_chooses_the_columns(mark, make):
    make.folder({"Ana/0.ipynb": make.two, "Bo/1.ipynb": make.notebook('check("write-recall", f)')})
    result = mark("class", "--lessons", "0")
    assert make.rows("marks.csv") == [
        ["student", "0.1 first-query", "0.2 count-hits", "total", "note"],
        ["Ana", "1", "1", "2", ""],
        ["Bo", "0", "0", "0", "lesson 00 is missing"],
    ]
    assert "Lesson 01: handed in by 1 of 2 (not marked)" in result.said
    assert mark("class", "--lessons", "0", "--lessons", "1").totals == {"Ana": 2, "Bo": 0}


def test_a_zip_past_the_limit_costs_only_its_owner(mark, make, monkeypatch):
    monkeypatch.setattr(files, "MAX_STUDENT_BYTES", files.MB)
    large = make.zip({"a.ipynb": make.two, "data": bytes(files.MB)})
    make.folder({"Ana.zip": large, "Bo.zip": make.zip({"a.ipynb": make.two})})
    result = mark()
    assert result.totals == {"Ana": None, "Bo": 2}
    assert "unpacks to over 1 MB" in result.notes["Ana"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere"], "There is no nowhere"),
        (["class/Ana/a.ipynb"], "cannot be opened as a zip"),
        (["essays"], "holds no lesson of this course"),
        (["class", "--lessons", "99"], "There is no lesson 99"),
        (["class", "--lessons", "4"], "Nobody handed in"),
        (["class", "--out", "marks.xlsx"], "ends in .csv"),
        (["class", "--timeout", "0"], "at least 1"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(mark, make, words, cause):
    make.folder({"Ana/a.ipynb": make.two})
    make.folder({"Ana/a.ipynb": make.notebook("1 + 1")}, "essays")
    result = mark(*words)
    assert result.status == 1 and cause in result.said
    assert not list(Path().glob("marks*"))


def test_a_notebook_gets_the_files_of_its_own_folder_alone(tmp_path, make):
    make.folder({f"Ana/{n}/{name}": make.one for n in "ab" for name in ["0.ipynb", n]}, tmp_path)
    make.folder({"Bo.ipynb": make.one}, tmp_path)
    (ana, _), _ = sort_by_student(files.list_entries(tmp_path, tmp_path), "class")
    assert [list(book.beside) for book in read_work(ana).notebooks] == [[("a",)], [("b",)]]


def test_late_work_is_late_inside_a_folder_too(mark, make):
    Path("all.zip").write_bytes(make.zip({"ana_LATE_1_5_work.zip/a.ipynb": make.two}))
    assert mark("all.zip").notes == {"ana": "late"}
