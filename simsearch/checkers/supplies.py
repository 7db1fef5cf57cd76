"""What a Checker gives each method that it makes by name."""

from typing import NamedTuple

from simsearch.checkers.confidence import Calibration
from simsearch.checkers.habits import Domain
from simsearch.errors import NotInstalledError
from simsearch.ngrams.model import ContextModel


class Supplies(NamedTuple):
    model: ContextModel
    calibration: Calibration
    domain: Domain | None
    is_open: bool  # whether the language has a wide vocabulary
    may_download: bool  # false for methods that a file chose, since opening a file must fetch nothing
    has_dictionary: bool = False  # whether Hunspell judges the lexicon's words


def require_context(model: ContextModel, method: str) -> None:
    if model.is_empty:
        raise NotInstalledError(
            f'the "{method}" method needs a context model for this language: make one with simsearch train'
        )


def require_domain(supplies: Supplies, method: str) -> Domain:
    if supplies.domain is None:
        raise NotInstalledError(f'the "{method}" method needs a checker from simsearch train')
    return supplies.domain
