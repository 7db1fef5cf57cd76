"""From names to ranked entries: candidates and their evidence, then a small network, then the order."""

import functools
import json
import threading
import weakref
from collections.abc import Iterable
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from simsearch import _names
from simsearch._checking import Weights
from simsearch.files import storage
from simsearch.files.resources import shipped
from simsearch.index.engine import Engine, clean
from simsearch.matching.keys import forms_of
from simsearch.matching.results import Match
from simsearch.matching.tables import lay_out
from simsearch.ranking import measures

NETWORK = "names.confidence.json"

_MADE: weakref.WeakKeyDictionary[Engine, Matcher] = weakref.WeakKeyDictionary()
_MAKING = threading.Lock()


class Matcher:
    """It never changes, so threads can share it."""

    def __init__(self, engine: Engine) -> None:
        index, tables = lay_out(engine)
        self._word = engine.searcher.word
        self.catalogue = _names.Catalogue(tables, index.searcher.find, functools.partial(_near, index))

    def match(self, names: Iterable[str], k: int) -> list[list[Match]]:
        """The k best for each name. The searches, the evidence and the network each give up the GIL once."""
        features, ids, groups, ends = self.catalogue.evidence([forms_of(clean(name)) for name in names], k)
        chances = _network().probabilities(features, groups, 0)
        return _names.ranked(features, ids, ends, chances, k, self._word, Match)


def matcher_of(engine: Engine) -> Matcher:
    """The engine's matcher, which is made on first use and lives as long as the engine."""
    if (matcher := _MADE.get(engine)) is None:
        with _MAKING:
            matcher = _MADE[engine] = _MADE.get(engine) or Matcher(engine)
    return matcher


def _near(index: Engine, texts: list[str], count: int) -> NDArray[np.int32]:
    return measures.choose(index.searcher, index.ranker, tuple(map(index.query, texts)), count)[0]


@functools.cache
def _network() -> Weights:
    path = shipped(NETWORK)
    with storage.reporting(path), storage.parsing(path), open(path, encoding="utf-8") as file:
        network = SimpleNamespace(**json.load(file))
        if tuple(network.features) != _names.FEATURES:
            raise ValueError("it was fitted on other features")
        return Weights(network, False)
