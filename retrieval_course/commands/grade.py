"""Mark a class's notebooks by running them again."""

import argparse
import os
from pathlib import Path

from lib import language
from retrieval_course import class_file

WARNING = (
    "This runs students' code with your rights: it can do whatever you can. "
    "It gives completion marks, since every answer is in the installed course."
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags, and what it runs."""
    parser.description = (
        "Run each submitted notebook in a fresh kernel and a scratch folder, and write the marks, "
        f"each student's feedback and the class's most common mistakes. {WARNING} "
        "The files for Moodle and Canvas have not been tried on a live LMS."
    )
    add = parser.add_argument
    source = "a folder for each student inside one folder, or the zip from Moodle or Canvas"
    add("folder", metavar="DIR", type=Path, help=source)
    out = "the table of marks; the rest goes in a folder beside it (default: %(default)s)"
    add("--out", metavar="FILE", type=Path, default=Path("marks.csv"), help=out)
    lessons = "such as 1 4 5 (default: those of the class, or else all that were handed in)"
    add("--lessons", metavar="N", nargs="+", type=int, action="extend", default=[], help=lessons)
    class_file.add_option(parser)
    roster = "a CSV file of the students, so that those who handed in nothing are listed"
    add("--roster", metavar="FILE", type=Path, help=roster)
    add("--worksheet", metavar="FILE", type=Path, help="Moodle's grading worksheet, to fill in")
    timeout = "the time that one cell may take (default: %(default)s)"
    add("--timeout", metavar="SECONDS", type=int, default=120, help=timeout)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = "notebooks to run at once (default: one a core, up to 8; here %(default)s)"
    add("--jobs", metavar="N", type=int, default=min(cores or 1, 8), help=jobs)
    parser.set_defaults(run=_grade)


def _grade(arguments: argparse.Namespace) -> int:
    if min(arguments.timeout, arguments.jobs) < 1:
        raise ValueError("--timeout and --jobs must be at least 1.")
    from retrieval_course.grading.grade import grade
    from retrieval_course.grading.gradebooks import Worksheet
    from retrieval_course.grading.output import Output

    print(WARNING)
    try:
        output, chosen = Output(arguments.out), class_file.from_arguments(arguments)
        with language.speaking(chosen.language or language.ENGLISH):
            grade(
                arguments.folder,
                output,
                chosen,
                worksheet=Worksheet(arguments.worksheet) if arguments.worksheet else None,
                jobs=arguments.jobs,
                seconds=arguments.timeout,
            )
    except OSError as error:
        raise ValueError(f"No marks were written: {error}") from error
    except KeyboardInterrupt:
        earlier = f" {arguments.out} and its feedback are from an earlier run."
        print(f"\nStopped. No marks were written.{earlier if arguments.out.exists() else ''}")
        raise
    return 0
