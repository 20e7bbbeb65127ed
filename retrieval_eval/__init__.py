"""The tool for your own data.

- `formats` reads judgements and runs from files, and writes results.
- `reports` compares systems: a page for a team, and a gate for its tests.
- `chunks` scores a run over chunks; `quotes` does so when chunks and answers are given as text.
- `judging` chooses the results to grade, and keeps the grades.
- `tuning` measures Faiss on your vectors.
- `figures` draws the results, and `widgets` puts controls on them in a notebook.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from retrieval_eval.formats import read_qrels, read_run, write_results

__all__ = ["read_qrels", "read_run", "write_results"]


def __getattr__(name: str) -> Any:
    # pandas takes seconds to load, and the command must remove an old verdict before that.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("retrieval_eval.formats"), name)
