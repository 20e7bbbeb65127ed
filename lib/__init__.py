"""The library behind the course: score rankings, compare systems, measure ANN recall."""

from lib.ann import ann_recall
from lib.evaluation import compare, evaluate
from lib.formats import read_qrels, read_run, write_results

__all__ = ["ann_recall", "compare", "evaluate", "read_qrels", "read_run", "write_results"]
