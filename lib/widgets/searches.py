"""Read down the results of a real search."""

from collections.abc import Sequence

from lib import plots
from lib.datasets import HelpCollection
from lib.language import _
from lib.widgets.explorer import Explorer, menu, slider


def first_search(collection: HelpCollection, queries: Sequence[str]) -> Explorer:
    """Choose a query and how far down the BM25 ranking to read, and count the hits.

    >>> from lib.datasets import help_collection
    >>> first_search(help_collection(), ["exporting to xml"]).figure.alt
    'Search: “exporting to xml”. ... relevant pages are in the top 5: ...'
    """
    run = collection.run("bm25")

    def draw(query: str, k: int) -> plots.Plot:
        query_id = collection.query_id(query)
        judgements = collection.qrels[query_id]
        found = sum(collection.hits(query_id, run[query_id][:k]))
        heading = f"{found} of the {len(judgements)} relevant pages are in the top {k}"
        return plots.results(query, {heading: run[query_id]}, judgements, collection.titles, k=k)

    return Explorer(
        draw, {"query": menu(_("Query"), queries, 340), "k": slider(_("Read to"), 1, 10, 5)}
    )
