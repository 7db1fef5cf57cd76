"""The noisy channel that "nonword" and "trigram" share: list options, weigh them, report the best."""

import abc
from collections.abc import Iterator

import numpy as np

from simsearch._confusions import APOSTROPHE, SAME
from simsearch.checkers.confidence import Network
from simsearch.checkers.confusions import NOTHING
from simsearch.checkers.evidence import Options, features
from simsearch.checkers.finding import Finding
from simsearch.checkers.passage import Passage
from simsearch.errors import FileError
from simsearch.ngrams.tables import Array, runs

MOST_SUGGESTIONS = 10
LEAST_FOR_PHRASE = 0.01  # most ways to split a word are nonsense


class NoisyChannel(abc.ABC):
    name: str
    kind: str
    least_share = 0.0  # of the best suggestion's probability, for another to be listed

    def __init__(self, network: Network) -> None:
        self.network = network
        self.threshold = network.threshold

    @abc.abstractmethod
    def options(self, passage: Passage) -> Options:
        """The corrections that are worth weighing."""

    def adjusted(self, passage: Passage, sites: Array, confidences: Array) -> Array:
        """The confidence to report at each site, or -1 for none."""
        return confidences

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        options = self.options(passage)
        if not len(options.sites):
            return
        yield from self.findings(passage, options, self.probabilities(passage, options), threshold)

    def probabilities(self, passage: Passage, options: Options) -> Array:
        evidence = features(passage, options)
        if evidence.shape[1] != len(self.network.hidden):
            raise FileError("this checker was calibrated by another version of simsearch; train it again")
        return self.network.probabilities(evidence, options.sites)

    def findings(
        self, passage: Passage, options: Options, probabilities: Array, threshold: float
    ) -> Iterator[Finding]:
        """One for each site that is doubtful enough, with its options as suggestions, likeliest first."""
        sites, groups = runs(options.sites)
        doubts = np.minimum(np.bincount(groups, probabilities.sum(axis=1)), 1)
        confidences = self.adjusted(passage, sites, doubts)
        reported = np.flatnonzero(confidences >= threshold).tolist()
        if not reported:
            return
        chances = np.where(options.entries == NOTHING, 0, probabilities[:, 0])
        ranked = np.lexsort((-chances, groups))
        bounds = np.searchsorted(groups, np.arange(len(sites) + 1))
        starts, ends = options.spans(passage)
        confusions = passage.confusions
        phrases = confusions.targets["count"][confusions.entries["target"][options.entries]] > 1
        least = np.where(phrases, LEAST_FOR_PHRASE, self.least_share)
        for group in reported:
            rows = ranked[bounds[group] : bounds[group + 1]]
            best, confidence = rows[0], float(confidences[group])
            listed = (options.entries[rows] != NOTHING) & (chances[rows] >= least[rows] * chances[best])
            rows = rows[listed & (starts[rows] == starts[best]) & (ends[rows] == ends[best])]
            start, end = int(starts[best]), int(ends[best])
            typed = passage.text[start:end]
            suggestions = dict.fromkeys(options.replacements(passage, rows))
            suggestions.pop(typed, None)
            yield Finding(
                start,
                end,
                typed,
                tuple(suggestions)[:MOST_SUGGESTIONS],
                confidence,
                self._kind(passage, options, best),
                self.name,
                min(float(chances[best]) / confidence, 1.0),
            )

    def _kind(self, passage: Passage, options: Options, row: int) -> str:
        entries, entry = passage.confusions.entries, options.entries[row]
        if options.widths[row] > 1:
            return "split"
        if passage.confusions.targets["count"][entries["target"][entry]] > 1:
            return "run-on"
        if entries["relation"][entry] & APOSTROPHE:
            return "apostrophe"
        if entries["relation"][entry] & SAME:
            return "case"
        named = passage.confusions.targets["name"][entries["target"][entry]]
        capital = passage.word(options.sites[row])[0].isupper() and not passage.forms.capitalizes_nouns
        return "name" if named and capital else self.kind
