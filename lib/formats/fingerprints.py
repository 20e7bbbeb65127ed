"""A number for each pair of query and document, since numbers are quick to sort and to look up.

Equal pairs have equal fingerprints. Different pairs rarely do, but they can, so a fingerprint
only says where to look: the ids themselves always have the last word.
"""

import math

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Fingerprints = NDArray[np.uint64]

ROWS_AT_ONCE = 2**14  # Few enough to stay in the processor's cache.
MAX_WORDS = 32  # Of a longer id only the end counts. A word is 8 bytes.
QUERY_WEIGHTS, DOC_WEIGHTS = (
    np.random.default_rng(0).integers(2**64, size=(2, MAX_WORDS), dtype=np.uint64) | 1
)


def fingerprints(queries: pa.Array, docs: pa.Array) -> Fingerprints:
    """One for each row of two columns of text.

    >>> a, b, c = fingerprints(pa.array(["q", "q", "q"]), pa.array(["d1", "d2", "d1"])).tolist()
    >>> a == b, a == c
    (False, True)
    """
    prints, start = np.empty(len(docs), np.uint64), 0
    for rows in pa.table({"query": queries, "doc": docs}).to_batches(ROWS_AT_ONCE):
        if len(rows):
            part = _hashes(rows["query"], QUERY_WEIGHTS) + _hashes(rows["doc"], DOC_WEIGHTS)
            prints[start : start + len(rows)] = part
            start += len(rows)
    return prints


def is_among(prints: Fingerprints, wanted: Fingerprints) -> NDArray[np.bool_]:
    """Whether each fingerprint is one of those wanted."""
    return pd.Series(prints, copy=False).isin(wanted).to_numpy()  # Far quicker than `np.isin`.


def possible_repeats(prints: Fingerprints) -> NDArray[np.bool_]:
    """Whether each row shares its fingerprint with another.

    >>> possible_repeats(np.array([7, 3, 7], np.uint64)).tolist()
    [True, False, True]
    """
    ordered = np.sort(prints)
    return is_among(prints, ordered[1:][ordered[1:] == ordered[:-1]])


def _hashes(ids: pa.Array, weights: Fingerprints) -> Fingerprints:
    """Pad the ids with zeros to one length, read them as numbers, scramble these and add up."""
    n_words = max(math.ceil(pc.max(pc.binary_length(ids)).as_py() / 8), 1)
    if n_words > MAX_WORDS:
        n_words = MAX_WORDS
        ends = pc.binary_slice(ids.cast(pa.large_binary()), -8 * n_words, 2**31)
        ids = ends.view(pa.large_string())
    padded = pc.ascii_rpad(ids, 8 * n_words, "\0").buffers()[2]
    words = np.frombuffer(padded, np.uint64, len(ids) * n_words).reshape(-1, n_words)
    total = np.zeros(len(ids), np.uint64)
    for word, weight in zip(words.T, weights, strict=False):
        for _ in range(2):
            word = word * weight
            word ^= word >> 32
        total += word
    return total
