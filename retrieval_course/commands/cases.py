"""List each student's own case for the core's last exercise."""

import argparse

from retrieval_course import class_file


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's flags, and what it runs."""
    parser.description = (
        "Print the case of lesson 18 that each student in the class's roster must diagnose. "
        "The numbers come from the class's seed, and `grade --class` accepts no others."
    )
    class_file.add_option(parser)
    parser.set_defaults(run=_cases)


def _cases(arguments: argparse.Namespace) -> int:
    from retrieval_course.faults.cases import MENU_CASES
    from retrieval_course.grading.cases import case_number
    from retrieval_course.grading.roster import read_roster

    chosen = class_file.from_arguments(arguments)
    if chosen.seed is None or chosen.roster is None:
        raise ValueError("Give --class a file that has the keys seed and roster.")
    for person in read_roster(chosen.roster):
        print(f"Case {case_number(chosen, person):<6}  {person.label}")
    if chosen.last_case not in MENU_CASES:
        print(f"These need the notebook. For the website, set last_case = {MENU_CASES[-1]}.")
    return 0
