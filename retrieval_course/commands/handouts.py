"""Write the class kit: slides, paper and quizzes."""

import argparse

from lib import language
from retrieval_course import class_file, commands, extras
from retrieval_course.class_file.reader import MAX_NAME_LENGTH
from retrieval_course.handouts.options import KINDS, MAX_VARIANTS, PAPERS, Options


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags, and what it runs."""
    parser.description = (
        "Write slides, worksheets, a pack for the class, handouts, a workbook, quizzes, an exam, "
        "their keys and a formula sheet. "
        "It replaces only files that it wrote itself, and only once the whole kit is ready."
    )
    default, add = Options(), parser.add_argument
    add("folder", metavar="DIR", type=commands.folder, help="where the files go")
    class_file.add_option(parser)
    add("--lessons", metavar="N", nargs="+", type=int, help="such as 1 4 5 (default: all)")
    add("--only", metavar="KIND", nargs="+", choices=KINDS, help="any of: %(choices)s")
    add("--paper", type=str.lower, choices=PAPERS, help="(default: %(default)s)")
    limit = f"up to {MAX_NAME_LENGTH} characters"
    add("--title", help=f"the kit's title, {limit} (default: the course's)")
    add("--course", help=f"your class's name, printed beside the title, {limit}")
    add("--author", help=f"your name, for covers and title slides, {limit}")
    terms = "list each lesson's terms in English, Vietnamese and Traditional Chinese"
    add("--terms", action="store_true", help=terms)
    variants = f"versions of each quiz and of the exam, up to {MAX_VARIANTS} (default: %(default)s)"
    add("--variants", metavar="N", type=int, help=variants)
    add("--seed", metavar="N", type=int, help="decides the questions' numbers (default: 0)")
    hidden = "keep the evidence and the answer of each prediction in keys/ too"
    add("--no-solutions", dest="solutions", action="store_false", default=None, help=hidden)
    parser.set_defaults(run=_handouts, **vars(default))


def _handouts(arguments: argparse.Namespace) -> int:
    options = Options(**{name: getattr(arguments, name) for name in vars(Options())})
    chosen = class_file.from_arguments(arguments)
    extras.require("handouts")
    from retrieval_course.handouts.kit import build, left_over

    print("Typesetting...", flush=True)
    with language.speaking(chosen.language or language.ENGLISH):
        written = build(arguments.folder, options, chosen)
    for path in written:
        print(f"Wrote {path}")
    if earlier := left_over(arguments.folder, written):
        print("These are left from an earlier build, and may not match this one:")
        print(*(f"  {path}" for path in earlier), sep="\n")
    if chosen.path and chosen.seed is None and {"quizzes", "exam"} & set(options.only):
        print("The class has no seed, so anyone with the course can rebuild the questions' keys.")
    return 0
