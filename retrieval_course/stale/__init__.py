"""Warn a learner who has edited one cell, and then uses a result from before the edit.

`statements` reads a cell's code, `history` remembers what each variable was made from, and this
file shows the warnings.
"""

from dataclasses import dataclass
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from lib.language import N_, _
from lib.widgets.explorer import Explorer
from retrieval_course.prediction import Prediction
from retrieval_course.stale.history import History, Stale, Step
from retrieval_course.stale.statements import read_statements

__all__ = ["watch_for_edits"]

CHANGED = N_(
    "**This result is out of date.** It uses `{name}`, which was made before `{cause}` changed. "
    "Click this cell, choose **Run ▸ Run All Above Selected Cell**, and then run this cell again."
)
UNFINISHED = N_(
    "**This result may be wrong.** It depends on `{cause}`, and the cell that makes `{cause}` did "
    "not finish. Run that cell to its end, and then run the cells below it."
)
CONTROLS_OFF = N_(
    "These controls are off, because <code>{cause}</code> has changed since they were made. Click "
    "this cell, choose <b>Run ▸ Run All Above Selected Cell</b>, and then run this cell again."
)


@dataclass(repr=False)
class Notice:
    """The warning under a cell."""

    stale: Stale

    def __repr__(self) -> str:
        template = UNFINISHED if self.stale.unfinished else CHANGED
        return _(template).format(name=self.stale.name, cause=self.stale.cause)

    def _repr_markdown_(self) -> str:
        return f"> ⚠ {self!r}"


@dataclass
class Controls:
    """A cell's controls, which give way to a notice while their data is out of date."""

    box: Any
    made_from: set[Step]
    put_away: tuple[Any, ...] = ()

    def update(self, history: History) -> None:
        if changed := sorted(step.name for step in self.made_from if history.is_old(step)):
            self.put_away = self.put_away or self.box.children
            self.box.children = [ipywidgets.HTML(_(CONTROLS_OFF).format(cause=changed[0]))]
        elif self.put_away:
            self.box.children, self.put_away = self.put_away, ()


class Watcher:
    """Follows the cells that one kernel runs."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.history = History()
        self.controls: dict[str, Controls] = {}

    def __call__(self, result: Any) -> None:
        if result is None:  # The kernel was interrupted before the cell began.
            return
        source = result.info.raw_cell
        cell = result.info.cell_id or source  # Only an editor says which cell it is running.
        code = "" if result.error_before_exec else self.shell.transform_cell(source)
        statements = read_statements(code)
        used = self.history.used_by(statements)
        if stale := self.history.first_stale(used):
            display(Notice(stale))
        made_from = self.history.record(cell, statements, finished=result.success)
        if isinstance(result.result, Explorer | Prediction):
            self.controls[cell] = Controls(result.result.box, made_from)
        for controls in self.controls.values():
            controls.update(self.history)


def watch_for_edits() -> None:
    """From now on, put a notice under any cell that uses an out-of-date variable.

    Controls that were made from one are switched off. Outside a notebook, this does nothing.
    """
    shell = get_ipython()
    if shell and not any(isinstance(c, Watcher) for c in shell.events.callbacks["post_run_cell"]):
        shell.events.register("post_run_cell", Watcher(shell))
