"""What a Checker gives each method that it makes by name."""

from typing import NamedTuple

from simsearch.checkers.confidence import Calibration
from simsearch.errors import NotInstalledError
from simsearch.ngrams.model import ContextModel


class Supplies(NamedTuple):
    """`may_download` is false for methods that a file chose, since opening a file must fetch nothing."""

    model: ContextModel
    calibration: Calibration
    may_download: bool


def require_context(model: ContextModel, method: str) -> None:
    if model.is_empty:
        raise NotInstalledError(
            f'the "{method}" method needs a context model for this language: make one with simsearch train'
        )
