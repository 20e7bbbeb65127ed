"""Write quizzes as a QTI 1.2 package for Canvas, through text2qti."""

import re
from collections.abc import Iterator, Sequence

from text2qti import config, qti, quiz

from lib.language import _
from retrieval_course.archives import unzipped, zipped
from retrieval_course.quizzes.items import Item, paragraph, pools
from retrieval_course.quizzes.questions import Number, plain
from retrieval_course.quizzes.variants import Quiz

# text2qti keeps four decimals, and refuses a bound that is any nearer to 0.
_SMALLEST_BOUND = 0.0001


def canvas_zip(title: str, quizzes: Sequence[Quiz]) -> bytes:
    """Give one Canvas quiz, which draws a variant of each part for each student."""
    lines = []
    for items in pools(quizzes).values():
        lines += ["GROUP", "Pick: 1", f"Points per question: {items[0].part.marks}"]
        lines += [line for item in items for line in _question(title, item)]
        lines.append("END_GROUP")
    # text2qti would turn whatever is between two dollar signs into a picture of a formula.
    source = "\n".join([f"Quiz title: {title}", *(line.replace("$", "&#36;") for line in lines)])
    parsed = quiz.Quiz(source, config=config.Config())
    # text2qti's total counts every variant in a group, as well as the one that is picked.
    parsed.points_possible = sum(part.marks for question in quizzes[0] for part in question.parts)
    return _undated(qti.QTI(parsed).zip_bytes())


def _question(title: str, item: Item) -> Iterator[str]:
    part = item.part
    yield f"Title: {item.name}"
    yield f"Points: {part.marks}"
    # Ids are made from the prompt, which two variants may share, so each hides its own name.
    hidden_name = re.sub(r"\W+", "-", f"{title} {item.name}")
    yield f'1. <div data-item="{hidden_name}">{item.prompt}</div>'
    if isinstance(part, Number):
        yield f"... {paragraph(part.working)}"
        # Canvas gives full marks for every value that a numerical question lists. So the mistakes
        # cannot be answers of their own, and share the comment on any wrong answer.
        if part.mistakes:
            note = _("If you got {value}: {feedback}")
            notes = (
                note.format(value=wrong.shown, feedback=wrong.feedback) for wrong in part.mistakes
            )
            yield f"- <div>{''.join(map(paragraph, notes))}</div>"
        yield f"= {_accepted(part)}"
    else:
        for place, option in enumerate(part.options):
            yield f"{'*' if place == part.right else ''}a) {paragraph(option.text)}"
            yield f"... {paragraph(option.feedback)}"


def _accepted(part: Number) -> str:
    low, high = part.value - part.tolerance, part.value + part.tolerance
    if min(abs(low), abs(high)) >= _SMALLEST_BOUND:
        return f"{plain(part.value)} +- {plain(part.tolerance)}"
    return f"[{plain(min(low, -_SMALLEST_BOUND))}, {plain(max(high, _SMALLEST_BOUND))}]"


def _undated(package: bytes) -> bytes:
    """Fix the package's dates, so that the same quiz gives the same bytes on any day."""
    date = re.compile(rb"(?<=<imsmd:dateTime>)[\d-]+")
    return zipped({name: date.sub(b"1980-01-01", file) for name, file in unzipped(package).items()})
