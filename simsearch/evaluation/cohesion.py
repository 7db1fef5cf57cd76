"""Fits the confidence and the threshold of the "cohesion" method to a measure of relatedness."""

from collections.abc import Sequence

from simsearch._checking import Weights
from simsearch.checkers.checker import Checker
from simsearch.checkers.cohesion import Cohesion
from simsearch.checkers.relatedness import Measure
from simsearch.checkers.weighing import confidences, probabilities
from simsearch.errors import InputError
from simsearch.evaluation.calibration import Examples, balanced, examples, fit
from simsearch.evaluation.samples import Sample
from simsearch.files.arguments import expect_each

HELD_BACK = 5  # one sample in this many sets the threshold
EPOCHS = 12


def calibrate(
    measure: str | Measure, samples: Sequence[Sample], density: float = 1.0, checker: Checker | None = None
) -> Cohesion:
    """The method, fitted to samples that hold errors `density` times as often as real text does.

    `checker` gives the lexicon and the word frequencies; by default, they are English.
    """
    samples, method, checker = (
        expect_each(samples, Sample, "samples", "a Sample"),
        Cohesion(measure),
        checker or Checker(),
    )

    def labelled(some: Sequence[Sample]) -> Examples:
        data = Examples.joined(part for sample in some for part in examples(checker, method.evidence, sample))
        if not data.wrong.any():
            raise InputError("the samples hold too few real-word errors to calibrate on")
        return data

    tuning = samples[::HELD_BACK]
    network = fit(
        labelled([sample for i, sample in enumerate(samples) if i % HELD_BACK]), 1 / density, EPOCHS
    )
    data = labelled(tuning)
    doubts = confidences(probabilities(Weights(network, False), data.features, data.groups), data.groups)
    threshold = balanced(doubts, data.errors, sum(len(sample.errors) for sample in tuning), density)
    return Cohesion(method.measure, network._replace(threshold=threshold))
