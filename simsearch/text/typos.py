"""The one maker of typos: a character replaced, inserted, deleted or swapped, as in seq2spell."""

import random
from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase

REPLACE, INSERT, DELETE, SWAP = range(4)
RARE = 0.0003  # a letter with a smaller share of the text is not on the writers' keyboard
SPACE_SHARE = 0.05  # of the wrong characters
SHIFT_HELD = 0.5  # how often a wrong letter among capitals is one too


def edited(text: str, place: int, kind: int, key: str) -> str:
    """`text` with one of the four edits at a place. `key` is the character that was struck, if one was."""
    if kind == SWAP:
        return text[:place] + text[place : place + 2][::-1] + text[place + 2 :]
    return text[:place] + key * (kind != DELETE) + text[place + (kind != INSERT) :]


def edits(word: str, letters: str = ascii_lowercase) -> list[str]:
    """Every string one edit away, sorted."""
    struck = [(kind, key) for kind in (REPLACE, INSERT) for key in letters] + [(DELETE, ""), (SWAP, "")]
    return sorted(
        {edited(word, place, *edit) for place in range(len(word) + 1) for edit in struck} - {word, ""}
    )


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
            typed = edited(line, i, kind, key) if kind != SWAP or after.isalpha() or after == " " else line
            # Another case or a second space is no misspelling.
            if typed.lower().split() != line.lower().split():
                return typed
