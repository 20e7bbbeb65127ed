"""What earns a mark, and how no student gets a wrong one silently."""

import shutil
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest

from retrieval_course import cli
from retrieval_course.class_file import ClassFile
from retrieval_course.faults.cases import FAULTS, fault_of

RELEASED = Path(__file__).parents[2] / "released/7fe4918/files"
WRONG = 'check("count-hits", lambda ranking, relevant: len(ranking))'
BLANK = 'check("count-hits", lambda ranking, relevant: ...)'
OWN = """def count_hits(ranking, relevant):
    {name} = [page for page in ranking if page in relevant]  # keep the good ones
    return len({name})
check("count-hits", count_hits)"""
CANVAS_ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Lab (77)
    Points Possible,,,,,2
"Lima, Ana",1,007,ana,A,
"Lima, Ana",2,008,ana2,A,
"Wu, Bo",3,009,bo,A,
"""


def letter(name):
    return " ".join(Path(f"marks-details/feedback/{name}.txt").read_text("utf-8").split())


def test_only_a_right_answer_earns_a_mark(mark, make):
    make.folder({"Ana.ipynb": make.zero, "Bo.ipynb": make.one, "Cy.ipynb": make.two})
    mark()
    assert [row[:4] for row in make.rows("marks.csv")[1:]] == [
        ["Ana", "0", "0", "0"],
        ["Bo", "0", "1", "1"],
        ["Cy", "1", "1", "2"],
    ]
    assert "You passed 1 of 2" in letter("Bo") and "Feedback for Bo" in letter("Bo")


@pytest.mark.parametrize("is_one_notebook", [True, False])
def test_the_best_verdict_counts_in_whatever_order_it_comes(mark, make, is_one_notebook):
    orders = [*permutations([make.second, WRONG, BLANK]), *permutations([WRONG, BLANK])]
    for student, order in enumerate(orders):
        copies = [order] if is_one_notebook else [[answer] for answer in order]
        make.folder({f"{student}/{n}.ipynb": make.notebook(*c) for n, c in enumerate(copies)})
    result = mark()
    assert list(result.totals.values()) == [1] * 6 + [0] * 2
    assert "0 of 1 Not yet" in letter(6) and "0 of 1 Not yet" in letter(7)
    assert ("best mark from 0.ipynb, 1.ipynb" in result.notes["0"]) is not is_one_notebook


@pytest.mark.parametrize("name", ["work.rar", "photo.jpg", "a.ipynb", "work.zip"])
def test_unreadable_work_is_no_zero_and_is_listed_last(mark, make, name):
    make.folder({f"ana_1_5_{name}": b"\xff\xd8", "bo_2_6_a.ipynb": make.zero})
    result = mark()
    assert result.totals == {"ana": None, "bo": 0}
    assert make.rows("marks-details/canvas.csv")[2:] == [["bo", "2", "", "0"]]
    assert f"ask for it again: ana ({name}" in result.listed
    assert result.said.endswith(Path("marks-details/read-first.txt").read_text("utf-8-sig"))
    assert [path.stem for path in Path("marks-details/feedback").iterdir()] == ["bo"]
    row = openpyxl.load_workbook("marks-details/marks.xlsx").active[2]
    assert [cell.value for cell in row[:4]] == ["ana", None, None, None]


def test_a_missing_lesson_scores_0_only_if_no_file_could_hold_it(mark, make):
    both = make.notebook(make.second, 'check("write-recall", lambda *_: 0)')
    extra = {"Ana/1.ipynb": b"{", "Bo/1.pdf": b"%PDF", "Cy/glossary.md": b"", "Di/1.ipynb": both}
    make.folder({f"{name[:2]}/0.ipynb": make.two for name in ["Bo", "Cy", "Di"]} | extra)
    make.folder({"Ana/0.ipynb": make.two, "Di/2.ipynb": b"{"})
    result = mark()
    assert result.totals == {"Ana": None, "Bo": None, "Cy": 2, "Di": 2}
    assert "the part that can be read earns 2" in result.notes["Ana"]
    assert "may hold better answers: Di." in result.listed
    assert "a lesson or a check that is missing: Cy; Di." in result.listed


def test_a_check_that_could_not_run_and_a_file_that_is_nobodys_are_listed(mark, make):
    crashes = make.notebook(make.first, 'check("count-hits", undefined)')
    make.folder({"Ana.ipynb": crashes, "Bo.ipynb": make.two, "Cy.rar": b"Rar!", ".hidden": b""})
    assert mark().listed == (
        "- Scored 0 for a check that could not run. The note says why: Ana. "
        "- Left out, as nobody's notebook: Cy.rar."
    )


def test_a_class_with_nothing_amiss_is_told_so(mark, make):
    make.folder({"Ana.ipynb": make.zero, "Bo.ipynb": make.two, "Cy.ipynb": make.zero})
    assert mark().said.endswith("\nNothing needs your attention.\n")


def test_the_same_words_are_mentioned_and_cost_nothing(mark, make):
    answers = {"Ana": OWN.format(name="good"), "Cy": OWN.format(name="hits")}
    answers["Bo"] = answers["Ana"].replace(" = ", "=")
    short = "def count_hits(ranking, relevant):\n return len({*ranking} & relevant)\n"
    answers["Di"] = answers["Ed"] = short + 'check("count-hits", count_hits)'
    make.folder({f"{name}.ipynb": make.notebook(make.first, a) for name, a in answers.items()})
    result = mark()
    assert set(result.totals.values()) == {2}
    assert result.listed.endswith("No mark was changed: Ana = Bo (lesson 00).")


def test_copying_the_printed_solutions_is_not_mentioned(mark, make):
    lesson = ClassFile().taught(1)
    solved = [
        f"{each.solutions[0].text.split('```')[1].removeprefix('python')}{each.work.text}"
        for each in lesson.exercises
    ]
    make.folder(dict.fromkeys(["Ana.ipynb", "Bo.ipynb"], make.notebook(*solved)))
    result = mark()
    assert result.status == 0 and "The same answers" not in result.said


def test_canvass_roster_gives_a_row_and_a_number_to_those_who_handed_in_nothing(mark, make):
    make.folder({"limaana_2_5_a.ipynb": make.two, "cy_4_6_a.ipynb": make.two})
    Path("roster.csv").write_text(CANVAS_ROSTER)
    result = mark("class", "--roster", "roster.csv")
    assert [[*row[:2], *row[-2:]] for row in make.rows("marks.csv")] == [
        ["student", "number", "total", "note"],
        ["cy", "", "2", ""],
        ["Lima, Ana", "007", "", "handed in nothing"],
        ["limaana", "008", "2", ""],
        ["Wu, Bo", "009", "", "handed in nothing"],
    ]
    assert [row[1] for row in make.rows("marks-details/canvas.csv")[2:]] == ["4", "2"]
    assert "not in an upload: Lima, Ana; Wu, Bo." in result.listed
    assert "not found in the roster: cy." in result.listed


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "utf-16")])
def test_a_roster_of_your_own_is_matched_only_where_there_is_no_doubt(
    mark, make, separator, encoding
):
    rows = ["Name|Number", "Hà Nguyễn|01", "Bo Wu|02", "Bo Wu|03", "Cy Ng|04", "|", "Di|"]
    Path("roster.csv").write_text("\r\n".join(rows).replace("|", separator), encoding)
    make.folder({f"{name}/a.ipynb": make.two for name in ["nguyễn_hà", "Bo Wu", "04"]})
    mark("class", "--roster", "roster.csv")
    assert [[*row[:2], row[-2]] for row in make.rows("marks.csv")[1:]] == [
        ["04", "04", "2"],
        ["Bo Wu", "", "2"],
        ["Bo Wu (02)", "02", ""],
        ["Bo Wu (03)", "03", ""],
        ["Di", "", ""],
        ["nguyễn_hà", "01", "2"],
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Ana\nBo", "needs the heading name"),
        (b"name\n", "names no student"),
        (b"name\nAna\nAna", "Ana is there twice"),
        (b"name,number\nAna,1\nBo,1", "1 is there twice"),
        (b"name,number\nLima, Ana,1", "has more cells"),
        (b"name\nH\xe0", "not UTF-8"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(mark, make, content, cause):
    make.folder({"Ana.ipynb": make.two})
    Path("roster.csv").write_bytes(content)
    result = mark("class", "--roster", "roster.csv")
    assert result.status == 1 and cause in result.said


def test_the_class_chooses_the_columns_and_what_the_upload_is_out_of(mark, make):
    stray = make.notebook('check("write-recall", f)')
    make.folder({"ana_1_5_a.ipynb": make.two, "ana_1_6_b.ipynb": stray})
    Path("class.toml").write_text('version = 1\nlessons = [0]\nexercises = ["0.1"]')
    assert mark("class", "--class", "class.toml").totals == {"ana": 1}
    assert make.rows("marks.csv")[0] == ["student", "0.1 first-query", "total", "note"]
    assert make.rows("marks-details/canvas.csv")[1][-1] == "1"


def diagnosis(case, *, is_right=True):
    fault = next(fault for fault in FAULTS if (fault == fault_of(case)) == is_right)
    return f'check("find-the-fault", {case}, {fault!r})'


def test_each_student_earns_a_mark_for_their_own_case_alone(mark, make, capsys):
    Path("students.csv").write_text("name,number\nAna,1\nBo,2\nCy,\n")
    keys = 'version = 1\nlessons = [18]\nexercises = ["18.4"]\nroster = "students.csv"\n'
    Path("class.toml").write_text(f"{keys}seed = 2718")
    assert cli.main(["cases", "--class", "class.toml"]) == 0
    # From `printf '2718 1' | sha256sum`, modulo 999,998, plus 2; then '2718 2' and '2718 cy'.
    ana, bo, cy = 755767, 140190, 178159
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[:3] == [f"Case {ana} Ana (1)", f"Case {bo} Bo (2)", f"Case {cy} Cy"]

    answers = {
        "Ana": [diagnosis(ana), diagnosis(bo)],
        "Bo": [diagnosis(ana)],
        "Cy": [diagnosis(cy, is_right=False), diagnosis(ana)],
        "Di": [diagnosis(ana)],
    }
    make.folder({f"{name}.ipynb": make.notebook(*cells) for name, cells in answers.items()})
    result = mark("class", "--class", "class.toml")
    assert result.totals == {"Ana": 1, "Bo": 0, "Cy": 0, "Di": 0}
    assert "a case that is not their own: Bo; Di." in result.listed
    assert f"answered case {ana} in 18.4, and was given case {bo}" in letter("Bo")
    assert not any("2718" in letter(name) for name in answers)

    Path("class.toml").write_text(keys)
    result = mark("class", "--class", "class.toml")
    assert set(result.totals.values()) == {1} and "Any case earned the mark" in result.listed
    assert cli.main(["cases", "--class", "class.toml"]) == 1


def test_a_class_on_the_website_gets_only_the_cases_that_it_draws(tmp_path, capsys):
    (tmp_path / "s.csv").write_text("name\n" + "\n".join(f"Student {n}" for n in range(200)))
    (tmp_path / "c.toml").write_text('version = 1\nseed = 1\nroster = "s.csv"\nlast_case = 12')
    cli.main(["cases", "--class", str(tmp_path / "c.toml")])
    cases = {int(line.split()[1]) for line in capsys.readouterr().out.splitlines()}
    assert cases == set(range(2, 13))


def test_the_last_releases_marks_are_replaced_and_keep_their_columns(mark, make):
    shutil.copytree(RELEASED / "marked", ".", dirs_exist_ok=True)
    header = make.rows("marks.csv")[0]
    make.folder({"Bo.ipynb": make.two})
    assert mark().totals == {"Bo": 2}
    assert make.rows("marks.csv")[0] == header
    assert [path.stem for path in Path("marks-details/feedback").iterdir()] == ["Bo"]


def test_an_exercise_that_does_not_count_earns_nothing_even_when_it_runs(mark, make):
    make.folder({"Ana.ipynb": make.two})
    Path("class.toml").write_text('version = 1\nlessons = [0]\nexercises = ["0.2"]')
    assert mark("class", "--class", "class.toml").totals == {"Ana": 1}


def test_a_mistake_is_counted_once_for_each_student_who_made_it(mark, make):
    twice = make.notebook(WRONG, WRONG)
    make.folder({"Ana.ipynb": twice, "Bo.ipynb": make.notebook(WRONG), "Cy.ipynb": make.two})
    assert "To teach again, from 2 of 3 in 0.2: It looks as if you counted all" in mark().said


def test_two_submissions_that_fit_one_name_are_both_listed(mark, make):
    Path("roster.csv").write_text("name,number\nAna Lima,1")
    make.folder({"Ana Lima.ipynb": make.zero, "Lima, Ana.ipynb": make.two})
    assert "in the roster: Ana Lima; Lima, Ana." in mark("class", "--roster", "roster.csv").listed
