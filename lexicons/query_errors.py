"""Queries of a few words from some lines, and the ways in which people get them wrong."""

import re
from string import ascii_lowercase

from simsearch.text.typos import edited

WORD = re.compile(r"[a-z]+\d?")


def queries(lines, count, rng, sizes=(2, 3)):
    """Runs of plain words, in lower case."""
    while count:
        words, size = rng.choice(lines).lower().split(), rng.choice(sizes)
        start = rng.randrange(max(len(words) - size + 1, 1))
        run = [word.rstrip(",.") for word in words[start : start + size]]
        if len(run) == size and all(map(WORD.fullmatch, run)) and max(map(len, run)) > 3:
            count -= 1
            yield run


def slipped(word, rng):
    """With one random edit among its letters."""
    letters = word.rstrip("0123456789")
    while (
        typed := edited(letters, rng.randrange(len(letters)), rng.randrange(4), rng.choice(ascii_lowercase))
    ) == letters:
        pass
    return typed + word[len(letters) :]


def _long(words, least, rng):
    return rng.choice([i for i, word in enumerate(words) if len(word) >= min(least, max(map(len, words)))])


def one_edit(words, rng, slip=slipped):
    i = _long(words, 4, rng)
    return [*words[:i], slip(words[i], rng), *words[i + 1 :]]


def two_edits(words, rng):
    """Both in one word."""
    i = _long(words, 6, rng)
    while (typed := slipped(slipped(words[i], rng), rng)) == words[i]:
        pass
    return [*words[:i], typed, *words[i + 1 :]]


def run_together(words, rng):
    i = rng.randrange(max(len(words) - 1, 1))
    return [*words[:i], "".join(words[i : i + 2]), *words[i + 2 :]]


def split(words, rng):
    i = _long(words, 6, rng)
    place = rng.randint(2, len(words[i]) - 2)
    return [*words[:i], words[i][:place], words[i][place:], *words[i + 1 :]]


def with_absent(words, absent, rng):
    """A right word that the catalogue lacks, in place of one of them."""
    i = rng.randrange(len(words))
    return [*words[:i], rng.choice(absent), *words[i + 1 :]]
