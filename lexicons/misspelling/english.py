"""English misspellings, by typists, by adults who spell by ear, and by beginners."""

import functools
import random
import re
from collections.abc import Mapping

from lexicons.misspelling.slips import SCANNING, Keyboard, jumble, rewrite, rules
from lexicons.misspelling.sounds import Ear
from simsearch.text.typos import edits

KEYBOARD = Keyboard(["qwertyuiop", "asdfghjkl", "zxcvbnm"])
SWAP = rules(r"(.)(.)>\2\1 (?<=.)(.)(.)>\2\1")
# Endings that are added by a simpler rule than the real one.
REGULAR = rules(
    r"ies$>ys ies$>yes ied$>yed ied$>yd ying$>ieing ying$>iing (?<=[^aeiou])ing$>eing ily$>yly "
    r"iness$>yness ier$>yer iest$>yest ves$>fs ves$>fes (.)\1(ed|ing|er|est|en|y)$>\1\2 "
    r"([aeiou])([bdglmnprt])(ed|ing|er)$>\1\2\2\3 ally$>ly lly$>ly ely$>ly (?<=[^e])ly$>ley ly$>lly "
    r"bly$>blely ful$>full es$>s (?<=[^e])s$>es ed$>d aid$>ayed '> n't$>'nt"
)
# Endings that are lost, added or exchanged.
ENDINGS = rules(
    r"s$> es$> ed$> d$> ing$> ly$> $>s $>ed $>e e$>ed ed$>ing ing$>ed ing$>in ion$>e al$> er$> y$> ment$> "
    r"ent=ant ence=ance able=ible ce$>t t$>ce tion=sion ous$>es ity$>y ^un>in ^in>un ^im>in ^en>in ^in>en"
)
SUFFIXES = re.findall(
    r"\w+",
    "e ed ing s y ly al er or ion ation ate ive ity ment ness ize able ic ist ous ent ence ant ful ism",
)
SUFFIXED = re.compile(f"({'|'.join(SUFFIXES)})s?$")
_edits = functools.cache(edits)


class Writers:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.ear = Ear(weights)

    def typist(self, word: str, rng: random.Random) -> str:
        if rng.random() < 0.06:
            # The hands get out of step.
            return rewrite(rewrite(word, SWAP, rng), SWAP, rng)
        word = KEYBOARD.slip(word, rng)
        return KEYBOARD.slip(word, rng) if len(word) > 4 and rng.random() < 0.08 else word

    def texter(self, word: str, rng: random.Random) -> str:
        """Any one edit of a short word, on a small keyboard."""
        return KEYBOARD.slip(word, rng, aim=0.3) if len(word) < 8 else ""

    def fumbler(self, word: str, rng: random.Random) -> str:
        """Every string one edit from a short word is as likely as any other."""
        return rng.choice(_edits(word)) if len(word) < 7 else ""

    def scanner(self, word: str, rng: random.Random) -> str:
        return rewrite(word, SCANNING, rng)

    def hasty(self, word: str, rng: random.Random) -> str:
        """Stops before the end of a long word."""
        return word[: -rng.choice((1, 2, 2, 3))] if len(word) > 6 else word

    def regular(self, word: str, rng: random.Random) -> str:
        return rewrite(word, REGULAR, rng)

    def learner(self, word: str, rng: random.Random) -> str:
        """Knows the stem but not its ending."""
        stem = SUFFIXED.sub("", word) if rng.random() < 0.8 else word
        return stem + rng.choice(SUFFIXES) + "s" * (rng.random() < 0.15) if len(stem) > 3 else word

    def adult(self, word: str, rng: random.Random) -> str:
        return self._by_ear(word, rng.uniform(0.1, 0.6), 0.012, rng)

    def beginner(self, word: str, rng: random.Random) -> str:
        """One who errs once is likely to err again, so a single draw sets all the chances."""
        trouble = rng.random()
        if rng.random() < 0.12:
            return jumble(rewrite(word, ENDINGS, rng), 0.2 + 0.35 * trouble, rng)
        word = self._by_ear(word, 0.2 + 0.6 * trouble, 0.02 + 0.09 * trouble, rng)
        if rng.random() < 0.1:
            word = rewrite(word, ENDINGS, rng)
        return jumble(word, 0.1 + 0.45 * trouble, rng)

    def _by_ear(self, word: str, doubt: float, deafness: float, rng: random.Random) -> str:
        return self.ear.respell(word, doubt, deafness, rng) if word in self.ear.words else word
