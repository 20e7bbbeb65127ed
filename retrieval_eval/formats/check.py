"""From a table as people keep it to checked pairs, by the rules that `evaluate` has for a dict."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from lib.evaluation import pairs as rules
from lib.evaluation.doubts import odd_ids, odd_order
from lib.evaluation.pairs import Pairs, as_pairs, refuse
from retrieval_eval.formats.columns import NAME_THE_ORDER, ORDERS, find_columns, matching
from retrieval_eval.formats.numbers import as_numbers
from retrieval_eval.formats.reading import SKIP_BLANKS, Problem, Reading
from retrieval_eval.formats.shapes import one_pair_a_row


class Checked(NamedTuple):
    """A table, and the pairs that its rows hold."""

    table: pd.DataFrame  # With all its columns. Its index holds the places that messages name.
    pairs: Pairs
    role: str  # What the numbers are: "grade", "score", "rank" or "distance".

    def scored(self) -> Pairs:
        """The pairs with any ranks or distances negated, so that the highest is best."""
        if ORDERS.get(self.role, 1) == 1:
            return self.pairs
        return self.pairs._replace(numbers=-self.pairs.numbers)


def check(table: pd.DataFrame, reading: Reading) -> Checked:
    """Find a table's three columns, convert them, and refuse what cannot be scored.

    >>> table = pd.DataFrame({"qid": [7, 7], "doc": [" a", "b"], "rank": ["2", "1"]})
    >>> pairs = check(table, Reading(False, "run")).pairs
    >>> pairs.docs.to_pylist(), pairs.numbers.tolist(), list(pairs.rows)
    (['a', 'b'], [2.0, 1.0], ['7'])
    """
    table = one_pair_a_row(table.rename(columns=str), reading)
    columns = find_columns(list(table.columns), reading, reading.header_line)
    queries, docs, cells = (table.iloc[:, place] for place in columns.values())
    role = list(columns)[2]
    pairs = as_pairs(queries, docs, as_numbers(cells, role, reading))
    is_blank = np.isnan(pairs.numbers)
    if reading.blank != "refuse" and is_blank.any():
        if (is_spare := _spare_blanks(pairs, reading)).any():
            return check(table[~is_spare], reading)
    elif reading.is_qrels:
        refuse(pairs, is_blank, f"the grade is missing; fill it in, or {SKIP_BLANKS}")
    for value in cells[np.isinf(pairs.numbers)][:1]:
        refuse(pairs, np.isinf(pairs.numbers), _not_a_number(f"{value!s:.40}", role, reading))
    # A blank that is kept is the only row of its pair, so no number in its place can clash.
    filled = (
        pairs._replace(numbers=np.nan_to_num(pairs.numbers)) if reading.blank == "keep" else pairs
    )
    if repeats := rules.check(filled, role, reading.unit):
        return check(table.iloc[np.delete(np.arange(len(table)), repeats)], reading)
    return Checked(table, pairs, role)


def _spare_blanks(pairs: Pairs, reading: Reading) -> np.ndarray:
    """The rows with no grade to leave out. To keep, a row needs both ids and a pair of its own."""
    is_blank = np.isnan(pairs.numbers)
    if reading.blank == "skip":
        return is_blank
    ids = pd.DataFrame({"query": pairs.queries.to_pylist(), "doc": pairs.docs.to_pylist()})
    graded_first = ids.iloc[np.argsort(is_blank, kind="stable")]
    is_spare = graded_first.duplicated().sort_index() | (ids == "").any(axis="columns")
    for query in sorted(set(ids["query"]) - set(ids["query"][~(is_spare & is_blank)]) - {""}):
        reading.doubt(f"query {query!r} has no judgements, and is left out")
    return np.asarray(is_spare & is_blank)


def _not_a_number(value: str, role: str, reading: Reading) -> str:
    if not reading.is_qrels:
        return f"the {role} {value!r} is not a finite number"
    cause = "is not among the grades that you gave" if reading.grades else "is not a finite number"
    return (
        f"the grade {value!r} {cause}; write a number, or give one for every word: "
        f"grades={{{value!r}: 2, ...}} in read_qrels, or --grades '{value}=2,...'"
    )


def note_doubts(checked: Checked, reading: Reading) -> None:
    """Add to the reading's doubts whatever deserves a warning."""
    reading.doubts += odd_ids(checked.pairs)
    if checked.role not in ("score", "distance"):
        return
    ranks = None
    if not reading.names.get(checked.role):
        for place in matching(list(checked.table.columns), "rank")[:1]:
            with suppress(Problem):  # Ranks that cannot be read contradict nothing.
                ranks = as_numbers(checked.table.iloc[:, place], "rank", reading)
    cure = f"keep only the column that decides, and call it {NAME_THE_ORDER}"
    reading.doubts += odd_order(checked.scored(), ranks, cure, checked.role)
