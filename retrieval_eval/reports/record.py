"""A report as JSON, for another program to read. docs/report.md describes each field."""

import json
from pathlib import Path
from typing import Any

from retrieval_eval.disk import write_whole
from retrieval_eval.outputs import GENERATOR
from retrieval_eval.reports.findings import Report

VERSION = 1  # Adding a field keeps the version. Changing or removing one does not.


def write(report: Report, path: Path) -> None:
    """Save the record. With no limit nothing was tested, so `passed` is null."""
    record = {
        "generator": GENERATOR,
        "version": VERSION,
        "made": report.made.isoformat(timespec="seconds"),
        "passed": report.passed if report.checks else None,
        "metric": report.metric,
        "baseline": report.baseline,
        "queries": len(report.main),
        "checks": [
            {
                "passed": check.passed,
                "system": check.system,
                "metric": check.limit.metric,
                "limit": check.limit.kind,
                "value": check.limit.value,
                "mean": check.mean,
                "floor": check.floor,
                "sentence": check.sentence,
            }
            for check in report.checks
        ],
        "verdicts": [
            {"system": system, **verdict._asdict(), **_numbers(report, system)}
            for system, verdict in report.verdicts.items()
        ],
        "doubts": report.doubts,
        "inputs": [source._asdict() for source in report.inputs],
    }
    write_whole(path, f"{json.dumps(record, indent=2, allow_nan=False)}\n".encode())


def _numbers(report: Report, system: str) -> dict[str, Any]:
    row = report.table.to_dict("index")[report.metric, system]
    wanted = list(row) if report.rivals else ["mean", "low", "high"]
    return {str(name): row[name] for name in wanted}
