"""The sections that the shortlist scans: which words have each feature, and the words' biases."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simsearch import _core, _indexing
from simsearch._indexing import BLOCK_LANES, GROUP_WORDS, Strings
from simsearch.files.progress import track
from simsearch.index.threads import in_threads
from simsearch.ranking.schemes import PER_POINT, SLOTS, Scheme

Floats = NDArray[np.floating[Any]]
Places = NDArray[np.uint32]
Rows = NDArray[Any]
Part = tuple[Places, Rows, Rows]  # places, the bits of the groups, and rows

# Common words are few, so their groups are varied and overlap any query. With their whole prior as well,
# they would crowd out the group of a rare word that is one slip away.
PRIOR_SHARES = {"words": 1, "groups": 0.5}
CROWD_WORDS = GROUP_WORDS**2
CHANCE_SHARE = 0.5  # of its overlap with an average query, which a crowd is charged
LARGE = 1 << 19  # more words than this get crowds, and merged rows
COMMONEST = BLOCK_LANES * CROWD_WORDS  # words whose groups are always scanned, and whose rows stay exact
STRETCH = 64 * BLOCK_LANES  # words that a thread takes at a time


def sections(
    letters: Strings, codes: Strings, priors: NDArray[np.uint8], schemes: Sequence[Scheme], progress: bool
) -> dict[str, Any]:
    """`priors` are those of the offered words, which come first."""
    count, threads = len(priors), os.cpu_count() or 1
    stretches = [(start, min(start + STRETCH, count)) for start in range(0, count or 1, STRETCH)]
    charges = np.array([np.frombuffer(scheme.charges, np.int8) for scheme in schemes])
    counted = list(
        in_threads(lambda ends: _indexing.count_slots(letters, codes, *ends, charges), stretches, threads)
    )
    uses, charged = np.sum([own for own, _ in counted], axis=0), np.hstack([own for _, own in counted])
    # Features are numbered from 1, commonest first, so that the busy rows lie together.
    used = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    features = np.zeros(SLOTS, np.uint16)
    features[used] = np.arange(1, len(used) + 1)

    def make_rows(ends: tuple[int, int]) -> Part:
        return _indexing.make_rows(letters, codes, features, *ends, count > LARGE and ends[0] >= COMMONEST)

    parts = track(in_threads(make_rows, stretches, threads), "bitmaps", progress, len(stretches))
    places, lanes, rows = _joined(list(parts))
    if count <= LARGE:
        places, rows = _by_feature(places, rows)
    made: dict[str, Any] = {"features": features, "words.places": places, "words.rows": rows}
    made["groups.places"], made["groups.rows"], crowds = _upper_level(lanes.view(np.uint8))
    if count > LARGE:
        made["crowds.places"], made["crowds.rows"], _ = _upper_level(crowds)
    for number, scheme in enumerate(schemes):
        chance = None
        if count > LARGE:
            expected = (_asked_for(uses / count) * np.frombuffer(scheme.weights, np.uint8))[used]
            chance = np.einsum("f,fc->c", expected, np.unpackbits(crowds[1:], axis=1, bitorder="little"))
        made |= scoring(number, scheme.weights, scheme.prior * priors, charged[number] / PER_POINT, chance)
    return made


def _asked_for(shares: Floats) -> Floats:
    """The share of queries that have each slot, from that of words. A query has only two of its lengths."""
    lengths = shares[-_core.SLOTS_BY_KIND[-1] :]
    return np.append(shares[: -len(lengths)], lengths - np.append(lengths[2:], [0, 0]))


def _joined(parts: list[Part]) -> Part:
    """One level from its stretches, each of which numbered its rows on from the shared ones."""
    shared, earlier = _indexing.shared_rows(), 0
    for places, _, rows in parts:
        places += (places >= len(shared)) * np.uint32(earlier)
        earlier += len(rows)
    all_places, lanes, all_rows = zip(*parts, strict=True)
    return np.hstack(all_places), np.hstack(lanes), np.vstack([shared, *all_rows])


def _by_feature(places: Places, rows: Rows) -> tuple[Places, Rows]:
    """Put a feature's rows side by side, so that a query reads a few stretches of memory."""
    used, first_use = np.unique(np.append(np.int64(0), places), return_index=True)
    order = used[np.argsort(first_use)].astype(np.intp)
    numbers = np.zeros(len(rows), np.uint32)
    numbers[order] = np.arange(len(order))
    return numbers[places], rows[order]


def _upper_level(bits: Rows) -> tuple[Places, Rows, Rows]:
    """The places and rows of a level from each feature's bits, and the bits of the level above it."""
    bits = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 64)))
    rows = bits.reshape(-1, 64)
    present = rows.view(np.uint64).any(axis=1)
    places = (np.cumsum(present) * present).astype(np.uint32)
    above = np.packbits(bits.view(np.uint16) != 0, axis=1, bitorder="little")
    return places, np.vstack([np.zeros(64, np.uint8), rows[present]]), above


def scoring(
    number: int, weights: Any, bonuses: Floats, charges: Floats, chance: Floats | None = None
) -> dict[str, Any]:
    """The sections of one Scheme, from each word's bonus for its prior and the sum of its charges.

    `chance` is each crowd's overlap with an average query. Varied crowds have nearly every feature, and
    would always win if they were not charged for it.
    """
    biases = {level: _as_bytes(share * bonuses - charges) for level, share in PRIOR_SHARES.items()}
    biases["groups"] = _padded(biases["groups"], GROUP_WORDS).reshape(-1, GROUP_WORDS).max(axis=1)
    if len(bonuses) > LARGE:
        crowds = -(-len(bonuses) // CROWD_WORDS)
        biases["crowds"] = _as_bytes(np.zeros(crowds) if chance is None else -CHANCE_SHARE * chance[:crowds])
    highest = max(int(points.max(initial=0)) for points in biases.values())
    planes = np.arange(highest.bit_length(), dtype=np.uint8)[:, None]
    return {f"weights{number}": weights} | {
        f"{level}.biases{number}": np.packbits(_padded(lanes, BLOCK_LANES) >> planes & 1, bitorder="little")
        for level, lanes in biases.items()
    }


def _padded(values: NDArray[np.uint8], multiple: int) -> NDArray[np.uint8]:
    return np.pad(values, (0, -len(values) % multiple))


def _as_bytes(biases: Floats) -> NDArray[np.uint8]:
    """Whole points above the lowest. Only very long words fall below the range of a byte."""
    points = np.rint(biases)
    lowest = max(points.min(), points.max() - 255) if len(points) else 0
    above: NDArray[np.uint8] = (points - lowest).clip(0).astype(np.uint8)
    return above
