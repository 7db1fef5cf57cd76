"""Spelling suggestions by letters and by sound, and checkers built on them."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

# In a checkout this folder shadows the installed package, which holds the compiled modules and the data.
__path__ = pkgutil.extend_path(__path__, __name__)

from simsearch.errors import Error, FileError, InputError, NotInstalledError
from simsearch.index.kernels import vector_path
from simsearch.index.results import Candidates, Explanation, Suggestion
from simsearch.loading import build, install, load, suggest
from simsearch.matching.results import Match
from simsearch.ranking.product import Product
from simsearch.suggester import Suggester

if TYPE_CHECKING:
    from simsearch.checkers.checker import Checker
    from simsearch.checkers.finding import Finding
    from simsearch.checkers.methods import intersect, join
    from simsearch.domain.training import train
    from simsearch.ngrams.model import ContextModel

# These are imported on first use, which keeps start-up short.
_LATER = {
    "Checker": "checkers.checker",
    "ContextModel": "ngrams.model",
    "Finding": "checkers.finding",
    "intersect": "checkers.methods",
    "join": "checkers.methods",
    "train": "domain.training",
}

__all__ = [
    "Candidates",
    "Checker",
    "ContextModel",
    "Error",
    "Explanation",
    "FileError",
    "Finding",
    "InputError",
    "Match",
    "NotInstalledError",
    "Product",
    "Suggester",
    "Suggestion",
    "build",
    "install",
    "intersect",
    "join",
    "load",
    "suggest",
    "train",
    "vector_path",
]


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'simsearch' has no attribute {name!r}")
    return getattr(importlib.import_module(f"simsearch.{_LATER[name]}"), name)
