"""Spelling suggestions by letters and by sound, and checkers built on them."""

import pkgutil

# In a checkout this folder shadows the installed package, which holds the compiled modules and the data.
__path__ = pkgutil.extend_path(__path__, __name__)

from simsearch.errors import Error, FileError, InputError, NotInstalledError

# These are imported on first use, which keeps start-up short.
lazy from simsearch.checkers.checker import Checker
lazy from simsearch.checkers.finding import Finding
lazy from simsearch.checkers.methods import intersect, join
lazy from simsearch.domain.training import train
lazy from simsearch.index.kernels import vector_path
lazy from simsearch.index.results import Candidates, Explanation, Suggestion
lazy from simsearch.loading import build, install, load, suggest
lazy from simsearch.matching.results import Match
lazy from simsearch.ngrams.model import ContextModel
lazy from simsearch.ranking.product import Product
lazy from simsearch.suggester import Suggester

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
