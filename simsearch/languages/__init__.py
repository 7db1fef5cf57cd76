"""What simsearch knows of each language. A new one is a module here with a `LANGUAGE`, named in MODULES."""

import importlib

from simsearch.errors import InputError
from simsearch.languages.base import Language

MODULES = {"en": "english", "de": "german", "ko": "korean", None: "generic"}


def is_code(name: object) -> bool:
    """Whether a source is a language's code, and so not a path."""
    return isinstance(name, str) and name in MODULES


def get(name: str | None) -> Language:
    if not isinstance(name, str | None) or name not in MODULES:
        known = ", ".join(repr(code) for code in MODULES if code)
        raise InputError(f"unknown language {name!r}: use {known}, or None for any other")
    language: Language = importlib.import_module(f"simsearch.languages.{MODULES[name]}").LANGUAGE
    return language
