"""A report as one HTML page that needs nothing else."""

import base64
from html import escape
from typing import TYPE_CHECKING

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from retrieval_eval.figures import differences
from retrieval_eval.formats.results import as_csv
from retrieval_eval.outputs import GENERATOR
from retrieval_eval.reports import verdicts

if TYPE_CHECKING:
    from retrieval_eval.reports.findings import Report

VERSION = 1
TEMPLATES = Environment(
    loader=PackageLoader("retrieval_eval.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Page:
    """templates/page.html filled in, with every piece of text escaped."""

    def __init__(self, report: "Report") -> None:
        tables = [table.add_prefix(f"{system} ") for system, table in report.scores.items()]
        by_query = pd.concat(tables, axis="columns")
        if report.query_texts:
            by_query.insert(0, "text", [report.query_texts.get(q, "") for q in by_query.index])
        self.report = report
        self.html = TEMPLATES.get_template("page.html").render(
            report=report,
            generator=f"{GENERATOR} {VERSION}",
            made=f"{report.made:%Y-%m-%d %H:%M} UTC",
            saved=None,
            csv=as_csv(by_query),
            base64=lambda content: base64.b64encode(content).decode(),
            differences=differences,
            signed=verdicts.signed,
            p_value=verdicts.p_value,
        )

    def __repr__(self) -> str:
        return repr(self.report)

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 40em; border: 1px solid #bbb"
        return f'<iframe title="The report" style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def summary(report: "Report") -> str:
    """The top of the page, which is what a notebook shows of a report."""
    return TEMPLATES.get_template("summary.html").render(report=report, saved=report.path)
