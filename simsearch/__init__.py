"""Spelling suggestions by letters and by sound, and checkers built on them."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

# In a checkout this folder shadows the installed package, which holds the compiled modules and the data.
__path__ = pkgutil.extend_path(__path__, __name__)

from simsearch.errors import Error, FileError, InputError, NotInstalledError

if TYPE_CHECKING:
    from simsearch.checkers.checker import Checker
    from simsearch.checkers.finding import Finding
    from simsearch.checkers.methods import intersect, join
    from simsearch.domain.training import train
    from simsearch.index.kernels import vector_path
    from simsearch.index.results import Candidates, Explanation, Suggestion
    from simsearch.loading import build, install, load, suggest
    from simsearch.matching.results import Match
    from simsearch.ngrams.model import ContextModel
    from simsearch.ranking.product import Product
    from simsearch.suggester import Suggester

# These are imported on first use, which keeps start-up short.
_LATER = {
    name: module
    for module, names in {
        "checkers.checker": "Checker",
        "checkers.finding": "Finding",
        "checkers.methods": "intersect join",
        "domain.training": "train",
        "index.kernels": "vector_path",
        "index.results": "Candidates Explanation Suggestion",
        "loading": "build install load suggest",
        "matching.results": "Match",
        "ngrams.model": "ContextModel",
        "ranking.product": "Product",
        "suggester": "Suggester",
    }.items()
    for name in names.split()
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
    found = globals()[name] = getattr(importlib.import_module(f"simsearch.{_LATER[name]}"), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
