"""How a domain writes its capitals, commas and whole lines, and corrections in the case of what was typed."""

import re
from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from simsearch._tokens import INITIAL, SPACED
from simsearch.checkers.forms import CAPITALIZED, LOWER, Columns, shape_of
from simsearch.checkers.lines.memory import LineHashes
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import END, UNKNOWN, Array, runs
from simsearch.text.tokens import batches, key_of, tokenize

PLACES = 3  # see `places`
TIGHT_COMMA = re.compile(r",(?=[^\W\d_])")


class Style(NamedTuple):
    """`capitals[word, place]` says whether a word has a capital there; the last row is for any other word.

    `tight_commas` is the share of commas that run straight into a word. `lines` holds sorted line hashes.
    """

    capitals: Array
    tight_commas: float
    lines: Array

    @classmethod
    def of(cls, lines: Iterable[str], model: ContextModel) -> "Style":
        size = len(model.words)
        seen, capital = np.zeros((2, (size + 1) * PLACES))
        numbers: dict[str, int] = {}
        forms: list[str] = []
        columns = Columns(id=np.int32, shape=np.uint8, word=bool)
        hashes, commas, tight = [], 0, 0
        for batch in batches(lines):
            tokens = tokenize(batch, numbers, forms)
            fresh = forms[len(columns) :]
            values = {
                "id": [END if form == "<s>" else model.ids.get(key_of(form), UNKNOWN) for form in fresh],
                "shape": list(map(shape_of, fresh)),
                "word": [form[0].isalpha() for form in fresh],
            }
            columns.extend(len(fresh), values)
            ids, shapes, words = (columns[name][tokens.forms] for name in values)
            cells = (np.where(ids == UNKNOWN, size, ids) * PLACES + places(tokens.flags, shapes))[words]
            np.add.at(seen, cells, 1.0)
            np.add.at(capital, cells[shapes[words] != LOWER], 1.0)
            hashes.append(LineHashes(ids).worth_keeping())
            text = "\n".join([block.text for block in batch])
            commas, tight = commas + text.count(","), tight + len(TIGHT_COMMA.findall(text))
        seen, capital = seen.reshape(-1, PLACES), capital.reshape(-1, PLACES)
        capitals = capital + capital.sum(axis=0) / (seen.sum(axis=0) + 1) > (seen + 1) / 2
        return cls(capitals, (tight + 0.5) / (commas + 1), runs(np.sort(np.concatenate(hashes)))[0])


def places(flags: Array, shapes: Array) -> Array:
    """For each token: 0 if it starts a line, 1 if the word beside it has a capital, and else 2."""
    title = (shapes == CAPITALIZED) & (flags & INITIAL == 0)
    spaced = flags[1:] & SPACED > 0
    beside = np.append(False, title[:-1] & spaced) | np.append(title[1:] & spaced, False)
    return np.where(flags & INITIAL > 0, 0, np.where(beside, 1, 2))


def in_case(meant: str, typed: str, capital: bool) -> str:
    """`meant`, with the letters that it shares with `typed` as they were typed.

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
