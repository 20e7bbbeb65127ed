"""Make a kit's files, and put them in a folder."""

from pathlib import Path

from lib import language
from retrieval_course.class_file import ClassFile, check_name
from retrieval_course.handouts.documents import documents
from retrieval_course.handouts.options import Options
from retrieval_course.handouts.powerpoint import powerpoint
from retrieval_course.handouts.quiz_files import Document
from retrieval_course.handouts.typeset import typeset
from retrieval_course.handouts.words import if_ours
from retrieval_course.publisher import Publisher
from retrieval_course.quizzes.canvas import canvas_zip
from retrieval_course.quizzes.moodle import moodle_xml

RECORD = ".handouts.json"
FOR_STUDENTS = "class-for-students.toml"


def files(options: Options, chosen: ClassFile) -> dict[str, bytes]:
    """Give each document of a kit by its name, and write nothing."""
    return {document[0]: made(document, options, chosen) for document in _listed(options, chosen)}


def build(folder: Path, options: Options, chosen: ClassFile) -> list[Path]:
    """Write a kit, and list its files. Nothing is written until every document is ready."""
    listed, publisher = _listed(options, chosen), Publisher(folder, RECORD)
    extra = {FOR_STUDENTS: chosen.for_students()} if chosen.path else {}
    try:
        publisher.check([*(name for name, _, _ in listed), *extra])
        new = {document[0]: made(document, options, chosen) for document in listed} | extra
        publisher.publish(new, keep_earlier=True)
    except OSError as error:
        place = error.filename or folder
        raise ValueError(f"Cannot write the kit: {error.strerror}: {place}") from error
    return [folder / name for name in new]


def left_over(folder: Path, written: list[Path]) -> list[Path]:
    """List what earlier builds wrote in a folder, and the latest did not replace."""
    own = (folder / name for name in Publisher(folder, RECORD).own_files())
    return [path for path in own if path not in written]


def _listed(options: Options, chosen: ClassFile) -> list[Document]:
    check_name("--title", chosen.title, may_be_empty=False)
    if not (listed := list(documents(options, chosen))):
        raise ValueError(
            f"Those lessons have no {' or '.join(options.only)}. A worksheet needs cells tagged "
            "worksheet, a quiz needs a question that is not skipped, and a pack needs every "
            "lesson of its plan."
        )
    return listed


def made(document: Document, options: Options, chosen: ClassFile) -> bytes:
    """Give one document's file."""
    name, template, data = document
    settings = {"paper": options.paper, "course": options.course, "author": options.author}
    settings["title"] = if_ours(chosen.title)
    try:
        # A lesson with no translation has its own documents wholly in English.
        with language.speaking(data.get("language", language.current())):
            match template:
                case "moodle":
                    return moodle_xml(data["title"], data["quizzes"])
                case "canvas":
                    return canvas_zip(data["title"], data["quizzes"])
                case "powerpoint":
                    return powerpoint(settings | data)
            return typeset(template, settings | data)
    except ValueError as error:
        raise ValueError(f"Cannot make {name}: {error}") from error
