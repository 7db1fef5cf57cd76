"""The traditional checker: words outside the lexicon, with their candidates reranked by context."""

import numpy as np

from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.confusions import NOTHING
from simsearch.checkers.evidence import NO_OPTIONS, Options
from simsearch.checkers.forms import LOWER
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies
from simsearch.ngrams.tables import Array, spread

# A capitalised word is taken for a name below these: inside a sentence, and where any word has a capital.
NAME_THRESHOLD, CAPITAL_THRESHOLD = 0.5, 0.2
DOUBT = 0.001


class Nonword(NoisyChannel):
    name = kind = "nonword"

    def options(self, passage: Passage) -> Options:
        sites = passage.unknown_sites
        if not len(sites):
            return NO_OPTIONS
        starts, ends = passage.confusions.ranges(passage.numbers[sites]).T
        starts, counts = np.where(starts < ends, starts, NOTHING), np.maximum(ends - starts, 1)
        repeated = np.repeat(sites, counts)
        words = Options.of(repeated, repeated, 1, spread(starts, counts))
        unknown = np.zeros(len(passage.numbers), bool)
        unknown[sites] = True
        firsts, joins = passage.joins
        owners = np.where(unknown[firsts], firsts, firsts + 1)
        ours = unknown[owners]
        return words.merged(Options.of(owners[ours], firsts[ours], 2, joins[ours]))

    def adjusted(self, passage: Passage, sites: Array, confidences: Array) -> Array:
        least = np.where(passage.namelike[sites], NAME_THRESHOLD, CAPITAL_THRESHOLD)
        capitalized = np.where(confidences < least, -1, confidences)
        # An unknown word is always worth a look, unless the model knows it and has no doubt.
        usual = passage.column("listed")[sites] & (confidences < DOUBT)
        lower = np.where(usual, confidences, np.maximum(confidences, self.threshold))
        return np.where(passage.column("shape")[sites] == LOWER, lower, capitalized)


def create(supplies: Supplies) -> Nonword:
    return Nonword(supplies.calibration.networks["nonword alone" if supplies.model.is_empty else "nonword"])
