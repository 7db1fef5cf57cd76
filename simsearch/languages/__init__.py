"""What simsearch knows of each language. A new one is a module here with a `LANGUAGE`, named in MODULES."""

import importlib
import os

from simsearch.errors import InputError
from simsearch.files import storage
from simsearch.languages import codes
from simsearch.languages.base import Language

MODULES = {
    "en": "english",
    "de": "german",
    "ko": "korean",
    "fr": "french",
    "es": "spanish",
    "ru": "russian",
    "it": "italian",
    "pt": "portuguese",
    "nl": "dutch",
    "ca": "catalan",
    "tr": "turkish",
    None: "generic",
}


def is_known(code: str) -> bool:
    """Whether a code, with or without its region, names a language."""
    base = codes.base(code)
    return base in MODULES or base in codes.STANDARD


def is_code(name: object) -> bool:
    """Whether a source is a language's code, and so not a path.

    A simsearch file of the same name wins only over a language that is neither shipped nor installed.
    """
    if not isinstance(name, str) or not (name in MODULES or codes.is_well_formed(name)):
        return False
    code = codes.normal(name)
    if codes.is_shipped(code) or os.path.isfile(codes.installed_path(code)):
        return True
    return is_known(code) and not _is_saved_file(name)


def get(name: str | None) -> Language:
    """A region makes no difference here. A language without a module is the general one under its name."""
    if name is not None and not (isinstance(name, str) and is_known(name)):
        raise InputError(
            f"unknown language {name!r}: use a code such as 'en' or 'pt-BR', or None for any other"
        )
    code = name and codes.base(name)
    language: Language = importlib.import_module(f"{__name__}.{MODULES.get(code, 'generic')}").LANGUAGE
    return language if code in MODULES else language._replace(name=code, needs_dictionary=True)


def _is_saved_file(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with storage.reporting(path), open(path, "rb") as file:
        return file.read(len(storage.MAGIC)) == storage.MAGIC
