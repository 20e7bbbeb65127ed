"""Which column of a table is which, going by the names that people give them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from lib.formats.ids import as_id

# Each inner list holds names that mean the same. An earlier list wins over a later one, so that
# a sheet with both `query_id` and the text of the `query` is read by its ids.
USUAL_NAMES = {
    "query": [
        ["query_id", "qid", "topic_id", "question_id", "query_no"],
        ["query", "topic", "question"],
    ],
    "doc": [
        ["doc_id", "docno", "corpus_id", "document_id", "did"],
        ["passage_id", "pid", "chunk_id"],
        ["doc", "document", "passage", "chunk"],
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

# For each role that a column can play, the name that the caller chose, if any.
Chosen = Mapping[str, str | None]
QRELS: Chosen = {"query": None, "doc": None, "grade": None}
RUN: Chosen = dict.fromkeys(["query", "doc", *ORDERS])
NAME_THE_ORDER = "score='...' (highest first), rank='...' or distance='...' (lowest first)"
SWAPPED = "are the judgements and the run swapped?"


def matching(header: Sequence[str], role: str, chosen: str | None = None) -> list[int]:
    """The places in `header` of the columns that best fit a role.

    >>> matching(["Query", "Query-ID", "docno"], "query")
    [1]
    """
    plain_header = [_plain(name) for name in header]
    for names in USUAL_NAMES[role] if chosen is None else [[chosen]]:
        wanted = {_plain(name) for name in names}
        if places := [place for place, name in enumerate(plain_header) if name in wanted]:
            return places
    return []


def find_columns(header: Sequence[str], chosen: Chosen) -> dict[str, int]:
    """The place of the query, of the document and of a grade or a number that orders a run.

    >>> find_columns(["rank", "docno", "qid", "Score"], RUN)
    {'query': 2, 'doc': 1, 'score': 3}
    """
    number = _number_role(header, chosen)
    columns = {}
    for role in ("query", "doc", number):
        places = matching(header, role, chosen[role])
        if not places:
            missing, argument = repr(chosen[role] or USUAL_NAMES[role][0][0]), f"{role}='...'"
            if role == "score" and not chosen[role]:
                missing, argument = "'score', 'rank' or 'distance'", NAME_THE_ORDER
            raise ValueError(
                f"no {missing} column among {list(header)}; "
                f"rename one, or give its name to the reader as {argument}"
            )
        if len(places) > 1:
            raise ValueError(
                f"the {role} could be any of {[header[place] for place in places]}; "
                f"rename one, or give the right name to the reader as {role}='...'"
            )
        columns[role] = places[0]
    if len(set(columns.values())) < len(columns):
        raise ValueError(f"query, doc and {number} must be three different columns")
    return columns


def _number_role(header: Sequence[str], chosen: Chosen) -> str:
    """Say which number to read, refusing a header that belongs to the other kind of file."""
    has_score, has_rank = matching(header, "score"), matching(header, "rank")
    has_grade = set(matching(header, "grade")) - set(has_score)
    if "grade" in chosen:
        if has_rank and has_score and not has_grade and not chosen["grade"]:
            raise ValueError(f"ranks and scores but no grades, as in a run; {SWAPPED}")
        return "grade"
    roles = [role for role in ORDERS if chosen[role]]
    roles += [role for role in ORDERS if matching(header, role)]
    if has_grade and not roles:
        raise ValueError(f"grades but no scores or ranks, as in judgements; {SWAPPED}")
    return roles[0] if roles else "score"


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\s_.#-]", "", as_id(name).casefold())
