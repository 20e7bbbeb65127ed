"""Run a learner's function on one case, and describe what happened."""

import contextlib
import copy
import io
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from inspect import unwrap
from typing import Any

import numpy as np

MAX_SHOWN = 300  # letters of any one value


@dataclass(frozen=True)
class Attempt:
    """What a function returned or raised, and what it printed on the way."""

    value: Any = None
    error: Exception | None = None
    printed: str = ""


def attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Attempt:
    """Call `function` on a copy of the case, so that changing its input harms nothing."""
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
            value = function(*copy.deepcopy(case))
            if isinstance(value, Iterator):
                value = list(value)
    except Exception as error:
        return Attempt(error=error, printed=printed.getvalue())
    return Attempt(value, printed=printed.getvalue())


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
        return bool(np.allclose(got.astype(float), wanted, rtol=0, atol=tolerance))
    except (TypeError, ValueError):
        return False


def show(value: Any) -> str:
    """A value as a learner would type it, with floats to four significant figures."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, list | tuple):
        text = f"[{', '.join(map(show, value))}]"
    elif isinstance(value, set):
        text = f"{{{', '.join(sorted(map(show, value)))}}}" if value else "set()"
    elif isinstance(value, dict):
        text = f"{{{', '.join(f'{key!r}: {show(item)}' for key, item in value.items())}}}"
    else:
        text = repr(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + " ..."


def learners_line(function: Callable[..., Any], error: Exception) -> str:
    """The last line of the learner's own cell that ran before `error`, with its number."""
    code = getattr(unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    return f"line {own[-1].lineno}:  {own[-1].line}" if own else ""
