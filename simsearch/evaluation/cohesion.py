"""Fits the confidence and the threshold of the "cohesion" method to a measure of relatedness."""

from collections.abc import Sequence

import numpy as np

from simsearch.checkers.checker import Checker
from simsearch.checkers.cohesion import Cohesion
from simsearch.checkers.confidence import Network
from simsearch.checkers.relatedness import Measure
from simsearch.errors import InputError
from simsearch.evaluation.calibration import Examples, fit
from simsearch.evaluation.samples import Sample
from simsearch.ngrams.tables import runs
from simsearch.text.tokens import batches, key_of

HELD_BACK = 5  # one sample in this many sets the threshold
EPOCHS = 12


def calibrate(
    measure: str | Measure, samples: Sequence[Sample], density: float = 1.0, checker: Checker | None = None
) -> Cohesion:
    """The method, fitted to samples that hold errors `density` times as often as real text does.

    `checker` gives the lexicon and the word frequencies; by default, they are English.
    """
    # Gathering evidence needs no weights.
    empty = np.empty(0)
    method = Cohesion(measure, Network(empty, empty, empty, empty, empty, 0.0))
    checker = checker or Checker("en")
    tuning = samples[::HELD_BACK]
    training = [sample for number, sample in enumerate(samples) if number % HELD_BACK]
    network = fit(_examples(checker, method, training), 1 / density, EPOCHS)

    data = _examples(checker, method, tuning)
    groups = runs(data.sites)[1]
    confidences = np.bincount(groups, network.probabilities(data.features, data.sites).sum(axis=1))
    wrong = np.bincount(groups, data.wrong) > 0
    steps = np.arange(1, 100) / 100
    flagged = confidences >= steps[:, None]
    hits, alarms = (flagged & wrong).sum(axis=1), (flagged & ~wrong).sum(axis=1)
    f = 2 * hits / (hits + density * alarms + sum(len(sample.errors) for sample in tuning))
    # The top of the curve is flat and noisy, so take its side that finds more.
    threshold = float(steps[f >= 0.97 * f.max()][0])
    return Cohesion(method.measure, network._replace(threshold=threshold))


def _examples(checker: Checker, method: Cohesion, samples: Sequence[Sample]) -> Examples:
    parts = []
    sample, count = -1, 0
    for batch in batches(sample.text for sample in samples):
        passage = checker.passage(batch)
        meant = np.full(len(passage.text) + 1, None)
        for block, origin in zip(batch, passage.origins, strict=False):
            sample += not block.offset
            for start, _, correction in samples[sample].errors:
                if 0 <= start - block.offset < len(block.text):
                    meant[origin + start - block.offset] = key_of(correction or "")
        if variants := method.variants(passage):
            labels = meant[passage.starts[variants.sites]]
            right = labels == passage.confusions.targets["key"][variants.targets]
            wrong = np.array([label is not None for label in labels])
            parts.append((variants.evidence, variants.sites + count, wrong, right))
        count += len(passage.numbers)
    if not any(wrong.any() for _, _, wrong, _ in parts):
        raise InputError("the samples hold too few real-word errors to calibrate on")
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
