"""The exercise checker. It is there to teach: anyone can read the answers in `by_lesson/`."""

from lib.exercises.checker import check, progress

__all__ = ["check", "progress"]
