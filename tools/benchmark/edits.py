"""Change one digit of a lesson at random, and count how often the author's check notices."""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from retrieval_course.lessons import lesson_paths, read_lesson
from retrieval_course.reading import read
from tools.lesson_checks import problems
from tools.lesson_checks.numbers import numbers_in, plain
from tools.lesson_checks.solutions import CODE_BLOCK, work_solutions


class Number(NamedTuple):
    """Where a number's digits are in `holder[key]`, a cell's source or a field of its metadata."""

    kind: str
    holder: Any
    key: str
    digits: list[int]

    def edited(self, place: int, digit: str) -> str:
        """The text, with one digit changed."""
        text = self.holder[self.key]
        return f"{text[:place]}{digit}{text[place + 1 :]}"


def numbers(notebook: Any) -> Iterator[Number]:
    """Each number in a lesson's words, but for numbering, links, code and the readings."""
    for cell in notebook.cells:
        tags, slide = cell.metadata.get("tags", []), cell.metadata.get("slide", {})
        texts = [("notes and titles", slide, key) for key in ("title", "notes") if key in slide]
        if cell.cell_type == "markdown" and "reading" not in tags:
            kind = next((tag for tag in ("task", "solution", "reveal") if tag in tags), "prose")
            texts.append((kind, cell, "source"))
        for kind, holder, key in texts:
            for found in numbers_in(holder[key]):
                digits = [found.start + digit.start() for digit in re.finditer(r"\d", found.text)]
                number = Number(kind, holder, key, digits)
                # A name, such as a lesson's number, leaves no trace in the plain text.
                if len({plain(CODE_BLOCK.sub("", number.edited(digits[-1], d))) for d in "78"}) > 1:
                    yield number


def main() -> None:
    """Print the share caught, by where the number stands and by its length."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=50, help="for each lesson")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, edits = Random(arguments.seed), arguments.edits
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for path in lesson_paths():
        notebook = read_lesson(path)
        worked = work_solutions(read(path))
        before = set(problems(read(path), worked))
        for number in rng.choices(list(numbers(notebook)), k=edits):
            text, place = number.holder[number.key], rng.choice(number.digits)
            digit = rng.choice([other for other in "0123456789" if other != text[place]])
            number.holder[number.key] = number.edited(place, digit)
            is_caught = bool(set(problems(read(path, notebook), worked)) - before)
            number.holder[number.key] = text
            length = "one digit" if len(number.digits) == 1 else "two digits or more"
            groups = ["all", number.kind, length]
            tried.update(groups)
            caught.update(groups if is_caught else [])
    for group, count in sorted(tried.items()):
        print(f"{group:20}{caught[group]:5} of {count:<5}{caught[group] / count:5.0%}")


if __name__ == "__main__":
    main()
