"""Give a learner their own copy of the lessons, say where they are in the course, and open it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import mode

from lib import locations
from lib.language import ENGLISH, N_, _, speaking
from retrieval_course import class_file, copies
from retrieval_course.class_file import ClassFile
from retrieval_course.lab import OwnKernelOnly as OwnKernelOnly
from retrieval_course.lab import open_lab, running_notebooks
from retrieval_course.lessons import lesson_number, lesson_path, lesson_paths, teaching_order
from retrieval_course.publisher import Publisher
from retrieval_course.translation import MODEL_TRANSLATED, TRANSLATED

RECORD = ".start.json"
CLASS = ".class.toml"  # The folder's class, so that --class need be given only once.
SEED = "{path} holds the seed, so keep it from students. The copies do not hold it."
FRESH_COPY = N_(
    "For a fresh copy, add --restore {lesson} to this command. Yours is kept under another name."
)


def start(
    folder: Path,
    *,
    launch: bool = True,
    solutions: bool | None = None,
    lessons: Sequence[int] = (),
    restore: Sequence[int] = (),
    class_path: Path | None = None,
    language: str | None = None,
) -> int:
    """Copy lessons to a folder, open JupyterLab there and return an exit status.

    Unless `solutions`, `language` or the class says, new copies follow those already there.
    """
    originals = lesson_paths()
    if not originals:
        raise ValueError(f"There are no lessons in {locations.NOTEBOOKS}. Reinstall the course.")
    folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's raises on "~x")
    given = class_file.read(class_path) if class_path else None
    chosen = (given or _remembered(folder)).overridden(
        [*lessons, *restore], solutions=solutions, language=language
    )
    wanted = list(map(lesson_path, chosen.lessons))
    restored = [path for path in wanted if lesson_number(path) in restore]
    with _copying(folder):
        _prepare(folder)
        if restored:
            _check_restore(folder, restored)
        found = {
            path: copies.examine(folder / path.name, path)
            for path in originals
            if os.path.lexists(folder / path.name)
        }
    # JupyterLab starts outside this, as each copy tells its own kernel which language to speak.
    with speaking(chosen.language or _usual_language(found)):
        with _copying(folder):
            to_write = [path for path in wanted if path in restored or path not in found]
            _write(folder, to_write, found, chosen)
            glossary = (locations.NOTEBOOKS / copies.GLOSSARY).read_bytes()
            with suppress(ValueError):  # The learner may have added to it.
                _put_beside(folder, copies.GLOSSARY, glossary)
            if given:
                _remember(folder, given.overridden(language=language))
        for path in restored:
            if path not in found:
                print(
                    _("{name} was not in this folder. You now have a fresh copy.").format(
                        name=path.name
                    )
                )
        if given and given.seed is not None:
            print(SEED.format(path=class_path))
        kept = {path: copy for path, copy in found.items() if path not in restored}
        _mention_faults(kept, chosen.solutions)
        _mention_languages(kept, given.language if given and not language else language)
        saved = {path: copy.saved_at for path, copy in kept.items() if copy and copy.saved_at}
        choices = [path for path in restored or wanted if kept.get(path, True)] or wanted
        current = max(choices, key=lambda path: saved.get(path, 0))
        _show_progress(folder, lesson_number(current), chosen)
    if launch:
        open_lab(folder, current.name)
    return 0


@contextmanager
def _copying(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"Cannot copy the lessons: {error.strerror}: {folder}") from error


def _languages(found: dict[Path, copies.Copy | None]) -> dict[Path, str]:
    """The language of each copy that could be in another."""
    return {
        path: c.language for path, c in found.items() if c and lesson_number(path) in TRANSLATED
    }


def _usual_language(found: dict[Path, copies.Copy | None]) -> str:
    return mode(_languages(found).values() or [ENGLISH])


def _remember(folder: Path, given: ClassFile) -> None:
    try:
        _put_beside(folder, CLASS, given.for_students())
    except ValueError as error:
        print(f"{error}\n  Until then, give --class each time: this folder cannot remember it.")


def _remembered(folder: Path) -> ClassFile:
    if os.path.lexists(folder / CLASS):
        try:
            return class_file.read(folder / CLASS)
        except ValueError as error:
            print(f"{error}\n  So you get the whole course. Ask your teacher for a new class file.")
    return ClassFile()


def _put_beside(folder: Path, name: str, content: bytes) -> None:
    """Keep a file of ours up to date. Raise ValueError if the learner has edited it."""
    if not ((folder / name).is_file() and (folder / name).read_bytes() == content):
        Publisher(folder, RECORD).publish({name: content}, keep_earlier=True)


def _prepare(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise ValueError(f"You cannot save work in {folder}. Choose another folder.")
    copies.remove_drafts(folder)


def _check_restore(folder: Path, restored: list[Path]) -> None:
    if folder.samefile(locations.NOTEBOOKS):
        raise ValueError(f"{folder} holds the original lessons. Name the folder of your copies.")
    # An open lesson may hold unsaved work, and its next save would replace the fresh copy.
    running = running_notebooks(folder)
    for path in restored:
        if (folder / path.name).resolve() in running:
            raise ValueError(
                f"{path.name} is running in JupyterLab, so nothing was restored. Save it there, "
                "choose File > Close and Shut Down Notebook, and run this command again."
            )


def _write(
    folder: Path, lessons: list[Path], found: dict[Path, copies.Copy | None], chosen: ClassFile
) -> None:
    readable = {path: copy.solutions for path, copy in found.items() if copy}
    usual = any(readable.values()) or not readable
    added, stripped, languages = 0, False, _languages(found)
    for path in lessons:
        with_solutions = readable.get(path, usual) if chosen.solutions is None else chosen.solutions
        stripped |= not with_solutions
        with speaking(chosen.language or languages.get(path, _usual_language(found))):
            content = copies.fresh_copy(path, solutions=with_solutions, chosen=chosen)
        if path in found:
            kept = copies.restore(folder / path.name, content)
            print(
                _("{name} is a fresh copy. Yours is now {kept}.").format(
                    name=path.name, kept=kept.name
                )
            )
        else:
            added += copies.create(folder / path.name, content)
    untouched = len(found.keys() - lessons)
    print(
        _(
            "Your lessons are in {folder}: {added} added, {untouched} already there and left alone."
        ).format(folder=folder, added=added, untouched=untouched)
    )
    if stripped:
        print(_("New copies have no solutions. The checks are for learning, not secure grading."))
    # Otherwise the first lesson says it.
    if chosen.language not in (None, ENGLISH) and not found and TRANSLATED[0] not in chosen.lessons:
        print(_(MODEL_TRANSLATED).format(language=chosen.language))


def _mention_faults(kept: dict[Path, copies.Copy | None], solutions: bool | None) -> None:
    if solutions is False and any(not copy or copy.solutions for copy in kept.values()):
        print(_("The lessons that were already there may still hold their solutions."))
    unreadable = [path for path, copy in kept.items() if not copy]
    outdated = [path for path, copy in kept.items() if copy and copy.outdated]
    for message, lessons in [
        (N_("These copies cannot be read: {lessons}."), unreadable),
        (N_("The course has newer versions of these lessons: {lessons}."), outdated),
    ]:
        if lessons:
            print(_(message).format(lessons=", ".join(path.name[:2] for path in lessons)))
            print(" ", _(FRESH_COPY).format(lesson=lesson_number(lessons[0])))


def _mention_languages(kept: dict[Path, copies.Copy | None], asked: str | None) -> None:
    if others := [path for path, code in _languages(kept).items() if asked not in (None, code)]:
        lessons = " ".join(str(lesson_number(path)) for path in others)
        print(
            _("These lessons are in another language, and stay as they are: {lessons}.").format(
                lessons=lessons
            )
        )
        print(" ", _(FRESH_COPY).format(lesson=lessons))


def _show_progress(folder: Path, current: int, chosen: ClassFile) -> None:
    # Every answer is loaded, which `--help` and the other commands should not wait for.
    from retrieval_course.answers import LESSONS
    from retrieval_course.exercises.record import NewerRecordError, Record

    record = Record(folder)
    try:
        verdicts = record.saved()
    except NewerRecordError:
        print(
            _(
                "{path} is from a newer release of the course, and is left as it is. "
                "Update the course to see your progress and to save more."
            ).format(path=record.path)
        )
        return
    except (OSError, ValueError):
        print(
            _("{path} cannot be read, so no progress is saved. Delete it to start afresh.").format(
                path=record.path
            )
        )
        return
    if not verdicts:
        return
    print()
    print(_("Exercises passed, going by the last answer that you checked for each:"))
    to_do = []
    for path in lesson_paths():
        lesson = lesson_number(path)
        left_out = {exercise.name for exercise in chosen.left_out(lesson)}
        exercises = [
            (place, exercise)
            for place, exercise in enumerate(LESSONS.get(lesson, []), start=1)
            if exercise.name not in left_out
        ]
        left = [(lesson, n, _(e.title)) for n, e in exercises if verdicts.get(e.name) != "CORRECT"]
        if any(exercise.name in verdicts for _place, exercise in exercises):
            passed = _("{passed} of {count}").format(
                passed=len(exercises) - len(left), count=len(exercises)
            )
            print(f"  {passed}  {path.stem}")
        if (folder / path.name).exists():
            to_do += left
    if to_do:
        # Routes through the course skip lessons, so look forward before looking back.
        ahead = [step for step in to_do if teaching_order(step[0]) >= teaching_order(current)]
        lesson, place, title = (ahead or to_do)[0]
        print(
            _("Next: exercise {lesson}.{place}, {title}").format(
                lesson=lesson, place=place, title=title
            ),
            end="\n\n",
        )
    else:
        print(_("You have passed every exercise in this folder."), end="\n\n")
