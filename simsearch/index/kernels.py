"""Choosing the instruction set that the search runs on."""

import importlib
import os

from simsearch import _core
from simsearch.errors import InputError

VARIABLE = "SIMSEARCH_VECTORS"


def vector_path() -> str:
    """The widest of "avx512", "avx2", "sse4" and "portable" that runs here, or SIMSEARCH_VECTORS."""
    name = os.environ.get(VARIABLE) or _core.PATHS[-1]
    if name not in _core.PATHS:
        raise InputError(f"{VARIABLE} is {name!r}, but this processor runs only {', '.join(_core.PATHS)}")
    return name


def kernel() -> object:
    return importlib.import_module(f"simsearch._search_{vector_path()}").kernel
