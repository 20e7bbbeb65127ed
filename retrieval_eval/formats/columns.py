"""Which column of a table is which, going by the names that people give them."""

import re
import shlex
from collections.abc import Sequence
from functools import lru_cache

from lib.evaluation.fit import SWAPPED
from lib.evaluation.ids import as_id
from retrieval_eval.formats.reading import Problem, Reading

# Each inner list holds names that mean the same. An earlier list wins over a later one, so that
# a sheet with both `query_id` and the text of the `query` is read by its ids.
USUAL_NAMES = {
    "query": [
        ["query_id", "qid", "topic_id", "question_id", "query_no"],
        ["query", "topic", "question"],
        ["user_input", "input"],  # As ragas and DeepEval call the question.
    ],
    "doc": [
        ["doc_id", "docno", "corpus_id", "document_id", "did"],
        ["passage_id", "pid", "chunk_id"],
        ["doc", "document", "passage", "chunk"],
    ],
    # Where there is no `doc`, a list of them, as ragas, DeepEval and LlamaIndex call it.
    "relevant docs": [
        ["reference_context_ids", "relevant_docs", "expected_ids"],
        ["doc_ids"],
        ["reference_contexts", "context"],
    ],
    "retrieved docs": [
        ["retrieved_context_ids", "retrieved_ids"],
        ["doc_ids"],
        ["retrieved_contexts", "retrieval_context"],
    ],
    "grade": [
        ["grade", "relevance", "rel", "label", "judgement", "judgment", "relevant", "rating"],
        ["score"],
    ],
    "score": [["score", "similarity", "sim"]],
    "rank": [["rank", "position"]],
    "distance": [["distance", "dist"]],
}
# The numbers that can order a run, in order of preference, and the sign that makes each a score.
ORDERS = {"score": 1, "rank": -1, "distance": -1}
NAME_THE_ORDER = (
    "score, rank or distance; or tell read_run "
    "score='...' (highest first), rank='...' or distance='...' (lowest first)"
)
REMARK = re.compile(r"(?<=\w)\s*[(\[].*[)\]]\s*$")  # As in "Grade (0-2)".


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A column's name without its case and punctuation."""
    return re.sub(r"[\s_.#-]", "", as_id(name).casefold())


def matching(header: Sequence[str], role: str, chosen: str | None = None) -> list[int]:
    """The places in `header` of the columns that best fit a role.

    >>> matching(["Query", "Query-ID", "docno"], "query")
    [1]
    """
    if chosen is not None:
        return [place for place, name in enumerate(header) if plain(name) == plain(chosen)]
    for names in USUAL_NAMES[role]:
        wanted = set(map(plain, names))
        if places := [place for place, name in enumerate(header) if plain(name) in wanted]:
            return places
        bare = [REMARK.sub("", name) for name in header] if names[0] == "grade" else []
        if places := [place for place, name in enumerate(bare) if plain(name) in wanted]:
            return places
    return []


def candidates(header: Sequence[str], role: str, reading: Reading) -> list[int]:
    """The same, heeding any name that the caller gave, and the kind of table."""
    places = matching(header, role, reading.names.get(role))
    if role == "doc" and not places and not reading.names.get(role):
        return matching(header, "relevant docs" if reading.is_qrels else "retrieved docs")
    return places


def names_for(*roles: str) -> list[str]:
    """Every usual name for some roles, best first."""
    return [name for role in roles for names in USUAL_NAMES[role] for name in names]


def needed_places(header: Sequence[str], reading: Reading) -> dict[str, list[int]]:
    """For each column that the reading needs, the places with the best name that is still free."""
    found: dict[str, list[int]] = {}
    for label, names in reading.needs.items():
        taken = {place for places in found.values() for place in places}
        options = (sorted(set(matching(header, label, name)) - taken) for name in names)
        found[label] = next(filter(None, options), [])
    return found


def how_to_name(role: str, name: str, reading: Reading) -> str:
    """How to tell each caller which column has a role. The command has a flag for judgements."""
    if reading.is_qrels:
        return f"{role}={name!r} in read_qrels, or --columns {shlex.quote(f'{role}={name}')}"
    return f"{role}={name!r} in read_run"


def find_columns(header: Sequence[str], reading: Reading, line: int | None) -> dict[str, int]:
    """The place of the query, the document and any number; or of what else the reading needs.

    >>> find_columns(["rank", "docno", "qid", "Score"], Reading(False, "a run"), line=1)
    {'query': 2, 'doc': 1, 'score': 3}
    """
    found, columns = needed_places(header, reading), {}
    if not reading.needs:
        roles = ["query", "doc", *_number_roles(header, reading, line)[:1]]
        found = {role: candidates(header, role, reading) for role in roles}
    for role, places in found.items():
        if len(places) != 1:
            name = reading.names.get(role) or (reading.needs.get(role) or names_for(role))[0]
            cause = f"no {name!r} column among {list(header)!s:.300}"
            if places:
                cause = f"the {role} could be any of {[header[place] for place in places]}"
            other_way = (
                "" if reading.needs else f", or name it: {how_to_name(role, '...', reading)}"
            )
            raise Problem(f"{cause}; rename one{other_way}", line)
        columns[role] = places[0]
    if len(set(columns.values())) < len(columns):
        raise Problem(f"{', '.join(columns)} must be different columns", line)
    return columns


def _number_roles(header: Sequence[str], reading: Reading, line: int | None) -> list[str]:
    """The numbers on offer, best first. A header of the other kind of file is refused."""
    if chosen := [role for role in ("grade", *ORDERS) if reading.names.get(role)]:
        return chosen
    orders = [role for role in ORDERS if matching(header, role)]
    has_grade = set(matching(header, "grade")) - set(matching(header, "score"))
    if not reading.is_qrels:
        if has_grade and not orders:
            raise Problem(f"grades but no scores or ranks, as in judgements; {SWAPPED}", line)
        return orders
    # BEIR calls its grades `score`.
    if has_grade or (matching(header, "grade") and "rank" not in orders):
        return ["grade"]
    if orders:
        raise Problem(f"a {orders[-1]} but no grade, as in a run; {SWAPPED}", line)
    return []
