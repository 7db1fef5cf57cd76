"""Real-word errors by the noisy channel of Mays, Damerau and Mercer (1991).

A word is suspect when one of its rivals makes the three trigrams around it much likelier.
"""

from simsearch._checking import REAL_WORDS, Channel
from simsearch.checkers.supplies import Supplies, require_context

LEAST_GAIN = 2.0  # nats by which a rival must fit better, to be weighed at all
SLACK = 1.5  # by which the class model alone may miss that


def create(supplies: Supplies) -> Channel:
    require_context(supplies.model, "trigram")
    return Channel(
        "trigram", REAL_WORDS, supplies.calibration.networks["trigram"], least_gain=LEAST_GAIN, slack=SLACK
    )
