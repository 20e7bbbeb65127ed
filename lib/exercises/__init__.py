"""The exercise checker. It is there to teach: the answers are in `by_lesson/` for anyone to read."""

from lib.exercises.checker import check, progress

__all__ = ["check", "progress"]
