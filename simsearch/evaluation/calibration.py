"""Fits the network that gives a method's confidence, and its threshold, on text with known errors."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Network
from simsearch.checkers.passage import Passage
from simsearch.checkers.weighing import Evidence
from simsearch.errors import InputError
from simsearch.evaluation.detection import fixes
from simsearch.evaluation.samples import Mistake, Sample
from simsearch.ngrams.tables import Array, spread
from simsearch.text.blocks import blocks

UNITS = 30  # with the two outputs, a multiple of 16 runs fastest
BATCH = 256  # groups
RATE = 0.006
DECAY = 0.02
DIGITS = 5  # of a saved weight
STEPS = np.arange(1, 100) / 100  # the thresholds that are tried


class Examples(NamedTuple):
    """One row an option. `wrong` marks the rows of errors, and `right` their corrections."""

    features: Array
    groups: Array
    wrong: Array
    right: Array
    names: Sequence[str]

    @classmethod
    def joined(cls, parts: Iterable[Examples]) -> Examples:
        kept = [part for part in parts if len(part.groups)]
        if not kept:
            raise InputError("the samples give the method nothing to weigh")
        firsts = np.cumsum([0, *(part.groups[-1] + 1 for part in kept)])
        groups = np.concatenate([part.groups + first for part, first in zip(kept, firsts, strict=False)])
        features, wrong, right = (np.concatenate([part[i] for part in kept]) for i in (0, 2, 3))
        return cls(features, groups, wrong, right, kept[0].names)

    def take(self, rows: Array) -> Examples:
        groups = np.unique(self.groups[rows], return_inverse=True)[1]
        return Examples(self.features[rows], groups, self.wrong[rows], self.right[rows], self.names)

    @property
    def errors(self) -> Array:
        """Whether each group is an error."""
        return np.bincount(self.groups, self.wrong) > 0


def examples(
    checker: Checker, gather: Callable[[Passage], Evidence], sample: Sample, syntax: str | None = None
) -> Iterable[Examples]:
    """The options that `gather` weighs in each block of a sample, labelled."""
    errors = sorted(sample.errors)
    for block in blocks([sample.text], syntax):
        passage = checker.read(block)
        evidence = gather(passage)
        wrong, right = np.zeros((2, len(evidence.rows)), bool)
        if errors and len(wrong):
            starts, ends = np.array([error[:2] for error in errors]).T - block.offset
            places = np.minimum(ends.searchsorted(passage.starts[evidence.sites], "right"), len(errors) - 1)
            wrong = (starts[places] < passage.ends[evidence.sites]) & (
                passage.starts[evidence.sites] < ends[places]
            )
            wrong = (np.bincount(evidence.groups, wrong) > 0)[evidence.groups]
            for i in np.flatnonzero(wrong).tolist():
                start, end, new = passage.change(evidence.rows[i])
                place = min(bisect_right(ends, start), len(errors) - 1)
                error = Mistake(starts[place], ends[place], errors[place].correction)
                right[i] = fixes(block.text, start, end, new, error)
        checker.release(passage)
        yield Examples(evidence.features, evidence.groups, wrong, right, evidence.names)


def fit(
    data: Examples, weights: float | Array = 1.0, epochs: int = 8, seed: int = 0, units: int = UNITS
) -> Network:
    """Maximise the likelihood of the labels with Adam. The threshold is left at one half.

    `weights` has one for each group, or is that of the errors: below 1 if they are denser than in real text.
    """
    rng = np.random.default_rng(seed)
    some = data.features[:: len(data.features) // 200_000 + 1]
    mean, scale = some.mean(axis=0, dtype=float), np.maximum(some.std(axis=0, dtype=float), 0.1)
    shift, factor = mean.astype(np.float32), (1 / scale).astype(np.float32)
    sizes = np.bincount(data.groups)
    firsts = np.cumsum(sizes) - sizes
    unexplained = data.wrong & (np.bincount(data.groups, data.right) == 0)[data.groups]
    labels = np.column_stack([data.right, unexplained])
    by_group = weights if isinstance(weights, np.ndarray) else np.where(data.errors, weights, 1.0)

    width = len(mean)
    shapes = [(width, units), (units,), (units, 2), (width, 2), (2,)]
    values = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    values[-1] -= 4
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    steps = epochs * max(len(sizes) // BATCH, 50)
    for step in range(steps):
        chosen = rng.integers(len(sizes), size=BATCH)
        members, rows = np.repeat(np.arange(BATCH), sizes[chosen]), spread(firsts[chosen], sizes[chosen])
        inputs = (data.features[rows] - shift) * factor
        gradients = _gradients(values, inputs, members, labels[rows], by_group[chosen][members, None])
        rate = float(RATE * (1 - step / steps) * np.sqrt(1 - 0.999 ** (step + 1)))
        for value, gradient, first, second in zip(values, gradients, means, squares, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient**2 - second)
            # Matrices decay, and biases do not.
            value -= rate * (first / (np.sqrt(second) + 1e-8) + DECAY * (value.ndim - 1) * value)

    # Fold the standardisation into the weights.
    hidden, direct = values[0] / scale[:, None], values[3] / scale[:, None]
    folded = hidden, values[1] - mean @ hidden, values[2], direct, values[4] - mean @ direct
    return Network._make([*map(_rounded, folded), 0.5, list(data.names), None])


def averaged(networks: Sequence[Network]) -> Network:
    """One network whose log odds are the mean of theirs. Unlike one large one, it learns little by heart."""
    hidden, hidden_bias, output, direct, bias = zip(*(network[:5] for network in networks), strict=True)
    means = np.vstack(output) / len(networks), np.mean(direct, axis=0), np.mean(bias, axis=0)
    return Network._make(
        [*map(_rounded, (np.hstack(hidden), np.hstack(hidden_bias), *means)), *networks[0][5:]]
    )


def balanced(confidences: Array, wrong: Array, errors: int, density: float = 1.0, beta: float = 1.0) -> float:
    """The threshold with about the best F, given each finding's confidence and whether it is an error.

    The text has `errors` in all, which is `density` times as many as real text would.
    """
    hits, alarms = ((confidences[side, None] >= STEPS).sum(axis=0) for side in (wrong, ~wrong))
    values = hits / (hits + density * alarms + beta**2 * errors)
    # The top of the curve is flat and noisy, so take its middle.
    top = STEPS[values >= 0.99 * values.max()]
    return float(top[len(top) // 2])


def _rounded(array: Array) -> Any:
    return np.round(array.astype(float), DIGITS).tolist()


def _gradients(
    values: list[Array], inputs: Array, groups: Array, labels: Array, weights: Array
) -> list[Array]:
    hidden, hidden_bias, output, direct, bias = values
    units = np.maximum(inputs @ hidden + hidden_bias, 0)
    odds = np.exp(np.clip(units @ output + inputs @ direct + bias, -60, 60), dtype=float)
    chances = odds / (1 + np.bincount(groups, odds[:, 0] + odds[:, 1]))[groups, None]
    labelled = chances * labels
    targets = labelled / (np.bincount(groups, labelled[:, 0] + labelled[:, 1]) + 1e-300)[groups, None]
    errors = ((chances - targets) * weights).astype(np.float32)
    inner = errors @ output.T * (units > 0)
    return [inputs.T @ inner, inner.sum(axis=0), units.T @ errors, inputs.T @ errors, errors.sum(axis=0)]
