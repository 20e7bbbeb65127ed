"""The library behind the course: score rankings, compare systems, measure ANN recall."""

from lib.evaluation import compare, evaluate

__all__ = ["compare", "evaluate"]
