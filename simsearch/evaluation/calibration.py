"""Fits the network that gives a method's confidence, on text with known errors."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Network, compete
from simsearch.checkers.evidence import SUBJECT_COLUMNS, features
from simsearch.errors import InputError
from simsearch.evaluation.detection import fixes
from simsearch.evaluation.samples import Mistake, Sample
from simsearch.ngrams.tables import Array, runs
from simsearch.text.tokens import SEPARATOR, batches

UNITS = 32
BATCH = 256  # sites
RATE = 0.006
DECAY = 0.02
WITHOUT_VECTORS = 8  # one passage in this many hides them, since small and imported models have none


class Examples(NamedTuple):
    """One row an option. `sites` rises; `wrong` marks the rows of errors, and `right` their corrections."""

    features: Array
    sites: Array
    wrong: Array
    right: Array


def examples(checker: Checker, method: NoisyChannel, samples: Sequence[Sample]) -> Examples:
    """The options that `method` weighs in the samples, labelled."""
    parts: list[tuple[Array, ...]] = []
    sample, count = -1, 0
    for batch in batches(sample.text for sample in samples):
        errors, origin = [], 0
        for block in batch:
            sample += not block.offset
            shift = origin - block.offset
            errors += [
                Mistake(start + shift, end + shift, correction)
                for start, end, correction in sorted(samples[sample].errors)
                if block.offset <= start < block.offset + len(block.text)
            ]
            origin += len(block.text) + len(SEPARATOR)
        passage = checker.passage(batch)
        options = method.options(passage)
        if not len(options.sites):
            continue
        error_ends = [error.end for error in errors]
        spoiled = np.zeros(len(passage.text) + 1, bool)
        for error in errors:
            spoiled[error.start : error.end] = True
        wrong = spoiled[passage.starts[options.sites]]
        right = np.zeros(len(wrong), bool)
        starts, ends = options.spans(passage)
        for row in np.flatnonzero(wrong).tolist():
            error = errors[bisect_right(error_ends, passage.starts[options.sites[row]])]
            right[row] = fixes(passage.text, starts[row], ends[row], options.replacement(passage, row), error)
        evidence = features(passage, options)
        if len(parts) % WITHOUT_VECTORS == WITHOUT_VECTORS - 1:
            evidence[:, -SUBJECT_COLUMNS:] = 0
        parts.append((evidence, options.sites.astype(int) + count, wrong, right))
        count += len(passage.numbers)
    if not parts:
        raise InputError(f"the samples give {method.name} nothing to weigh")
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def fit(
    data: Examples, error_weight: float = 1.0, epochs: int = 8, seed: int = 0, units: int = UNITS
) -> Network:
    """Maximise the likelihood of the labels with Adam. The threshold is left at one half.

    `error_weight` is below 1 if the samples hold errors more densely than real text does.
    """
    rng = np.random.default_rng(seed)
    mean = data.features.mean(axis=0, dtype=float)
    scale = np.maximum(data.features.std(axis=0, dtype=float), 0.1)
    inputs = ((data.features - mean) / scale).astype(np.float32, order="C")
    groups = runs(data.sites)[1]
    sizes = np.bincount(groups)
    firsts = np.cumsum(sizes) - sizes
    labels = np.column_stack([data.right, data.wrong & (np.bincount(groups, data.right) == 0)[groups]])
    weights = np.where(data.wrong, error_weight, 1.0)[:, None]

    width = inputs.shape[1]
    shapes = [(width, units), (units,), (units, 2), (width, 2), (2,)]
    values = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    values[-1] -= 4
    network = Network(values[0], values[1], values[2], values[3], values[4], 0.5)
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    steps = epochs * max(len(sizes) // BATCH, 50)
    for step in range(steps):
        chosen = rng.integers(len(sizes), size=BATCH)
        members = np.repeat(np.arange(BATCH), sizes[chosen])
        # The rows of the chosen sites, one site after another.
        rows = np.arange(len(members)) + (firsts[chosen] - np.cumsum(sizes[chosen]) + sizes[chosen])[members]
        gradients = _gradients(network, inputs[rows], members, labels[rows], weights[rows])
        rate = RATE * (1 - step / steps) * np.sqrt(1 - 0.999 ** (step + 1))
        for value, gradient, first, second in zip(values, gradients, means, squares, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient**2 - second)
            # Matrices decay, and biases do not.
            value -= rate * (first / (np.sqrt(second) + 1e-8) + DECAY * value * (value.ndim - 1))

    # Fold the standardisation into the weights.
    hidden, direct = network.hidden / scale[:, None], network.direct / scale[:, None]
    return network._replace(
        hidden=hidden,
        hidden_bias=network.hidden_bias - mean @ hidden,
        direct=direct,
        bias=network.bias - mean @ direct,
    )


def _gradients(network: Network, inputs: Array, groups: Array, labels: Array, weights: Array) -> list[Array]:
    units, log_odds = network.layers(inputs)
    probabilities = compete(log_odds, groups)
    labelled = probabilities * labels
    targets = labelled / (np.bincount(groups, labelled.sum(axis=1)) + 1e-300)[groups, None]
    errors = ((probabilities - targets) * weights).astype(np.float32)
    inner = errors @ network.output.T * (units > 0)
    return [inputs.T @ inner, inner.sum(axis=0), units.T @ errors, inputs.T @ errors, errors.sum(axis=0)]
