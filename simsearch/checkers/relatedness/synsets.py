"""WordNet as matrices. Reading it takes many seconds, so they are kept in the user's cache."""

import contextlib
import functools
import os
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import xxhash

from simsearch.checkers.relatedness import esa, matrices
from simsearch.checkers.relatedness.matrices import Matrix
from simsearch.errors import FileError
from simsearch.files import storage
from simsearch.files.resources import user_folder
from simsearch.files.textfiles import read_bytes
from simsearch.languages.frequencies import PER_ZIPF, known_priors
from simsearch.lexicon import wordnet

KIND = "wordnet"
REVISION = 1  # of what `_compile` writes
# Each relation is followed both ways, so its inverse need not be listed.
LINKS = (
    "part_holonyms",
    "member_holonyms",
    "substance_holonyms",
    "similar_tos",
    "topic_domains",
    "attributes",
)
NEIGHBOUR = 0.5  # the weight of the neighbours' glosses beside a synset's own
GLOSS_TERMS = 0.04  # a term in a greater share of extended glosses is no sign of overlap


class Synsets(NamedTuple):
    forms: list[str]  # words and their inflections, after an empty one
    senses: Matrix  # form by synset: 1 for the first sense, 1/2 for the second, and so on
    ancestors: Matrix  # synset by synset: the information of a noun or verb, and of each hypernym
    terms: list[str]
    glosses: Matrix  # synset by term
    concepts: Matrix  # term by synset


def load_synsets() -> Synsets:
    return _load(wordnet.locate())


@functools.cache
def _load(folder: str) -> Synsets:
    matrices.matrix((1, 1))  # report a missing extra before the long work
    digest = xxhash.xxh3_64(f"{storage.VERSION} {REVISION} {esa.stems(['wordnets'], 'en')}".encode())
    for part in wordnet.PARTS.values():
        for name in (f"data.{part}", f"index.{part}", f"{part}.exc"):
            digest.update(read_bytes(os.path.join(folder, name)))
    path = os.path.join(user_folder("cache"), f"wordnet-{digest.hexdigest()}.simsearch")
    with contextlib.suppress(FileError):
        return Synsets(**matrices.unpack(storage.read(path, KIND)))
    with wordnet.reading(folder):
        synsets = _compile(folder)
    with contextlib.suppress(FileError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        storage.write(path, matrices.pack(KIND, synsets._asdict()))
    return synsets


def _compile(folder: str) -> Synsets:
    reader = wordnet.reader(folder)
    everything = list(reader.all_synsets())
    numbers = {synset: number for number, synset in enumerate(everything)}

    def linked(*relations: str) -> Matrix:
        rows = (
            {numbers[other]: 1 for relation in relations for other in getattr(synset, relation)()}
            for synset in everything
        )
        return matrices.from_rows(rows, len(numbers))

    forms, senses = _senses(reader, folder, numbers)
    parents = linked("hypernyms", "instance_hypernyms")
    ranked = np.array([synset.pos() in "nv" for synset in everything])
    terms, counts = esa.count_terms(map(_text, everything), "en")
    links = parents + linked(*LINKS)
    links = matrices.unit_rows(matrices.matrix(links + links.T))
    extended = esa.weighted(counts + NEIGHBOUR * (links @ counts))
    telling = np.bincount(extended.indices, minlength=len(terms)) < GLOSS_TERMS * len(numbers) + 10
    glosses = matrices.matrix(extended * telling)
    glosses.eliminate_zeros()
    ancestors = _ancestors(parents, ranked, forms, senses)
    return Synsets(forms, senses, ancestors, terms, glosses, esa.concepts_of(extended))


def _text(synset: Any) -> str:
    return " ".join([*synset.lemma_names() * 2, synset.definition(), *synset.examples()])


def _senses(reader: Any, folder: str, numbers: dict[Any, int]) -> tuple[list[str], Matrix]:
    rows: dict[str, dict[int, float]] = defaultdict(dict, {"": {}})
    for part in wordnet.PARTS:
        bases = {}
        for base in filter(str.isalpha, reader.all_lemma_names(part)):
            found = reader.synsets(base, part)
            bases[base] = {numbers[synset]: 1 / rank for rank, synset in reversed(list(enumerate(found, 1)))}
            for form in (base, *wordnet.inflected(base, reader.MORPHOLOGICAL_SUBSTITUTIONS[part])):
                rows[form] = bases[base] | rows[form]
        for form, lemmas in wordnet.exceptions(folder, part).items():
            for base in lemmas:
                rows[form] = bases.get(base, {}) | rows[form]
    return list(rows), matrices.from_rows(rows.values(), len(numbers))


def _ancestors(parents: Matrix, ranked: Any, forms: list[str], senses: Matrix) -> Matrix:
    """Information content as Resnik counted it: a word's frequency is shared by its senses, and passed up."""
    closure = matrices.from_rows(({i: 1} if kept else {} for i, kept in enumerate(ranked)), len(ranked))
    while (wider := closure + closure @ parents).nnz > closure.nnz:
        closure = wider
    closure.data[:] = 1
    frequencies = 10 ** (np.array(known_priors(forms, "en")) / PER_ZIPF) - 1
    own = frequencies / np.maximum(senses.sum(axis=1), 1e-9) @ senses + 1
    return matrices.matrix(closure * np.log(own.sum() / np.maximum(own @ closure, 1)))
