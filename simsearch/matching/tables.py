"""Lays entries out for matching: an index of their terms, and the arrays that ext/names reads."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simsearch.index.engine import Engine
from simsearch.index.vocabulary import Vocabulary
from simsearch.languages import generic
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.matching.keys import forms_of
from simsearch.ranking.model import Model

# `Entry` and `Term` in ext/names/name_structs.pxi.
ENTRY = np.dtype(
    [
        ("caseless", "i8"),
        ("bare", "i8"),
        ("accents", "u8"),
        ("text", "u4"),
        ("key", "i4"),
        ("words", "u4"),
        ("prior", "f4"),
        ("length", "u1"),
        ("count", "u1"),
        ("hidden", "u1"),
        ("unused", "u1", 5),
    ]
)
TERM = np.dtype([("start", "u4"), ("holders", "u4"), ("rarity", "f4"), ("surprise", "f4")])
TERM_PRIOR = 3 * PER_ZIPF  # the same for all, since a rare name is sought far more often than a rare word
SHORTLIST = {"blocks": 56, "sizes": [128, 64]}  # narrower than for words, as holders give candidates too
PRIORS = (-2, 4)  # the range that the network was fitted on


class Tables(NamedTuple):
    entries: NDArray[np.void]  # by the Suggester's ids
    terms: NDArray[np.void]  # by the ids of their index, and one more that ends the last
    letters: NDArray[np.uint32]  # of the terms
    texts: NDArray[np.uint32]  # of the entries
    words: NDArray[np.int32]  # of the entries, as terms
    holders: NDArray[np.int32]  # of each term: those whose key it is, then the shortest and commonest


def lay_out(engine: Engine) -> tuple[Engine, Tables]:
    """The index of the terms of an engine's entries, and the tables."""
    names = list(map(engine.searcher.word, range(len(engine.searcher))))
    entries, keys, listed = _entries(engine)
    entries["length"] = list(map(len, names))
    entries["text"] = _starts(entries["length"])[:-1]
    index = _index(keys)
    texts = list(map(index.searcher.word, range(len(index.searcher))))
    number = dict(zip(texts, itertools.count())).__getitem__
    words = np.fromiter(map(number, itertools.chain.from_iterable(map(_words, keys))), np.int32)
    entries["key"] = np.fromiter(map(number, keys), np.int32)
    entries["count"] = [key.count(" ") + 1 for key in keys]
    entries["words"] = _starts(entries["count"])[:-1]

    holders, counts = _holders(entries, words, listed, len(texts))
    terms = np.zeros(len(texts) + 1, TERM)
    terms["start"], terms["holders"] = _starts(list(map(len, texts))), _starts(counts)
    terms["rarity"][:-1] = 1 - np.log1p(counts) / np.log(len(entries) + 30)
    return index, Tables(entries, terms, _joined(texts), _joined(names), words, holders)


def _entries(engine: Engine) -> tuple[NDArray[np.void], list[str], NDArray[np.intp]]:
    """The records so far, the keys, and the first id of each entry: an added word may repeat one."""
    size = len(engine.searcher)
    entries, keys = np.zeros(size, ENTRY), []
    caseless, bare, accents = entries["caseless"], entries["bare"], entries["accents"]
    priors, hidden = entries["prior"], entries["hidden"]
    first: dict[str, int] = {}
    for number, (text, prior, offered) in enumerate(map(engine.searcher.entry, range(size))):
        key, _, accents[number], caseless[number], bare[number] = forms_of(text)
        keys.append(key)
        priors[number] = priors[first.setdefault(text, number)] = prior
        # An entry that is offered in another case is no slur, and is matched like any other.
        hidden[number] = not offered and engine.offered(text) is None
    priors[:] = ((priors - np.median(priors)) / PER_ZIPF).clip(*PRIORS)
    return entries, keys, np.array([first[engine.searcher.word(number)] for number in engine.ids()], np.intp)


def _words(key: str) -> list[str]:
    return key.split(" ")


def _index(keys: list[str]) -> Engine:
    terms = sorted({*keys, *itertools.chain.from_iterable(map(_words, keys))})
    vocabulary = Vocabulary(terms, np.full(len(terms), TERM_PRIOR, np.uint8), np.ones(len(terms), bool))
    model = Model.shipped(None)
    model = model._replace(shortlist=model.shortlist | SHORTLIST)
    return Engine.build(vocabulary, generic.LANGUAGE, generic.LANGUAGE.encoder, model)


def _holders(
    entries: NDArray[np.void], words: NDArray[np.int32], listed: NDArray[np.intp], terms: int
) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Each term's holders, end to end, and how many it has. Only `listed` entries hold any."""
    size = len(entries)
    owners = np.repeat(np.arange(size), entries["count"])
    pairs = np.concatenate([entries["key"], words]).astype(np.int64) * size + np.append(
        np.arange(size), owners
    )
    term, entry = np.divmod(np.unique(pairs), size)
    kept = np.isin(entry, listed)
    term, entry = term[kept], entry[kept]
    order = np.lexsort(
        (-entries["prior"][entry], entries["count"][entry], entries["key"][entry] != term, term)
    )
    # One spare, since the core reads the first holder even of a term that has none.
    return np.append(entry[order], 0).astype(np.int32), np.bincount(term, minlength=terms)


def _joined(texts: list[str]) -> NDArray[np.uint32]:
    return np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)


def _starts(sizes: Any) -> NDArray[np.int64]:
    return np.append(0, np.cumsum(sizes, dtype=np.int64))
