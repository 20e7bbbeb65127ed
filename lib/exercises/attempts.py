"""Run a learner's function on one case, and describe what happened."""

import contextlib
import copy
import io
import itertools
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from inspect import unwrap
from typing import Any

import numpy as np

MAX_SHOWN = 300  # letters of any one value
MAX_LINES = 200_000  # run in one call


class EndlessLoop(Exception):
    """The learner's function ran far more lines than any case needs."""


@dataclass(frozen=True)
class Attempt:
    """What a function returned or raised, and what it printed on the way."""

    value: Any = None
    error: Exception | None = None
    printed: str = ""


def attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Attempt:
    """Call `function` on a copy of the case, so that changing its input harms nothing."""
    printed = io.StringIO()
    quiet = warnings.catch_warnings(action="ignore")
    try:
        with contextlib.redirect_stdout(printed), quiet, _line_limit(_filename(function)):
            value = function(*copy.deepcopy(case))
            if isinstance(value, Iterator):
                value = list(value)
    except Exception as error:
        return Attempt(error=error, printed=printed.getvalue())
    return Attempt(value, printed=printed.getvalue())


@contextlib.contextmanager
def _line_limit(filename: str | None) -> Iterator[None]:
    """Stop an endless loop by counting lines, which unlike a timer works on every system."""
    steps = itertools.count()

    def count(*_: object) -> Any:
        if next(steps) > MAX_LINES:
            raise EndlessLoop
        return count

    previous = sys.gettrace()
    sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == filename else None)
    try:
        yield
    finally:
        sys.settrace(previous)


def _filename(function: Callable[..., Any]) -> str | None:
    code = getattr(unwrap(function), "__code__", None)
    return code.co_filename if code else None


def agree(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Whether two results are equal, whatever kind of number or sequence holds them."""
    if isinstance(expected, Mapping):
        return (
            hasattr(actual, "keys")
            and sorted(map(str, actual.keys())) == sorted(map(str, expected))
            and all(agree(actual[key], expected[key], tolerance) for key in expected)
        )
    try:
        got, wanted = np.asarray(actual), np.asarray(expected)
        if got.shape != wanted.shape:
            return False
        if "U" in (got.dtype.kind, wanted.dtype.kind):
            return bool(got.tolist() == wanted.tolist())
        return bool(np.allclose(got.astype(float), wanted, rtol=0, atol=tolerance, equal_nan=True))
    except (TypeError, ValueError):
        return False


def kind_of(value: Any) -> str:
    """What sort of thing a result is, in a learner's words."""
    if isinstance(value, Mapping):
        return "a dictionary"
    if isinstance(value, str | Set):
        return "text" if isinstance(value, str) else "a set"
    return "a list of values" if np.iterable(value) else "a single value"


def show(value: Any) -> str:
    """A value as a learner would type it, with floats to four significant figures."""
    if isinstance(value, np.ndarray) and value.ndim:
        return f"np.array({show(value.tolist())})"
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.12g}"
    if isinstance(value, list):
        text = f"[{', '.join(map(show, value))}]"
    elif isinstance(value, tuple):
        text = f"({', '.join(map(show, value))})"
    elif isinstance(value, set):
        text = f"{{{', '.join(sorted(map(show, value)))}}}" if value else "set()"
    elif isinstance(value, dict):
        text = f"{{{', '.join(f'{key!r}: {show(item)}' for key, item in value.items())}}}"
    else:
        text = repr(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " ..."


def learners_line(function: Callable[..., Any], error: Exception) -> str:
    """The last line of the learner's own cell that ran before `error`, with its number."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == _filename(function)]
    return f"line {own[-1].lineno}:  {own[-1].line}" if own else ""
