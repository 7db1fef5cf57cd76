"""The shape of a model's edit costs: where they start, and which letters and contexts have their own."""

import collections
import difflib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simsearch import _core
from simsearch.languages.base import Query
from simsearch.languages.generic import unaccented
from simsearch.ranking.model import CLASSES, TABLES, Model

# The tables of a row, as in ext/search/layout.pxd. Table SINGLES holds the costs of keeping and of swapping.
REPLACE, EXTRA, MISSING, TWO_FOR_ONE, ONE_FOR_TWO, TWO_FOR_TWO, NONE_FOR_TWO, SINGLES = range(TABLES)
NEVER = 127
EMPTY_ROW = CLASSES

# In eighths of a nat. An edit of two letters starts a little below two edits, so that fitting sees it used.
PLAIN = {
    REPLACE: 44,
    EXTRA: 42,
    MISSING: 32,
    TWO_FOR_ONE: 80,
    ONE_FOR_TWO: 72,
    TWO_FOR_TWO: 82,
    NONE_FOR_TWO: 60,
}
SWAP, ACCENT, DOUBLED, UNDOUBLED = 30, 10, 24, 16


def rows_of(model: Model) -> NDArray[np.int8]:
    return np.frombuffer(model.rows, np.int8).reshape(-1, TABLES, CLASSES).copy()


def plain_costs() -> tuple[NDArray[np.int8], NDArray[np.uint16]]:
    """Rows and contexts that treat all letters alike."""
    rows = np.zeros((CLASSES + 1, TABLES, CLASSES), np.int8)
    for table, cost in PLAIN.items():
        rows[:CLASSES, table] = cost
    rows[:CLASSES, ONE_FOR_TWO:SINGLES, 0] = NEVER
    rows[:CLASSES, SINGLES, 1] = SWAP
    own = np.arange(1, CLASSES - 1)
    rows[own, EXTRA, own], rows[own, MISSING, own] = DOUBLED, UNDOUBLED
    return rows, np.full(_core.CONTEXT_KEYS, EMPTY_ROW, np.uint16)


def with_letters(model: Model, letters: str) -> Model:
    """Give classes to a lexicon's further letters. Two that differ only by an accent are cheap to confuse."""
    rows, bases = rows_of(model), [unaccented(letter) for letter in letters]
    for new in range(len(model.letters), len(letters)):
        for other, base in enumerate(bases):
            if base == bases[new] and other != new:
                rows[new + 1, REPLACE, other + 1] = rows[other + 1, REPLACE, new + 1] = ACCENT
    return model._replace(letters=letters, rows=rows)


def with_contexts(model: Model, searcher: _core.Searcher, queries: Sequence[Query], least: int) -> Model:
    """Add an empty row for each context that is typed at least `least` times."""
    uses = np.zeros(_core.CONTEXT_KEYS, np.uint32)
    _core.count_contexts(searcher, tuple(queries), uses)
    contexts = np.frombuffer(model.contexts, np.uint16).copy()
    rows = rows_of(model)
    new = (contexts == EMPTY_ROW) & (uses >= least)
    contexts[new] = len(rows) + np.arange(new.sum())
    added = np.zeros((new.sum(), TABLES, CLASSES), np.int8)
    return model._replace(rows=np.concatenate([rows, added]), contexts=contexts)


def with_digraphs(model: Model, pairs: Sequence[tuple[str, str]], most: int) -> Model:
    """Number the letter pairs that are most often mistyped as a whole, until there are `most`."""
    uses: collections.Counter[str] = collections.Counter()
    for typed, meant in pairs:
        for edit, _, _, start, end in difflib.SequenceMatcher(None, typed, meant, False).get_opcodes():
            if edit != "equal" and 2 <= end - start <= 3:
                uses.update({meant[start : start + 2]: 1, meant[end - 2 : end]: 1})
    digraphs = list(model.digraphs)
    for digraph, count in uses.most_common():
        room = sum(other[1] == digraph[1] for other in digraphs) < _core.DIGRAPHS_A_LETTER
        known = set(digraph) <= set(model.letters)
        if count >= 3 and room and known and digraph not in digraphs and len(digraphs) < most:
            digraphs.append(digraph)
    return model._replace(digraphs=digraphs)
