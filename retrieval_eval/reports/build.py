"""The three calls: a report on runs, a report on scores, and the gate.

A pass needs positive evidence: the intended metric, on the same queries, read without a guess.
"""

import hashlib
import warnings
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from lib.evaluation import as_judgements
from lib.evaluation.problems import Guess
from retrieval_eval.disk import write_whole
from retrieval_eval.formats import read_qrels, read_scores, read_texts, sources
from retrieval_eval.formats.readers import GUESSES, was_read
from retrieval_eval.formats.sources import File, Systems, Texts, in_one_line, texts_by_id
from retrieval_eval.formats.tables import Source
from retrieval_eval.outputs import free_path, remove_verdicts, replaces_its_verdict
from retrieval_eval.reports import gaps, own_scores, record
from retrieval_eval.reports.findings import Input, Report
from retrieval_eval.reports.limits import Limit, Metrics, Values, checks, limits_on, metrics_named
from retrieval_eval.reports.runs import measure

JUDGE_FIRST = "make some with widgets.judge or judging.judging_sheet of retrieval_eval (lesson 13)"


class Default(str):
    """A default that can be told from the same text given by a caller."""


DEFAULT_METRIC = Default("nDCG@10")


@in_one_line()
@replaces_its_verdict
def report(
    qrels: Source,
    runs: Systems,
    out: File | None = None,
    *,
    metric: Metrics = DEFAULT_METRIC,
    group: str | Texts = None,
    query_texts: File | Texts = None,
    titles: Texts = None,
    columns: Mapping[str, str] | None = None,
    grades: Mapping[Any, float] | None = None,
    max_drop: Values = None,
    at_least: Values = None,
    accept_gaps: bool = False,
    json: File | None = None,
) -> Report:
    """Compare each run with the first, and write the page to `out` if that is given.

    `runs` is a list of files, or `{name: run}`. Judgements and runs may be files or anything that
    `evaluate` takes. `group` names a column, or is `{query: group}`. docs/report.md has the rest.

    >>> report({"q": ["a"]}, {"old": {"q": ["b", "a"]}, "new": {"q": ["a"]}}, metric="RR")
    These queries cannot tell whether “new” is better than “old”. RR is 1.000 against 0.500...
    """
    paths = free_path("out", out), free_path("json", json)
    metrics = metrics_named(None if metric is DEFAULT_METRIC else metric, max_drop, at_least)
    if metric is DEFAULT_METRIC and not (metrics and _all_named(max_drop, at_least)):
        metrics = metrics_named(str(metric), max_drop, at_least)
    limits = limits_on(metrics, max_drop, at_least)
    named = sources.by_name(runs)
    with sources.collecting_doubts() as doubts:
        _repeat_guesses([qrels, *named.values()])
        judged = _load_qrels(qrels, columns or {}, grades)
        judgements = as_judgements(judged)
        loaded = {name: sources.load_run(run) for name, run in named.items()}
        tables = [judged, *loaded.values()]
        texts = _query_texts(tables, query_texts, judgements)
        known_titles = texts_by_id(tables, "doc", sources.TITLE, titles)
        scores, searches, curves = measure(judgements, loaded, metrics, known_titles)
    groups = _groups(tables, group, judgements)
    found = Report(scores, metrics[0], list(map(str, doubts)), texts, groups, searches, curves)
    scale = ", ".join(f"{word} as {grade:g}" for word, grade in (grades or {}).items())
    role = f"Judgements, reading {scale}" if scale else "Judgements"
    found.inputs = [_describe(role, qrels), *map(_describe, named, named.values())]
    _check(found, limits, doubts)
    if found.passed and not accept_gaps:
        gaps.refuse_a_lowered_bar(found, judgements, loaded)
    return _save(found, *paths)


@in_one_line()
@replaces_its_verdict
def report_scores(
    scores: Systems,
    out: File | None = None,
    *,
    metric: Metrics | None = None,
    group: str | Texts = None,
    query_texts: File | Texts = None,
    max_drop: Values = None,
    at_least: Values = None,
    json: File | None = None,
) -> Report:
    """The same report on scores that you computed yourself, where higher is better.

    Each system's scores are `{query: score}`, a Series, or a table or file with a row for each
    query and a column for each metric. The main metric is the first, unless you name one.

    >>> old, new = dict.fromkeys(range(30), 3), dict.fromkeys(range(30), 4)
    >>> report_scores({"old": old, "new": new}, metric="stars")
    “new” is better than “old”. stars is 4.000 against 3.000: a difference of +1.000 ...
    """
    paths = free_path("out", out), free_path("json", json)
    named = sources.by_name(scores)
    series = {name: s for name, s in named.items() if isinstance(s, pd.Series)}
    if len({s.name for s in series.values()}) > 1:  # Named after their systems, not their metric.
        named |= {name: s.rename("score") for name, s in series.items()}
    metrics = metrics_named(metric, max_drop, at_least)
    is_gate = max_drop is not None or at_least is not None
    if metric is None and metrics and not _all_named(max_drop, at_least):
        raise ValueError("one limit names no metric; name one for each, or give metric=")
    with sources.collecting_doubts() as doubts:
        read = {name: read_scores(source) for name, source in named.items()}
        metrics = metrics or [own_scores.main_metric(read, group, is_gate)]
        numbers = own_scores.comparable(read, metrics, group)
        queries = next(iter(numbers.values())).index
        tables = [own_scores.whole_table(one) for one in read.values()]
        texts = _query_texts(tables, query_texts, queries)
    found = Report(
        numbers, metrics[0], list(map(str, doubts)), texts, _groups(tables, group, queries)
    )
    found.inputs = list(map(_describe, named, named.values()))
    _check(found, limits_on(metrics, max_drop, at_least), doubts)
    if found.passed:
        own_scores.refuse_mixed_scales(found)
    return _save(found, *paths)


def gate(qrels: Source, runs: Systems, out: File | None = None, **options: Any) -> Report:
    """`report` for a test: raise AssertionError if a run breaks `max_drop` or `at_least`.

    >>> gate({"q": ["a"]}, {"mine": {"q": ["b", "a"]}}, metric="RR", at_least=0.9)
    Traceback (most recent call last):
    AssertionError: Failed: “mine” has RR 0.500, and needs 0.900 ...
    """
    __tracebackhide__ = True  # pytest shows the caller's line, and not these.
    found = report(qrels, runs, out, **options)
    if not found.checks:
        remove_verdicts([("out", out), *options.items()])
        raise ValueError("a gate needs a limit, such as max_drop=0.02 or at_least=0.6")
    if not found.passed:
        lines = repr(found).splitlines()
        failed = {check.sentence for check in found.checks if not check.passed}
        raise AssertionError("\n".join(sorted(lines, key=lambda line: line not in failed)))
    for warning in found.warnings:
        warnings.warn(warning, stacklevel=2)
    return found


def _all_named(*limits: Values) -> bool:
    return all(values is None or isinstance(values, Mapping) for values in limits)


def _repeat_guesses(given: list[Any]) -> None:
    """A table that the caller has read is as doubtful as its file."""
    for table in (table for table in given if isinstance(table, pd.DataFrame)):
        for guess in table.attrs.get(GUESSES, []):
            warnings.warn(guess, Guess, stacklevel=2)


def _load_qrels(qrels: Source, columns: Mapping[str, Any], grades: Texts) -> Any:
    """The judgements that have a grade, with all their columns."""
    if not sources.is_file(qrels):
        if columns or grades:
            raise ValueError("columns and grades describe a file, but the judgements are not one")
        if isinstance(qrels, pd.DataFrame) and not was_read(qrels, "grade"):
            return read_qrels(qrels, other_columns=True)
        return qrels
    if not columns.keys() <= {"query", "doc", "grade"}:
        raise ValueError(f"the columns to name are query, doc and grade; got {list(columns)}")
    path = Path(qrels).expanduser()
    if not path.exists():
        raise ValueError(f"there is no file {path}. If you have no judgements yet, {JUDGE_FIRST}")
    rows = read_qrels(path, **columns, grades=grades, blank="keep", other_columns=True)
    table = rows.dropna(subset="grade")
    if table.empty:
        raise ValueError(f"{path.name} has no grades yet. Fill in its grade column, and save it")
    if left := len(rows) - len(table):
        count = f"{len(table):,} of its {len(rows):,}"
        warnings.warn(f"{path.name} has grades on {count} rows: {left:,} to go.", stacklevel=2)
    return table


def _query_texts(tables: list[Any], given: File | Texts, ids: Collection[str]) -> dict[str, str]:
    if not isinstance(given, str | PathLike):
        return texts_by_id(tables, "query", sources.QUERY_TEXT, given)
    texts = read_texts(given, "query")
    if texts.keys().isdisjoint(ids):
        raise ValueError(
            f"{Path(given).name} has no text for any query. Give it the same ids as the other "
            f"files, such as {next(iter(ids), '')!r}"
        )
    return texts_by_id(tables, "query", sources.QUERY_TEXT, texts)


def _groups(tables: list[Any], group: str | Texts, queries: Collection[str]) -> dict[str, str]:
    if isinstance(group, str):
        groups = texts_by_id(tables, "query", [group])
    else:
        groups = texts_by_id([], "query", [], group)
    if group is not None and groups.keys().isdisjoint(queries):
        raise ValueError(f"no query has a group in {group!r:.60}; is that the column's name?")
    return {query: " ".join(name.split()) for query, name in groups.items()}


def _describe(role: str, source: object) -> Input:
    if not sources.is_file(source):
        return Input(role, "given in Python", "")
    path = Path(source).expanduser()
    with path.open("rb") as file:
        return Input(role, path.name, hashlib.file_digest(file, "sha256").hexdigest()[:12])


def _check(found: Report, limits: list[Limit], doubts: list[Warning]) -> None:
    found.checks = checks(found.scores, limits)
    guesses = [doubt for doubt in doubts if isinstance(doubt, Guess)]
    if limits and guesses:
        raise ValueError(f"a gate cannot rest on a guess. {guesses[0]}")


def _save(found: Report, page: Path | None, json: Path | None) -> Report:
    if page:
        write_whole(page, found.page().html.encode("utf-8", "replace"))
        found.path = page
    if json:
        record.write(found, json)
    return found
