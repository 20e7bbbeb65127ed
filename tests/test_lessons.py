"""What every stored notebook promises, apart from its outputs, which nbval compares."""

import re

import pytest

from retrieval_course import lessons
from retrieval_course.lessons import has_tag, lesson_paths, read_lesson
from retrieval_course.spans import without_marks

PATHS = lesson_paths()
ROOT = PATHS[0].parent.parent
# Lesson 09 times this machine. Every other output is compared.
TIMED = {"09"}
each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.name[:2])


def tagged(cells, tag):
    return [cell for cell in cells if has_tag(cell, tag)]


def bundles(cells):
    return [bundle for cell in cells for bundle in lessons.bundles(cell)]


@each_lesson
def test_a_lesson_has_all_its_parts(path):
    cells, number = read_lesson(path).cells, int(path.name[:2])
    assert re.match(rf"# {number:02} · .+\n\n\*\d+ minutes", cells[0].source)
    assert [cell.source for cell in tagged(cells, "progress")] == [f"progress({number})"]
    assert tagged(cells, "explore")
    if number:
        assert len(tagged(cells, "exercise")) >= 4
        assert sum("image/png" in bundle for bundle in bundles(cells)) >= 4


@each_lesson
def test_it_reads_without_a_kernel(path):
    lesson = read_lesson(path)
    assert "widgets" not in lesson.metadata
    for cell in tagged(lesson.cells, "explore"):
        assert any("image/png" in bundle for bundle in bundles([cell]))
    for bundle in bundles(lesson.cells):
        assert set(bundle) <= {"text/plain", "text/html", "image/png"}
        if "image/png" in bundle:
            assert len(bundle["text/plain"]) >= 15
            assert path.read_text("utf-8").count(bundle["image/png"].strip()) == 1
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"] == output.data["text/plain"]


def test_no_picture_stands_under_two_descriptions():
    """nbval compares alt text but not pixels, so it would miss a picture copied from elsewhere."""
    described = {}
    for path in PATHS:
        for bundle in bundles(read_lesson(path).cells):
            if "image/png" in bundle:
                alt = bundle["text/plain"]
                first = described.setdefault(bundle["image/png"].strip(), alt)
                assert first == alt, path.name


@each_lesson
def test_each_prediction_is_answered_with_one_of_its_options(path):
    cells = [c for c in read_lesson(path).cells if has_tag(c, "predict") or has_tag(c, "reveal")]
    for question, answer in zip(cells[::2], cells[1::2], strict=True):
        folded = r"<details><summary>Answer to the prediction</summary>\s+\*\*The answer is (.)\."
        letter = re.match(folded, without_marks(answer.source))[1]
        assert f"> - **{letter}.**" in question.source


@each_lesson
def test_between_a_prediction_and_its_answer_there_is_only_folded_evidence(path):
    cells = read_lesson(path).cells
    asked = [i for i, cell in enumerate(cells) if has_tag(cell, "predict")]
    answered = [i for i, cell in enumerate(cells) if has_tag(cell, "reveal")]
    assert asked or path == PATHS[0]
    for start, end in zip(asked, answered, strict=True):
        (evidence,) = [cell for cell in cells[start:end] if cell.get("outputs")]
        (output,) = evidence.outputs
        assert has_tag(evidence, "evidence")
        assert output.data["text/html"].startswith("<details><summary>")


def options_and_answers():
    for path in PATHS[1:]:
        cells = read_lesson(path).cells
        for asked, told in zip(tagged(cells, "predict"), tagged(cells, "reveal"), strict=True):
            options = dict(re.findall(r"> - \*\*(.)\.\*\* (.*)", without_marks(asked.source)))
            yield options, re.search(r"The answer is (.)", told.source)[1]


@pytest.mark.parametrize("choose", [min, max])
def test_the_length_of_an_option_is_no_guide(choose):
    """Someone who takes the shortest option, or the longest, tosses a coin between equals."""
    chances = []
    for options, answer in options_and_answers():
        length = choose(map(len, options.values()))
        taken = [letter for letter, text in options.items() if len(text) == length]
        chances.append((answer in taken) / len(taken))
    assert 0.2 < sum(chances) / len(chances) < 0.45


def test_no_letter_is_the_safe_guess():
    letters = [answer for _, answer in options_and_answers()]
    assert all(0.2 < letters.count(letter) / len(letters) < 0.45 for letter in "ABC")


@each_lesson
def test_it_ends_with_two_or_three_readings(path):
    (readings,) = tagged(read_lesson(path).cells, "reading")
    assert len(re.findall(r"^- ", readings.source, re.MULTILINE)) in (2, 3)


@each_lesson
def test_only_timings_escape_nbval(path):
    for cell in read_lesson(path).cells:
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])]).lower()
        assert "nbval" not in marks or path.name[:2] in TIMED
        assert "sys.path" not in cell.source


@each_lesson
def test_links_work_from_a_learners_copy(path):
    for cell in read_lesson(path).cells:
        if cell.cell_type == "markdown":
            assert set(re.findall(r"\]\((?!https://)(.+?)\)", cell.source)) <= {
                "glossary.md",
                *(p.name for p in PATHS),
            }


def test_the_readme_lists_each_lesson_with_its_minutes():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for path in PATHS:
        minutes = re.search(r"\*(\d+) minutes", read_lesson(path).cells[0].source)[1]
        assert re.search(rf"\(notebooks/{path.name}\).*\| {minutes} \|", readme), path.name


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", ROOT / "data/README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
