"""Trusting a judge."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from lib import metrics
from retrieval_course.answers.cases import draw_bars, draw_figure
from retrieval_course.exercises.constructions import Construction, as_ranking
from retrieval_course.exercises.feedback import Feedback, correct, not_yet
from retrieval_course.exercises.functions import Function, Mistake
from retrieval_course.exercises.givens import Givens
from retrieval_course.exercises.questions import Number, Question

Labels = list[int]
KAPPA = Givens(pairs=4423, table={"no": [2878, 360], "yes": [654, 531]})
TAU = Givens(person=[*"ABCDE"], model=[*"BCADE"])
CORRECTION = Givens(
    queries=2000,
    checked=100,
    # The model's mean on all queries, its mean on those checked, and yours.
    rows={"Old": [0.60, 0.57, 0.53], "New": [0.72, 0.75, 0.55]},
)


def _twenty() -> dict[str, Any]:
    """Each judge's labels for the pairs that the lesson draws."""
    import pandas as pd

    from lib import datasets

    twenty = {}
    for judge in datasets.JUDGE_NAMES:
        qrels = datasets.model_labels(judge)
        every = pd.Series([label for labels in qrels.values() for label in labels.values()])
        twenty[judge] = every.sample(20, random_state=0).to_numpy()
    return twenty


def _meet_the_judges(first_ten: Any, last_ten: Any) -> Feedback:
    mine = np.array(as_ranking(first_ten, length=10) + as_ranking(last_ten, length=10))
    if len(set(mine)) == 1:
        return not_yet("You gave every pair the same label. Some are relevant, and some are not.")
    same = {judge: labels == mine for judge, labels in _twenty().items()}
    counts = {judge.title(): agreed.sum() for judge, agreed in same.items()}
    figure = partial(draw_bars, counts, "Who agrees with you?", "Pairs, out of 20", digits=0)
    differ = ", ".join(map(str, np.flatnonzero(~same["reference"]) + 1))
    if not differ:
        return correct("The reference gave the same twenty labels.", figure)
    return correct(f"The reference differs from you on: {differ}. Would you change any?", figure)


def _kappa_by_hand() -> list[Number]:
    shares = np.divide([*KAPPA.table.values()], KAPPA.pairs)
    a, b, agreement = shares[1].sum(), shares[:, 1].sum(), shares.trace()
    chance = _chance(a, b)
    return [
        Number(
            "Agreement by chance",
            chance,
            {
                0.5: "That would be two coins. These judges both say no most of the time.",
                a * b: "That is the chance that both say yes. Add the chance that both say no.",
                (1 - a) * (1 - b): "That is the chance that both say no. Add that of both yes.",
                agreement: "That is the agreement that they reached. Chance uses their rates.",
                1 - chance: (
                    "That is the chance that they disagree. Give the chance that they agree."
                ),
                1 - a: "That is the agreement of always saying no. This model sometimes says yes.",
            },
        ),
        Number(
            "Kappa",
            (agreement - chance) / (1 - chance),
            {
                agreement: "That is the agreement. Subtract chance, and divide by 1 − chance.",
                agreement - chance: "That is the gain over chance. Divide it by 1 − chance.",
                (agreement - chance) / chance: "Divide by 1 − chance, and not by chance.",
                (agreement - chance) / (1 - agreement): (
                    "Divide by 1 − chance, and not by 1 − agreement."
                ),
                agreement - chance / (1 - chance): "Subtract chance first, and then divide.",
            },
            tolerance=0.011,  # for those who work from two-decimal figures
            follows=lambda chance: (agreement - chance) / (1 - chance),
        ),
    ]


def _agreement(first: Labels, second: Labels) -> float:
    return float(np.mean(np.equal(first, second)))


def _chance(a: float, b: float) -> float:
    return a * b + (1 - a) * (1 - b)


def _kappa_with(chance_of: Callable[[float, float], float]) -> Callable[[Labels, Labels], float]:
    """Kappa, with chance worked out in some other way from the judges' shares of yes."""

    def kappa(first: Labels, second: Labels) -> float:
        chance = chance_of(float(np.mean(first)), float(np.mean(second)))
        return (_agreement(first, second) - chance) / (1 - chance)

    return kappa


def _gain(first: Labels, second: Labels) -> float:
    return _agreement(first, second) - _chance(float(np.mean(first)), float(np.mean(second)))


def _labels_case(rng: np.random.Generator, size: int) -> tuple[Labels, Labels]:
    first = rng.permutation([0, 1, *rng.integers(2, size=size)])
    return first.tolist(), np.where(rng.random(size + 2) < 0.3, 1 - first, first).tolist()


def _tau_by_hand() -> list[Number]:
    person, model = TAU.person, TAU.model
    pairs = list(combinations(person, 2))
    every, differ = len(pairs), sum(model.index(a) > model.index(b) for a, b in pairs)
    same, moved = every - differ, sum(a != b for a, b in zip(person, model, strict=True))
    counts: dict[float, str] = {
        1: "One system can change places with several others. Compare it with each.",
        moved: "That is how many systems moved. Count the comparisons whose order changed.",
        2 * differ: "A against B is the same comparison as B against A. Count it once.",
        same: "That is the number that agree.",
        every: "That is all the comparisons. Count those whose order changed.",
    }
    taus = {
        same / every: "That is the share that agree. Subtract the share that disagree.",
        differ / every: (
            f"There are {every} comparisons. "
            f"Subtract those that disagree from those that agree, and divide by {every}."
        ),
        1 - moved / len(person): (
            "That is the share of systems in the same place. Count comparisons."
        ),
        (same - differ) / len(person): (
            f"Divide by the {every} comparisons, and not by the systems."
        ),
        (differ - same) / every: (
            "Subtract those that disagree from those that agree, not the reverse."
        ),
        same - differ: f"Now divide by the {every} comparisons.",
    }
    return [
        Number("Comparisons that disagree", differ, counts),
        Number("Tau", (same - differ) / every, taus, follows=lambda n: (every - 2 * n) / every),
    ]


def _corrected() -> list[Number]:
    parts, errors = [], [model - you for _, model, you in CORRECTION.rows.values()]
    for name, (everywhere, model, you) in CORRECTION.rows.items():
        mistakes = {
            everywhere - error: "Each system has its own error. Use this one's."
            for error in [*errors, sum(errors) / len(errors)]
            if error != model - you
        }
        mistakes |= {
            everywhere + (model - you): "You added the error. The model is too high, so subtract.",
            everywhere: "That is the model's own mean. Subtract its error on the checked queries.",
            you: "That is your own mean. Subtract the model's error from its mean on all queries.",
            model - you: "That is the error. Subtract it from the model's mean on all queries.",
        }
        parts.append(Number(name, everywhere - (model - you), mistakes))
    return parts


EXERCISES = [
    Construction("judge-twenty", "Judge twenty pairs", _meet_the_judges),
    Question("kappa-by-hand", "Kappa by hand", _kappa_by_hand, givens=KAPPA),
    Function(
        "write-kappa",
        "Write kappa",
        reference=lambda first, second: metrics.cohens_kappa(first, second),
        chosen=[([1, 0, 0], [0, 0, 0]), ([1, 1, 0], [1, 0, 0])],
        generate=_labels_case,
        mistakes=[
            Mistake("It looks as if you returned the agreement. Allow for chance.", _agreement),
            Mistake("It looks as if you did not divide by 1 − chance.", _gain),
            Mistake(
                "It looks as if brackets are missing. Subtract chance first, and then divide.",
                lambda f, s: _agreement(f, s) - (c := _agreement(f, s) - _gain(f, s)) / (1 - c),
            ),
            Mistake(
                "It looks as if your agreement counts only two yeses. Two noes agree as well.",
                lambda f, s: 1 - (1 - np.dot(f, s) / len(f)) / (1 - _agreement(f, s) + _gain(f, s)),
            ),
            Mistake(
                "It looks as if you took chance to be a half. Use each judge's share of yes.",
                _kappa_with(lambda a, b: 0.5),
            ),
            Mistake(
                "It looks as if your chance counts only two yeses. Two noes agree as well.",
                _kappa_with(lambda a, b: a * b),
            ),
            Mistake(
                "It looks as if you used the first judge's share of yes for both judges.",
                _kappa_with(lambda a, b: _chance(a, a)),
            ),
            Mistake(
                "It looks as if you averaged the two shares of yes. Each judge keeps its own.",
                _kappa_with(lambda a, b: _chance((a + b) / 2, (a + b) / 2)),
            ),
            Mistake(
                "It looks as if your chance counts only two noes. Two yeses agree as well.",
                _kappa_with(lambda a, b: (1 - a) * (1 - b)),
            ),
            Mistake(
                "It looks as if your agreement is a count. Divide it by the number of pairs.",
                lambda f, s: (
                    (len(f) * _agreement(f, s) - (c := _agreement(f, s) - _gain(f, s))) / (1 - c)
                ),
            ),
            Mistake(
                "It looks as if you divided by chance. Divide by 1 − chance.",
                lambda f, s: _gain(f, s) / (_agreement(f, s) - _gain(f, s)),
            ),
            Mistake(
                "It looks as if your kappa cannot go below 0. "
                "It does, when judges agree less than by chance.",
                lambda f, s: max(metrics.cohens_kappa(f, s), 0),
            ),
            Mistake(
                "It looks as if you took abs. "
                "Kappa is negative when judges agree less than by chance.",
                lambda f, s: abs(metrics.cohens_kappa(f, s)),
            ),
        ],
        draw=lambda first, second: draw_figure("judges", {"first": first, "second": second}),
        without_lib=True,
    ),
    Question("tau-by-hand", "Tau by hand", _tau_by_hand, givens=TAU),
    Question("correct-two-systems", "Correct two systems", _corrected, givens=CORRECTION),
]
