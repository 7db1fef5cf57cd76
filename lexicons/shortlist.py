"""Fitting the shortlist's Scheme, so that the right word scores above the words at the shortlist's edge.

A score is linear in the weights, the charges and the prior, so this is logistic regression. Each batch takes
its rivals from the shortlists that the core makes with the values so far.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse, special

from simsearch import Suggestion, _core
from simsearch.files import storage
from simsearch.files.progress import track
from simsearch.index import bitmaps, kernels
from simsearch.index.engine import Engine
from simsearch.index.index import Index
from simsearch.ranking import fitting, measures, schemes
from simsearch.ranking.schemes import HEAVIEST, PER_POINT, SLOTS, Scheme

BATCH = 1000
RIVALS = 24  # drawn from each shortlist; the weaker half stands for its edge
TEMPERATURE = 1.5  # in points
SPARSITY = 0.0002  # the price of a weight, since each feature that has one is a row to read
KINDS = np.repeat(np.arange(len(_core.SLOTS_BY_KIND)), _core.SLOTS_BY_KIND)


class _BySlot:
    """Values that move with their kind of slot and, at `own_rate`, each alone."""

    def __init__(self, start: np.ndarray, kind_rate: float, own_rate: float) -> None:
        self.kinds = fitting.Adagrad(np.zeros(KINDS[-1] + 1), kind_rate, 0.01)
        self.own = fitting.Adagrad(start, own_rate, 1)

    def values(self) -> np.ndarray:
        return self.own.values + self.kinds.values[KINDS]

    def step(self, gradient: np.ndarray, pace: float) -> None:
        self.kinds.step(np.bincount(KINDS, gradient), pace)
        self.own.step(gradient, pace)


def fit(engine: Engine, examples: fitting.Examples, by_slot: bool) -> Scheme:
    """`engine` has a fitted ranker. Without `by_slot`, all slots of one kind keep the same values."""
    model, index = engine.model, engine.index
    examples = _within_reach(engine, examples)
    words, priors, _ = zip(*map(engine.searcher.entry, range(index.meta["offered"])), strict=True)
    priors = np.array(priors, np.float32)
    listed = _matrix(index.segment.slots(engine.query(word), False) for word in words)
    typed = _matrix(index.segment.slots(query, True) for query in examples.queries)
    present, uses = listed.sign(), typed.mean(axis=0)

    start = np.frombuffer(model.weights, np.uint8)
    weights = _BySlot(start, 0.1, 0.3 * by_slot)
    charges = _BySlot(np.frombuffer(model.charges, np.int8) / PER_POINT, 0.05, 0.15 * by_slot)
    prior = fitting.Adagrad(np.array([model.shortlist["prior"]]), 0.005, 0.01)

    def current() -> tuple[np.ndarray, np.ndarray, float]:
        # A kind that starts at zero was left out for speed.
        kept = weights.values().clip(0, HEAVIEST) * (start > 0)
        # Larger weights always separate better, and take more bits to add, so their scale is held.
        scale = (uses @ start) / (uses @ kept)
        return (scale * kept).clip(0, HEAVIEST), scale * charges.values(), scale * max(prior.values[0], 0)

    random = np.random.default_rng(0)
    batches = np.array_split(np.arange(len(examples.answers)), len(examples.answers) // BATCH)
    for done, batch in enumerate(track(batches, "shortlist", True)):
        weight, charge, slope = current()
        bonuses, charged = slope * priors, listed @ charge
        searcher = _searcher(index, weight, bonuses, charged)
        lists = (_core.shortlist(searcher, engine.ranker, examples.queries[i]) for i in batch)
        rivals = [random.permutation(np.frombuffer(ids, np.uint32))[:RIVALS] for ids in lists]
        ids = np.column_stack([examples.answers[batch], rivals])
        shared = present[ids.ravel()].multiply(typed[batch.repeat(RIVALS + 1)])
        pulls = _pulls((shared @ weight).reshape(ids.shape) + bonuses[ids] - charged[ids]).ravel()
        pace = fitting.pace(done / len(batches))
        weights.step(pulls @ shared + SPARSITY * BATCH * uses * (weight > 0), pace)
        charges.step(-pulls @ listed[ids.ravel()], pace)
        prior.step(pulls @ priors[ids.ravel()], pace)

    weight, charge, slope = current()
    steps = np.rint(PER_POINT * charge).clip(-128, 127)
    return Scheme(np.rint(weight).astype(np.uint8), steps.astype(np.int8), round(float(slope), 4))


def _within_reach(engine: Engine, examples: fitting.Examples) -> fitting.Examples:
    """The examples whose right word the ranker would place well, if the shortlist let it through."""
    wide = engine.model._replace(shortlist=engine.model.shortlist | {"sizes": [768, 768], "blocks": 160})
    ids, _ = measures.choose(engine.searcher, wide.ranker(), tuple(examples.queries), 12)
    [kept] = (ids == examples.answers[:, None]).any(axis=1).nonzero()
    return fitting.Examples([examples.queries[i] for i in kept], examples.answers[kept])


def _searcher(index: Index, weights: np.ndarray, bonuses: np.ndarray, charged: np.ndarray) -> _core.Searcher:
    """The index with another Scheme."""
    changed = bitmaps.scoring(schemes.FITTED, np.rint(weights).astype(np.uint8), bonuses - charged)
    trial = Index.open(storage.Contents("a trial", index.meta, index.sections | changed, memoryview(b"")))
    return _core.Searcher(kernels.kernel(), Suggestion, trial.segment)


def _matrix(rows: Iterable[bytes]) -> sparse.csr_array:
    """How often each word has each slot."""
    rows = list(rows)
    slots = np.frombuffer(b"".join(rows), np.uint16)
    ends = np.cumsum([0, *map(len, rows)]) // 2
    matrix = sparse.csr_array((np.ones(len(slots), np.float32), slots, ends), (len(rows), SLOTS))
    matrix.sum_duplicates()
    return matrix


def _pulls(scores: np.ndarray) -> np.ndarray:
    """The slope of the loss in each score. The right word's is the first of each row."""
    weaker = scores[:, 1:].argsort(axis=1).argsort(axis=1) < RIVALS // 2
    edge = scores[:, 1:].mean(axis=1, where=weaker)
    missed = special.expit((edge - scores[:, 0]) / TEMPERATURE)
    # The pull of a hopeless word fades.
    pull = (missed * np.sqrt(1 - missed))[:, None]
    return np.hstack([-pull, pull * weaker / (RIVALS // 2)])
