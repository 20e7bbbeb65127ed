"""Read the exports back with other people's parsers, and answer them as a student would."""

import html
import io
import operator
import re
import warnings
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from moodle_xml_parser.parser import parse_bytes

from retrieval_course.quizzes.canvas import canvas_zip
from retrieval_course.quizzes.moodle import moodle_xml
from retrieval_course.quizzes.questions import Choice, Number, Option, Question, Row, number

with warnings.catch_warnings(action="ignore"):
    from pyslet.qtiv1 import common as qti
    from pyslet.qtiv1.xml import QTIDocument

COUNT = 4
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:pyslet")
COMPARISONS = {qti.VarEqual: operator.eq, qti.VarGTE: operator.ge, qti.VarLTE: operator.le}


def pools(quizzes):
    """The variants of each part, each with its question."""
    asked = [[(q, part) for q in quiz for part in q.parts] for quiz in quizzes]
    return list(zip(*asked, strict=True))


def words(markup):
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", markup)).split())


def assert_shows_all_that_is_given(markup, question, part):
    assert question.text in words(markup) and part.name in words(markup)
    cells = [html.unescape(cell) for cell in re.findall(r"<td.*?>(.*?)</td>", markup)]
    given = [value for row in question.rows for value in row.values]
    assert [type(value)(cell) for cell, value in zip(cells, given, strict=True)] == given


def typed(part, value):
    """A value as a student types it, rounded as the question asks."""
    decimals = part.decimals if part.tolerance else 2
    return round(value, decimals)


def moodle_response(element, response):
    """Moodle's importer reads these paths, and the first answer that fits decides."""
    for answer in element.findall("answer"):
        if abs(response - float(answer.findtext("text"))) <= float(answer.findtext("tolerance")):
            return int(answer.get("fraction")), words(answer.findtext("feedback/text"))
    return 0, ""


def test_moodle_marks_numbers_and_names_each_mistake(quizzes):
    elements = iter(ElementTree.fromstring(moodle_xml("Quiz", quizzes[:COUNT])))
    for pool in pools(quizzes[:COUNT]):
        assert next(elements).findtext("category/text").startswith("Quiz/Question ")
        for (question, part), element in zip(pool, elements, strict=False):
            assert_shows_all_that_is_given(element.findtext("questiontext/text"), question, part)
            assert element.findtext("defaultgrade") == str(part.marks)
            if isinstance(part, Number):
                assert element.get("type") == "numerical"
                assert moodle_response(element, typed(part, part.value)) == (100, "Correct.")
                for mistake in part.mistakes:
                    assert moodle_response(element, round(mistake.value, 8)) == (
                        0,
                        mistake.feedback,
                    )
    assert next(elements, None) is None


def test_moodle_marks_choices(quizzes):
    read = parse_bytes(moodle_xml("Quiz", quizzes[:COUNT]))["multichoice"]
    parts = [p for pool in pools(quizzes[:COUNT]) for _, p in pool if isinstance(p, Choice)]
    for found, part in zip(read, parts, strict=True):
        assert found.single and found.default_grade == part.marks
        assert [(words(o.answer), words(o.feedback), o.score_fraction) for o in found.options] == [
            (option.text, option.feedback, 100 * (place == part.right))
            for place, option in enumerate(part.options)
        ]


def canvas_groups(package):
    """Follow the manifest to the quiz, and give pyslet's reading of its groups."""
    archive = ZipFile(io.BytesIO(package))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} <= set(archive.namelist())
    name = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    picks = ElementTree.fromstring(archive.read(name)).iterfind(".//{*}selection")
    document = QTIDocument()
    document.read(src=io.BytesIO(archive.read(name)))
    (root,) = document.root.Assessment.SectionMixin
    return [
        (pick.findtext("{*}selection_number"), pick.findtext(".//{*}points_per_item"), group)
        for pick, group in zip(picks, root.SectionItemMixin, strict=True)
    ]


def markup_of(element):
    return "".join(text.get_value() for text in element.find_children_depth_first(qti.MatText))


def holds(condition, response):
    if isinstance(condition, qti.Other):
        return True
    if isinstance(condition, qti.And | qti.Or):
        combine = all if isinstance(condition, qti.And) else any
        return combine(holds(child, response) for child in condition.get_children())
    return COMPARISONS[type(condition)](response, type(response)(condition.get_value()))


def canvas_response(item, response):
    """The score and the feedback, by QTI 1.2's rules for processing a response."""
    score, said = 0, []
    feedback = {found.ident: words(markup_of(found)) for found in item.ItemFeedback}
    for rule in item.ResProcessing[0].ConditionMixin:
        if all(holds(condition, response) for condition in rule.ConditionVar.get_children()):
            score += sum(int(setting.get_value()) for setting in rule.SetVar)
            said += [feedback[shown.linkRefID] for shown in rule.DisplayFeedback]
            if not rule.continueFlag:
                break
    return score, " ".join(said)


def assert_canvas_marks(item, question, part):
    prompt, responses = item.Presentation.contentChildren
    assert_shows_all_that_is_given(markup_of(prompt), question, part)
    if isinstance(part, Number):
        assert canvas_response(item, float(typed(part, part.value)))[0] == 100
        for mistake in part.mistakes:
            score, said = canvas_response(item, float(typed(part, mistake.value)))
            assert score == 0 and f"If you got {mistake.shown}: {mistake.feedback}" in said
    else:
        labels = responses.render.contentChildren
        for place, (label, option) in enumerate(zip(labels, part.options, strict=True)):
            assert words(markup_of(label)) == option.text
            assert canvas_response(item, label.ident) == (
                100 * (place == part.right),
                option.feedback,
            )


def test_canvas_draws_one_variant_of_each_part_and_marks_it(quizzes):
    groups, ids = canvas_groups(canvas_zip("Quiz", quizzes[:2])), []
    for (pick, points, group), pool in zip(groups, pools(quizzes[:2]), strict=True):
        for item, (question, part) in zip(group.SectionItemMixin, pool, strict=True):
            assert (pick, points) == ("1", str(part.marks))
            assert_canvas_marks(item, question, part)
            ids.append(item.ident)
    assert len(set(ids)) == len(ids)


AWKWARD = 'Is a < b & *c* _d_ $5-$6 -- "Hà" 陳 <b>?'
AWKWARD_QUIZ = [
    Question(
        AWKWARD,
        [
            number(AWKWARD, "0", 0, {AWKWARD: 1}, decimals=0),
            number("Negative", "", -0.25, {AWKWARD: 0.25}),
            number("Small", "", 0.01, {AWKWARD: 0.5}),
            Choice(AWKWARD, [Option(AWKWARD, AWKWARD), Option("1. No", "# No")], 0, 2),
        ],
        [Row("<i>", ["<td>", 0.5])],
    )
]


def test_text_stays_text_and_any_value_can_be_asked_in_canvas():
    groups = canvas_groups(canvas_zip("A & B", [AWKWARD_QUIZ]))
    for (*_, group), part in zip(groups, AWKWARD_QUIZ[0].parts, strict=True):
        assert_canvas_marks(group.SectionItemMixin[0], AWKWARD_QUIZ[0], part)


def test_text_stays_text_in_moodle():
    root = ElementTree.fromstring(moodle_xml("A/B", [AWKWARD_QUIZ]))
    assert root[0].findtext("category/text") == "A//B/Question 1a"
    for element, part in zip(root[1::2], AWKWARD_QUIZ[0].parts, strict=True):
        assert_shows_all_that_is_given(element.findtext("questiontext/text"), AWKWARD_QUIZ[0], part)


@pytest.mark.parametrize("export", [moodle_xml, canvas_zip])
def test_the_same_quiz_gives_the_same_bytes(export, sixty):
    assert export("Quiz", sixty(4)[:2]) == export("Quiz", sixty(4)[:2])


def test_a_canvas_quiz_of_ten_variants_declares_ten_points(sixty):
    archive = ZipFile(io.BytesIO(canvas_zip("Quiz", sixty(4)[:10])))
    (name,) = (name for name in archive.namelist() if name.endswith("assessment_meta.xml"))
    declared = ElementTree.fromstring(archive.read(name)).iterfind(".//{*}points_possible")
    assert [float(points.text) for points in declared] == [10, 10]
