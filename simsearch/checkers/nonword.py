"""The traditional checker: words outside the lexicon, with their candidates reranked by context."""

import numpy as np

from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.confusions import NOTHING
from simsearch.checkers.evidence import Options
from simsearch.checkers.forms import LOWER
from simsearch.checkers.passage import Passage
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import Array

NAME_THRESHOLD = 0.5  # a capitalised word is a name unless it is more likely an error
NOUN_THRESHOLD = 0.1  # in a language that capitalises its nouns too


class Nonword(NoisyChannel):
    name = kind = "nonword"

    def options(self, passage: Passage) -> Options:
        sites = passage.unknown_sites
        starts, ends = passage.confusions.ranges(passage.numbers[sites]).T
        starts, counts = np.where(starts < ends, starts, NOTHING), np.maximum(ends - starts, 1)
        entries = np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        unknown = np.zeros(len(passage.numbers), bool)
        unknown[sites] = True
        firsts, joins = passage.joins
        owners = np.where(unknown[firsts], firsts, firsts + 1)
        ours = unknown[owners]
        return Options.of(np.repeat(sites, counts), entries, owners[ours], firsts[ours], joins[ours])

    def bars(self, passage: Passage, sites: Array, threshold: float) -> Array:
        least = NOUN_THRESHOLD if passage.forms.capitalizes_nouns else NAME_THRESHOLD
        return np.where(passage.column("shape")[sites] == LOWER, threshold, max(threshold, least))


def create(model: ContextModel, calibration: Calibration) -> Nonword:
    return Nonword(calibration.networks["nonword alone" if model.is_empty else "nonword"])
