"""Options, the instructor's own words, and the safety of the output folder."""

import hashlib
import json
import sys
from pathlib import Path

import matplotlib
import pytest
import typst

from retrieval_course import cli
from retrieval_course.handouts import typeset
from retrieval_course.handouts.kit import RECORD
from retrieval_course.handouts.options import KINDS


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def command(tmp_path, write_lesson, cells):
    write_lesson(cells.text("Text.", "slide", "worksheet"))
    return lambda *words: cli.main(["handouts", str(tmp_path / "kit"), *words])


def test_chosen_lessons_on_letter_paper(tmp_path, read_pdf):
    words = ["--lessons", "05", "0", "5", "--paper", "Letter", "--variants", "30", "--only"]
    assert cli.main(["handouts", str(tmp_path), *words, "quizzes", "answer-key"]) == 0
    key, _, quiz_key, _, quiz = map(read_pdf, sorted(tmp_path.rglob("*.pdf")))
    assert key.text.index("Exercise 0.1") < key.text.index("Exercise 5.1")
    assert "Exercise 1.1" not in key.text
    assert len(quiz.pages) == len(quiz_key.pages) - 1 == 30
    assert key.size() == quiz.size() == (612, 792)
    assert "≈" in quiz_key.text
    assert "≈" not in quiz.text


@pytest.mark.parametrize(
    "name",
    ['#x $a$ *b* _c_ @d <e> [f] \\g "h" -- // `i` ~', "Truy hồi thông tin: Đánh giá", "資訊檢索"],
)
def test_a_title_and_a_course_print_as_typed(printed, name):
    cover, *_, last = printed("workbook", title=name, course=f"2 {name}").pages
    assert cover.replace(" ", "").count(name.replace(" ", "")) == 2
    assert f"2 {name}" in last


@pytest.mark.parametrize(
    "kind", [k for k in KINDS if k not in ("packs", "moodle", "canvas", "solution-slides")]
)
def test_the_longest_names_fit(printed, cells, kind):
    names = {"title": "W" * 80, "course": "M" * 80, "author": "A" * 80}
    pdf = printed(kind, cells.text("Text.", "worksheet"), paper="letter", **names)
    assert pdf.overflowing(side=36, bottom=6) == []
    assert pdf.text.count("W") >= 80


def test_a_missing_font_is_named(command, monkeypatch, capsys):
    monkeypatch.setattr(typeset, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    assert command("--course", "ተማሪ") == 1
    assert "Install Noto Sans Ethiopic" in capsys.readouterr().err
    assert command("--course", "Đánh giá hệ thống", "--only", "workbook") == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--lessons", "99"], "no lesson 99"),
        (["--variants", "1001"], "from 1 to 1000"),
        (["--title", "x" * 81], "at most 80"),
        (["--title", " "], "empty"),
        (["--author", "x" * 81], "--author may have at most 80"),
        (["--only", "packs"], "a pack needs every lesson of its plan"),
        (["--course", "a\nb"], "one line"),
        (["--course", "caf\udce9"], "printable"),
    ],
)
def test_bad_options_write_nothing(command, tmp_path, capsys, words, message):
    assert command(*words) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "kit").exists()


def test_a_font_of_boxes_does_not_count(command, monkeypatch, capsys):
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[matplotlib.get_data_path()])
    if not any(family.startswith("Last Resort") for family in fonts.families()):
        pytest.skip("this matplotlib has no Last Resort font")
    monkeypatch.setattr(typeset, "_fonts", lambda: fonts)
    assert command("--course", "資訊檢索") == 1
    assert "Install the Noto font" in capsys.readouterr().err


@pytest.mark.parametrize("module", ["typst", "text2qti"])
def test_without_the_extra_it_says_how_to_get_it(command, monkeypatch, capsys, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert command() == 1
    assert "--extra handouts" in capsys.readouterr().err


def test_the_same_input_gives_the_same_bytes(command, tmp_path):
    assert command() == 0
    first = contents(tmp_path / "kit")
    assert command("--seed", "1") == 0
    changed = {p.parent.name for p, pdf in contents(tmp_path / "kit").items() if pdf != first[p]}
    assert changed == {"quizzes", "keys", "kit"}
    assert command() == 0
    assert contents(tmp_path / "kit") == first


def test_a_failed_build_leaves_earlier_output(command, write_lesson, cells, tmp_path):
    assert command() == 0
    before = contents(tmp_path / "kit")
    write_lesson(cells.text("Too much for one slide. " * 100, "slide"))
    assert command("--title", "New") == 1
    assert contents(tmp_path / "kit") == before


@pytest.mark.parametrize("name", ["workbook.pdf", "slides", "workbook.pdf/notes", RECORD])
def test_the_users_files_are_never_overwritten(command, tmp_path, capsys, name):
    mine = tmp_path / "kit" / name
    mine.parent.mkdir(parents=True)
    mine.write_bytes(b"mine")
    assert command() == 1
    assert name.partition("/")[0] in capsys.readouterr().err
    assert contents(tmp_path / "kit") == {mine: b"mine"}


def test_a_folder_from_the_first_release_is_brought_up_to_date(tmp_path, read_pdf, capsys):
    record = json.loads(
        (Path(__file__).parents[2] / "released/7e89018/files/handouts.json").read_bytes()
    )
    for name in record["written"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"old")
    command = ["handouts", str(tmp_path), "--lessons", "4", "--only", "handouts", "formula-sheet"]
    (tmp_path / RECORD).write_text(json.dumps(record))
    assert cli.main(command) == 1
    assert "has been changed since" in capsys.readouterr().err

    record["written"] = dict.fromkeys(record["written"], hashlib.sha256(b"old").hexdigest())
    (tmp_path / RECORD).write_text(json.dumps(record))
    assert cli.main([*command, "answer-key"]) == 0
    written = json.loads((tmp_path / RECORD).read_bytes())["written"]
    assert written.keys() == {*record["written"], "keys/answer-key.pdf"}
    for name, [checksum] in written.items():
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() == checksum
        assert "AP" in read_pdf(tmp_path / name).text
