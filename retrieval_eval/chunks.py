"""Score a run over chunks: as the documents they come from, or as the text they hold."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd

from lib.evaluation import as_rankings
from lib.evaluation.ids import as_id
from lib.evaluation.inputs import Run
from lib.metrics._inputs import cutoff
from lib.metrics.passages import Span, as_spans, text_precision, text_recall, within_budget

Passages = Mapping[Any, Iterable[Span]]

# Any search runs out of matching chunks for a query or a few. More than this share was cut short.
USUAL_SHARE_SHORT = 0.2


def best_chunk_per_document(
    run: Run, document_of: Callable[[str], Any] | Mapping[Any, Any]
) -> dict[str, list[str]]:
    """Turn a run over chunks into a run over documents, each at its best chunk's place.

    `document_of` is a dict from chunk id to document id, or a function of the chunk id as text.

    >>> best_chunk_per_document({"q": ["b#2", "a#1", "b#1"]}, lambda chunk: chunk.split("#")[0])
    {'q': ['b', 'a']}
    """
    if hasattr(document_of, "items"):
        document_of = {as_id(chunk): doc for chunk, doc in document_of.items()}.get
    if not callable(document_of):
        raise TypeError("document_of must be a function or a dict from chunk to document")
    rankings = {}
    for query, chunks in as_rankings(run).items():
        docs = [document_of(chunk) for chunk in chunks]
        if None in docs:
            raise ValueError(f"document_of has no document for chunk {chunks[docs.index(None)]!r}")
        rankings[query] = list(dict.fromkeys(map(as_id, docs)))
    return rankings


def evaluate_passages(
    answers: Passages, retrieved: Passages, *, k: int | None = None, budget: int | None = None
) -> pd.DataFrame:
    """Text recall and text precision, with a row for each query of `answers`.

    Both arguments are `{query: [(document, start, end), ...]}`, with chunks in rank order.
    Only the top `k` chunks count, and only their first `budget` characters.
    A query for which nothing was retrieved scores 0. You get a warning if too little was retrieved
    to reach `k` or to fill the `budget`, since systems would then not be compared at that size.

    >>> table = evaluate_passages({"q": [("a", 10, 30)]}, {"q": [("a", 0, 90)]}, budget=25)
    >>> table.loc["q"].tolist()
    [0.75, 0.6]
    """
    wanted, found = _by_query(answers, "answers"), _by_query(retrieved, "retrieved")
    _check_ids(wanted, found)
    rows = {}
    for query, answer in wanted.items():
        chunks = found.get(query, [])
        chunks = chunks[: cutoff(k, len(chunks))]
        if budget is not None:
            chunks = within_budget(chunks, budget)
        rows[query] = text_recall(answer, chunks), text_precision(answer, chunks)
    _check_depth([found[query] for query in wanted if query in found], k, budget)
    index = pd.Index(rows, name="query")
    return pd.DataFrame(rows.values(), index, ["text recall", "text precision"])


def _by_query(passages: Passages, name: str) -> dict[str, list[Span]]:
    if not isinstance(passages, Mapping) or not passages:
        raise ValueError(f"{name} must be a dict such as {{'q1': [('page', 0, 120)]}}")
    checked = {}
    for query, spans in passages.items():
        try:
            checked[str(query)] = as_spans(spans)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{name}, query {query!r}: {error}") from None
    return checked


def _check_ids(answers: dict[str, list[Span]], retrieved: dict[str, list[Span]]) -> None:
    """Ids that are spelled in two ways would otherwise pass for a bad search."""
    if empty := [query for query, answer in answers.items() if not answer]:
        raise ValueError(f"query {empty[0]!r} has no answer to find")
    missing = [query for query in answers if query not in retrieved]
    if len(missing) == len(answers):
        raise ValueError(f"no query id of the answers, such as {missing[0]!r}, was retrieved")
    if missing:
        count = f"{len(missing)} of {len(answers)} queries"
        warnings.warn(f"nothing was retrieved for {count}, which score 0", stacklevel=3)
    pages = {doc for answer in answers.values() for doc, _, _ in answer}
    if pages.isdisjoint(doc for chunks in retrieved.values() for doc, _, _ in chunks):
        warnings.warn(f"no chunk is from an answer's page, such as {min(pages)!r}", stacklevel=3)


def _check_depth(rankings: list[list[Span]], k: int | None, budget: int | None) -> None:
    """A run that stops early would otherwise lose to a deeper one, at a limit that looks equal."""
    limits = {name: size for name, size in (("k", k), ("budget", budget)) if size is not None}
    sizes = [{"k": len(r), "budget": sum(end - start for _, start, end in r)} for r in rankings]
    short = sum(all(size[name] < limit for name, limit in limits.items()) for size in sizes)
    if limits and short > max(USUAL_SHARE_SHORT * len(rankings), 1):
        asked = " or ".join(f"{name}={limit}" for name, limit in limits.items())
        warnings.warn(
            f"the chunks of {short} of {len(rankings)} queries end before {asked}, so this is no "
            "fair comparison at that size: retrieve more chunks, or lower the limit",
            stacklevel=3,
        )
