"""Many queries at once: score a run, and compare runs."""

from lib import _released
from lib.evaluation.comparison import compare, compare_scores
from lib.evaluation.inputs import as_judgements
from lib.evaluation.rankings import as_rankings
from lib.evaluation.scoring import evaluate

__all__ = ["as_judgements", "as_rankings", "compare", "compare_scores", "evaluate"]
_released.forward(__name__)
