"""How a slow loop reports its progress, without knowing how that is displayed."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """A function that hands back `items` one by one, showing how far along it is."""

    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def no_progress(items: Sequence[T], label: str) -> Iterable[T]:
    """Show nothing.

    >>> list(no_progress([1, 2], "Counting"))
    [1, 2]
    """
    return items
