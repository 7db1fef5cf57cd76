"""How strongly words are tied to the content words around their sites, by any measure of relatedness."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simsearch._checking import COMMONEST
from simsearch.checkers.passage import Passage
from simsearch.checkers.relatedness import Measure
from simsearch.errors import InputError
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import Array
from simsearch.text.tokens import key_of

SHORTEST = 3
REACHES = (1, 3, 8, 24)  # content words on each side
STEP = 128  # content words whose options are compared at once
BACKGROUND = 400  # words
MOST_KEPT = 200_000
TIES = [
    *(f"{kind}_tie_{reach}" for reach in REACHES for kind in ("best", "mean")),
    "ties",
    "spread",
    "has_ties",
]


def content_sites(passage: Passage) -> Array:
    """The tokens that can say something of the subject."""
    long = np.flatnonzero(passage.ends - passage.starts >= SHORTEST).tolist()
    return np.array([site for site in long if 0 < passage.zipf(site) < COMMONEST], int)


class _Background(NamedTuple):
    """A model's everyday words, the deviation of their ties, and what `_usual` has found for each word."""

    model: ContextModel
    words: list[str]
    scale: float
    usual: dict[str, Array]


class Ties:
    """Relatedness in standard deviations above a word's own mean with everyday words.

    That puts all measures on one scale, and takes away the lead of words that are a little like everything.
    """

    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self._kept: _Background | None = None

    def columns(self, passage: Passage, sites: Array, words: Sequence[str]) -> Array:
        """A row of evidence for each word, were it at its site. `sites` are content sites, and rise."""
        content = content_sites(passage)
        keys = np.array([key_of(passage.word(site)) for site in content.tolist()], object)
        places = np.searchsorted(content, sites)
        offsets = np.array([side * step for step in range(1, REACHES[-1] + 1) for side in (-1, 1)])
        bounds = np.searchsorted(places, np.arange(0, len(content) + STEP, STEP))
        usual = self._usual(passage.model, words)
        parts = []
        for start, end in itertools.pairwise(bounds.tolist()):
            if start == end:
                continue
            here = places[start:end, None]
            around = np.clip(here + offsets, 0, len(content) - 1)
            low = around.min()
            distinct, rows = _distinct(words[start:end])
            context, columns = _distinct(keys[low : around.max() + 1])
            scores = self._compare(distinct, context)[rows[:, None], columns[around - low]]
            # A word is no evidence for itself: repeats are counted apart.
            itself = {word: column for column, word in enumerate(context)}
            repeats = np.array([itself.get(word, -1) for word in distinct])[rows, None]
            counted = (around == here + offsets) & (columns[around - low] != repeats)
            parts.append(_summary((scores - usual[start:end, :1]) / usual[start:end, 1:2] * counted, counted))
        return np.column_stack([np.concatenate(parts), usual[:, 2:]])

    def _usual(self, model: ContextModel, words: Sequence[str]) -> Array:
        """Each word's mean and deviation with the background, and two scale-free signs of them."""
        kept = self._kept
        if kept is None or kept.model is not model or len(kept.usual) > MOST_KEPT:
            background = _background(model)
            among = self._compare(background, background) * (1 - np.eye(len(background)))
            kept = self._kept = _Background(model, background, float(among.std()) or 1.0, {})
        _, background, scale, known = kept
        distinct, rows = _distinct(words)
        fresh = [word for word in distinct if word not in known]
        for start in range(0, len(fresh), BACKGROUND):
            some = fresh[start : start + BACKGROUND]
            scores = np.sort(self._compare(some, background))[:, :-1]  # the closest may be the word itself
            mean, deviation = scores.mean(axis=1), scores.std(axis=1) + 0.2 * scale
            values = [mean, deviation, np.log(deviation / scale), scores.any(axis=1)]
            known.update(zip(some, np.array(values, np.float32).T, strict=True))
        usual: Array = np.array([known[word] for word in distinct])[rows]
        return usual

    def _compare(self, words: list[str], others: list[str]) -> Array:
        scores = np.asarray(self.measure.compare(words, others), np.float32)
        if scores.shape != (len(words), len(others)) or not np.isfinite(scores).all():
            raise InputError(f"the measure {self.measure.name!r} must give a finite score for each pair")
        return scores


def _background(model: ContextModel) -> list[str]:
    """Content words, spread evenly over the commonest few thousand."""
    ranked = [
        model.words[i] for i in np.argsort(-np.asarray(model.frequencies), kind="stable")[: 12 * BACKGROUND]
    ]
    words = [word for word in ranked[len(ranked) // 30 :] if word.isalpha()]
    blanks = ["", ""]  # they keep a tiny model's background from being empty
    return blanks + words[:: len(words) // BACKGROUND + 1]


def _distinct(words: Sequence[str] | Array) -> tuple[list[str], Array]:
    numbers: dict[str, int] = {}
    places = np.array([numbers.setdefault(word, len(numbers)) for word in words])
    return list(numbers), places


def _summary(scores: Array, counted: Array) -> Array:
    """The strongest and the mean tie within each reach, and how many words they come from."""
    scores = np.arcsinh(scores)
    columns = []
    for reach in REACHES:
        near = scores[:, : 2 * reach]
        columns += [near.max(axis=1), near.sum(axis=1) / np.sqrt(counted[:, : 2 * reach].sum(axis=1) + 1)]
    return np.array([*columns, np.log1p(counted.sum(axis=1))], np.float32).T
