"""The core's findings about candidates, as numpy records."""

import numpy as np
from numpy.typing import NDArray

from simsearch import _core
from simsearch.languages.base import Query

# `Measures` in ext/search/measures.pxd. The floats are logarithms.
MEASURES = np.dtype(
    [
        ("id", "i4"),
        ("score", "f4"),
        ("factors", "f4", 5),
        ("similarities", "f4", 4),
        # Where the curves are read: cost, distance, code distance, prior and unshared letters.
        ("counts", "u1", 5),
        ("capital", "u1"),
        ("slipped", "u1"),
        ("unused", "u1"),
    ]
)


def choose(
    searcher: _core.Searcher, ranker: _core.Ranker, queries: tuple[Query, ...], k: int
) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    """The ids of each query's k best entries, and its third best score, behind which slips are placed."""
    ids, leaders = np.empty((len(queries), k), np.int32), np.empty(len(queries), np.float32)
    _core.choose(searcher, ranker, queries, ids, leaders)
    return ids, leaders


def measure(
    searcher: _core.Searcher,
    ranker: _core.Ranker,
    queries: tuple[Query, ...],
    ids: NDArray[np.int32],
    leaders: NDArray[np.float32] | None = None,
) -> NDArray[np.void]:
    """Compare each query with a row of entries; -1 scores zero. Without `leaders` no slip is lifted."""
    records = np.zeros(ids.shape, MEASURES)
    records["id"] = ids
    _core.measure(
        searcher, ranker, queries, records, np.full(len(ids), -np.inf, "f4") if leaders is None else leaders
    )
    missing = ids < 0
    records["score"][missing] = records["factors"][missing] = -np.inf
    return records
