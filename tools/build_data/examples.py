"""Build data/worked-examples.json: the small rankings that the lessons work through by hand."""

import json

from lib.locations import DATA
from tools.build_data.files import write_lines

EXAMPLES = {
    "true_top_10": list("ABCDEFGHIJ"),
    "returned_top_10": list("ABCXDEGYHI"),
    "ranking_1": [1, 0, 1, 0, 0, 1, 0, 0, 1, 1],
    "ranking_2": [0, 1, 0, 0, 1, 0, 1, 0, 0, 0],
    "n_relevant_1": 5,
    "n_relevant_2": 3,
    "grades_1": [3, 2, 3, 0, 1],
    "grades_2": [1, 0, 2, 3, 3],
}


def build() -> None:
    """Write the examples, one a line."""
    fields = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in EXAMPLES.items())
    write_lines(DATA / "worked-examples.json", ["{", fields, "}"])
