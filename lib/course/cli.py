"""The `retrieval-course` command line."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lib.course.start import start


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    parser = argparse.ArgumentParser(
        prog="retrieval-course", description="A notebook course on measuring search quality."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_start(commands.add_parser("start", help="copy the lessons and open them in JupyterLab"))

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
