"""A progress bar that leaves nothing behind."""

import html
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from IPython.display import display

T = TypeVar("T")
SECONDS_BETWEEN_UPDATES = 0.2


def show_progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Yield `items` under a labelled bar, which is removed at the end.

    A widget would linger in the saved notebook; a display that is emptied does not.
    Outside a notebook there is no bar, and the empty display prints as `{}`.

    >>> sum(show_progress([1, 2, 3], "Adding"))
    {}
    6
    """
    handle = display({}, raw=True, display_id=True)
    last_update = 0.0
    try:
        for done, item in enumerate(items):
            if handle and time.monotonic() - last_update > SECONDS_BETWEEN_UPDATES:
                bar = f'<progress value="{done}" max="{len(items)}"></progress>'
                handle.update({"text/html": f"{bar} {html.escape(label)}"}, raw=True)
                last_update = time.monotonic()
            yield item
    finally:
        if handle:
            handle.update({}, raw=True)
