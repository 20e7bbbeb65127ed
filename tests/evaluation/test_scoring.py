import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lib import evaluate
from lib.evaluation import as_judgements, as_rankings
from retrieval_eval.chunks import best_chunk_per_document

pytestmark = pytest.mark.filterwarnings("error")


def score(judged, ranking, metric, **options):
    return evaluate({"q": judged}, {"q": ranking}, metric, **options).iat[0, 0]


def test_a_row_per_query_in_the_judgements_order_and_columns_as_spelled():
    table = evaluate({9: ["a"], 10: ["b"]}, {"10": ["a", "b"], "9": ["a"]}, ["mrr", "P@2"])
    assert table.index.name == "query"
    assert list(table.index) == ["9", "10"]
    assert table.to_dict("list") == {"mrr": [1, 0.5], "P@2": [0.5, 0.5]}


@pytest.mark.parametrize(
    ("judged", "ranking", "metric", "expected"),
    [
        (["ant"], dict.fromkeys(["ant", "bee", "cow", "dog"], 2.0), "RR", 0.25),
        (["a"], {"a": 1.00000002, "b": 1.00000001}, "RR", 1),
        ({"a": 0.5, "b": 1.5}, ["a", "b"], "nDCG", 0.7967),
        ({"spam": -2, "good": 1}, ["spam", "good"], "nDCG", 0.6309),
        (list("abcd"), list("xaybcd"), "AP@3", 0.125),
        (list("abcde"), list("ab"), "R@2", 0.4),
        (["042"], ["42", "042"], "RR", 0.5),
        (["1e5"], ["NA", "null", "100000", "1e5"], "RR", 0.25),
        ([9], {9: 1.0, 10: 1.0}, "RR", 1),
        ({7}, np.array([3, 7]), "RR", 0.5),
        (["7"], (3.0, 7.0), "RR", 0.5),
        (["vi\u1ec7t nam"], ["vie\u0323\u0302t\xa0nam"], "RR", 1),
        (["a"], [], "AP", 0),
    ],
)
def test_small_inputs_that_have_caught_out_other_tools(judged, ranking, metric, expected):
    assert score(judged, ranking, metric) == approx(expected, abs=5e-5)


@pytest.mark.parametrize("dtype", [int, float, str, object, "category", "string", "Int64"])
def test_dataframes_with_ids_of_any_type(dtype):
    qrels = pd.DataFrame({"qid": [1, 2], "docno": [5, 6]}).astype(dtype).assign(label=1)
    run = pd.DataFrame({"Query-ID": [2, 1, 2], "doc_id": [6, 5, 5]}).astype(dtype)
    for numbers in ({"rank": [2, 1, 1]}, {"score": [1, 5, 3], "rank": [2, 1, 1]}):
        assert evaluate(qrels, run.assign(**numbers), "RR")["RR"].to_dict() == {"1": 1, "2": 0.5}


def test_joined_and_filtered_dataframes():
    run = pd.DataFrame({"qid": ["q"], "doc": ["a"], "score": [1]}).astype({"doc": "string"})
    joined = pd.concat([run.assign(qid="x"), run, run.assign(doc=run["doc"] + "2", score=2)])
    assert as_rankings(joined.iloc[1:]) == {"q": ["a2", "a"]}


@pytest.mark.parametrize(
    ("ties", "order"),
    [("id-descending", "zcbaed"), ("id-ascending", "zabcde"), ("as-given", "zbcade")],
)
def test_ties(ties, order):
    scores = {"d": 0, "b": 1, "c": 1, "z": 2, "a": 1, "e": 0}
    assert as_rankings({"q": scores}, ties=ties) == {"q": list(order)}
    assert score(["b"], scores, "RR", ties=ties) == 1 / (order.index("b") + 1)


@pytest.mark.parametrize("ties", ["id-descending", "id-ascending", "as-given"])
def test_judged_results_take_the_places_that_a_full_sort_gives_them(ties):
    random = np.random.default_rng(0)
    rows = [(f"q{q}", f"d{d}", random.integers(1 + q**2)) for q in range(20) for d in range(30)]
    rows = [rows[place] for place in random.permutation(len(rows))]
    qrels = {f"q{q}": [f"d{d}" for d in random.choice(30, 4, replace=False)] for q in range(20)}
    run = pd.DataFrame(rows, columns=["qid", "doc", "score"])
    if ties != "as-given":
        rows.sort(key=lambda row: row[1], reverse=ties == "id-descending")
    rows.sort(key=lambda row: -row[2])
    for query, value in evaluate(qrels, run, "DCG", ties=ties)["DCG"].items():
        ranking = [doc for q, doc, _ in rows if q == query]
        assert value == approx(sum(1 / np.log2(ranking.index(doc) + 2) for doc in qrels[query]))


def test_a_document_judged_only_for_another_query_is_still_in_common():
    scores = evaluate({"q": ["a"], "r": ["b"]}, {"q": ["b"], "r": ["a"]}, "AP")
    assert scores["AP"].tolist() == [0, 0]


@pytest.mark.parametrize(("missing", "values"), [("zero", [1, 0]), ("skip", [1])])
def test_a_judged_query_missing_from_the_run(missing, values):
    with pytest.warns(UserWarning, match=r"1 query judged but not in the run.*'q2'") as caught:
        table = evaluate({"q1": ["a"], "q2": ["a"]}, {"q1": ["a"]}, "AP", missing=missing)
    assert table["AP"].tolist() == values
    assert caught[0].filename == __file__


def test_unjudged_queries_are_left_out_with_a_short_warning():
    with pytest.warns(UserWarning, match="999 queries in the run but not judged") as caught:
        table = evaluate({1: ["a"]}, {query: ["a"] for query in range(1000)}, "nDCG")
    assert table["nDCG"].tolist() == [1]
    assert len(str(caught[0].message)) < 100


@pytest.mark.parametrize(("no_relevant", "values"), [("zero", [1, 0, 0]), ("skip", [1])])
def test_queries_with_no_relevant_document(no_relevant, values):
    qrels = {"q1": {"a": 1}, "q2": {"a": 0}, "q3": []}
    table = evaluate(qrels, {query: ["a"] for query in qrels}, "AP", no_relevant=no_relevant)
    assert table["AP"].tolist() == values


def test_skipping_unjudged_documents():
    assert score({"a": 0, "b": 1}, list("xayb"), "RR") == 0.25
    assert score({"a": 0, "b": 1}, list("xayb"), "RR", unjudged="skip") == 0.5


def test_no_document_in_common():
    with pytest.warns(UserWarning, match=r"no document id in common.*'D1'.*'d1'"):
        assert score(["D1"], ["d1"], "AP") == 0


def test_swapped_arguments():
    with pytest.warns(UserWarning, match="swapped"):
        score({"a": 12.5, "b": 7.25, "c": 3.5}, {"a": 1, "b": 0}, "AP")


def table(**columns):
    return pd.DataFrame({"qid": "q", "doc": ["m", "m"]} | columns)


@pytest.mark.parametrize(
    ("qrels", "run", "error", "message"),
    [
        ({"q": ["m"]}, {"q": list("mnm")}, ValueError, "'q'.*'m' is ranked twice"),
        ({"q": ["m"]}, {"q": {1: 2.0, "1": 1.0}}, ValueError, "'1' is ranked twice"),
        ({"q": ["m"]}, table(score=[2, 1]), ValueError, "'m' is ranked twice"),
        (table(grade=[2, 1]), {"q": ["m"]}, ValueError, "'q'.*'m' is judged twice"),
        ({1: ["m"], "1": ["m"]}, {1: ["m"]}, ValueError, "query '1' is given twice"),
        ({"q": ["k"]}, {"q": {"k"}}, TypeError, "a set has no order"),
        ({"q": "abc"}, {"q": ["a"]}, TypeError, "list of documents"),
        ({"q": ["a"]}, {"q": [("a", 0.5, 1)]}, TypeError, "expected an id or"),
        ({"q": ["a"]}, {"q": [None]}, ValueError, "the document is missing"),
        ({"q": ["a"]}, {"q": ["\ud800"]}, ValueError, "not valid Unicode"),
        (
            {"q": ["m"]},
            table(doc=["m", "n"], score=[1, np.inf]),
            ValueError,
            "'n': the score 'inf' is not a finite",
        ),
        ({"q": ["a"]}, {"q": [2.0**60]}, ValueError, "lost digits"),
        ({"q": ["a"]}, {"q": {"a": np.nan}}, ValueError, "'q'.*'a': the score is missing"),
        ({"q": {"a": "high"}}, {"q": ["a"]}, ValueError, "'a': the grade 'high' is not a"),
        ({"q": {"a": None}}, {"q": ["a"]}, ValueError, "'a': the grade is missing"),
        ({"q": ["m"]}, table(doc=["m", None], score=1), ValueError, "row 1: .*document is missing"),
        ({"q": ["m"]}, table(order=1), ValueError, "no 'score', 'rank' or 'distance' column"),
        (table(score=1, rank=1), {"q": ["m"]}, ValueError, "swapped"),
        ({"q": ["m"]}, table(grade=1), ValueError, "swapped"),
        ({"q1": ["a"]}, {"1": ["a"]}, ValueError, "no query in common.*'q1'.*'1'"),
        ({}, {"q": ["a"]}, ValueError, "no query in the qrels"),
        ({"q": ["a"]}, table(score=1).iloc[:0], ValueError, "no query in the run"),
        ("qrels.txt", {"q": ["a"]}, TypeError, "read_qrels"),
    ],
)
def test_bad_input(qrels, run, error, message):
    with pytest.raises(error, match=message):
        evaluate(qrels, run, "AP")


@pytest.mark.parametrize("option", ["missing", "no_relevant", "ties", "unjudged"])
def test_an_unknown_option_value(option):
    with pytest.raises(ValueError, match=f"{option} must be one of"):
        score(["a"], ["a"], "AP", **{option: "drop"})


def test_the_same_judgement_twice_is_one_judgement():
    assert as_judgements(table(grade=2)) == {"q": {"m": 2}}


def test_each_document_takes_its_best_chunks_place():
    run = {"q": {1: 0.2, 2: 0.9, 3: 0.5, 4: 0.7}}
    assert best_chunk_per_document(run, {1: "a", 2: "b", 3: "a", 4: "b"}) == {"q": ["b", "a"]}
    assert best_chunk_per_document(run, lambda chunk: int(chunk) // 2) == {"q": ["1", "2", "0"]}
    with pytest.raises(ValueError, match="no document for chunk '4'"):
        best_chunk_per_document(run, {1: "a", 2: "b", 3: "a"})


@pytest.mark.parametrize("seed", range(20))
def test_every_shape_of_the_same_data_scores_alike(seed):
    """The first three are scored by `lib` alone, and the others go by way of a reader."""
    random = np.random.default_rng(seed)
    run = {q: random.permutation(8)[: random.integers(1, 8)].tolist() for q in range(4)}
    qrels = {q: {doc: int(random.integers(1, 3)) for doc in range(q, 8, 2)} for q in run}
    rows = [(q, doc, 9.5 - rank) for q, docs in run.items() for rank, doc in enumerate(docs)]
    tidy = pd.DataFrame(rows, columns=["query_id", "doc_id", "score"])
    expected = [next((1 / r for r, d in enumerate(run[q], 1) if d in qrels[q]), 0) for q in run]
    for shape in [
        run,
        {q: {doc: 9.5 - rank for rank, doc in enumerate(docs)} for q, docs in run.items()},
        tidy,
        tidy.set_axis(["qid", "docno", "sim"], axis="columns"),
        tidy.assign(score=tidy["score"].astype(str).str.replace(".", ",")),
        tidy.groupby("query_id", as_index=False).agg(list),
    ]:
        assert evaluate(qrels, shape, "RR")["RR"].tolist() == expected
