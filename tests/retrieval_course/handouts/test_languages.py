"""The kit in each language, with no font but those that the handouts extra brings."""

import json
import re
import zipfile

import pytest
import typst

from lib import language
from lib.language import _
from retrieval_course import cli
from retrieval_course.class_file import ClassFile
from retrieval_course.handouts import typeset
from retrieval_course.handouts.documents import documents
from retrieval_course.handouts.options import Options
from retrieval_course.handouts.words import if_ours
from retrieval_course.quizzes.exams import exam
from retrieval_course.quizzes.questions import Choice
from retrieval_course.quizzes.variants import variants
from retrieval_course.translation import IN_ENGLISH, TRANSLATED

TAGS = {"vi": "vi", "zh-Hant": "zh-TW"}


@pytest.fixture(params=TAGS)
def code(request, monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[typeset.CHINESE_FONTS])
    monkeypatch.setattr(typeset, "_fonts", lambda: fonts)
    return request.param


def squeezed(text):
    return re.sub(r"\s", "", text)


def answers(questions):
    """All that a key and a student's sums depend on."""
    return [
        (
            [row.values for row in question.rows],
            [
                part.right
                if isinstance(part, Choice)
                else (part.sum, part.value, [mistake.value for mistake in part.mistakes])
                for part in question.parts
            ],
        )
        for question in questions
    ]


@pytest.mark.parametrize("lesson", TRANSLATED)
def test_a_seed_gives_the_same_answers_in_every_language(code, lesson):
    english = variants(lesson, seed=7, count=10)
    with language.speaking(code):
        translated = variants(lesson, seed=7, count=10)
    assert list(map(answers, translated)) == list(map(answers, english))


def test_an_exam_asks_about_a_later_lesson_in_english(code):
    (english,) = exam({4: [], 7: []}, seed=0, count=1).variants
    with language.speaking(code):
        (mixed,) = exam({4: [], 7: []}, seed=0, count=1).variants
    assert answers(mixed) == answers(english)
    assert mixed[2:] == english[2:]


def test_an_instructors_own_title_is_never_translated(code):
    with language.speaking(code):
        assert if_ours("Workbook") == "Workbook" != _("Workbook")
        assert if_ours(ClassFile.title) != ClassFile.title


def test_a_core_lesson_is_printed_in_the_language(code, tmp_path, read_pdf):
    kinds = ["--only", "worksheets", "slides", "quizzes", "formula-sheet", "--paper", "letter"]
    assert cli.main(["handouts", str(tmp_path), "--language", code, "--lessons", "4", *kinds]) == 0
    with language.speaking(code):
        title = ClassFile().taught(4).title
    assert title != "Average precision and MAP"
    for kind in ("worksheets", "slides", "quizzes"):
        (path,) = (tmp_path / kind).glob("*.pdf")
        assert squeezed(title) in squeezed(read_pdf(path).pages[0])
        assert re.search(rb"/Lang ?\(%b\)" % TAGS[code].encode(), path.read_bytes())
    assert len(read_pdf(path).pages) == 2  # A page for each of the quiz's variants.
    with zipfile.ZipFile(next(tmp_path.glob("slides/*.pptx"))) as deck:
        assert f'lang="{TAGS[code]}"' in deck.read("ppt/slides/slide2.xml").decode()


def test_a_later_lesson_stays_in_english_and_says_so(code, tmp_path, read_pdf):
    kinds = ["--only", "worksheets", "quizzes"]
    assert cli.main(["handouts", str(tmp_path), "--language", code, "--lessons", "7", *kinds]) == 0
    with language.speaking(code):
        notice = _(IN_ENGLISH)
    for kind, words in {"worksheets": "Name", "quizzes": "Show your working."}.items():
        first = read_pdf(next((tmp_path / kind).iterdir())).pages[0]
        assert words in first
        assert squeezed(notice) in squeezed(first)


def test_students_are_given_no_answer_in_the_language(code):
    chosen = ClassFile(named_lessons=(4,), solutions=False)
    options = Options(only=["handouts", "worksheets", "slides", "answer-key"])
    with language.speaking(code):
        listed, lesson = list(documents(options, chosen)), chosen.taught(4)
    given = {True: "", False: ""}
    for name, _template, data in listed:
        given[name.startswith("keys/")] += json.dumps(data, ensure_ascii=False, default=len)
    hidden = [exercise.solutions[0] for exercise in lesson.exercises]
    for cell in [*hidden, *(prediction.reveal for prediction in lesson.predictions)]:
        prose = re.sub(r"```.*?```|`.*?`|\$.*?\$", "*", cell.text, flags=re.DOTALL)
        longest = max(re.findall(r"[\w ，]+", prose), key=len).strip()
        assert longest in given[True]
        assert longest not in given[False]
