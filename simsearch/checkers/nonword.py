"""Words outside the lexicon. Each candidate competes with the chance that the word is right after all."""

from simsearch._checking import NONWORDS, Channel
from simsearch.checkers.confidence import FOR_DICTIONARIES, default_calibration
from simsearch.checkers.supplies import Supplies


def create(supplies: Supplies) -> Channel:
    # Only with a wide vocabulary can a right word be told from a wrong one.
    name = "nonword alone" if supplies.model.is_empty else "nonword" if supplies.is_open else "nonword closed"
    networks = supplies.calibration.networks
    if supplies.has_dictionary and supplies.model.is_empty:
        name, networks = "nonword judged", {**default_calibration(FOR_DICTIONARIES).networks, **networks}
    return Channel("nonword", NONWORDS, networks.get(name, networks["nonword"]), least_share=0)
