"""Writes a correction in the case of what was typed."""

from os.path import commonprefix

from simsearch.languages.casing import style_of
from simsearch.text.tokens import key_of


def recase(word: str, typed: str) -> str:
    """A lexicon word or phrase in the case, and with the apostrophe, of what was typed."""
    for apostrophe in "’ʼ":
        if apostrophe in typed:
            word = word.replace("'", apostrophe)
    style = None if typed.islower() else style_of(typed)
    return style(word) if style else word


def in_case(meant: str, typed: str, capital: bool) -> str:
    """`meant`, with the letters that it shares with `typed` as they were typed, for a domain's lines.

    `capital` says whether a lost or replaced first letter was a capital.
    """
    key = key_of(typed)
    if typed == key:
        lost = capital and meant[0] != key[0] and key in (meant[1:], key[0] + meant[1:])
        return meant[0].upper() + meant[1:] if lost else meant
    if typed[0].islower() and key[1:] == meant:
        return typed[1:]
    if len(key) != len(typed):
        return meant.upper() if typed.isupper() else meant.capitalize() if typed[0].isupper() else meant
    start = len(commonprefix([key, meant]))
    end = len(commonprefix([key[start:][::-1], meant[start:][::-1]]))
    old, new = typed[start : len(typed) - end], meant[start : len(meant) - end]
    head, tail = typed[:start], typed[len(typed) - end :]
    kept = head + tail
    if kept.isupper() and (len(kept) > 1 or old.isupper()) or typed.isupper() and len(typed) > 1:
        return head + new.upper() + tail
    if len(old) == 2 and old[::-1].lower() == new and (start or not old.istitle()):
        return head + old[::-1] + tail  # a swap carries each letter's case along: oYgurt
    if not start and typed[0].isupper() and not tail[:1].isupper():
        return (new + tail)[0].upper() + (new + tail)[1:]
    if not start and typed[0].isupper() and new:
        return new.capitalize() + (tail[0].lower() + tail[1:] if tail[1:].islower() else tail)
    return head + new + tail
