"""Slips in a domain's short lines: the same pass, with the user's model and words beside the language's."""

from simsearch._checking import DOMAIN_WORDS, Channel
from simsearch.checkers.confidence import default_calibration
from simsearch.checkers.supplies import Supplies, require_domain

SHIPPED = "domain.confidence.json"
LEAST_GAIN = 2.0  # nats by which a rival of a real word must fit better
SLACK = 9.0  # by which the class model alone may miss that


def create(supplies: Supplies) -> Channel:
    require_domain(supplies, "domain")
    return Channel(
        "domain",
        DOMAIN_WORDS,
        default_calibration(SHIPPED).networks["domain"],
        least_gain=LEAST_GAIN,
        slack=SLACK,
    )
