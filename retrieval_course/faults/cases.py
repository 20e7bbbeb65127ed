"""A search over the help pages as it was yesterday, and as it is today with a fault planted."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from numbers import Integral
from typing import TypeVar

from lib import datasets
from lib.ann import IVFIndex, exact_search
from lib.ann._inputs import Ids
from lib.language import N_, _

T = TypeVar("T")
# Translators: a learner types these diagnoses, so use the same words as in lesson 18's tables.
FAULTS = (
    N_("nothing"),
    N_("cut short"),
    N_("wrong order"),
    N_("few probes"),
    N_("missing pages"),
    N_("empty lists"),
)
LAST_CASE = 999_999
MENU_CASES = range(1, 13)  # in the lesson's menu, and so the only ones that the website draws
N_QUERIES = 200
N_CELLS = 32
TOP = 10  # the results that a reader sees first, and that ANN recall is measured on
DEEP = 100  # the length of a whole list

_collection = cache(datasets.help_collection)


@dataclass(frozen=True)
class _Settings:
    """How a search is set up. The defaults are those of a healthy one."""

    seed: int = 0  # of k-means: the index is built afresh each night
    unindexed: frozenset[str] = frozenset()
    nprobe: int = 26
    shuffle: str = ""  # decides the order of the top results, in place of their distances
    depth: int = DEEP
    timed_out: frozenset[str] = frozenset()


@dataclass(frozen=True, repr=False, eq=False)
class Search:
    """What can be observed of a search on one day.

    - `run`: the pages that users were given for each query, best first.
    - `found_ids`, `true_ids`: a test of the index alone. For each query, they hold the index's
      top 10, and the top 10 of exact search over the vectors in the index.
    """

    run: dict[str, list[str]]
    found_ids: Ids
    true_ids: Ids

    def __repr__(self) -> str:
        return "<Search: it has a run, found_ids and true_ids>"


@dataclass(frozen=True, repr=False, eq=False)
class Case:
    """The same judged queries, searched on two days."""

    name: str
    qrels: dict[str, dict[str, int]]
    yesterday: Search
    today: Search

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self.qrels)} queries, searched yesterday and today>"


def open_case(number: int) -> Case:
    """The case with this number. It is the same on every computer.

    >>> open_case(7)
    <Case 7: 200 queries, searched yesterday and today>
    """
    return replace(plant(fault_of(number), number), name=f"Case {number}")


def fault_of(number: int) -> str:
    """The answer to a case. Classes are marked by it, so it must never change."""
    if isinstance(number, bool) or not isinstance(number, Integral):
        given = repr(number)[:40]
        raise TypeError(
            _("A case has a whole number, such as 7, and not {given}.").format(given=given)
        )
    if not 0 <= number <= LAST_CASE:
        raise ValueError(_("The cases are numbered from 0 to {last:,}.").format(last=LAST_CASE))
    # With this key, MENU_CASES hold every fault.
    return _shuffled(FAULTS, f"case b {number}")[0]


def plant(fault: str, number: int = 0) -> Case:
    """A case with a fault of your choice. `number` decides its queries, and how bad the fault is.

    >>> {len(pages) for pages in plant("cut short").today.run.values()} <= {10, 12, 15}
    True
    """
    if fault not in FAULTS:
        raise ValueError(f"There is no fault {fault!r}. Choose from {', '.join(FAULTS)}.")
    collection = _collection()
    queries = sorted(_shuffled(collection.qrels, f"queries {number}")[:N_QUERIES])

    def one_of(*choices: T) -> T:
        return _shuffled(choices, f"size {number}")[0]

    def some_of(items: Iterable[str], share: float) -> frozenset[str]:
        shuffled = _shuffled(items, f"victims {number}")
        return frozenset(shuffled[: round(share * len(shuffled))])

    healthy = _Settings(seed=_shuffled([1, 2], f"night {number}")[0])
    match fault:
        case "cut short":
            today = replace(healthy, depth=one_of(10, 12, 15))
        case "wrong order":
            today = replace(healthy, shuffle=f"order {number}")
        case "few probes":
            today = replace(healthy, nprobe=one_of(1, 2))
        case "missing pages":
            today = replace(healthy, unindexed=some_of(collection.titles, one_of(0.3, 0.35, 0.4)))
        case "empty lists":
            today = replace(healthy, timed_out=some_of(queries, one_of(0.2, 0.25, 0.3)))
        case _:
            today = healthy
    qrels = {query: dict(collection.qrels[query]) for query in queries}
    name = f'With the fault "{fault}"' if fault != "nothing" else "A normal night"
    return Case(name, qrels, _search(queries, _Settings()), _search(queries, today))


def _search(queries: Sequence[str], settings: _Settings) -> Search:
    """The server: it passes the index's nearest pages on to users."""
    pages, found, true = _ask_index(settings.seed, settings.unindexed, settings.nprobe)
    row_of = {query: row for row, query in enumerate(_collection().queries)}
    rows = [row_of[query] for query in queries]
    run = {}
    for query, ids in zip(queries, found[rows].tolist(), strict=True):
        results = [pages[id_] for id_ in ids[: settings.depth] if id_ != -1]
        if settings.shuffle:
            results[:TOP] = _shuffled(results[:TOP], f"{settings.shuffle} {query}")
        run[query] = [] if query in settings.timed_out else results
    return Search(run, found[rows, :TOP], true[rows])


@lru_cache(maxsize=32)
def _ask_index(seed: int, unindexed: frozenset[str], nprobe: int) -> tuple[list[str], Ids, Ids]:
    """Build an index. Give its pages, what it finds for each query, and the true neighbours."""
    vectors, queries = _collection().vectors()
    kept = {row: page for row, page in enumerate(_collection().titles) if page not in unindexed}
    index = IVFIndex(vectors[list(kept)], N_CELLS, seed)
    found, true = index.search(queries, DEEP, nprobe), exact_search(index.vectors, queries, TOP)
    return list(kept.values()), found.ids, true.ids


def _shuffled(items: Iterable[T], key: str) -> list[T]:
    """A shuffle that `key` decides. Python and numpy may change theirs between versions."""
    return sorted(items, key=lambda item: hashlib.sha256(f"{key} {item}".encode()).digest())
