"""Judgements, runs and scores as people hand them over: as files, or from memory."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

import pandas as pd

from lib.evaluation.ids import as_id
from lib.evaluation.problems import Guess
from retrieval_eval.formats.columns import matching
from retrieval_eval.formats.readers import read_run
from retrieval_eval.formats.results import from_text
from retrieval_eval.formats.tables import Source

File = str | PathLike[str]
Texts = Mapping[Any, Any] | None
Systems = Source | Sequence[Source]  # One file, a list of them, or a dict of any sources by name.

QUERY_TEXT = ("query_text", "query", "question", "topic")
TITLE = ("title", "doc_title", "name")
PASSAGE = ("text", "doc_text", "passage", "snippet", "contents", "content", "body")


def is_file(source: object) -> TypeGuard[File]:
    """Whether the source is a path, and not the data itself."""
    return isinstance(source, str | PathLike)


def by_name(systems: Systems) -> dict[str, Any]:
    """Each system's source under its name, which for a file is the file's own.

    >>> list(by_name(["bm25.run.gz", "v1.2.csv"])), list(by_name(["old/run.csv", "new/run.csv"]))
    (['bm25', 'v1.2'], ['old/run.csv', 'new/run.csv'])
    """
    if isinstance(systems, Mapping):
        named = {str(name): source for name, source in systems.items()}
    else:
        files: list[Any] = list(systems) if isinstance(systems, list | tuple) else [systems]
        if not all(map(is_file, files)):
            raise TypeError("give files, or name each system, as in {'old': old, 'new': new}")
        stems = [Path(Path(file).name.removesuffix(".gz")).stem for file in files]
        places = [f"{stem} {place}" for place, stem in enumerate(stems, start=1)]
        names = next(n for n in (stems, list(map(str, files)), places) if len(set(n)) == len(n))
        named = dict(zip(names, files, strict=True))
    if not named:
        raise ValueError("give at least one system")
    for name, source in named.items():
        if not (is_file(source) or isinstance(source, Mapping | pd.DataFrame | pd.Series)):
            raise TypeError(f"{name!r} is not a system; name each, as in {{'mine': run}}")
    return named


class BadInput(ValueError):
    """A fault in what was given, which a notebook shows as one line with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"Stopped: {self}"]


@contextmanager
def in_one_line() -> Iterator[None]:
    """Turn an error about some data or a file into BadInput."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{error.filename or 'a file'}: {error.strerror or error}") from None
    except ValueError as error:
        raise BadInput(" ".join(str(error).splitlines())) from None


@contextmanager
def collecting_doubts() -> Iterator[list[Warning]]:
    """Gather the readers' warnings, once each, in a list that is filled when the block ends."""
    doubts: list[Warning] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            yield doubts
        except ValueError as error:  # A file that may have been misread is the likeliest cause.
            for guess in (one.message for one in caught if isinstance(one.message, Guess)):
                raise ValueError(f"{guess}. As it was read, {error}") from None
            raise
    said = [one.message for one in caught if isinstance(one.message, UserWarning)]
    doubts += {str(doubt): doubt for doubt in said}.values()


def load_run(source: Source) -> Any:
    """A run with all its columns."""
    return read_run(source, other_columns=True) if is_file(source) else source


def texts_by_id(
    tables: Iterable[Any], role: str, names: Sequence[str], given: Texts = None
) -> dict[str, str]:
    """For each query or doc, the text that is `given`, or else the first in a column so named.

    >>> table = pd.DataFrame({"qid": [7, 8], "Question": ["tea", None]})
    >>> texts_by_id([table], "query", QUERY_TEXT, given={9: "milk"})
    {'9': 'milk', '7': 'tea'}
    """
    texts = {as_id(key): str(text) for key, text in dict({} if given is None else given).items()}
    for key, text in _filled_cells(tables, [role], names):
        texts.setdefault(key, text)
    return texts


def texts_by_pair(tables: Iterable[Any], names: Sequence[str]) -> dict[tuple[str, str], str]:
    """Each result's own text. If the tables give it several, all are kept, in a neutral order.

    >>> table = pd.DataFrame({"qid": [7, 8], "doc": "faq", "snippet": ["Refunds", "Parking"]})
    >>> texts_by_pair([table], PASSAGE)
    {('7', 'faq'): 'Refunds', ('8', 'faq'): 'Parking'}
    """
    texts = defaultdict(set)
    for query, doc, text in _filled_cells(tables, ["query", "doc"], names):
        texts[query, doc].add(text)
    return {pair: " … ".join(sorted(found)) for pair, found in texts.items()}


def _filled_cells(
    tables: Iterable[Any], roles: Sequence[str], names: Sequence[str]
) -> Iterator[tuple[str, ...]]:
    """The ids in those roles, and the text beside them in each table's first column so named."""
    for table in (table for table in tables if isinstance(table, pd.DataFrame)):
        header = list(map(str, table.columns))
        ids = [place for role in roles for place in matching(header, role)[:1]]
        places = [p for name in names for p in matching(header, roles[-1], name) if p not in ids]
        if places and len(ids) == len(roles):
            cells = table.iloc[:, [*ids, places[0]]].dropna().drop_duplicates()
            for *keys, text in cells.to_numpy(dtype=object):
                if str(text).strip():
                    yield *map(as_id, keys), from_text(str(text))
