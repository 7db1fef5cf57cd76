"""Real errors carried over to other words, and a taste for misspellings that look like the language."""

import collections
import difflib
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence

Misspell = Callable[[str, random.Random], str]
LONGEST = 5


def _substrings(text: str) -> Iterable[tuple[int, str]]:
    return ((i, text[i : i + n]) for n in range(1, LONGEST + 1) for i in range(len(text) - n + 1))


class Imitator:
    """Brill and Moore's substring edits, counted on real pairs and then drawn at random."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        edits: dict[str, list[str]] = collections.defaultdict(list)
        seen: collections.Counter[str] = collections.Counter()
        for typed, meant in pairs:
            typed, meant = f"^{typed}$", f"^{meant}$"
            seen.update(part for _, part in _substrings(meant))
            for edit, a, b, c, d in difflib.SequenceMatcher(None, meant, typed, False).get_opcodes():
                for left, right in ((1, 0), (0, 1), (1, 1)) if edit != "equal" else ():
                    before, after = meant[max(a - left, 0) : a], meant[b : b + right]
                    edits[before + meant[a:b] + after].append(before + typed[c:d] + after)
        self.edits = dict(edits)
        self.chances = {part: len(wrong) / (seen[part] + 5) for part, wrong in edits.items()}

    def imitator(self, word: str, rng: random.Random) -> str:
        text = f"^{word}$"
        for _ in range(rng.choice((1, 1, 2, 2, 3) if len(word) > 5 else (1, 1, 2))):
            sites = [(i, part) for i, part in _substrings(text) if part in self.edits]
            if sites:
                [(i, part)] = rng.choices(sites, [self.chances[part] for _, part in sites])
                text = text[:i] + rng.choice(self.edits[part]) + text[i + len(part) :]
        return text.replace("^", "").replace("$", "")


class Eye:
    """Writers reject a spelling that looks wrong: this is a letter trigram model of what looks right."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.counts: dict[str, float] = collections.defaultdict(float)
        for word, weight in weights.items():
            for i in range(len(word) + 1):
                trigram = f"^^{word}$"[i : i + 3]
                self.counts[trigram] += weight
                self.counts[trigram[:2]] += weight
        self.rare = min(weights.values())

    def looks(self, word: str) -> float:
        """The mean log probability of a letter."""
        text, count = f"^^{word}$", self.counts.get
        odds = (
            (count(text[i : i + 3], 0) + self.rare) / (count(text[i : i + 2], 0) + 500 * self.rare)
            for i in range(len(word) + 1)
        )
        return sum(map(math.log, odds)) / (len(word) + 1)

    def choosy(self, misspell: Misspell) -> Misspell:
        def better(word: str, rng: random.Random) -> str:
            tries = [typed for _ in range(3) if (typed := misspell(word, rng)) != word]
            return max(tries, key=self.looks, default=word)

        better.__name__ = misspell.__name__
        return better
