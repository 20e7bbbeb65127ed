"""Find the fault."""

from functools import cache
from typing import Any

import numpy as np

from lib import ann_recall, metrics
from lib.language import N_
from retrieval_course.exercises.constructions import Construction
from retrieval_course.exercises.feedback import Feedback, Verdict, correct, joined, not_yet
from retrieval_course.exercises.givens import Givens
from retrieval_course.exercises.questions import Choice, Number, Question
from retrieval_course.faults import signs
from retrieval_course.faults.cases import FAULTS, fault_of, open_case

FIVE = Givens(
    judged=[2, 1, 1, 1],
    grades=[0, 2, 1, 0, 0],
    k=5,
    level=0.2,
    ndcg_k=2,
    discount=0.631,
    true_ids=[4, 9, 2, 7, 5],
    found_ids=[9, 4, 8, 2, 1],
)
FALLS = Givens(case=1, k=100)
TEAMS = Givens(
    top_k=10,
    deep_k=100,
    # Yesterday's and today's means, for each of SIGNS.
    rows={
        "A": [(0.50, 0.51), (0.74, 0.55), (0.95, 0.95)],
        "B": [(0.45, 0.36), (0.70, 0.56), (0.98, 0.97)],
        "C": [(0.60, 0.44), (0.81, 0.80), (0.97, 0.97)],
        "D": [(0.55, 0.41), (0.77, 0.52), (0.96, 0.68)],
    },
)
SIGNS = ("top", "deep", "ann")
UNDECIDED = N_("cannot tell")
NAMES = {
    "missing pages": ["pages missing", "pages are missing", "missing documents"],
    "few probes": ["too few probes"],
    "cut short": ["list cut short", "lists cut short", "the list is cut short"],
    "empty lists": ["empty list"],
    "nothing": ["nothing is broken", "no fault"],
    UNDECIDED: ["can't tell", "more than one diagnosis"],
}
NORMAL_NIGHT = 0.02


def _five() -> list[Number]:
    grades, judged, k, top = FIVE.grades, FIVE.judged, FIVE.k, FIVE.ndcg_k
    hits, r = [int(grade > 0) for grade in grades], len(judged)
    terms, found = metrics.precision_at_hits(hits), metrics.dcg(grades, top)
    true_ids, found_ids = set(FIVE.true_ids), set(FIVE.found_ids)
    shared, size = len(true_ids & found_ids), len(true_ids)
    for_recall = {
        metrics.precision(hits): (
            N_("That is P@{k}. Recall divides by R, the number of relevant pages.", k=k)
        ),
        1: N_("Some relevant pages were missed. They count in R too."),
        sum(grades) / sum(judged): N_("Recall counts the hits. It does not add up their grades."),
    }
    for_level = {
        terms[0]: N_("That is the precision at the first hit. A later hit has a better one."),
        0: N_(
            "The level need not be met exactly. Take the best precision at this recall or beyond."
        ),
        metrics.precision(hits): (
            N_("That is P@{k}. Take the best precision at this recall or beyond.", k=k)
        ),
    }
    for_ap = {
        terms.mean(): N_("It looks as if you divided by the hits found. Divide by R."),
        terms.sum() / len(hits): N_("It looks as if you divided by the results. Divide by R."),
        terms.sum(): N_("That is the sum of the precisions. Divide it by R."),
        sum((hit / rank for rank, hit in enumerate(hits, start=1))) / r: (
            N_("It looks as if you added 1 / rank. Add (hits so far) / rank.")
        ),
        np.maximum.accumulate(terms[::-1]).sum() / r: (
            N_("Add the precision at each hit as it is, with no interpolation, and divide by R.")
        ),
    }
    for_ndcg = {
        found: N_("That is DCG@{top}. Divide it by the DCG of the ideal top {top}.", top=top),
        metrics.ndcg(grades[:top], judged, top, ideal="retrieved"): (
            N_("The ideal top {top} comes from all the judged pages.", top=top)
        ),
        found / metrics.cumulative_gain(judged, top): N_("The ideal ranking is discounted too."),
        metrics.ndcg(grades, judged, top, discount="none"): (
            N_("It looks as if you left out the discounts.")
        ),
        found / metrics.dcg(judged): N_("Cut the ideal ranking at rank {top} too.", top=top),
    }
    for_ann = {
        np.equal(FIVE.true_ids, FIVE.found_ids).mean(): (
            N_("Order does not matter. Count the ids that are in both lists.")
        ),
        1 - shared / size: (
            N_("That is the share that was missed. Count the ids that are in both lists.")
        ),
        shared: N_("That is the number of true neighbours found. Divide it by K."),
        shared / len(true_ids | found_ids): N_(
            "Divide by K, and not by the number of different ids."
        ),
    }
    best = metrics.interpolated_precision(hits, r, FIVE.level)
    return [
        Number(f"R@{k}", metrics.recall(hits, r, k), for_recall),
        Number(N_("Interpolated precision"), best, for_level),
        Number("AP", metrics.average_precision(hits, r), for_ap),
        Number(f"NDCG@{top}", metrics.ndcg(grades, judged, top), for_ndcg),
        Number(
            f"ANN Recall@{size}", ann_recall([FIVE.true_ids], [FIVE.found_ids], size)[0], for_ann
        ),
    ]


def _fall(label: str, metric: signs.Metric) -> Number:
    yesterday, today = signs.scores(open_case(FALLS.case), metric).mean(axis=1)
    before, after = signs.scores(open_case(0), metric).mean(axis=1)
    mistakes = {
        today - yesterday: N_("Subtract the other way: yesterday's mean minus today's."),
        today: N_("That is today's mean. Subtract it from yesterday's."),
        yesterday: N_("That is yesterday's mean. Subtract today's from it."),
        1 - today / yesterday: N_(
            "That is the fall as a share of yesterday's mean. Only subtract."
        ),
        before - after: N_("That is the fall in case 0. Open case {case}.", case=FALLS.case),
    }
    return Number(label, yesterday - today, mistakes)


@cache
def _falls() -> list[Number]:
    return [
        _fall(N_("Fall in MAP"), signs.average_precision),
        _fall(N_("Fall in R@{k}", k=FALLS.k), signs.recall_at(FALLS.k)),
    ]


def _team(team: str) -> Choice:
    means = dict(zip(SIGNS, TEAMS.rows[team], strict=True))
    fell = {sign for sign, (before, after) in means.items() if before - after > NORMAL_NIGHT}
    possible = [fault for fault in FAULTS if signs.PATTERNS[fault] & set(means) == fell]
    mistakes = {
        fault: N_("That fits, but so does one other diagnosis. These means cannot tell them apart.")
        if fault in possible
        else signs.EXPECTED[fault][signs.ruling_out(fault, possible[0])]
        for fault in FAULTS
    }
    mistakes[UNDECIDED] = N_("Only one diagnosis fits this row. Ask what each fault cannot change.")
    right = possible[0] if len(possible) == 1 else UNDECIDED
    del mistakes[right]
    return Choice(N_("Team {team}", team=team), right, mistakes, NAMES)


def _judge_diagnosis(case_number: Any, diagnosis: Any) -> Feedback:
    fault = fault_of(case_number)
    if case_number == 0:
        return not_yet(N_("Case 0 is the one that we solved together. Choose another."))
    choice = Choice(
        N_("Diagnosis"), fault, {other: "" for other in FAULTS if other != fault}, NAMES
    )
    if (named := choice.key_of(diagnosis)) is None:
        return Feedback(Verdict.WRONG, choice.reminder)
    case = open_case(case_number)
    if named != fault:
        sign = signs.ruling_out(named, fault)
        expected = signs.EXPECTED[named][sign]
        message = joined(expected, signs.observed(case, sign))
        return Feedback(Verdict.WRONG, message, mistakes=(expected,))
    shown = [*SIGNS, *(["total"] if "total" in signs.EXPECTED[fault] else [])]
    evidence = (signs.observed(case, sign) for sign in shown)
    return correct(
        joined(
            N_("Compare your evidence for case {case_number} with this.", case_number=case_number),
            *evidence,
        )
    )


EXERCISES = [
    Question("five-from-the-core", N_("Five from the core"), _five, givens=FIVE),
    Question("measure-a-case", N_("Measure a case"), _falls, givens=FALLS),
    Question(
        "read-the-patterns",
        N_("Read the patterns"),
        lambda: [*map(_team, TEAMS.rows)],
        givens=TEAMS,
    ),
    Construction("find-the-fault", N_("Find the fault"), _judge_diagnosis),
]
