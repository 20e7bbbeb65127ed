"""Build data/help/: documents, queries, judgements, vectors and runs."""

import random
from pathlib import Path

import numpy as np

from lib import datasets
from lib.locations import DATA
from tools.build_data import models, runs
from tools.build_data.files import write_lines
from tools.build_data.help_pages import read_pages
from tools.build_data.help_queries import choose_queries

FOLDER = DATA / "help"


def build(package: Path) -> None:
    """Write all but the reranked run from the unpacked libreoffice-help-en-us package."""
    source = package / "usr/share/libreoffice/help/en-US"
    pages = read_pages(source / "text")
    chosen = list(choose_queries((source / "bookmarks.js").read_text(encoding="utf-8")).items())
    random.Random(0).shuffle(chosen)

    queries, qrels = {}, []
    for number, (target, text) in enumerate(chosen, start=1):
        query_id = f"q{number:03}"
        queries[query_id] = text
        related = sorted(set(pages[target].related) & pages.keys() - {target})
        qrels += [f"{query_id} 0 {target} 2", *(f"{query_id} 0 {doc} 1" for doc in related)]

    documents = (f"{doc_id}\t{page.title}\t{page.text}" for doc_id, page in pages.items())
    write_lines(FOLDER / "documents.tsv.gz", documents)
    write_lines(FOLDER / "queries.tsv", (f"{key}\t{text}" for key, text in queries.items()))
    write_lines(FOLDER / "qrels.txt", qrels)
    _retrieve(queries, _passages(datasets.help_collection()))


def rerank() -> None:
    """Rescore the stored dense run with the cross-encoder."""
    collection = datasets.help_collection()
    passages = _passages(collection)
    dense = collection.run("dense")
    scores = models.cross_encode(
        [collection.queries[query_id] for query_id, ranking in dense.items() for _ in ranking],
        [passages[doc_id] for ranking in dense.values() for doc_id in ranking],
    ).reshape(len(dense), runs.DEPTH)
    reranked = {
        query_id: runs.top(dict(zip(ranking, row.tolist(), strict=True)))
        for (query_id, ranking), row in zip(dense.items(), scores, strict=True)
    }
    runs.write_run("reranked", reranked)


def _passages(collection: datasets.HelpCollection) -> dict[str, str]:
    """What every retriever sees of a page: its title, then its text."""
    return {doc: f"{title}. {collection.texts[doc]}" for doc, title in collection.titles.items()}


def _retrieve(queries: dict[str, str], passages: dict[str, str]) -> None:
    vectors = models.embed([*passages.values(), *queries.values()])
    document_vectors, query_vectors = np.split(vectors, [len(passages)])
    np.save(FOLDER / "documents.npy", document_vectors)
    np.save(FOLDER / "queries.npy", query_vectors)

    all_scores = {
        "bm25": runs.bm25(list(queries.values()), list(passages.values())),
        "dense": -runs.squared_distances(query_vectors, document_vectors),
    }
    found = {
        name: {
            query_id: runs.top(dict(zip(passages, row.tolist(), strict=True)))
            for query_id, row in zip(queries, scores, strict=True)
        }
        for name, scores in all_scores.items()
    }
    # A page that shares no word with the query is not a keyword match.
    found["bm25"] = {q: [hit for hit in hits if hit[1] > 0] for q, hits in found["bm25"].items()}
    found["fused"] = {q: runs.top(runs.fuse(found["bm25"][q], found["dense"][q])) for q in queries}
    for name, run in found.items():
        runs.write_run(name, run)
