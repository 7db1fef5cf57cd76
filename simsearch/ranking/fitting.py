"""Fitting a model: gradient descent on the softmax of the right word among the ranker's own best guesses.

Exponents and curves are linear in the log score. An edit cost gets the gradient of every candidate whose
cheapest alignment uses it. No factor can rise above 1, so scores stay in (0, 1].
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simsearch import _core
from simsearch.files.progress import track
from simsearch.languages.base import Query
from simsearch.ranking import costs, measures
from simsearch.ranking.model import CLASSES, Model

Floats = NDArray[np.floating[Any]]

RIVALS = 24
NOISE = 0.002
NO_SLIPS = -1000  # the "slip" of a band that has none

# Each curve falls in straight lines between its knots. The prior's is read from 255 downwards.
KNOTS = (
    (0, 16, 32, 48, 64, 96, 128, 176, 255),
    (0, 1, 2, 3, 4, 6),
    (0, 1, 2, 3),
    (255, 224, 192, 160, 128, 96, 64, 32, 0),
    (0, 1, 2, 3, 4, 6),
)


class Examples(NamedTuple):
    queries: Sequence[Query]
    answers: NDArray[np.int32]  # the id of each query's right word


class Schedule(NamedTuple):
    epochs: int
    batch: int
    cost_rate: float  # in eighths of a nat; 0 leaves the edit costs as they are
    weight_rate: float
    damping: float  # how much evidence a cost needs before it moves at the full rate
    noise: float = NOISE  # a pair that is less likely than this is probably mislabelled, and its pull fades


class Adagrad:
    def __init__(self, values: NDArray[Any], rate: float, damping: float) -> None:
        self.values, self.rate = values.astype(np.float32), rate
        self.squares = np.full(values.shape, damping, np.float32)

    def step(self, gradient: Floats, pace: float) -> None:
        self.squares += gradient * gradient
        self.values -= np.float32(self.rate * pace) * gradient / np.sqrt(self.squares)


def pace(progress: float) -> float:
    """Slowing to a stop leaves no noise from the last batches."""
    return min(2 * (1 - progress), 1)


def _bases() -> Floats:
    """[stretch][curve][256]: the shape that a drop of 1 over one stretch gives the curves."""
    shapes = []
    for curve, knots in enumerate(KNOTS):
        for start, end in zip(knots, knots[1:], strict=False):
            shapes.append(np.zeros((len(KNOTS), 256)))
            shapes[-1][curve] = -((np.arange(256) - start) / (end - start)).clip(0, 1)
    return np.array(shapes)


BASES = _bases()


def fit(
    model: Model, searcher: _core.Searcher, examples: Examples, schedule: Schedule, progress: bool
) -> Model:
    """Improve a model, starting from its present values. The same input gives the same result."""
    weights = Adagrad(_weights_of(model), schedule.weight_rate, schedule.batch / 4)
    start = costs.rows_of(model).reshape(-1, _core.COST_SHAPE[0] * CLASSES)
    own = Adagrad(start, schedule.cost_rate, schedule.damping)
    # One more row applies everywhere, so that what is learnt of a word's letter holds for any typed one.
    shared = Adagrad(np.zeros(start.shape[1]), schedule.cost_rate, schedule.damping)

    def current() -> Model:
        rows = own.values.copy()
        rows[:CLASSES] += shared.values
        rounded = np.rint(rows, out=rows).clip(-128, 127, out=rows).astype(np.int8)
        return _with_weights(model, weights.values)._replace(rows=rounded)

    random = np.random.default_rng(0)
    count = len(examples.answers)
    batches = [
        batch
        for _ in range(schedule.epochs)
        for batch in np.array_split(random.permutation(count), -(-count // schedule.batch))
    ]
    for done, batch in enumerate(track(batches, "fitting", progress)):
        queries = tuple(examples.queries[i] for i in batch.tolist())
        of_weights, of_rows = _gradients(
            current(), searcher, queries, examples.answers[batch], schedule.noise
        )
        slowing = pace(done / len(batches))
        weights.step(of_weights, slowing)
        weights.values.clip(0, out=weights.values)
        own.step(of_rows, slowing)
        shared.step(of_rows[:CLASSES].sum(axis=0), slowing)
    return current()


def _weights_of(model: Model) -> Floats:
    """A row for each band: four exponents, the drops for a capital and a slip, and those along curves."""
    curves = np.frombuffer(model.curves).reshape(-1, len(KNOTS), 256)
    drops = [-np.diff(curves[:, curve, list(knots)]) for curve, knots in enumerate(KNOTS)]
    own = [[*band["exponents"], -band["capital"], -band.get("slip", NO_SLIPS)] for band in model.bands]
    return np.hstack([own, *drops])


def _with_weights(model: Model, weights: Floats) -> Model:
    values = weights.astype(float).round(4)
    bands = [
        band | {"exponents": row[:4], "capital": -row[4]} | ({"slip": -row[5]} if "slip" in band else {})
        for band, row in zip(model.bands, values.tolist(), strict=True)
    ]
    return model._replace(
        bands=bands, curves=np.einsum("bs,scx->bcx", values[:, 6:], BASES, order="C").round(6)
    )


def _gradients(
    model: Model,
    searcher: _core.Searcher,
    queries: tuple[Query, ...],
    answers: NDArray[np.int32],
    noise: float,
) -> tuple[Floats, Floats]:
    ranker = model.ranker()
    rivals, _ = measures.choose(searcher, ranker, queries, RIVALS)
    rivals[rivals == answers[:, None]] = -1
    ids = np.column_stack((answers, rivals)).astype(np.int32)
    records = measures.measure(searcher, ranker, queries, ids)
    chances = np.exp(records["score"] - records["score"].max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    trust = chances[:, :1] / (chances[:, :1] + noise)
    chances[:, 0] -= 1
    pulls = chances * trust  # the slope of the loss in each log score
    # A word scored as a slip owes nothing to its similarities, its cost, or any curve but the prior's.
    slipped = records["slipped"]
    shaped = pulls * (1 - slipped)

    counts = records["counts"]
    lengths = [len(query[0]) for query in queries]
    bands = np.digitize(lengths, [band["shortest"] for band in model.bands[1:]])
    cells, size = bands[:, None] * 256, len(model.bands) * 256
    at_counts = [
        np.bincount((cells + counts[..., curve]).ravel(), own.ravel(), size).reshape(-1, 256)
        for curve, own in enumerate([shaped, shaped, shaped, pulls, shaped])
    ]
    linear = np.zeros((len(model.bands), 6))
    terms = np.dstack(
        [records["similarities"] * (1 - slipped[..., None]), -1.0 * records["capital"], -1.0 * slipped]
    )
    np.add.at(linear, bands, np.einsum("qc,qcf->qf", pulls, terms))
    of_weights = np.hstack([linear, np.einsum("scx,cbx->bs", BASES, at_counts)])

    # A flat stretch of the curve must not stop the costs on it from learning.
    slopes = np.gradient(model.curves[:, 0], axis=1).clip(max=-0.02)[bands[:, None], counts[..., 0]]
    amounts = np.where(abs(shaped) > 0.003, 8 * shaped * slopes, 0).astype(np.float32)
    of_rows = np.zeros(model.rows.shape, np.float32)
    _core.credit(searcher, ranker, queries, ids, amounts, of_rows)
    of_rows[costs.EMPTY_ROW] = 0
    return of_weights, of_rows
