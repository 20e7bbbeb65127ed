"""Find the fault."""

from dataclasses import replace
from random import Random

from lib import metrics
from lib.language import N_, _
from retrieval_course.faults.signs import EXPECTED, PATTERNS, ruling_out
from retrieval_course.quizzes import rankings
from retrieval_course.quizzes.questions import Option, Question, Row, number
from retrieval_course.quizzes.reasoning import choice, claims

DIAGNOSES = {
    "nothing": N_("Nothing is broken"),
    "cut short": N_("The lists are cut short"),
    "wrong order": N_("The top 10 are in the wrong order"),
    "few probes": N_("The index probes too few cells"),
}
REASONS = {
    "nothing": N_("No mean has moved by more than it does on a normal night."),
    "cut short": N_("The top 10 is as good as before, and hits are lost only further down."),
    "wrong order": N_("The same hits are found, but they come later."),
    "few probes": N_("Only the index itself can lower ANN recall."),
}
MEANS = {"top": ("NDCG@10", 45, 65), "deep": ("R@100", 70, 85), "ann": ("ANN Recall@10", 94, 98)}


def shortened(random: Random) -> Question | None:
    r, k = random.choice([4, 5]), random.choice([3, 4, 5])
    hits = rankings.random_hits(random, 3, 8)
    if sum(hits[:k]) in (0, 3):
        return None
    kept = rankings.precision_terms(hits[:k])
    total = metrics.precision_at_hits(hits[:k]).sum()
    mistakes = {_("It looks as if you divided by the hits found. Divide by R."): total / len(kept)}
    return Question(
        _(
            "A query has R = {r} relevant pages, and this was yesterday's ranking. Today a fault "
            "cuts it after rank {k}."
        ).format(r=r, k=k),
        [
            replace(rankings.average_precision(hits, r), name=_("Yesterday's AP")),
            number(_("Today's AP"), f"({' + '.join(kept)}) / {r}", total / r, mistakes, marks=2),
        ],
        [Row("", hits, "hits")],
    )


def emptied(random: Random) -> Question:
    n, empty = random.choice([100, 200, 400]), random.choice([20, 30, 40, 60])
    mean = random.choice([0.5, 0.6, 0.7, 0.8])
    share = empty / n
    left_out = _("It looks as if you left out the queries with no results. Each counts, as 0.")
    for_mean = {left_out: mean, _("That is the fall. Give the mean that is left."): mean * share}
    return Question(
        _(
            "Today {empty} of {n} queries return no results. The others have a mean recall of "
            "{mean}."
        ).format(empty=empty, n=n, mean=mean),
        [
            number(
                _("Mean recall over all the queries"),
                f"({n} − {empty}) × {mean} / {n}",
                mean * (1 - share),
                for_mean,
                marks=3,
            )
        ],
    )


def diagnose(random: Random) -> Question:
    fault, lines = random.choice(list(DIAGNOSES)), []
    for sign, (name, low, high) in MEANS.items():
        before = random.randint(low, high)
        fall = random.randint(12, 25) if sign in PATTERNS[fault] else random.randint(-1, 1)
        lines.append(
            _("{name} goes from {before} to {after}.").format(
                name=name, before=f"{before / 100:.2f}", after=f"{(before - fall) / 100:.2f}"
            )
        )
    wrong = {
        _(text): _(EXPECTED[other][ruling_out(other, fault)])
        for other, text in DIAGNOSES.items()
        if other != fault
    }
    right = Option(_(DIAGNOSES[fault]), _(REASONS[fault]))
    return Question(
        _("A normal night moves a mean by up to 0.02. A release follows. {changes}").format(
            changes=" ".join(lines)
        ),
        [choice(random, _("Which diagnosis fits?"), right, wrong)],
    )


def what_faults_move(random: Random) -> Question:
    return claims(
        random,
        _("A search returns 100 results from an IVF index, and one fault appears overnight."),
        true={
            _("Shuffling the top 10 leaves R@100 as it was."): _("Recall does not see order."),
            _("Cutting each list after rank 10 leaves NDCG@10 as it was."): _(
                "It never looks below rank 10."
            ),
            _("ANN recall can stay high when pages were never indexed."): _(
                "It compares the index with exact search over the same vectors."
            ),
            _("A query's AP can rise when pages were never indexed."): _(
                "A hit moves up when a page above it disappears."
            ),
        },
        false={
            _("If NDCG@10 is unchanged, no user has lost a relevant page."): _(
                "Hits below rank 10 may be lost."
            ),
            _("If ANN recall is unchanged, the index holds every page."): _(
                "A page that was never indexed is missing from exact search too."
            ),
            _("If MAP has fallen, the top 10 must be in the wrong order."): _(
                "MAP also falls when hits are lost."
            ),
            _("If the mean recall has fallen, every query has lost a hit."): _(
                "A few empty lists can lower the mean alone."
            ),
            _("Cutting each list after rank 10 leaves R@100 as it was."): _(
                "Any hit below rank 10 is lost."
            ),
        },
    )


QUESTIONS = {
    shortened: ["six-causes"],
    emptied: ["six-causes"],
    diagnose: ["where-is-the-loss", "is-it-the-index"],
    what_faults_move: ["where-is-the-loss", "is-it-the-index", "single-queries"],
}
