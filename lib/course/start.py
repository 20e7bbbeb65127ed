"""Give a learner their own copy of the lessons, and open it in JupyterLab."""

import os
import sys
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager

from lib.course.lessons import lesson_bytes, lesson_paths, read_lesson, without_tag


class OwnKernelOnly(KernelSpecManager):
    """Offer only the running Python as `python3`, since another one may not have `lib`."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def start(folder: Path, *, launch: bool = True, solutions: bool = True) -> int:
    """Copy the missing lessons to a folder, open JupyterLab there and return an exit status."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in lesson_paths():
        if not (folder / path.name).exists():
            lesson = read_lesson(path)
            lesson = lesson if solutions else without_tag(lesson, "solution")
            (folder / path.name).write_bytes(lesson_bytes(lesson))
    if launch:
        os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", str(folder)])
    return 0
