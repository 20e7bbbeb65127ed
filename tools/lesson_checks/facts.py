"""Facts of the data that lessons quote, each worked out from the data as it is now."""

from collections.abc import Callable
from functools import cache
from itertools import count

from lib import datasets
from lib.ann import PQIndex
from retrieval_course.faults.cases import open_case
from retrieval_course.quizzes.rankings import hit_ranks

_help, _wordnet = cache(datasets.help_collection), cache(datasets.wordnet)


def _hits_of(query: str, run: str) -> list[int]:
    query_id = _help().query_id(query)
    return hit_ranks(_help().hits(query_id, _help().run(run)[query_id]))


def _labelled_depth() -> int:
    labels, runs = datasets.model_labels("reference"), map(_help().run, datasets.RUN_NAMES)
    lists = [(run[query], labels[query]) for run in runs for query in labels]
    return next(k for k in count() if any(ranking[k] not in known for ranking, known in lists))


def _excerpt_words() -> int:
    page = max(_help().texts, key=lambda page: len(_help().texts[page]))
    return len(_help().excerpt(page).split()) - len(_help().titles[page].split())


FACTS: dict[str, Callable[[], int | list[int]]] = {
    "ranking-1": lambda: datasets.worked_examples().ranking_1,
    "ranking-1-hits": lambda: hit_ranks(datasets.worked_examples().ranking_1),
    "ranking-1-relevant": lambda: datasets.worked_examples().n_relevant_1,
    "ranking-2-relevant": lambda: datasets.worked_examples().n_relevant_2,
    "ideal-with-one-more-3": lambda: sorted([*datasets.worked_examples().grades_1, 3])[::-1],
    "help-pages": lambda: len(_help().titles),
    "help-queries": lambda: len(_help().queries),
    "help-dimensions": lambda: _help().vectors()[0].shape[1],
    "reranked-depth": lambda: max(map(len, _help().run("reranked").values())),
    "borders-hits": lambda: _hits_of("borders for tables", "bm25"),
    "control-points-hits": lambda: sorted(
        set(_hits_of("control points definition", "bm25"))
        & set(_hits_of("control points definition", "dense"))
    ),
    "labelled-queries": lambda: len(datasets.model_labels("reference")),
    "labelled-depth": _labelled_depth,
    "excerpt-words": _excerpt_words,
    "wordnet-queries": lambda: len(_wordnet().queries),
    "wordnet-categories": lambda: len(set(_wordnet().categories()[0])),
    "wordnet-dimensions": lambda: _wordnet().vectors.shape[1],
    "wordnet-bytes": lambda: _wordnet().vectors[0].nbytes,
    "pq-centroids": lambda: len(PQIndex(_wordnet().vectors[:300, :1], m=1).codebooks[0]),
    "case-queries": lambda: len(open_case(0).qrels),
}


@cache
def fact(name: str) -> list[int]:
    """A fact's numbers, in order."""
    found = FACTS[name]()
    return found if isinstance(found, list) else [found]
