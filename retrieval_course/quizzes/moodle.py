"""Write quizzes as Moodle XML: a category for each part, holding its variants."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lib.language import _
from retrieval_course.quizzes.items import Item, paragraph, pools
from retrieval_course.quizzes.questions import Choice, Number, plain
from retrieval_course.quizzes.variants import Quiz


def moodle_xml(title: str, quizzes: Sequence[Quiz]) -> bytes:
    """Give a file for Moodle's question bank."""
    root = Element("quiz")
    for label, items in pools(quizzes).items():
        # A single slash separates a category from its parent.
        path = f"{title.replace('/', '//')}/{label}"
        _text(SubElement(root, "question", type="category"), "category", path)
        root.extend(map(_question, items))
    indent(root)
    xml: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return xml


def _question(item: Item) -> Element:
    question = Element("question")
    _text(question, "name", item.name)
    _text(question, "questiontext", item.prompt, format="html")
    SubElement(question, "defaultgrade").text = str(item.part.marks)
    if isinstance(item.part, Number):
        _numerical(question, item.part)
    else:
        _multiple_choice(question, item.part)
    return question


def _numerical(question: Element, part: Number) -> None:
    question.set("type", "numerical")
    _text(question, "generalfeedback", paragraph(part.working), format="html")
    mistakes = ((mistake.value, False, mistake.feedback) for mistake in part.mistakes)
    for value, is_right, feedback in [(part.value, True, _("Correct.")), *mistakes]:
        answer = _answer(question, plain(value), is_right, feedback)
        SubElement(answer, "tolerance").text = plain(part.tolerance)


def _multiple_choice(question: Element, part: Choice) -> None:
    question.set("type", "multichoice")
    for tag, value in {"single": "true", "shuffleanswers": "0", "answernumbering": "ABCD"}.items():
        SubElement(question, tag).text = value
    for place, option in enumerate(part.options):
        _answer(question, paragraph(option.text), place == part.right, option.feedback)


def _answer(question: Element, text: str, is_right: bool, feedback: str) -> Element:
    answer = _text(question, "answer", text, fraction="100" if is_right else "0")
    _text(answer, "feedback", paragraph(feedback), format="html")
    return answer


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
