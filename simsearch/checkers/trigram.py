"""Real-word errors by the noisy channel of Mays, Damerau and Mercer (1991).

A word is suspect when one of its confusions makes the three trigrams around it much likelier.
"""

import numpy as np

from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.evidence import NO_OPTIONS, Options, fits
from simsearch.checkers.forms import UNKNOWN
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_context
from simsearch.ngrams.model import MIXED_FIT

# A word that fits its neighbours by this many nats is not looked up. Longer words have fewer confusions.
GOOD_FIT = np.array([4, 4, 4, 4, 4, 4, 3, 2, 1.25, 0.75, 0])
LEAST_GAIN = 2.0  # nats by which a confusion must fit better, to be weighed at all
SLACK = 3.5  # by which the class model alone may miss that


class Trigram(NoisyChannel):
    name = "trigram"
    kind = "real-word"
    least_share = 0.01
    good_fit, least_gain = GOOD_FIT, LEAST_GAIN

    def options(self, passage: Passage) -> Options:
        return self._words(passage).merged(self._joins(passage))

    def _words(self, passage: Passage) -> Options:
        sites = passage.known_sites
        fit = passage.expectedness[sites] + passage.expectedness[sites + 1]
        sites = sites[fit < self.good_fit.take(passage.column("length")[sites], mode="clip")]
        if not len(sites):
            return NO_OPTIONS
        ranges, entries = passage.confusions.ranges(passage.numbers[sites]), passage.confusions.entries
        bars = (self.least_gain + passage.column("offset")[sites]).astype(np.float32)
        places, found = passage.model.scorer.suspects(
            passage.ids, sites, bars, ranges, entries["pair"], entries["prior"], SLACK
        ).T
        return Options.of(sites[places], sites[places], 1, found) if len(found) else NO_OPTIONS

    def _joins(self, passage: Passage) -> Options:
        """Pairs of known words that fit much better as one."""
        firsts, entries = passage.joins
        if not len(firsts):
            return NO_OPTIONS
        joins = Options.of(firsts, firsts, 2, entries)
        typed, meant = fits(passage, joins)
        likely = (meant - typed)[:, :, MIXED_FIT].sum(axis=1) > LEAST_GAIN
        likely &= (passage.status[firsts] != UNKNOWN) & (passage.status[firsts + 1] != UNKNOWN)
        return joins.take(likely)


def create(supplies: Supplies) -> Trigram:
    require_context(supplies.model, Trigram.name)
    return Trigram(supplies.calibration.networks["trigram"])
