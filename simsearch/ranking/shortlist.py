"""Fitting the shortlist's weights: try each one a step up and down, and keep what finds more right words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simsearch import _core
from simsearch.progress import track
from simsearch.ranking import measures
from simsearch.ranking.fitting import Examples
from simsearch.ranking.model import SHORT, Model

# A weight costs the scan one addition for each of its bits, so only powers of two are tried.
# A kind of feature that starts at zero stays there: it was left out for speed.
WEIGHTS = (1, 2, 4, 8)
STEPS = {"prior": 0.08, "longer": 0.5, "shorter": 0.5}
SETTINGS = [
    *((name, 0) for name in STEPS),
    *((name, place) for name in ("letters", "code") for place in range(4)),
]
LEAST_GAIN = 0.0003  # smaller gains are noise


def fit(model: Model, searcher: _core.Searcher, examples: Examples, rounds: int, progress: bool) -> Model:
    for band in range(2):
        chosen = [i for i, query in enumerate(examples.queries) if (len(query[0]) > SHORT) == band]
        part = Examples(tuple(examples.queries[i] for i in chosen), examples.answers[chosen])
        best = _found(model, searcher, part)
        for name, place in track(SETTINGS * rounds, "shortlist", progress):
            for weights in _neighbours(model.weights[band], name, place):
                trial = model._replace(weights=[weights if i == band else model.weights[i] for i in range(2)])
                if (found := _found(trial, searcher, part)) > best + LEAST_GAIN:
                    model, best = trial, found
                    break
    return model


def _found(model: Model, searcher: _core.Searcher, examples: Examples) -> float:
    ids, _ = measures.choose(searcher, model.ranker(), tuple(examples.queries), 10)
    return float(np.mean((ids == examples.answers[:, None]).any(axis=1)))


def _neighbours(weights: dict[str, Any], name: str, place: int) -> Iterator[dict[str, Any]]:
    old = weights[name]
    for step in (1, -1):
        if name in STEPS:
            if (value := round(old + step * STEPS[name], 2)) >= 0 or name == "shorter":
                yield weights | {name: value}
        elif old[place] and 0 <= (rank := WEIGHTS.index(old[place]) + step) < len(WEIGHTS):
            yield weights | {name: [*old[:place], WEIGHTS[rank], *old[place + 1 :]]}
