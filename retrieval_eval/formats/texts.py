"""The text of each query or document, by its id."""

from lib.evaluation.ids import id_column
from lib.metrics._inputs import choose
from retrieval_eval.formats.columns import USUAL_NAMES, names_for
from retrieval_eval.formats.reading import Problem, Reading
from retrieval_eval.formats.sources import PASSAGE
from retrieval_eval.formats.tables import Source, cell_text, name_of, needed_first

QUESTION = ["query_text", "query", "question", "user_input", "input", "text", "title", "topic"]
NEEDS = {
    "query": {"query_id": [*USUAL_NAMES["query"][0], "id", "query", "topic"], "text": QUESTION},
    "doc": {
        "doc_id": [*USUAL_NAMES["doc"][0], "id", *names_for("doc")],
        "text": [*PASSAGE, "title"],
    },
}


def read_texts(source: Source, role: str = "query", *, sheet: str | None = None) -> dict[str, str]:
    """`{id: text}` for each `"query"` or each `"doc"`, from a table of ids and texts.

    >>> path = getfixture("tmp_path") / "queries.tsv"
    >>> _ = path.write_text("042\\tgreen tea, iced")
    >>> read_texts(path)
    {'042': 'green tea, iced'}
    """
    reading = Reading(False, name_of(source, "texts"), other_columns=True, header_optional=True)
    reading.needs = choose("role", role, NEEDS)
    texts: dict[str, str] = {}
    with reading.naming_problems():
        table = needed_first(source, reading, sheet)
        ids, cells = id_column(table.iloc[:, 0]).to_pylist(), map(cell_text, table.iloc[:, 1])
        for place, id_, text in zip(table.index, ids, cells, strict=True):
            if text and not id_:
                raise Problem(f"{text!r:.60} has no id", place)
            if text and texts.setdefault(id_, text) != text:
                raise Problem(f"{role} {id_!r} has two different texts; keep one", place)
    reading.warn(stacklevel=2)
    return texts
