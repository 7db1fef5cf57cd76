"""Writes a correction in the case of what was typed."""

from simsearch.languages.casing import style_of


def recase(word: str, typed: str) -> str:
    """A lexicon word or phrase in the case, and with the apostrophe, of what was typed."""
    for apostrophe in "’ʼ":
        if apostrophe in typed:
            word = word.replace("'", apostrophe)
    style = None if typed.islower() else style_of(typed)
    return style(word) if style else word
