"""The core's findings about candidates, as numpy records."""

import numpy as np
from numpy.typing import NDArray

from simsearch import _core

Query = tuple[str, str, bool]  # letters, phonetic code, and whether it has capitals

# `Measures` in ext/scoring.pxi. The floats are logarithms.
MEASURES = np.dtype(
    [
        ("id", "i4"),
        ("score", "f4"),
        ("factors", "f4", 5),
        ("similarities", "f4", 4),
        ("counts", "u1", 4),  # edit cost, distance, code distance, prior: what the four curves are read at
        ("capital", "u1"),
        ("unused", "u1", 3),
    ]
)


def choose(searcher: _core.Searcher, ranker: _core.Ranker, queries: tuple[Query, ...], k: int) -> NDArray[np.int32]:
    ids = np.empty((len(queries), k), np.int32)
    searcher.choose(ranker, queries, ids)
    return ids


def measure(
    searcher: _core.Searcher, ranker: _core.Ranker, queries: tuple[Query, ...], ids: NDArray[np.int32]
) -> NDArray[np.void]:
    """Compare each query with a row of entries. An id of -1 gets a score of zero."""
    records = np.zeros(ids.shape, MEASURES)
    records["id"] = ids
    searcher.measure(ranker, queries, records)
    missing = ids < 0
    records["score"][missing] = records["factors"][missing] = -np.inf
    return records
