"""The formula sheet's worked examples. Its words and formulas are in formula-page.typ."""

from dataclasses import asdict, replace
from typing import Any

from lib import metrics
from lib.language import _
from retrieval_course.quizzes import rankings
from retrieval_course.quizzes.questions import Row, number

HITS, R, K, LEVEL = [0, 1, 0, 1, 1], 4, 5, 0.5
GRADES, MISSED_GRADE = [2, 0, 3], 1
TRUE_IDS, FOUND_IDS = [7, 2, 9, 4], [2, 9, 8, -1]
IS_JUDGED = [1, 1, 0, 1, 1]


def formula_sheet() -> dict[str, Any]:
    """Give the example rankings, and each metric worked out on one of them.

    >>> formula_sheet()["examples"]["precision"]["result"]
    '= 0.6'
    """
    ap = metrics.average_precision(HITS, R)
    examples = {
        "precision": rankings.precision(HITS, R, K),
        "recall": rankings.recall(HITS, R, K),
        "f1": rankings.f1(HITS, R, K),
        "success": number("Success@2", "", metrics.success(HITS, 2)),
        "rr": number("RR", f"1/{HITS.index(1) + 1}", metrics.reciprocal_rank(HITS)),
        "r-precision": replace(rankings.r_precision(HITS, R), name=f"P@{R}"),
        "ap": rankings.average_precision(HITS, R),
        "map": rankings.mean("MAP", [f"{ap:g}", "1"], [ap, metrics.average_precision([1], 1)]),
        "interpolated": replace(
            rankings.interpolated_precision(HITS, R, LEVEL), name=f"IPrec@{LEVEL}"
        ),
        "dcg": rankings.dcg(GRADES, 3),
        "ndcg": rankings.ndcg(GRADES, [*GRADES, MISSED_GRADE], 3),
        "judged": number(
            f"Judged@{K}", f"{sum(IS_JUDGED)}/{K}", metrics.judged_share(IS_JUDGED, K)
        ),
        "ann": rankings.neighbour_recall(TRUE_IDS, FOUND_IDS),
    }
    rows = [
        Row(f"$R = {R}$", HITS, "hits"),
        Row(_("Grades"), GRADES, "grades"),
        Row(_("Exact"), TRUE_IDS, "ids"),
        Row(_("Index"), FOUND_IDS, "ids"),
    ]
    return {
        "examples": {name: asdict(example) for name, example in examples.items()},
        "rows": [asdict(row) for row in rows],
        "missed": MISSED_GRADE,
        "unjudged": IS_JUDGED.index(0) + 1,
    }
