"""Real-word errors by lexical cohesion (Hirst and Budanitsky, 2005).

A word is suspect when it is unrelated to its context and a near spelling is related. Word order plays no
part. Where the paper has a threshold on relatedness, a small network weighs the evidence.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simsearch._confusions import APOSTROPHE, FINAL_S
from simsearch.checkers import relatedness
from simsearch.checkers.channel import MOST_SUGGESTIONS
from simsearch.checkers.confidence import Network, default_calibration
from simsearch.checkers.evidence import MOST_REPEATS
from simsearch.checkers.finding import Finding
from simsearch.checkers.forms import recase
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_context
from simsearch.checkers.ties import SHORTEST, Ties, content_sites
from simsearch.errors import InputError, InputTypeError
from simsearch.ngrams.tables import Array, runs, spread

SHIPPED = "en.cohesion.json"
DEFAULT = "esa"
RARER = 1.5  # nats by which the word meant may be rarer than the one typed
LEAST_SHARE = 0.01  # of the best suggestion's probability, for another to be listed


class Variants(NamedTuple):
    """Near spellings, sorted by site, and a row of evidence for each."""

    sites: Array
    targets: Array  # in `passage.confusions`
    evidence: Array


class Cohesion:
    """`measure` is one of `relatedness.MEASURES`, or an object with the `Measure` protocol.

    `network` comes from `evaluation.cohesion.calibrate`. By default it is the one fitted for the measure
    of that name, or else for the default measure.
    """

    name = "cohesion"

    def __init__(self, measure: str | relatedness.Measure = DEFAULT, network: Network | None = None) -> None:
        if not isinstance(measure, str | relatedness.Measure):
            raise InputTypeError("a measure is a name, or an object with name and compare")
        self.measure = relatedness.measure(measure) if isinstance(measure, str) else measure
        fitted = default_calibration(SHIPPED).networks
        self.network = network or fitted.get(self.measure.name, fitted[DEFAULT])
        self.threshold = self.network.threshold
        self._ties = Ties(self.measure)

    def __reduce__(self) -> tuple[type["Cohesion"], tuple[relatedness.Measure, Network]]:
        return type(self), (self.measure, self.network)

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        variants = self.variants(passage)
        if variants is None:
            return
        probabilities = self.network.probabilities(variants.evidence, variants.sites)
        sites, groups = runs(variants.sites)
        confidences = np.minimum(np.bincount(groups, probabilities.sum(axis=1)), 1)
        for group in np.flatnonzero(confidences >= threshold).tolist():
            rows = slice(*np.searchsorted(groups, [group, group + 1]))
            chances, site = probabilities[rows, 0], sites[group]
            order = np.argsort(-chances, kind="stable")[:MOST_SUGGESTIONS]
            targets = variants.targets[rows][order[chances[order] >= LEAST_SHARE * chances.max()]]
            start, end = int(passage.starts[site]), int(passage.ends[site])
            typed, confidence = passage.text[start:end], float(confidences[group])
            suggestions = tuple(recase(passage.confusions.texts[target], typed) for target in targets)
            share = min(float(chances.max()) / confidence, 1.0)
            yield Finding(start, end, typed, suggestions, confidence, "real-word", self.name, share)

    def variants(self, passage: Passage) -> Variants | None:
        """All that `find` weighs. After changing the evidence, fit the networks again."""
        require_context(passage.model, self.name)
        language = passage.suggester.language
        if language and getattr(self.measure, "language", language) != language:
            raise InputError(f"this measure is not for {language!r}: use Esa.from_articles in that language")
        sites, entries = _near_spellings(passage)
        if not len(sites):
            return None
        confusions = passage.confusions
        targets = confusions.entries["target"][entries]
        suspects, groups = runs(sites)
        typed = [passage.forms.keys[number] for number in passage.numbers[suspects].tolist()]
        words = np.concatenate([np.array(typed, object), confusions.targets["key"][targets]])
        places = np.concatenate([suspects, sites])
        order = np.argsort(places, kind="stable")
        ties = self._ties.columns(passage, places[order], words[order].tolist())[np.argsort(order)]
        columns = [ties[groups], ties[len(suspects) :], *_priors(passage, sites, entries)]
        return Variants(sites, targets, np.column_stack(columns).astype(np.float32))


def _near_spellings(passage: Passage) -> tuple[Array, Array]:
    """Sites and their entries in `confusions`, but for those that only grammar could tell from the word."""
    sites = np.intersect1d(passage.known_sites, content_sites(passage), assume_unique=True)
    confusions = passage.confusions
    starts, ends = confusions.ranges(passage.numbers[sites]).T
    counts = ends - starts
    entries = spread(starts, counts)
    sites, targets = np.repeat(sites, counts), confusions.entries["target"][entries]
    kept = confusions.entries["relation"][entries] & (FINAL_S | APOSTROPHE) == 0
    kept &= (confusions.targets["count"][targets] == 1) & (confusions.targets["length"][targets] >= SHORTEST)
    kept &= confusions.targets["frequency"][targets] > passage.column("frequency")[sites] - RARER
    return sites[kept], entries[kept]


def _priors(passage: Passage, sites: Array, entries: Array) -> list[Array]:
    """The evidence that needs no measure: how common and how alike the two words are, and their repeats."""
    confusions = passage.confusions
    targets = confusions.entries["target"][entries]
    first, last = passage.window(sites)
    typed = passage.nearby(sites, passage.identities[sites]) - 1
    meant = passage.nearby(sites, confusions.targets["parts"][targets, 0])
    return [
        *np.log1p(np.minimum([typed, meant], MOST_REPEATS)),
        np.log(last - first),
        passage.column("frequency")[sites],
        passage.column("zipf")[sites],
        np.log(passage.column("length")[sites]),
        np.log(np.bincount(sites)[sites]),
        confusions.targets["frequency"][targets],
        *confusions.entries["measures"][entries].T,
        *np.unpackbits(confusions.entries["relation"][entries][None], axis=0),
    ]


def create(supplies: Supplies, measure: str = DEFAULT) -> Cohesion:
    require_context(supplies.model, Cohesion.name)
    return Cohesion(measure)
