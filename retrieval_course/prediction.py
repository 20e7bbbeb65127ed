"""A prediction: the evidence stays hidden until the learner has chosen."""

import html
from typing import Any

import ipywidgets
import pandas as pd

from lib.language import _
from lib.plots import Plot
from lib.plots.figure import Bundle
from lib.widgets.explorer import WIDGET_VIEW, Explorer, column

Evidence = str | pd.DataFrame | Plot | Explorer


class Prediction:
    """A button for each option. The first click is final, and shows the evidence."""

    def __init__(self, evidence: tuple[Evidence, ...], options: str) -> None:
        self.evidence = evidence
        self.label = ipywidgets.Label(_("Choose, to see what happens:"))
        self.buttons = [ipywidgets.Button(description=o, layout={"width": "58px"}) for o in options]
        for button in self.buttons:
            button.on_click(self._choose)
        self.box = column(ipywidgets.HBox([self.label, *self.buttons]))

    def _choose(self, chosen: Any) -> None:
        for button in self.buttons:
            button.disabled = True
        chosen.icon = "check"
        self.label.value = _("You chose {option}.").format(option=chosen.description)
        self.box.children = [*self.box.children, *map(_as_widget, self.evidence)]

    def _repr_mimebundle_(self, **_options: object) -> Bundle:
        # Where there is no kernel there are no buttons, so the evidence is folded instead.
        forms = [_forms(item) for item in self.evidence]
        parts = "".join(f'<div class="evidence">{form["text/html"]}</div>' for form in forms)
        summary = _("Choose an option, then open this to see what happens")
        return {
            WIDGET_VIEW: self.box._repr_mimebundle_()[WIDGET_VIEW],
            "text/html": f"<details><summary>{summary}</summary>{parts}</details>",
            "text/plain": "\n\n".join(form["text/plain"] for form in forms),
        }, {}


def predict(*evidence: Evidence, options: str = "ABC") -> Prediction:
    """Ask for one of the `options`, and only then show some text, tables, figures or controls.

    >>> prediction = predict("Recall is 0.75.")
    >>> prediction.buttons[1].click()
    >>> prediction.label.value, prediction.box.children[-1].value
    ('You chose B.', '<pre>Recall is 0.75.</pre>')
    """
    return Prediction(evidence, options)


def _forms(item: Evidence) -> dict[str, str]:
    if isinstance(item, str):
        return {"text/html": f"<pre>{html.escape(item)}</pre>", "text/plain": item}
    if isinstance(item, pd.DataFrame):
        return {"text/html": item.to_html(border=0), "text/plain": item.to_string()}
    return item._repr_mimebundle_()[0]


def _as_widget(item: Evidence) -> Any:
    if isinstance(item, Explorer):
        return item.box
    # The class gives a table the look that JupyterLab gives to any other.
    return ipywidgets.HTML(_forms(item)["text/html"]).add_class("jp-RenderedHTMLCommon")
