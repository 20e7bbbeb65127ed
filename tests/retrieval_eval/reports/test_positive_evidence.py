"""The gate never passes what it did not test. Here the mean falls from 0.9 to 0.3 on 40 queries."""

import csv
import json
import random
from pathlib import Path

import pandas as pd
import pytest

from retrieval_course.cli import main
from retrieval_eval import read_qrels, read_run
from retrieval_eval.reports import gate, report, report_scores

QUERIES = [f"q{n}" for n in range(40)]
HITS = {"old": 36, "new": 12}
RUNS = "qrels.csv old.csv new.csv --metric P@1 --max-drop 0.02"
SCORES = "--scores old.csv new.csv --max-drop 0.02"
SEEDS = 40
FELL = "0.300, and needs 0.880"


def save(name, header, rows):
    Path(name).write_text("\n".join([header, *rows]) + "\n", "utf-8")


def ranking(system, n):
    return ["042", "7", "9"] if n < HITS[system] else ["7", "042", "9"]


def save_run(system, header="query_id,doc_id,score", row="{q},{doc},{score}", keep=lambda **_: 1):
    cells = [
        {"q": q, "n": n, "doc": doc, "rank": rank, "score": 1 - rank / 4}
        for n, q in enumerate(QUERIES)
        for rank, doc in enumerate(ranking(system, n), start=1)
    ]
    save(f"{system}.csv", header, [row.format(**c) for c in cells if keep(**c)])


def save_qrels(header="query_id,doc_id,grade", relevant="042,1", other="7,0"):
    save("qrels.csv", header, [f"{q},{rest}" for q in QUERIES for rest in (relevant, other)])


def save_scores(header, row):
    for system, x in {"old": 0.9, "new": 0.3}.items():
        rows = [row.format(n=n, q=q, x=x, percent=round(100 * x)) for n, q in enumerate(QUERIES)]
        save(f"{system}.csv", header, rows)


@pytest.fixture(autouse=True)
def clean_files(folder):
    save_qrels()
    save_run("old")
    save_run("new")


@pytest.fixture
def command(capsys):
    """Run the command over yesterday's pass, and give its status and all that it said."""

    def run(words):
        Path("r.json").write_text('{"generator": "retrieval-course report", "passed": true}')
        status = main(f"report {words} --json r.json".split())
        out, err = capsys.readouterr()
        if status == 2:
            assert (out, err.count("\n"), Path("r.json").exists()) == ("", 1, False), err
        else:
            assert json.loads(Path("r.json").read_text())["passed"] == (status == 0)
        return status, out + err

    return run


def expect(result, status, words):
    assert result[0] == status and words in result[1], result


@pytest.mark.parametrize(
    ("header", "row", "status", "words"),
    [
        ("query_id,recall", "{q},{x}", 1, FELL),
        ("id,query_id,recall", "{n},{q},{x}", 1, FELL),
        (",query_id,recall", "{n},{q},{x}", 1, FELL),
        ("query_id,answer,recall", "{q},Some words,{x}", 1, FELL),
        ("query_id,recall,seconds", "{q},{percent}%,1.5", 2, "--metric"),
        ("query_id,seconds,recall", "{q},1.5,{x}", 2, "--metric"),
        ("query_id,recall,seconds", "{q},,1.5", 2, "--metric"),
        ("query_id,correct,seconds", "{q},no,1.5", 2, "--metric"),
    ],
)
def test_only_the_metric_is_gated(command, header, row, status, words):
    save_scores(header, row)
    expect(command(SCORES), status, words)


def test_a_named_column_is_gated_whatever_the_others_hold(command):
    save_scores("query_id,seconds,recall,tone", "{q},1.5,{percent}%,1")
    Path("new.csv").write_text(Path("new.csv").read_text().replace("%,1\n", "%,\n", 1))
    expect(command(f"{SCORES} --metric recall"), 1, FELL)
    expect(command(f"{SCORES} --metric tone"), 2, "line 2")


@pytest.mark.parametrize("out_of", [10, 100])
def test_scores_on_two_scales_are_not_compared(command, out_of):
    save_scores("query_id,recall", "{q},{x}")
    save("new.csv", "query_id,recall", [f"{q},{0.3 * out_of}" for q in QUERIES])
    expect(command(SCORES), 2, "one scale")
    expect(command(SCORES.replace("old.csv", "old.csv old.csv")), 2, "one scale")


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("--metric RR --metric R@10 --max-drop 0.02", 1, "RR 0.650, and needs 0.930"),
        ("--metric R@10 --metric RR --max-drop 0.02", 1, "RR 0.650, and needs 0.930"),
        ("--max-drop R@10=0,RR=0.3 --max-drop P@1=0.6", 0, "P@1 0.300, and needs 0.300"),
        ("--max-drop R@10=0,RR=0.29 --max-drop P@1=0.6", 1, "lost most on 'q12'"),
        ("--max-drop RR=0.3 --at-least P(rel=1)@1=0.4", 1, "0.300, and needs 0.400"),
        ("--metric RR --max-drop 0.02 --max-drop R@10=0.5", 1, "needs 0.930"),
        ("--max-drop 0.02 --at-least R@10=0.5", 1, "Failed: “new” has nDCG@10"),
        ("--metric RR --max-drop R@10=0.02", 2, "RR has no limit"),
        ("--metric nDCG@10 --max-drop R@10=0.02", 2, "nDCG@10 has no limit"),
        ("--max-drop 0.02 --max-drop 0.5", 2, "which metric"),
        ("--max-drop 0.02 --max-drop R@10=0.5", 2, "which metric"),
        ("--max-drop RR=0.02 --max-drop RR=0.5", 2, "two values"),
        ("--max-drop 0,02", 2, "expected a number"),
        ("--max-drop=", 2, "expected a number"),
        ("--max-drop R@10=0.02,RR=2", 2, "no run could fail"),
    ],
)
def test_no_limit_is_dropped(command, flags, status, words):
    expect(command(f"qrels.csv old.csv new.csv {flags}"), status, words)


@pytest.mark.parametrize("limit", ["--max-drop 2", "--max-drop 0.9", "--at-least 0"])
def test_a_limit_that_scores_cannot_break_is_refused(command, limit):
    save_scores("query_id,recall", "{q},{x}")
    expect(command(f"--scores old.csv new.csv {limit}"), 2, "no run could fail")


@pytest.mark.parametrize(
    ("scores", "limit", "status"),
    [
        ([1, 2, 5, 1], "--at-least 0.8", 2),
        ([1, 2, 2, 1], "--at-least 1", 0),
        ([1, 2, 5, 1], "--max-drop 2", 2),
        ([0, 0, 20, 100], "--at-least 0.8", 2),
        ([1, 2, 5, 1], "--at-least 2", 0),
        ([1, 2, 5, 1], "--at-least 4", 1),
        ([0, 1, 2, 3], "--at-least 0.8", 0),
        ([1, 1, 1, 1], "--at-least 0.8", 0),
    ],
)
def test_a_limit_meant_for_another_scale_is_refused(command, scores, limit, status):
    save("new.csv", "query_id,stars", [f"q{n},{score}" for n, score in enumerate(scores)])
    words = ["Passed", "Failed", "own units"][status]
    expect(command(f"--scores new.csv new.csv {limit}"), status, words)


@pytest.mark.parametrize("name", ["id", "prompt"])
def test_tables_of_scores_with_ids_are_not_paired_by_position(name):
    old = pd.DataFrame({name: ["p", "q"], "recall": [0.5, 1]})
    tables = {"old": old, "new": old.assign(**{name: ["r", "s"]})}
    with pytest.raises(ValueError, match=f"guess.*not by '{name}'"):
        report_scores(tables, metric="recall", max_drop=0.02)
    for clear in (old.set_index(name), old[["recall"]]):
        assert report_scores({"old": clear, "new": clear}, max_drop=0.02).passed


def test_a_file_with_no_scores_is_named(command):
    Path("old.json").write_text("{}")
    expect(command("--scores old.json new.csv"), 2, "old.json: there is no data")


def test_a_negated_cost_can_break_any_limit(command):
    save_scores("query_id,cost", "{q},-{x}")
    expect(command("--scores old.csv new.csv --max-drop 2"), 0, "needs -2.900")
    save("old.csv", "query_id,cost", [f"{q},0" for q in QUERIES])
    expect(command(SCORES), 1, "needs -0.020")


def test_a_score_beside_the_grades_is_not_the_grade(command):
    save_qrels("query_id,doc_id,score,Grade (0-2)", "042,3.5,2", "7,8.25,0")
    expect(command(RUNS), 1, FELL)


def test_grades_with_no_heading_are_not_all_one(command):
    save_qrels("query_id,doc_id,")
    status, said = command(RUNS)
    assert status == 2 or FELL in said


def test_a_run_is_not_taken_for_judgements(command):
    expect(command("old.csv new.csv --at-least 0.1"), 2, "old.csv")


def test_a_baseline_with_ten_of_the_queries(command):
    save_run("old", keep=lambda n, **_: 10 <= n < 20)  # Its mean falls to 0.25.
    expect(command(RUNS), 2, "lacks 30 of the 40 judged queries")
    expect(command(f"{RUNS} --accept-gaps"), 0, "0.300, and needs 0.230")


def test_queries_that_both_runs_lack_do_not_water_down_a_loss(command):
    for system in HITS:
        save_run(system, keep=lambda n, **_: 3 <= n < 13)  # One loss in 10 queries, or in 40.
    expect(command(RUNS.replace("0.02", "0.05")), 2, "lacks 30")
    expect(command(RUNS.replace("0.02", "0.1")), 0, "Passed")


def test_a_gap_that_cannot_change_the_outcome_is_only_a_doubt(command):
    save_run("old", keep=lambda n, **_: n > 0)
    expect(command(RUNS), 1, "1 query judged but not in the run")
    expect(command(RUNS.replace("0.02", "0.6")), 0, "1 query judged but not in the run")
    expect(command(RUNS.replace("0.02", "0.59")), 2, "lacks 1 of the 40")


def test_a_gap_is_worth_the_best_score_that_the_metric_allows():
    qrels = {"p": {"a": 3}, "q": {"a": 3, "b": 0}}
    runs = {"old": {"p": ["a"]}, "new": {"p": ["a"], "q": ["a"]}}
    assert report(qrels, runs, max_drop={"DCG": 0, "P": 0}).passed
    for metric, results in {"DCG": ["b", "a"], "P": ["a", "b"]}.items():
        runs["new"]["q"] = results
        with pytest.raises(ValueError, match="lacks 1 of the 2"):
            report(qrels, runs, max_drop={metric: 0})
    runs["old"]["q"] = []  # This says that there were no results.
    runs["old"]["p"] += ["x"]
    assert report(qrels, runs, max_drop={"DCG": 0}).passed


def test_a_baseline_whose_ids_a_spreadsheet_changed(command):
    Path("old.csv").write_text(Path("old.csv").read_text().replace(",042,", ",42,", 30))
    expect(command(RUNS), 2, "has '42' where the judgements have '042'")


def test_a_baseline_that_was_cut_short(command):
    save_run("old", keep=lambda rank, **_: rank == 1)
    words = RUNS.replace("P@1", "R@3")  # At full depth, both find everything.
    expect(command(words), 2, "stops at rank 1")
    expect(command(f"{words} --accept-gaps"), 0, "Passed")


@pytest.mark.parametrize(
    ("header", "row"),
    [("qid,doc,score", "{q},{doc},{rank}.5"), ("qid,doc,rank,score", "{q},{doc},{rank},{rank}.5")],
)
def test_distances_called_scores_do_not_pass(command, header, row):
    for system in HITS:  # Upside down, the second of two results comes first.
        save_run(system, header, row, keep=lambda rank, **_: rank < 3)
    expect(command(RUNS), 2, "guess")


def test_a_guess_is_not_lost_among_other_doubts_or_in_a_dict():
    qrels = {q: ["a"] for q in "pqr"}
    old = {q: ["x", "a"] for q in "pqrs"}  # Its extra query is the first doubt.
    new = {q: [("x", 0.1), ("a", 0.9)] for q in "pqr"}
    with pytest.raises(ValueError, match=r"guess.*new"):
        gate(qrels, {"old": old, "new": new}, max_drop=0.02)


@pytest.mark.filterwarnings("ignore::lib.evaluation.problems.Guess")
def test_a_guess_stays_with_the_table_that_was_read():
    for system in HITS:
        save_run(system, "qid,doc,score", "{q},{doc},{rank}.5", keep=lambda rank, **_: rank < 3)
    runs = {system: read_run(f"{system}.csv").head(78) for system in HITS}
    with pytest.raises(ValueError, match=r"guess.*old\.csv"):
        gate("qrels.csv", runs, metric="P@1", max_drop=0.02)
    runs = {system: read_run(f"{system}.csv", distance="score") for system in HITS}
    with pytest.raises(AssertionError, match=FELL):
        gate("qrels.csv", runs, metric="P@1", max_drop=0.02)


@pytest.mark.filterwarnings("ignore::lib.evaluation.problems.Guess")
@pytest.mark.parametrize("read", [read_qrels, read_run, pd.read_csv])
def test_a_table_of_results_is_not_taken_for_judgements(read):
    with pytest.raises(ValueError, match="look like a run's scores"):
        gate(read("old.csv"), "new.csv", at_least=0.1)


def test_a_named_column_is_not_doubted_again_beside_one_of_a_usual_name(command):
    save_qrels("query_id,doc_id,label,rating", "042,1,0", "7,0,1")
    expect(command(f"{RUNS} --columns grade=label"), 1, FELL)
    save_run("new", "qid,docno,page,score", "{q},x{rank},{doc},{score}")
    runs = {"new": read_run("new.csv", doc="page", other_columns=True)}
    found = report("qrels.csv", runs, metric="P@1", columns={"grade": "label"})
    assert found.main["new"].mean() == pytest.approx(0.3)


def test_a_number_with_a_thousands_mark_is_refused(command):
    rows = [f"{q};{rest}" for q in QUERIES for rest in ("042;1.200", "7;900")]
    save("old.csv", "query_id;doc_id;score", rows)
    expect(command(RUNS), 2, "1.200")


def test_one_wild_grade_is_a_doubt(command):
    rows = [f"{q},{rest}" for q in QUERIES for rest in ("042,3", "7,0", "x,1", "y,2")]
    save("qrels.csv", "query_id,doc_id,grade", [*rows, "q0,z,30"])
    _, said = command(RUNS)
    assert any(
        line.startswith("Doubt") and "30" in line and "qrels" in line for line in said.split("\n")
    )


def test_spaces_do_not_make_a_second_group():
    groups = {q: ["tea", "tea ", " tea"][n % 3] for n, q in enumerate(QUERIES)}
    save("qrels.csv", "qid,doc,grade,kind", [f"{q},042,1,{kind}" for q, kind in groups.items()])
    for group in ("kind", groups):
        assert set(report("qrels.csv", "old.csv", group=group).groups.values()) == {"tea"}


def test_a_grade_given_as_1_and_as_1_point_0_is_one_grade(command):
    Path("qrels.csv").write_text(Path("qrels.csv").read_text() + "q0,042,1.0\n")
    expect(command(RUNS), 1, FELL)


def test_json_with_a_query_that_has_no_judgements(command):
    Path("qrels.json").write_text(json.dumps({q: {"042": 1} for q in QUERIES} | {"q99": {}}))
    expect(command(RUNS.replace("qrels.csv", "qrels.json")), 1, "Failed")


def test_the_scores_of_ragas_are_paired_by_question(command):
    for system, order in {"old": 1, "new": -1}.items():
        table = pd.DataFrame({"user_input": QUERIES, "response": "Yes", "faithfulness": 1.0})
        table.loc[0, "faithfulness"] = None
        table["context_recall"] = [float(n < HITS[system]) for n in range(40)]
        table[::order].to_csv(f"{system}.csv", index=False)
    expect(command(SCORES), 2, "--metric")
    expect(command(f"{SCORES} --metric context_recall"), 1, "lost most on 'q12', 'q13', 'q14'")


def test_a_test_run_of_deepeval(command):
    for system, score in {"old": 0.9, "new": 0.3}.items():
        metrics = [{"name": "Recall", "score": score}, {"name": "Bias", "score": None}]
        cases = [{"input": q, "success": True, "metricsData": metrics} for q in QUERIES]
        Path(f"{system}.json").write_text(json.dumps({"testCases": cases}))
    expect(command("--scores old.json new.json --max-drop Recall=0.02"), 1, FELL)


def test_the_golden_set_of_llama_index(command):
    parts = {"queries": "Where do I park?", "relevant_docs": ["042"]}
    golden = {name: dict.fromkeys(QUERIES, value) for name, value in parts.items()}
    Path("golden.json").write_text(json.dumps(golden | {"corpus": {"042": "Parking"}}))
    expect(command(RUNS.replace("qrels.csv", "golden.json")), 1, FELL)


def test_a_list_joined_in_one_cell_is_not_one_id(command):
    save("qrels.csv", "query_id,doc_id", [f"{q},042|8" for q in QUERIES[1:]] + ["q0,042"])
    status, said = command(RUNS)
    assert status == 2 and "may be several" in said
    # Here no result matches a judgement, which is only the symptom.
    save("qrels.csv", "query_id,doc_id", [f"{q},042|8" for q in QUERIES])
    expect(command(RUNS), 2, "may be several")


def test_a_run_that_is_not_judged_yet(command):
    save_run("new", row="{q},other-{doc},{score}")
    expect(command(RUNS), 2, "judge its results")


def test_one_threshold_reaches_the_whole_page():
    found = report({"q": {"a": 1, "b": 2}}, {"mine": {"q": ["a", "b"]}}, metric="AP(rel=2)")
    scores = found.scores["mine"].loc["q"]
    assert scores[["RR(rel=2)@10", "P(rel=2)@10"]].tolist() == [0.5, 0.1]
    assert [name for name in scores.index if "rel=2" not in name] == ["nDCG@10", "Judged@10"]
    assert found.curves["recall"].loc[1, "mine"] == 0
    assert set(found.curves["precision"]["mine"]) == {0.5}
    page = found.page().html
    assert page.count('"grade hit"') == 1 and "A grade of 2 or more is relevant" in page


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("limit", [{"max_drop": 0.02}, {"at_least": 0.8}])
def test_every_run_is_gated_wherever_it_stands(command, place, limit):
    runs = ["old.csv"] * 3
    runs[place] = "new.csv"
    ((name, value),) = limit.items()
    words = f"qrels.csv old.csv {' '.join(runs)} --metric P@1 --{name.replace('_', '-')} {value}"
    expect(command(words), 1, "Failed")
    with pytest.raises(AssertionError, match=r"^Failed"):
        gate("qrels.csv", ["old.csv", *runs], metric="P@1", **limit)
    save_scores("query_id,recall", "{q},{x}")
    checks = report_scores(["old.csv", *runs], **limit).checks
    assert [check.passed for check in checks] == [run == "old.csv" for run in runs]


def test_every_run_and_metric_is_checked_for_a_lowered_bar():
    qrels = {"p": ["a"], "q": ["a"]}
    good, poor = {"p": ["a", "x"], "q": ["a"]}, {"p": ["a"], "q": ["x", "a"]}
    for rivals in ([good, poor], [poor, good]):
        for limits in ({"R": 0, "RR": 0}, {"RR": 0, "R": 0}):
            with pytest.raises(ValueError, match="lacks 1"):
                gate(qrels, {"old": {"p": ["a", "x"]}, **dict(enumerate(rivals))}, max_drop=limits)


def save_untidily(table, name, rng):
    """Save a table with some of the things that people and spreadsheets do to one."""
    table, number = table.copy(), table.columns[-1]

    def sometimes():
        return rng.random() < 0.2

    if sometimes():
        table = table.sample(frac=1, random_state=rng.randrange(99))
    if sometimes():
        table = table.head(rng.randrange(len(table) // 4, len(table)))
    if sometimes() and "doc_id" in table:
        table["doc_id"] = table["doc_id"].str.lstrip("0")
    if sometimes():
        table["query_id"] = table["query_id"].map(rng.choice(["{} ", " {}"]).format)
    if sometimes() and number == "recall":
        table[number] = table[number].map(rng.choice(["{:.0%}".format, lambda x: 100 * x]))
    if sometimes() and number == "score":
        table[number] = 1 - table[number]
        table = table.rename(columns={number: "distance"})
    for extra, cells in {"id": range(len(table)), "seconds": 1.5, "notes": "seen"}.items():
        if sometimes():
            table.insert(rng.randrange(table.shape[1] + 1), extra, cells)
    if sometimes() and number == "grade":
        table.insert(2, "score", [rng.uniform(1, 9) for _ in range(len(table))])
    if sometimes() and number in table and number != "score":
        table = table.rename(columns={number: rng.choice(["", f"{number.title()} (0-1)"])})
    separator = rng.choice(",,;\t")
    text = table.to_csv(
        sep=separator,
        decimal="," if separator == ";" else ".",
        index=sometimes(),
        quoting=csv.QUOTE_ALL if sometimes() else csv.QUOTE_MINIMAL,
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    top = rng.choice(["", "", "", "Results for March\n", f"sep={separator}\n"])
    Path(name).write_bytes((top + text).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))


@pytest.mark.parametrize("kind", ["runs", "scores"])
def test_a_clearly_worse_system_never_passes_however_its_files_are_saved(command, kind):
    if kind == "scores":
        save_scores("query_id,recall", "{q},{x}")
    names = ["old.csv", "new.csv", "qrels.csv"][: 2 if kind == "scores" else 3]
    tables = {name: pd.read_csv(name, dtype={"doc_id": str}) for name in names}
    for name, table in tables.items():  # The new system is worse on any part of the queries.
        tables[name] = table.sort_values("query_id", key=lambda ids: ids.str[::-1], kind="stable")
    statuses = []
    for seed in range(SEEDS):
        rng = random.Random(seed)
        for name, table in tables.items():
            save_untidily(table, name, rng)
        status, said = command(SCORES if kind == "scores" else RUNS)
        assert status != 0, (seed, said)
        statuses.append(status)
    assert statuses.count(1) > SEEDS / 10  # Refusing everything would keep the promise too.
