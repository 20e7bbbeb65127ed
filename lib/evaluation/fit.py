"""Signs that a run and its judgements do not belong together."""

from lib.evaluation.inputs import Judgements, Results
from lib.formats.columns import SWAPPED

USUAL_GRADES = frozenset(range(5))


class Fit:
    """Watches a run go by, one query at a time, and says what looks wrong at the end."""

    def __init__(self, judgements: Judgements) -> None:
        self.judgements = judgements
        self.judged_docs = {doc for judged in judgements.values() for doc in judged}
        self.queries: list[str] = []
        self.example_doc: str | None = None
        self.shares_a_doc = False
        self.scores_look_like_grades = True

    def see(self, results: Results) -> None:
        """Take note of one query's results."""
        self.queries.append(results.query)
        if results.docs and not self.shares_a_doc:
            self.example_doc = self.example_doc or results.docs[0]
            self.shares_a_doc = not self.judged_docs.isdisjoint(results.docs)
        if self.scores_look_like_grades:
            self.scores_look_like_grades = USUAL_GRADES.issuperset(results.scores)

    def notes(self, skip_missing: bool) -> list[str]:
        """What deserves a warning. With no query in common there is nothing to score: an error."""
        if not self.judgements or not self.queries:
            raise ValueError(f"there is no query in the {'run' if self.judgements else 'qrels'}")
        answered = set(self.queries)
        if answered.isdisjoint(self.judgements):
            raise ValueError(
                f"no query in common: the judgements have ids such as "
                f"{next(iter(self.judgements))!r}, and the run has {self.queries[0]!r}"
            )
        notes = []
        if missing := [query for query in self.judgements if query not in answered]:
            outcome = "left out" if skip_missing else "scored 0"
            notes.append(f"{_count(missing)} judged but not in the run, {outcome}: {_few(missing)}")
        if extra := [query for query in self.queries if query not in self.judgements]:
            notes.append(f"{_count(extra)} in the run but not judged, left out: {_few(extra)}")
        if self.example_doc and self.judged_docs and not self.shares_a_doc:
            notes.append(
                f"no document id in common: the judgements have ids such as "
                f"{min(self.judged_docs)!r}, and the run has {self.example_doc!r}"
            )
        if self.example_doc and self.scores_look_like_grades and self._grades_look_like_scores():
            notes.append(f"the scores look like grades, and the grades like scores; {SWAPPED}")
        return notes

    def _grades_look_like_scores(self) -> bool:
        grades = {grade for judged in self.judgements.values() for grade in judged.values()}
        return len(grades - USUAL_GRADES) > max(2, len(grades) / 2)


def _count(queries: list[str]) -> str:
    return "1 query" if len(queries) == 1 else f"{len(queries):,} queries"


def _few(queries: list[str]) -> str:
    return ", ".join(map(repr, queries[:3])) + (", ..." if len(queries) > 3 else "")
