"""The misspellings that the benchmarks run on."""

import importlib.resources
import random
from collections.abc import Sequence
from pathlib import Path

import simsearch
from lexicons.misspelling.committed import bucket
from simsearch.lexicon.pairs import Pair, read_pairs
from simsearch.text.typos import DELETE, INSERT, REPLACE, edited

HELD_OUT = (3, 4)  # the rankers are fitted on buckets 5 to 9
CODESPELL_PAIRS = 2000


def sets(folder: Path | None, language: str = "en") -> dict[str, list[Pair]]:
    """A folder's LANGUAGE-*.dev.tsv files, or without one a sample of codespell's dictionary."""
    if folder is None:
        return {"codespell": codespell()}
    files = sorted(folder.rglob(f"{language}-*.dev.tsv"))
    if not files:
        raise simsearch.FileError(f"{folder}: holds no {language}-*.dev.tsv files")
    return {path.name.split(".")[0]: read_pairs(path) for path in files}


def queries(named: dict[str, list[Pair]]) -> list[str]:
    """All the misspellings, shuffled so that neighbours share nothing in the processor's caches."""
    words = [pair.wrong for pairs in named.values() for pair in pairs]
    return random.Random(0).sample(words, len(words))


def codespell() -> list[Pair]:
    en = simsearch.load("en")
    path = importlib.resources.files("codespell_lib") / "data" / "dictionary.txt"
    pairs = [
        Pair(wrong, right)
        for wrong, right in read_pairs(str(path), "arrow")
        if wrong.isalpha() and wrong not in en and all(r in en and bucket(r) in HELD_OUT for r in right)
    ]
    return random.Random(0).sample(pairs, CODESPELL_PAIRS)


def slips(words: Sequence[str], count: int) -> list[Pair]:
    """Words drawn evenly, each with one letter changed, added or dropped."""
    rng, pairs = random.Random(0), []
    for word in rng.choices(words, k=count):
        i, letter = rng.randrange(len(word)), rng.choice(rng.choice(words)).lower()
        wrong = edited(word, i, rng.choice([REPLACE, INSERT, DELETE]), letter)
        if wrong.lower() != word.lower():
            pairs.append(Pair(wrong, (word,)))
    return pairs
