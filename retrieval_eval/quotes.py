"""Score chunks against answers when both are given as words, and not as positions."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

import pandas as pd

from lib.evaluation import as_rankings
from lib.evaluation.ids import as_id
from lib.metrics._inputs import cutoff
from lib.metrics.passages import Span, text_recall, within_budget
from retrieval_eval.chunks import evaluate_passages
from retrieval_eval.formats import read_columns, read_run
from retrieval_eval.formats.columns import ORDERS, matching, names_for

Quotes = str | PathLike[str] | Mapping[Any, Iterable[tuple[Any, str]]]
Copies = list[Span]  # Every place where a document holds one quote.

COLUMNS = {
    "query": names_for("query"),
    "document": ["doc_id", "document_id", "document", "doc", "page", "source", "file"],
    "text": ["text", "quote", "chunk", "passage", "content", "answer"],
}


def locate(quote: str, page: str, documents: Mapping[str, str]) -> Copies:
    r"""Every span of the page that holds these words, however they are spaced.

    >>> locate("Yes, free.", "shop", {"shop": "Yes, free. Yes,\n  free."})
    [('shop', 0, 10), ('shop', 11, 23)]
    """
    if page not in documents:
        raise ValueError(f"there is no document {page!r}; the ids are like {list(documents)[:3]}")
    if not quote.split():
        raise ValueError(f"the text from {page!r} is empty")
    words = r"\s+".join(map(re.escape, quote.split()))
    # Looking ahead finds copies that overlap each other too.
    copies = [(page, *found.span(1)) for found in re.finditer(f"(?=({words}))", documents[page])]
    if not copies:
        raise ValueError(f"{page!r} does not hold these exact words: {quote!r:.80}")
    return copies


def evaluate_quotes(
    answers: Quotes,
    retrieved: Quotes,
    documents: Mapping[Any, str],
    *,
    k: int | None = None,
    budget: int | None = None,
) -> pd.DataFrame:
    """`evaluate_passages` for `{query: [(document, text), ...]}`, or files with those columns.

    Chunks are in rank order, unless their file has a column of scores, ranks or distances. A run of
    spaces or line breaks counts as one character. Where a document repeats a text, any copy counts.

    >>> shop = {"shop": "It is free. Call us. It is free. Bye."}
    >>> answers, chunks = {"q": [("shop", "It is free.")]}, {"q": [("shop", "free. Bye.")]}
    >>> evaluate_quotes(answers, chunks, shop).loc["q"].round(2).tolist()
    [0.45, 0.5]
    """
    texts = {as_id(page): _tidy(text) for page, text in documents.items()}
    wanted, found = _located(answers, texts), _located(retrieved, texts)

    def best_copy(copies: Copies, ranking: list[Copies]) -> Span:
        def recall(copy: Span) -> float:
            sent = _nearest(ranking[: cutoff(k, len(ranking))], [copy])
            return text_recall([copy], sent if budget is None else within_budget(sent, budget))

        return max(copies, key=recall)

    spans = {q: [best_copy(part, found.get(q, [])) for part in wanted[q]] for q in wanted}
    chunks = {q: _nearest(found[q], spans.get(q, [])) for q in found}
    return evaluate_passages(spans, chunks, k=k, budget=budget)


def _nearest(ranking: list[Copies], answer: list[Span]) -> list[Span]:
    """For each chunk, the copy that holds most of the answer. The model cannot tell them apart."""
    return [max(copies, key=lambda copy: text_recall(answer, [copy])) for copies in ranking]


def _tidy(text: str) -> str:
    """The text with single spaces, and with each accented letter stored in one way."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _located(quotes: Quotes, texts: Mapping[str, str]) -> dict[str, list[Copies]]:
    located: dict[str, list[Copies]] = defaultdict(list)
    for place, query, page, quote in _rows(quotes):
        try:
            located[as_id(query)].append(locate(_tidy(quote), as_id(page), texts))
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    return dict(located)


def _rows(quotes: Quotes) -> list[tuple[str, Any, Any, str]]:
    """Where each quote was given, then its query, its document and its text, in rank order."""
    if isinstance(quotes, Mapping):
        return [
            (f"query {query!r}", query, *_checked(query, pair))
            for query, pairs in quotes.items()
            for pair in pairs
        ]
    table = read_columns(quotes, COLUMNS)
    rows = {str(line): (q, doc, text) for line, q, doc, text in table[[*COLUMNS]].itertuples()}
    header, lines = list(table.columns), list(rows)
    if numbers := [place for role in ORDERS for place in matching(header, role)]:
        # With a line in each document's place, it is ordered and checked like any other run.
        run = table.iloc[:, numbers].assign(query_id=table["query"], doc_id=lines)
        rankings = as_rankings(read_run(run), ties="as-given")
        lines = [line for ranking in rankings.values() for line in ranking]
    return [(f"{quotes}, line {line}", *rows[line]) for line in lines]


def _checked(query: object, pair: object) -> tuple[Any, str]:
    match pair:
        case (page, str(quote)):
            return page, quote
    raise ValueError(f"query {query!r}: expected a list of (document, text), got {pair!r:.60}")
