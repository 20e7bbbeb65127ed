"""Chunks for RAG."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

import numpy as np

from lib import metrics
from lib.metrics.passages import Span
from retrieval_course.answers.cases import draw_bars, draw_figure
from retrieval_course.exercises.constructions import Construction, as_numbers
from retrieval_course.exercises.feedback import Feedback, correct, not_yet
from retrieval_course.exercises.functions import Function, Mistake
from retrieval_course.exercises.givens import Givens
from retrieval_course.exercises.questions import Number, Question

if TYPE_CHECKING:
    from lib.plots import Plot

Pair = tuple[int, int]
BY_HAND = Givens(answer=(200, 700), chunks=[(100, 400), (300, 500), (800, 1100)])
CARELESS = Givens(answer=(300, 500), page=1000, chunks=3, size=200, reported=1, recall=0.5)
FILL = Givens(chunks=[(50, 80), (0, 30), (90, 120)], budget=40, sent=[(50, 80), (0, 10)])
FAIR = Givens(k=3, small=400, large=1600)


def _by_hand() -> list[Number]:
    answer, chunks = set(range(*BY_HAND.answer)), [set(range(*c)) for c in BY_HAND.chunks]
    text = set().union(*chunks)
    held, added = len(answer & text), sum(len(answer & chunk) for chunk in chunks)
    length, sent = len(answer), sum(map(len, chunks))
    touching = [chunk for chunk in chunks if chunk & answer]
    twice = "Some of the answer is in two chunks. Count that text once."
    by_chunk = {
        len(touching) / len(chunks): (
            "That is the share of the chunks that touch the answer. Count characters."
        )
    }
    recall = by_chunk | {
        added / length: twice,
        held / sent: "That is the text precision. Divide by the length of the answer.",
        held / BY_HAND.answer[1]: "The answer's length is its end minus its start. Divide by that.",
        1 - held / length: (
            "Count the answer's characters that lie under any chunk, not only the first, and not "
            "those missed."
        ),
        held: "That is the number of characters found. Divide it by the length of the answer.",
        1: "The chunks touch the answer, but do not hold all of it.",
    }
    precision = by_chunk | {
        added / sent: twice,
        held
        / (
            max(text) + 1 - min(text)
        ): "The gap between chunks is not sent. Add up the chunks' lengths.",
        held / len(text): "The repeated text is sent twice, so it counts twice in the divisor.",
        added / len(text): "Repeated text counts once above the line, and twice below it.",
        held / length: (
            "Divide by all the characters sent, even those of a chunk that misses the answer."
        ),
        1 - held / sent: "Above the line, count only the answer's characters that the chunks hold.",
    }
    return [
        Number("Text recall", held / length, recall),
        Number("Text precision", held / sent, precision),
    ]


def _on_one_page(answer: Span, chunks: list[Span]) -> float:
    return metrics.text_recall([answer], [(answer[0], start, end) for _, start, end in chunks])


def _chunks_case(rng: np.random.Generator, size: int) -> tuple[Span, list[Span]]:
    def span(doc: str) -> Span:
        start = 10 * int(rng.integers(size + 1))
        return doc, start, start + 10 * int(rng.integers(2, 7))

    page = str(rng.choice(["A", "B"]))
    return span(page), [span(str(rng.choice([page, page, "C"]))) for _ in range(1 + size // 2)]


def _fill(chunks: list[Pair], budget: int) -> list[Pair]:
    kept = metrics.within_budget([("page", start, end) for start, end in chunks], budget)
    return [(start, end) for _, start, end in kept]


def _skip_what_does_not_fit(chunks: list[Pair], budget: int) -> list[Pair]:
    kept = []
    for start, end in chunks:
        if end - start <= budget:
            kept.append((start, end))
            budget -= end - start
    return kept


def _keep_empty_chunks(chunks: list[Pair], budget: int) -> list[Pair]:
    kept = _fill(chunks, budget)
    return kept + [(start, start) for start, _ in chunks[len(kept) :]]


def _cut_at_the_room(chunks: list[Pair], budget: int) -> list[Pair]:
    kept = []
    for start, end in chunks:
        if budget > 0:
            kept.append((start, min(end, budget)))
        budget -= end - start
    return kept


def _cut_wrongly(chunks: list[Pair], budget: int, end_at: Callable[[int, int], int]) -> list[Pair]:
    """Whole chunks are right. The one that is cut short ends at `end_at(start, room)`."""
    return [
        (start, end if (start, end) in chunks else end_at(start, end - start))
        for start, end in _fill(chunks, budget)
    ]


def _one_empty_chunk(chunks: list[Pair], budget: int) -> list[Pair]:
    kept = _fill(chunks, budget)
    return _keep_empty_chunks(chunks, budget)[: len(kept) + (kept[-1] in chunks)]


def _budget_case(rng: np.random.Generator, size: int) -> tuple[list[Pair], int]:
    starts = (100 * rng.permutation(9)[: 1 + size // 2]).tolist()
    chunks = [(start, start + 10 * int(rng.integers(2, 10))) for start in starts]
    return chunks, 10 * int(rng.integers(1, 7 * len(chunks)))


def _draw_budget(chunks: list[Pair], budget: int) -> Plot:
    sent = {f"Chunk {n}": end - start for n, (start, end) in enumerate(_fill(chunks, budget), 1)}
    return draw_bars(sent, f"What fits in {budget}", x="Characters sent", digits=0)


def _judge_overlap(starts: Any) -> Feedback:
    numbers, last = as_numbers(starts, CARELESS.chunks), CARELESS.page - CARELESS.size
    if not all(n.is_integer() and 0 <= n <= last for n in numbers):
        return not_yet(f"Each start must be a whole number from 0 to {last}, to fit in the page.")
    if len(set(numbers)) < len(numbers):
        return not_yet("Two of your chunks are the same. Give each a different start.")
    pairs = [(int(n), int(n) + CARELESS.size) for n in numbers]
    start, end = CARELESS.answer
    answer = [("page", start, end)]
    chunks = [("page", *pair) for pair in pairs]
    added = sum(metrics.text_recall(answer, [chunk]) for chunk in chunks)
    recall = metrics.text_recall(answer, chunks)
    found = f"The tool reports {added:.3f}, and text recall is {recall:.3f}."
    figure = partial(draw_figure, "spans", CARELESS.answer, pairs, "Your chunks")
    if recall > CARELESS.recall:
        return not_yet(
            f"Together they must cover at most {CARELESS.recall:.0%} of the answer.", figure, found
        )
    if added < CARELESS.reported - 1e-9:
        return not_yet("Put more of the answer in each chunk.", figure, found)
    return correct(found, figure)


@cache
def _fair_comparison() -> list[Number]:
    from lib import datasets
    from retrieval_eval.chunks import evaluate_passages

    passages, parts = datasets.help_passages(), []
    allowed = FAIR.k * FAIR.small
    for size in (FAIR.small, FAIR.large):
        retrieved = passages.retrieved(size)
        fair, top_k, usual = (
            evaluate_passages(passages.answers, retrieved, k=k, budget=budget).mean()
            for k, budget in [(None, allowed), (FAIR.k, None), (None, 4000)]
        )
        mistakes = {
            fair["text precision"]: "That is the text precision. Give the text recall.",
            usual["text recall"]: f"That is at the lesson's budget of 4,000. Use {allowed:,}.",
        }
        if size > FAIR.small:
            own = evaluate_passages(passages.answers, retrieved, budget=FAIR.k * size).mean()
            # These two methods give the same number, to two decimals.
            mistakes[own["text recall"]] = mistakes[top_k["text recall"]] = (
                f"That sends about {FAIR.k * size:,} characters. Give both sizes budget={allowed}."
            )
        else:
            mistakes[top_k["text recall"]] = (
                f"That is the top {FAIR.k}, and some are short. Use budget=."
            )
        parts.append(Number(f"Size {size:,}", fair["text recall"], mistakes))
    return parts


EXERCISES = [
    Question(
        "text-recall-by-hand",
        "Recall and precision of text",
        _by_hand,
        lambda: draw_figure("spans", BY_HAND.answer, BY_HAND.chunks, "The page"),
        givens=BY_HAND,
    ),
    Construction("fool-the-sum", "Fool a careless tool", _judge_overlap, givens=CARELESS),
    Function(
        "text-recall-bug",
        "Find the bug",
        reference=lambda answer, chunks: metrics.text_recall([answer], chunks),
        chosen=[(("A", 0, 4), [("B", 0, 2)]), (("A", 0, 4), [])],
        generate=_chunks_case,
        mistakes=[
            Mistake(
                "It looks as if text that is in two chunks now counts twice. Keep the set.",
                lambda answer, chunks: sum(metrics.text_recall([answer], [c]) for c in chunks),
            ),
            Mistake(
                "It looks as if you stop at a chunk from another page. Skip it, and go on.",
                lambda answer, chunks: metrics.text_recall(
                    [answer], takewhile(lambda chunk: chunk[0] == answer[0], chunks)
                ),
            ),
            Mistake(
                "It looks as if you kept the chunks of the other pages. Keep the answer's page.",
                lambda answer, chunks: _on_one_page(
                    answer, [chunk for chunk in chunks if chunk[0] != answer[0]]
                ),
            ),
            Mistake(
                "It looks as if you test the page only once. Test each chunk's page.",
                lambda answer, chunks: (
                    _on_one_page(answer, chunks) * any(c[0] == answer[0] for c in chunks)
                ),
            ),
            Mistake(
                "It looks as if you divided by the characters sent. That is text precision.",
                lambda answer, chunks: metrics.text_precision([answer], chunks),
            ),
            Mistake(
                "It looks as if you include each chunk's end. A span stops just before it.",
                lambda answer, chunks: metrics.text_recall(
                    [answer], [(page, start, end + 1) for page, start, end in chunks]
                ),
            ),
            Mistake(
                "That is the number of characters found. Divide it by the length of the answer.",
                lambda answer, chunks: (
                    metrics.text_recall([answer], chunks) * (answer[2] - answer[1])
                ),
            ),
            Mistake(
                "It looks as if you count all the text sent from that page. "
                "Count only the answer's.",
                lambda answer, chunks: (
                    len({i for page, *ends in chunks if page == answer[0] for i in range(*ends)})
                    / (answer[2] - answer[1])
                ),
            ),
        ],
        draw=lambda answer, chunks: draw_figure(
            "context",
            [answer],
            {
                f"Page {page}": [chunk for chunk in chunks if chunk[0] == page]
                for page in sorted({span[0] for span in [answer, *chunks]})
            },
            f"What is sent from each page, when the answer is on page {answer[0]}",
        ),
        bug=_on_one_page,
    ),
    Function(
        "fill-the-budget",
        "Fill a budget",
        reference=lambda chunks, budget: _fill(chunks, budget),
        chosen=[
            (FILL.chunks, FILL.budget),
            ([(0, 4), (6, 9)], 5),
            ([(0, 4), (6, 9)], 4),
            ([(2, 4)], 9),
        ],
        generate=_budget_case,
        mistakes=[
            Mistake(
                "It looks as if you left out the chunk that does not fit. Cut it short.",
                lambda chunks, budget: [c for c in _fill(chunks, budget) if c in chunks],
            ),
            Mistake(
                "It looks as if you skip a chunk that does not fit, and go on. Cut it short.",
                _skip_what_does_not_fit,
            ),
            Mistake(
                "It looks as if the last chunk goes over the budget. Cut it short.",
                lambda chunks, budget: chunks[: len(_fill(chunks, budget))],
            ),
            Mistake(
                "It looks as if each chunk gets the whole budget. Subtract what you have used.",
                lambda chunks, budget: [_fill([chunk], budget)[0] for chunk in chunks],
            ),
            Mistake(
                "It looks as if you sorted the chunks by position. Keep them in rank order.",
                lambda chunks, budget: _fill(sorted(chunks), budget),
            ),
            Mistake(
                "It looks as if you add empty chunks once the budget is used up. Stop there.",
                _keep_empty_chunks,
            ),
            Mistake("You send an empty chunk when the room is exactly 0.", _one_empty_chunk),
            Mistake("The room is a length, not a position. Cut at start + room.", _cut_at_the_room),
            Mistake(
                "It looks as if the chunk that you cut ends at the room, which is a length. "
                "Cut at start + room.",
                lambda chunks, budget: _cut_wrongly(chunks, budget, lambda start, room: room),
            ),
            Mistake(
                "It looks as if the chunk that you cut gets the whole budget. "
                "Give it only the room that is left.",
                lambda chunks, budget: _cut_wrongly(
                    chunks, budget, lambda start, room: start + budget
                ),
            ),
            Mistake(
                "It looks as if you compare each chunk's end with the budget. "
                "Add up their lengths.",
                lambda chunks, budget: [chunk for chunk in chunks if chunk[1] <= budget],
            ),
            Mistake(
                "Those are starts and lengths. Return each chunk's start and end.",
                lambda chunks, budget: [
                    (start, end - start) for start, end in _fill(chunks, budget)
                ],
            ),
        ],
        draw=_draw_budget,
        without_lib=True,
        givens=FILL,
    ),
    Question("equal-budget", "Make the comparison fair", _fair_comparison, givens=FAIR),
]
