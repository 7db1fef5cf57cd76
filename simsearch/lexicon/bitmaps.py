"""The sections that the shortlist scans: which words have each feature, and the words' biases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simsearch import _indexing
from simsearch._indexing import BLOCK_LANES, GROUP_WORDS, Strings
from simsearch.lexicon.schemes import PER_POINT, SLOTS, Scheme
from simsearch.progress import track

LEVELS = {"words": 1, "groups": GROUP_WORDS}  # the words that one lane stands for


def sections(
    letters: Strings, codes: Strings, priors: NDArray[np.uint8], schemes: Sequence[Scheme], progress: bool
) -> dict[str, Any]:
    """`priors` are those of the offered words, which come first."""
    charges = np.array([np.frombuffer(scheme.charges, np.int8) for scheme in schemes])
    uses, charged = _indexing.count_slots(letters, codes, len(priors), charges)
    # Features are numbered from 1, commonest first, so that the busy rows lie together.
    used = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    features = np.zeros(SLOTS, np.uint16)
    features[used] = np.arange(1, len(used) + 1)
    made: dict[str, Any] = {"features": features}
    for level in track(list(LEVELS), "bitmaps", progress):
        places, rows = _indexing.make_level(letters, codes, features, len(priors), LEVELS[level])
        made |= {f"{level}.places": places, f"{level}.rows": rows}
    for number, scheme in enumerate(schemes):
        made |= scoring(number, scheme.weights, scheme.prior * priors - charged[number] / PER_POINT)
    return made


def scoring(number: int, weights: Any, biases: NDArray[np.floating[Any]]) -> dict[str, Any]:
    """The sections of one Scheme. A group has the highest bias of its words."""
    points = np.rint(biases)
    # A bias is a byte. Only very long words fall below that range.
    lowest = max(points.min(), points.max() - 255) if len(points) else 0
    lanes = (points - lowest).clip(0).astype(np.uint8)
    planes = np.arange(int(lanes.max(initial=0)).bit_length(), dtype=np.uint8)
    made = {f"weights{number}": weights}
    for level, members in LEVELS.items():
        padded = np.pad(lanes, (0, -len(lanes) % (BLOCK_LANES * members)))
        highest = padded.reshape(-1, members).max(axis=1)
        made[f"{level}.biases{number}"] = np.packbits(highest >> planes[:, None] & 1, bitorder="little")
    return made
