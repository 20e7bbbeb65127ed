"""Two systems' results side by side, query by query."""

from collections.abc import Mapping
from typing import Any

from lib import evaluate, plots
from lib.evaluation import as_judgements, as_rankings
from lib.evaluation.ids import as_id
from lib.evaluation.inputs import Qrels, Run
from lib.widgets.explorer import Explorer, menu, slider


def query_browser(
    qrels: Qrels,
    runs: Mapping[str, Run],
    queries: Mapping[Any, str] | None = None,
    titles: Mapping[Any, str] | None = None,
    metric: str = "nDCG@10",
) -> Explorer:
    """Two systems side by side, from the query that most favours the left to the opposite.

    `queries` and `titles` give the text to show in place of query ids and document ids.

    >>> runs = {"Old": {"q1": ["b", "c", "a"]}, "New": {"q1": ["a"]}}
    >>> query_browser({"q1": {"a": 1}}, runs, queries={"q1": "tea"}).figure.alt
    'Search: “tea”. Old: nDCG@10 0.50: ... New: nDCG@10 1.00: ...'
    """
    query_text, doc_title = _by_id(queries), _by_id(titles)
    judgements = as_judgements(qrels)
    rankings = {name: as_rankings(run) for name, run in runs.items()}
    scores = {name: evaluate(qrels, run, [metric])[metric] for name, run in runs.items()}

    def draw(left: str, right: str, place: int) -> plots.Plot:
        query = (scores[right] - scores[left]).round(9).sort_values(kind="stable").index[place - 1]
        first, second = (f"{name}: {metric} {scores[name][query]:.2f}" for name in (left, right))
        if second == first:
            second = f"Again {first}"
        shown = {first: rankings[left].get(query, []), second: rankings[right].get(query, [])}
        text = query_text.get(query, query)
        return plots.results(text, shown, judgements[query], doc_title, graded=True)

    left, right = menu("Left", runs, 180), menu("Right", runs, 180)
    right.index = min(1, len(runs) - 1)
    place = slider("Left wins ↔ right wins", 1, len(judgements))
    place.layout.width = "700px"
    return Explorer(draw, {"left": left, "right": right}, {"place": place})


def _by_id(texts: Mapping[Any, str] | None) -> dict[str, str]:
    return {} if texts is None else {as_id(key): text for key, text in texts.items()}
