"""The sections that the shortlist scans: which words have each feature, and the words' biases."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simsearch import _indexing
from simsearch._indexing import BLOCK_LANES, GROUP_WORDS, Strings
from simsearch.files.progress import track
from simsearch.ranking.schemes import PER_POINT, SLOTS, Scheme

Floats = NDArray[np.floating[Any]]

LEVELS = {"words": 1, "groups": GROUP_WORDS}  # the words that one lane stands for
# Common words are few, so their groups are varied and overlap any query. With their whole prior as well,
# they would crowd out the group of a rare word that is one slip away.
PRIOR_SHARES = {"words": 1, "groups": 0.5}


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
        made |= scoring(number, scheme.weights, scheme.prior * priors, charged[number] / PER_POINT)
    return made


def scoring(number: int, weights: Any, bonuses: Floats, charges: Floats) -> dict[str, Any]:
    """The sections of one Scheme, from each word's bonus for its prior and the sum of its charges."""
    biases = {level: _as_bytes(share * bonuses - charges) for level, share in PRIOR_SHARES.items()}
    highest = max(int(points.max(initial=0)) for points in biases.values())
    planes = np.arange(highest.bit_length(), dtype=np.uint8)
    made = {f"weights{number}": weights}
    for level, members in LEVELS.items():
        padded = np.pad(biases[level], (0, -len(bonuses) % (BLOCK_LANES * members)))
        lanes = padded.reshape(-1, members).max(axis=1)
        made[f"{level}.biases{number}"] = np.packbits(lanes >> planes[:, None] & 1, bitorder="little")
    return made


def _as_bytes(biases: Floats) -> NDArray[np.uint8]:
    """Whole points above the lowest. Only very long words fall below the range of a byte."""
    points = np.rint(biases)
    lowest = max(points.min(), points.max() - 255) if len(points) else 0
    above: NDArray[np.uint8] = (points - lowest).clip(0).astype(np.uint8)
    return above
