"""Where shipped data, the user's files and optional packages are found."""

import importlib
import os
from types import ModuleType
from typing import Literal

from simsearch.errors import NotInstalledError


def shipped(name: str) -> str:
    """The path of a file in lexicons/data."""
    return os.path.join(importlib.import_module("simsearch.data").__path__[0], name)


def user_folder(kind: Literal["cache", "data"]) -> str:
    """Where files that can be rebuilt, or that the user installed, are kept."""
    if home := os.environ.get("SIMSEARCH_HOME"):
        return home
    import platformdirs

    return (platformdirs.user_cache_dir if kind == "cache" else platformdirs.user_data_dir)("simsearch")


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra installs it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise NotInstalledError(
            f'this needs {module}: run pip install ".[{extra}]" in the simsearch checkout'
        ) from error
