"""Puts random typos into clean lines, as seq2spell does: replace, insert, delete or swap, spaces included."""

import random
from collections import Counter
from collections.abc import Iterable

RARE = 0.0003  # a letter with a smaller share of the text is not on the writers' keyboard
SPACE_SHARE = 0.05  # of the wrong characters
SHIFT_HELD = 0.5  # how often a wrong letter among capitals is one too


class Typist:
    """Makes typos with the letters that `lines` use."""

    def __init__(self, lines: Iterable[str], seed: int = 0) -> None:
        counts = Counter(filter(str.isalpha, "".join(lines).lower()))
        least = RARE * counts.total()
        self.letters = sorted(letter for letter, count in counts.items() if count >= least) or ["x"]
        self.random = random.Random(seed)

    def slip(self, line: str) -> str:
        """The line with one typo, unless it has no letters."""
        places = [i for i, char in enumerate(line) if char.isalpha() or char == " "]
        if not line.strip() or not places:
            return line
        while True:
            i, kind = self.random.choice(places), self.random.randrange(4)
            key = " " if self.random.random() < SPACE_SHARE else self.random.choice(self.letters)
            if line[max(i - 1, 0) : i + 2].isupper() and self.random.random() < SHIFT_HELD:
                key = key.upper()
            after = line[i + 1 : i + 2]
            if kind == 3 and (after.isalpha() or after == " "):
                typed = line[:i] + after + line[i] + line[i + 2 :]
            else:
                typed = line[:i] + (key, key + line[i], "", line[i])[kind] + line[i + 1 :]
            # Another case or a second space is no misspelling.
            if typed.lower().split() != line.lower().split():
                return typed
