"""Choosing a phonetic code: a language's own, jellyfish's, pyphonetics', or a user's function."""

import functools
import importlib
from collections.abc import Callable

from simsearch import languages
from simsearch.errors import InputError, InputTypeError
from simsearch.files.resources import require
from simsearch.languages.base import Encoder, Language
from simsearch.languages.generic import unaccented

Choice = str | Callable[[str], str] | None

CUSTOM = "custom"
JELLYFISH = ("soundex", "nysiis", "match_rating_codex")
PYPHONETICS = ("Metaphone", "Soundex", "RefinedSoundex", "FuzzySoundex", "Lein", "MatchingRatingApproach")


def choose(choice: Choice, language: Language) -> Encoder:
    if choice is None or choice == language.encoder.name:
        return language.encoder
    if callable(choice):
        return Encoder(CUSTOM, functools.partial(_checked, choice))
    if choice in JELLYFISH:
        encode = getattr(importlib.import_module("jellyfish"), choice)
        return Encoder(choice, functools.partial(_latin_only, encode), "jellyfish")
    borrowed = {f"pyphonetics.{name}": name for name in PYPHONETICS}
    if choice in list(borrowed):
        encode = getattr(require("pyphonetics", "phonetics"), borrowed[choice])().phonetics
        return Encoder(choice, functools.partial(_latin_only, encode), "pyphonetics")
    own = dict.fromkeys(languages.get(name).encoder for name in languages.MODULES)
    for encoder in own:
        if encoder.name == choice:
            return encoder
    names = ", ".join([*(encoder.name for encoder in own), *JELLYFISH, *borrowed])
    raise InputError(f"unknown encoder {choice!r}: use a function, or one of {names}")


def _checked(encode: Callable[[str], str], word: str) -> str:
    code = encode(word)
    if not isinstance(code, str):
        raise InputTypeError(f"the encoder must return a str, but gave {code!r} for {word!r}")
    return code


def _latin_only(encode: Callable[[str], str], word: str) -> str:
    # These encoders raise on an empty word, and some on anything but a to z.
    plain = "".join(letter for letter in unaccented(word) if "a" <= letter <= "z")
    try:
        return encode(plain) if plain else ""
    except IndexError:  # pyphonetics' FuzzySoundex, on a word such as "h" that has no coded letter
        return ""
