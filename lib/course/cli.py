"""The `retrieval-course` command line."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from lib.course.handouts.options import KINDS, MAX_NAME_LENGTH, MAX_VARIANTS, PAPERS, Options
from lib.course.start import start


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="retrieval-course", description="A notebook course on measuring search quality."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_start(commands.add_parser("start", help="copy the lessons and open them in JupyterLab"))
    _add_handouts(commands.add_parser("handouts", help="write the printable class kit as PDFs"))

    arguments = parser.parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except ValueError as error:
        print(f"retrieval-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _add_start(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Copy the lessons to a folder of your own and open lesson 00 in JupyterLab. "
        "Run again, it adds missing lessons and never overwrites your work."
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("my-course"),
        help="where your copies go (default: %(default)s)",
    )
    parser.add_argument(
        "--no-launch", action="store_true", help="copy the lessons without opening JupyterLab"
    )
    parser.add_argument(
        "--no-solutions",
        action="store_true",
        help="leave out the solutions; the checks still work, "
        "but they are for learning, not secure grading",
    )
    parser.set_defaults(
        run=lambda arguments: start(
            arguments.folder, launch=not arguments.no_launch, solutions=not arguments.no_solutions
        )
    )


def _add_handouts(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Write handouts, a workbook, an answer key, slides, quizzes and a formula sheet. "
        "It replaces only files that it wrote itself, and only once the whole kit is ready."
    )
    default, add = Options(), parser.add_argument
    add("folder", metavar="DIR", type=Path, help="where the PDFs go")
    add("--lessons", metavar="N", nargs="+", type=int, help="such as 1 4 5 (default: all)")
    add("--only", metavar="KIND", nargs="+", choices=KINDS, help="any of: %(choices)s")
    add("--paper", type=str.lower, choices=PAPERS, help="(default: %(default)s)")
    limit = f"up to {MAX_NAME_LENGTH} characters"
    add("--title", help=f"the kit's title, {limit} (default: %(default)s)")
    add("--course", help=f"your class's name, printed beside the title, {limit}")
    variants = f"versions of each quiz, up to {MAX_VARIANTS} (default: %(default)s)"
    add("--variants", metavar="N", type=int, help=variants)
    add("--seed", metavar="N", type=int, help="decides the quizzes' numbers (default: %(default)s)")
    parser.set_defaults(run=_handouts, **vars(default))


def _handouts(arguments: argparse.Namespace) -> int:
    options = Options(**{name: getattr(arguments, name) for name in vars(Options())})
    try:
        from lib.course.handouts.kit import build
    except ModuleNotFoundError as error:
        if error.name not in ("typst", "pypandoc"):
            raise
        raise ValueError(
            "This needs the handouts extra. In the course's folder, run "
            "`uv run --extra handouts retrieval-course handouts DIR`, "
            'or first `pip install ".[handouts]"`.'
        ) from error
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The folder's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    print("Typesetting...", flush=True)
    for path in build(arguments.folder, options):
        print(f"Wrote {path}")
    return 0
