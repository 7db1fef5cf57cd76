"""Real-word errors by the noisy channel of Mays, Damerau and Mercer (1991).

A word is suspect when one of its confusions makes the three trigrams around it much likelier.
"""

import numpy as np

from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.evidence import MIXED, Options, fits
from simsearch.checkers.forms import UNKNOWN
from simsearch.checkers.passage import Passage
from simsearch.errors import NotInstalledError
from simsearch.ngrams.model import ContextModel

# A word that fits its neighbours by this many nats is not looked up. Longer words have fewer confusions.
GOOD_FIT = np.array([4, 4, 4, 4, 4, 4, 3, 2, 1.25, 0.75, 0])
LEAST_GAIN = 2.0  # nats by which a confusion must fit better, to be weighed at all
SLACK = 3.5  # by which the class model alone may miss that


class Trigram(NoisyChannel):
    name = "trigram"
    kind = "real-word"
    least_share = 0.01

    def options(self, passage: Passage) -> Options:
        sites = passage.known_sites
        fit = passage.expectedness[sites] + passage.expectedness[sites + 1]
        sites = sites[fit < GOOD_FIT.take(passage.column("length")[sites], mode="clip")]
        ids, ranges = passage.ids, passage.confusions.ranges(passage.numbers[sites])
        entries = passage.confusions.entries
        bars = (LEAST_GAIN + passage.column("offset")[sites]).astype(np.float32)
        found = passage.model.scorer.suspects(
            ids, sites, bars, ranges, entries["pair"], entries["prior"], SLACK
        )

        firsts, joins = passage.joins
        typed, meant = fits(passage, Options(firsts, firsts, np.full(len(firsts), 2, np.int32), joins))
        likely = (meant - typed)[:, :, MIXED].sum(axis=1) > LEAST_GAIN
        likely &= (passage.status[firsts] != UNKNOWN) & (passage.status[firsts + 1] != UNKNOWN)
        return Options.of(sites[found[:, 0]], found[:, 1], firsts[likely], firsts[likely], joins[likely])


def create(model: ContextModel, calibration: Calibration) -> Trigram:
    if model.is_empty:
        raise NotInstalledError(
            'the "trigram" method needs a context model for this language: make one with simsearch train'
        )
    return Trigram(calibration.networks["trigram"])
