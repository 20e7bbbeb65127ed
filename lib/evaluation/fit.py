"""Signs that a run and its judgements do not belong together."""

import numpy as np
import pyarrow.compute as pc

from lib.evaluation.inputs import Judgements, Results, as_column
from lib.formats.columns import SWAPPED

USUAL_GRADES = frozenset(range(5))


def misfits(
    judgements: Judgements, results: Results, any_judged: bool, skip_missing: bool
) -> list[str]:
    """What deserves a warning. With no query in common there is nothing to score: an error."""
    answered = results.rows.keys()
    if not judgements or not answered:
        raise ValueError(f"there is no query in the {'run' if judgements else 'qrels'}")
    if answered.isdisjoint(judgements):
        raise ValueError(
            f"no query in common: the judgements have ids such as "
            f"{next(iter(judgements))!r}, and the run has {next(iter(answered))!r}"
        )
    notes = []
    if missing := [query for query in judgements if query not in answered]:
        outcome = "left out" if skip_missing else "scored 0"
        notes.append(f"{_count(missing)} judged but not in the run, {outcome}: {_few(missing)}")
    if extra := [query for query in answered if query not in judgements]:
        notes.append(f"{_count(extra)} in the run but not judged, left out: {_few(extra)}")
    if not len(results.docs):
        return notes
    if not any_judged:
        docs = [doc for judged in judgements.values() for doc in judged]
        if docs and not pc.any(pc.is_in(results.docs, as_column(docs))).as_py():
            notes.append(
                f"no document id in common: the judgements have ids such as "
                f"{min(docs)!r}, and the run has {results.docs[0].as_py()!r}"
            )
    if _look_swapped(judgements, results):
        notes.append(f"the scores look like grades, and the grades like scores; {SWAPPED}")
    return notes


def _look_swapped(judgements: Judgements, results: Results) -> bool:
    grades = {grade for judged in judgements.values() for grade in judged.values()}
    like_scores = len(grades - USUAL_GRADES) > max(2, len(grades) / 2)
    return like_scores and bool(np.isin(results.scores, list(USUAL_GRADES)).all())


def _count(queries: list[str]) -> str:
    return "1 query" if len(queries) == 1 else f"{len(queries):,} queries"


def _few(queries: list[str]) -> str:
    return ", ".join(map(repr, queries[:3])) + (", ..." if len(queries) > 3 else "")
