"""Judging, in the control and in a sheet: no grade is ever lost or changed."""

import random
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pandas as pd
import pytest

from lib import evaluate
from retrieval_eval import read_qrels
from retrieval_eval.judging import judging_sheet, pool
from retrieval_eval.reports import report
from retrieval_eval.widgets import judge

AWKWARD = ["042", "42", "=1+1", "-a", "1e5", "NA", "2024-03-01", "#7", 'a,"b"', "tài-liệu", "文件"]
RUNS = {"old": {"q1": list("abcd"), "q2": list("efgh")}, "new": {"q1": list("bxyz")}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def stored(path="grades.csv", **options):
    return {(query, doc): grade for query, doc, grade in read_qrels(path, **options).to_numpy()}


def on_screen(control):
    return control.judging.rows.index[control.judging.place]


@pytest.fixture
def clock(monkeypatch):
    """The control's clock. It moves by `step` seconds whenever it is read."""
    clock = SimpleNamespace(now=0.0, step=1.0)

    def read():
        clock.now += clock.step
        return clock.now

    monkeypatch.setattr("retrieval_eval.widgets.judging.monotonic", read)
    return clock


def type_keys(control, keys):
    for key in keys:
        control.keys.value += key


def fill(path, grade_of, note=None):
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=2):
        if row[4].value is None and (grade := grade_of(row[2].value)) is not None:
            row[4].value, row[-1].value = grade, note
    book.save(path)


def test_the_order_is_shuffled_and_owes_nothing_to_the_runs():
    docs = [f"d{n:02}" for n in range(20)]
    order = pool({"a": {"q": docs[:15]}, "b": {"q": docs[10:]}}, depth=20)["doc_id"].tolist()
    assert order == pool({"c": {"q": docs[::-1]}}, depth=20)["doc_id"].tolist()
    assert sorted(order) == docs != order


def test_looking_writes_nothing_and_each_grade_is_saved_at_once(folder):
    control = judge(RUNS, "grades.csv", depth=2)
    control.press("s")
    control.press("b")
    assert (control.progress, list(folder.iterdir())) == ("5 left of 5", [])
    first = on_screen(control)
    control.buttons["2"].click()
    assert (stored(), control.progress) == ({first: 2}, "4 left of 5")


def test_back_corrects_a_grade_after_a_restart_and_a_skipped_result_returns(clock):
    control = judge(RUNS, "grades.csv", depth=2)
    first = on_screen(control)
    control.press("2")
    control = judge(RUNS, "grades.csv", depth=2)
    skipped = on_screen(control)
    type_keys(control, "B")
    assert (on_screen(control), control.buttons["2"].icon) == (first, "check")
    type_keys(control, "1s000")
    assert (on_screen(control), control.progress) == (skipped, "1 left of 5")
    control.keys.value = "2" + control.keys.value  # The cursor need not be at the end.
    assert "Every result has a grade" in control.card.value
    assert sorted(stored().values()) == [0, 0, 0, 1, 2]
    assert (stored()[first], stored()[skipped]) == (1, 2)


def test_deleting_or_pasting_in_the_key_box_grades_nothing(folder):
    control = judge(RUNS, "grades.csv")
    empty = control.keys.value
    for control.keys.value in [f"{empty}the year 2020", f"{empty}2020", f"{empty}7", ""]:
        assert (list(folder.iterdir()), control.keys.value) == ([], empty)


def test_presses_that_waited_for_the_kernel_grade_only_the_card_they_were_made_on(clock):
    control = judge(RUNS, "grades.csv")
    first, buttons, box = on_screen(control), control.buttons, control.keys.value
    for key in "210":
        buttons[key].click()
    for key in "10s":
        control.keys.value = box + key
    assert stored() == {first: 2} and "was ignored" in control.status.value
    second = on_screen(control)
    type_keys(control, "1")
    assert stored() == {first: 2, second: 1}


def test_a_double_click_or_a_held_key_does_not_grade_the_next_card(clock):
    control = judge(RUNS, "grades.csv")
    first, clock.step = on_screen(control), 0.1
    for _ in range(2):
        control.buttons["2"].click()
    type_keys(control, "22")
    assert stored() == {first: 2}


def test_what_a_notebook_stores_stays_true_as_grades_are_given():
    control = judge(RUNS, "grades.csv")
    before = control._repr_mimebundle_()[0]["text/plain"]
    control.press("1")
    assert control._repr_mimebundle_()[0]["text/plain"] == before and "grades.csv" in before


@pytest.mark.parametrize("column", ["snippet", "text"])
def test_each_result_is_shown_with_its_own_text(column):
    Path("run.csv").write_text(
        f"qid,doc,rank,title,{column}\nrefund,faq,1,FAQ,Refunds\npark,faq,1,,Parking\ndogs,faq,1,,"
    )
    expected = {"refund": "Refunds", "park": "Parking", "dogs": ""}
    rows = pd.read_excel(judging_sheet("run.csv"), na_filter=False).set_index("query_id")
    assert rows["text"].to_dict() == expected and set(rows["title"]) == {"FAQ"}
    control = judge("run.csv", "grades.csv")
    for _ in expected:
        assert f'">{expected[on_screen(control)[0]]}</div></div>' in control.card.value
        control.press("1")


def test_two_systems_snippets_are_both_shown_whichever_comes_first():
    a, b = (pd.DataFrame({"qid": ["q"], "doc": "d", "rank": 1, "snippet": s}) for s in "AB")
    for runs in ({"a": a, "b": b, "c": a}, {"b": b, "a": a}):
        assert pool(runs)["text"].tolist() == ["A … B"]


def test_a_full_disk_leaves_no_sheet(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(ValueError, match="No space left"):
        judging_sheet(RUNS)
    assert list(folder.iterdir()) == []


def test_a_released_grades_file_opens_whole_and_can_be_added_to():
    shutil.copy(Path(__file__).parents[1] / "released/7fe4918/files/grades.csv", "grades.csv")
    before = Path("grades.csv").read_bytes()
    control = judge({"mine": {"q1": ["042", "=a"], "問2": ["tài-liệu", "b"]}}, "grades.csv")
    assert control.progress == "1 left of 4"
    control.press("0")
    assert Path("grades.csv").read_bytes() == before + "問2,,b,,0\r\n".encode()
    assert stored() == {("q1", "042"): 2, ("q1", "=a"): 0, ("問2", "tài-liệu"): 1, ("問2", "b"): 0}


def test_a_second_tab_cannot_change_a_grade_that_it_has_not_seen():
    one, two = judge(RUNS, "grades.csv"), judge(RUNS, "grades.csv")
    first = on_screen(one)
    one.press("2")
    two.press("0")
    assert stored() == {first: 2} and "graded elsewhere" in two.status.value


def test_judges_working_at_the_same_moment_lose_nothing():
    controls = [judge({"run": {query: list("abcde")}}, "grades.csv") for query in "pqrs"]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda control: [control.press("1") for _ in range(5)], controls))
    assert len(stored()) == 20


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_the_file_holds_the_grades_that_were_accepted(seed):
    rng, expected = random.Random(seed), {}
    runs = {"old": {"007": AWKWARD}, "new": {"007": AWKWARD[::-1], "=q": AWKWARD}}
    tabs = [judge(runs, "grades.csv"), judge(runs, "grades.csv")]
    for _ in range(40):
        if rng.random() < 0.15:
            names = rng.sample(list(runs), rng.randint(1, 2))
            tabs[0] = judge({n: runs[n] for n in names}, "grades.csv", depth=rng.randint(6, 11))
        tab, key = rng.choice(tabs), rng.choice("012bs")
        if key.isdigit() and tab.judging.place < len(tab.judging.rows):
            shown = next((int(k) for k, button in tab.buttons.items() if button.icon), None)
            if expected.get(on_screen(tab)) == shown:
                expected[on_screen(tab)] = int(key)
        tab.press(key)
    assert stored() == expected and len(expected) > 5


def test_a_failed_save_says_so_and_stays_on_the_result():
    control = judge(RUNS, "grades.csv")
    first = on_screen(control)
    Path("grades.csv").mkdir()
    control.press("1")
    assert "NOT SAVED" in control.status.value and on_screen(control) == first


def test_users_text_stays_text():
    text = "=<img src=x>"
    run = pd.DataFrame({"qid": ["q"], "query": text, "doc": "d", "rank": 1, "text": "<hr>"})
    control = judge({"secret-name": run}, "grades.csv", titles={"d": text})
    assert control.card.value.count("=&lt;img src=x&gt;") == 2 and "&lt;hr" in control.card.value
    assert "secret-name" not in control.card.value + control.status.value
    for key in "1b2":
        control.press(key)
    assert Path("grades.csv").read_text("utf-8-sig").splitlines()[1] == f"q,'{text},d,'{text},2"
    assert report("grades.csv", {"run": run}).query_texts == {"q": text}


def test_a_users_own_file_is_carried_over_and_never_rewritten():
    Path("mine.csv").write_text(content := "asked;page;mark;why\nq1;a;4;exact\nq1;b;1;\n")
    options = {"earlier": "mine.csv", "columns": {"query": "asked", "doc": "page", "grade": "mark"}}
    with pytest.raises(ValueError, match=r"earlier='mine\.csv'"):
        judge(RUNS, "mine.csv")
    with pytest.raises(ValueError, match="grade '4' already"):
        judge(RUNS, "grades.csv", **options)
    control = judge(RUNS, "grades.csv", depth=1, scale=dict.fromkeys(range(1, 5), ""), **options)
    control.press("3")
    assert stored() == {("q1", "a"): 4, ("q1", "b"): 1, ("q2", "e"): 3}
    assert "exact" in Path("grades.csv").read_text("utf-8-sig")
    assert Path("mine.csv").read_text() == content


def test_a_half_filled_sheet_gives_scores_and_says_what_is_left():
    sheet = judging_sheet(RUNS, depth=2)
    with pytest.raises(ValueError, match="has no grades yet"):
        report(sheet, RUNS)
    fill(sheet, {"a": 0, "b": 1}.get)
    found = report(sheet, RUNS, metric="RR")
    assert found.main.to_dict("index") == {"q1": {"old": 0.5, "new": 1}}
    assert "to-judge.xlsx has grades on 2 of its 5 rows: 3 to go." in found.doubts


def test_a_deeper_pool_gets_a_new_sheet_with_every_grade_note_and_text(folder):
    run = {"mine": {"q": list("abcd")}}
    first = judging_sheet(run, depth=2, query_texts={"q": "tea"}, titles={"a": "Green"})
    fill(first, {"a": 4, "b": 1}.get, note="sure")
    content = first.read_bytes()
    assert judging_sheet(run, depth=2) == first
    second = judging_sheet(run, depth=4)
    assert judging_sheet(run, depth=4) == second == Path("to-judge-2.xlsx")
    rows = list(openpyxl.load_workbook(second).active.values)
    assert sorted(rows[1:3]) == [("q", "tea", doc, None, None, None) for doc in "cd"]
    assert sorted(rows[3:]) == [
        ("q", "tea", "a", "Green", 4, "sure"),
        ("q", "tea", "b", None, 1, "sure"),
    ]
    assert first.read_bytes() == content and len(list(folder.iterdir())) == 2

    fill(second, lambda doc: 2)
    found = report(second, run, metric="CG@4", grades={1: 0, 2: 1, 3: 2, 4: 3})
    assert found.main.loc["q", "mine"] == 3 + 0 + 1 + 1


def test_grades_added_to_an_older_sheet_are_not_left_behind():
    first, second = (judging_sheet(RUNS, depth=depth) for depth in (1, 2))
    fill(first, {"a": 2, "b": 2}.get)
    fill(second, {"b": 0}.get)
    assert stored(judging_sheet(RUNS, depth=2), blank="skip") == {("q1", "a"): 2, ("q1", "b"): 0}


def test_the_next_sheet_is_read_with_the_users_own_column_names():
    Path("mine.csv").write_text("asked,page,mark\nq1,a,Exact\n")
    columns = {"query": "asked", "doc": "page", "grade": "mark"}
    sheet = judging_sheet(RUNS, depth=1, earlier="mine.csv", columns=columns)
    fill(sheet, lambda doc: "Bad")
    expected = {("q1", "a"): 2, ("q1", "b"): 0, ("q2", "e"): 0}
    assert stored(sheet, **columns, grades={"Exact": 2, "Bad": 0}) == expected


def test_contradicting_grades_are_refused_and_not_chosen_between():
    Path("mine.csv").write_text("qid,doc,grade\nq1,a,1\nq1,a,2\n")
    with pytest.raises(ValueError, match=r"mine\.csv, line 3"):
        judging_sheet(RUNS, earlier="mine.csv")


def test_a_sheet_saved_by_libreoffice(folder, missing_tool):
    if not shutil.which("soffice"):
        missing_tool("saving a sheet as a colleague would needs LibreOffice")
    run = {"mine": {"007": [*AWKWARD, "last"]}}
    texts = {"query_texts": {"007": "=1+1"}, "texts": {"042": "page\fbreak"}}
    sheet = judging_sheet(run, "sent/sheet.xlsx", depth=len(AWKWARD), **texts)
    # Only a real spreadsheet can turn the formula into a grade.
    grades = {doc: n % 3 for n, doc in enumerate(AWKWARD[:-1])}
    fill(sheet, lambda doc: f"={grades[doc]}*1" if doc in grades else None, note="đúng")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    save = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, sheet]
    subprocess.run(save, check=True, capture_output=True, timeout=300)

    expected = {("007", doc): grade for doc, grade in grades.items()}
    assert stored("sheet.xlsx", blank="skip") == expected
    assert report("sheet.xlsx", run, metric="RR").main.to_dict() == {"mine": {"007": 0.5}}
    deeper = read_qrels(
        judging_sheet(run, "sheet.xlsx", depth=99), blank="skip", other_columns=True
    )
    assert stored("sheet-2.xlsx", blank="skip") == expected
    assert set(zip(deeper["query"], deeper["notes"], strict=True)) == {("=1+1", "đúng")}


def test_questions_and_passages_can_be_the_ids(clock):
    runs = {"mine": {"# of cups,\nand where?": ["Boil it.\nThen wait.", "Pour."]}}
    pairs = [(query, doc) for query, docs in runs["mine"].items() for doc in docs]
    type_keys(judge(runs, "grades.csv"), "22")
    assert stored() == dict.fromkeys(pairs, 2)
    sheet = judging_sheet(runs)
    assert set(stored(sheet, blank="keep")) == set(pairs) and judging_sheet(runs) == sheet


def test_a_grade_still_fits_a_passage_with_windows_line_ends(clock):
    run = {"tea": ["Pour.", "Boil it.\r\nThen wait."]}
    type_keys(judge({"mine": run}, "grades.csv"), "22")
    assert evaluate(read_qrels("grades.csv"), run, "P@2").loc["tea", "P@2"] == 1
