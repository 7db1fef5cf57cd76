"""Errors of the hand and eye, in any language."""

import functools
import random
import re
from collections.abc import Sequence

from simsearch.text.typos import DELETE, INSERT, REPLACE, SWAP, edited


class Keyboard:
    def __init__(self, rows: Sequence[str]) -> None:
        places = {key: (x + (0, 0.25, 0.75)[y], y) for y, row in enumerate(rows) for x, key in enumerate(row)}
        self.keys = list(places)
        # A key in the same row is hit more often than one above or below.
        self.neighbours = {
            key: [
                other
                for other, (x2, y2) in places.items()
                if other != key and abs(x - x2) <= 1 and abs(y - y2) <= 1
                for _ in range(3 if y == y2 else 1)
            ]
            for key, (x, y) in places.items()
        }

    def slip(self, word: str, rng: random.Random, aim: float = 0.7) -> str:
        """One wrong, extra, missing, doubled or swapped key. A wrong one is a neighbour with chance `aim`."""
        i = rng.randrange(len(word))
        near = rng.choice(self.neighbours.get(word[i], self.keys) if rng.random() < aim else self.keys)
        struck = [(i, REPLACE, near), (i, INSERT, near), (i + 1, INSERT, near)]
        others = [(i, DELETE, ""), (i, INSERT, word[i]), (i, SWAP, "")]
        [edit] = rng.choices(struck + others, [30, 9, 13, 26, 6, 16])
        return edited(word, *edit)


def rewrite(word: str, rules: Sequence[tuple[str, str]], rng: random.Random) -> str:
    """Apply one of the (pattern, replacement) rules at one of the places where it matches."""
    sites = [(match, new) for pattern, new in rules for match in _compiled(pattern).finditer(word)]
    if not sites:
        return word
    match, new = rng.choice(sites)
    return word[: match.start()] + match.expand(new) + word[match.end() :]


def rules(text: str) -> list[tuple[str, str]]:
    """Rules written as `pattern>replacement`, or `a=b` for both directions."""
    parsed = []
    for rule in text.split():
        if ">" in rule:
            pattern, new = rule.split(">")
            parsed.append((pattern, new))
        else:
            first, second = rule.split("=")
            parsed += [(first, second), (second, first)]
    return parsed


_compiled = functools.cache(re.compile)
SCANNING = rules("rn=m in=m ni=m cl=d li=h ii=u vv=w c=e l=i h=b n=u t=f ri=n")
# What beginners do to letters, whatever they sound like.
JUMBLES = rules(
    r"b=d p>b m=n u>n (.)(.)>\2\1 ([aeiou])([rl])>\2\1 ([rl])([aeiou])>\2\1 (?<=.)(.)(.)(.)>\3\2\1 "
    r"(?<=.)(.)(.)(.)>\2\3\1 (?<=.)(.)(.)(.)>\3\1\2"
)
SYLLABLES = rules(r"(?<=..)[aeiou]+[^aeiou](?=.)> (?<=..)[^aeiou][aeiou]+(?=.)> (?<=...)...?(?=..)>")
VOWELS, COMMON = "aaeeeiioou", "aaaeeeeiiioouunnrrttsslldhcmygp"


def jumble(word: str, chance: float, rng: random.Random) -> str:
    """Lose, add, change and reorder Latin letters; after each error, `chance` is that of another."""
    while len(word) > 2 and rng.random() < chance:
        # Writers take most care over the start of a word.
        i = max(rng.randrange(1, len(word) + 1) - (rng.random() < 0.15), 0)
        kind = rng.random()
        if kind < 0.2:
            word = rewrite(word, JUMBLES, rng)
        elif kind < 0.35:
            word = rewrite(word, SYLLABLES, rng)
        elif kind < 0.55:
            word = edited(word, i, DELETE, "")
        elif kind < 0.75:
            word = edited(word, i, INSERT, rng.choice(COMMON if rng.random() < 0.7 else word))
        elif kind < 0.96:
            word = edited(word, i, REPLACE, rng.choice(VOWELS if word[i : i + 1] in VOWELS else COMMON))
        else:
            word = word[: max(i, 3)]
    return word
