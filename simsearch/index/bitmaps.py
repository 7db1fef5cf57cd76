"""The sections that the shortlist scans: which words have each feature, and the words' biases."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simsearch import _indexing
from simsearch._indexing import BLOCK_LANES, GROUP_WORDS, Strings
from simsearch.files.progress import track
from simsearch.index.threads import in_threads
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.ranking.schemes import PER_POINT, SLOTS, Design

Floats = NDArray[np.floating[Any]]
Places = NDArray[np.uint32]
Rows = NDArray[Any]
Part = tuple[Places, Rows, Rows]  # places, the bits of the groups, and rows

# A group's bias rises with the Zipf frequency of its words. It falls with the logarithm of how many features
# it has, since a varied group overlaps any query, and with its shortest length.
FOR_FREQUENCY, FOR_VARIETY, FOR_LENGTH = 1.4, -6, -0.3
CROWD_WORDS = GROUP_WORDS**2
LARGE = 1 << 19  # more words than this get crowds, and merged rows
COMMONEST = BLOCK_LANES * CROWD_WORDS  # words whose groups are always scanned, and whose rows stay exact
STRETCH = 64 * BLOCK_LANES  # words that a thread takes at a time


def sections(
    letters: Strings, codes: Strings, entries: NDArray[np.void], design: Design, progress: bool
) -> dict[str, Any]:
    """`entries` are those of the offered words, which come first."""
    schemes, count, threads = design.schemes, len(entries), os.cpu_count() or 1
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
    for number, scheme in enumerate(schemes):
        made |= scoring(number, scheme.weights, scheme.prior * entries["prior"] - charged[number] / PER_POINT)
    bits, masses, lengths = lanes.view(np.uint8), np.exp(entries["prior"] / PER_ZIPF), entries["letters"]
    for level in ("groups", "crowds")[: 1 + (count > LARGE)]:
        firsts = np.arange(0, len(masses), GROUP_WORDS)
        masses, lengths = np.add.reduceat(masses, firsts), np.minimum.reduceat(lengths, firsts)
        plain = (
            FOR_VARIETY * np.log(_indexing.count_lanes(bits)[: len(firsts)].clip(1)) + FOR_LENGTH * lengths
        )
        for number, scheme in enumerate(schemes):
            made[f"{level}.biases{number}"] = _planes(
                plain + bool(scheme.prior) * FOR_FREQUENCY * np.log(masses)
            )
        made[f"{level}.weights"] = design.group_weights
        made[f"{level}.places"], made[f"{level}.rows"], bits = _upper_level(bits)
    return made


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


def scoring(number: int, weights: Any, biases: Floats) -> dict[str, Any]:
    """The words' sections for one Scheme."""
    return {f"weights{number}": weights, f"words.biases{number}": _planes(biases)}


def _planes(biases: Floats) -> NDArray[np.uint8]:
    lanes = np.pad(_as_bytes(biases), (0, -len(biases) % BLOCK_LANES))
    planes = np.arange(int(lanes.max(initial=1)).bit_length(), dtype=np.uint8)[:, None]
    return np.packbits(lanes >> planes & 1, bitorder="little")


def _as_bytes(biases: Floats) -> NDArray[np.uint8]:
    """Whole points above the lowest. Only very long words fall below the range of a byte."""
    points = np.rint(biases)
    lowest = max(points.min(), points.max() - 255) if len(points) else 0
    above: NDArray[np.uint8] = (points - lowest).clip(0).astype(np.uint8)
    return above
