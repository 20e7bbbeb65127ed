"""Files laid out as ragas 0.4, DeepEval 4 and LlamaIndex save them."""

import json

import pandas as pd
import pytest

from lib.evaluation import as_judgements, as_rankings
from retrieval_eval import read_qrels, read_run
from retrieval_eval.formats import read_scores, read_texts

pytestmark = pytest.mark.filterwarnings("error")
TEA, PARK = "How is tea made,\nand where?", "# of places to park?"
BOIL, POUR, LOT = "Boil it; then wait.\nIt's hot.", 'Say "pour".', "Lot B"
SAVE = {
    "csv": lambda rows: pd.DataFrame(rows).to_csv(index=False),
    "csv with an index": lambda rows: pd.DataFrame(rows).to_csv(),
    "json": lambda rows: json.dumps(rows, indent=4),
    "jsonl": lambda rows: "".join(json.dumps(row) + "\n" for row in rows),
    "json by column": lambda rows: pd.DataFrame(rows).to_json(),
}
each_way = pytest.mark.parametrize("save", SAVE.values(), ids=SAVE)
BY_TEXT = {TEA: {BOIL: 1, POUR: 1}, PARK: {LOT: 1}}


def ragas(**columns):
    table = {"user_input": [TEA, PARK], "reference_contexts": [[BOIL, POUR], [LOT]]}
    table |= {"reference": ["With hot water.", "42"], "query_length": "SHORT"}
    return pd.DataFrame(table | columns).to_dict("records")


@each_way
def test_a_test_set_of_ragas(file, save):
    assert as_judgements(read_qrels(file(save(ragas(synthesizer_name="single_hop"))))) == BY_TEXT


@each_way
def test_the_ids_of_ragas_come_before_its_texts(file, save):
    path = file(
        save(ragas(reference_context_ids=[[1, 2], [3]], retrieved_context_ids=[[2, 9], [3]]))
    )
    assert as_judgements(read_qrels(path)) == {TEA: {"1": 1, "2": 1}, PARK: {"3": 1}}
    assert as_rankings(read_run(path)) == {TEA: ["2", "9"], PARK: ["3"]}


@each_way
def test_the_scores_of_ragas(file, save):
    scores = read_scores(file(save(ragas(faithfulness=[float("nan"), 1], context_recall=[0.5, 1]))))
    assert list(scores.numbers) == ["faithfulness", "context_recall"]
    assert scores.numbers["context_recall"].to_dict() == {TEA: 0.5, PARK: 1}
    assert list(scores.problems) == ["faithfulness"]
    assert scores.unknown_labels == []


@pytest.mark.parametrize("way", ["csv", "json", "jsonl"])
def test_the_goldens_of_deepeval(file, way):
    unused = dict.fromkeys(["actual_output", "retrieval_context", "name", "token_cost", "comments"])
    rows = [
        {"input": question, "expected_output": "Yes", "source_file": "faq.txt", **unused}
        | {"context": list(texts) if way == "json" else "|".join(texts)}
        for question, texts in BY_TEXT.items()
    ]
    path = file(SAVE[way](rows))
    assert as_judgements(read_qrels(path)) == BY_TEXT
    assert read_qrels(path, doc="source_file")["doc_id"].tolist() == ["faq.txt"] * 2


def test_a_grade_beside_a_context_is_not_passed_over(file):
    with pytest.raises(ValueError, match="grade='verdict'"):
        read_qrels(file("input,context,verdict\nq,a|b,0\nr,c,1"))


def case(order, question, **scores):
    data = [{"name": name, "threshold": 0.5} | score for name, score in scores.items()]
    return {"name": f"test_case_{order}", "input": question, "metricsData": data, "order": order}


@pytest.mark.parametrize("wrap", [dict, lambda run: {"testRunData": run}])
def test_a_test_run_of_deepeval_is_paired_by_question(file, wrap):
    cases = [
        case(0, PARK, Recall={"score": 0.25}, Faithfulness={"error": "timed out"}),
        case(1, TEA, Faithfulness={"score": 1.0}, Recall={"score": 1.0}),
    ]
    scores = read_scores(file(json.dumps(wrap({"testCases": cases, "runDuration": 3.5}))))
    assert list(scores.numbers) == ["Recall", "Faithfulness"]
    assert scores.numbers["Recall"].to_dict() == {TEA: 1, PARK: 0.25}
    assert list(scores.problems) == ["Faithfulness"]


def test_two_metrics_of_one_name_are_refused(file):
    twice = {"input": "q", "metricsData": [{"name": "R", "score": 0}, {"name": "R", "score": 1}]}
    with pytest.raises(ValueError, match="two metrics have one name"):
        read_scores(file(json.dumps({"testCases": [twice]})))


def test_the_golden_set_of_llama_index(file):
    queries, corpus = {"q1": TEA, "q2": PARK}, {"n1": BOIL, "n2": POUR, "n3": LOT}
    relevant = {"q1": ["n1", "n2"], "q2": ["n3"]}
    saved = {"queries": queries, "corpus": corpus, "relevant_docs": relevant, "mode": "text"}
    path = file(json.dumps(saved, indent=4), "set.json")
    assert read_qrels(path, other_columns=True).values.tolist() == [
        ["q1", "n1", 1, TEA, BOIL],
        ["q1", "n2", 1, TEA, POUR],
        ["q2", "n3", 1, PARK, LOT],
    ]
    assert (read_texts(path), read_texts(path, "doc")) == (queries, corpus)
    with pytest.raises(ValueError, match="swapped"):
        read_run(path)


def labelled_examples(contexts):
    """The fields of LabelledRagDataExample, in llama_index/core/llama_dataset/rag.py."""
    made = {"query_by": {"model_name": "m", "type": "ai"}, "reference_answer": "Yes"}
    made |= {"reference_answer_by": None}
    rows = [{"query": q, "reference_contexts": docs, **made} for q, docs in contexts.items()]
    return json.dumps({"examples": rows}, indent=4)


def test_the_labelled_examples_of_llama_index(file):
    path = file(labelled_examples({query: list(docs) for query, docs in BY_TEXT.items()}))
    assert as_judgements(read_qrels(path)) == BY_TEXT


@pytest.mark.parametrize("none", [None, []])
def test_an_example_with_no_contexts_is_never_left_out_in_silence(file, none):
    path = file(labelled_examples({PARK: [LOT], "Why?": none}))
    with pytest.raises(ValueError, match="row 2: query 'Why"):
        read_qrels(path)
    with pytest.warns(UserWarning, match="'Why.' has no judgements, and is left out"):
        assert as_judgements(read_qrels(path, blank="keep")) == {PARK: {LOT: 1}}


@each_way
def test_a_number_beside_a_list_is_a_grade_for_each_document_and_never_their_order(file, save):
    table = pd.DataFrame({"qid": ["p", "q"], "doc_ids": [["a", "b"], ["c"]], "grade": [2, 1]})
    rows = table.to_dict("records")
    assert as_judgements(read_qrels(file(save(rows)))) == {"p": {"a": 2, "b": 2}, "q": {"c": 1}}
    with pytest.raises(ValueError, match="no number for each listed document"):
        read_run(file(save(rows)), score="grade")
