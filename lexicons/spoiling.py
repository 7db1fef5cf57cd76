"""Puts real misspellings into running text, in any language that a dictionary judges."""

import html
import itertools
import re
import unicodedata

from lexicons.misspelling.slips import Keyboard
from simsearch.evaluation.samples import Sample
from simsearch.languages import casing
from simsearch.text.tokens import words_of

_CODE = re.compile(r"<(pre|code|head|kbd|samp)\b.*?</\1>", re.DOTALL)
_BLOCK = re.compile(r"</?(?:p|div|li|dt|dd|td|th|h\d)\b[^>]*>")


def prose_of(page):
    """An HTML file as plain paragraphs, with a placeholder for each piece of code."""
    text = _BLOCK.sub("\0", _CODE.sub("{code}", page.read_text("utf-8")))
    paragraphs = (" ".join(html.unescape(re.sub("<[^>]*>", "", part)).split()) for part in text.split("\0"))
    return "\n\n".join(filter(None, paragraphs))


class Spoiler:
    """A misspelling takes the place of any right word, since few texts hold its own correction."""

    def __init__(self, suggester, pairs, rng, bias=0.0):
        """A pair is drawn in proportion to the frequency of its correction, to the power of `bias`."""
        self.suggester, self.language, self.rng = suggester, suggester.engine.language, rng
        self.pairs = [(pair.wrong, pair.right[0]) for pair in pairs]
        weights = (10 ** (bias * suggester.frequency(right)) for _, right in self.pairs)
        self.weights = list(itertools.accumulate(weights))

    def spoil(self, text, density, slips=0.0):
        """`slips` is the share of errors that are slips in the text's own words."""
        changes, clean, done, shift = [], [], 0, 0
        for start, end, word in words_of(text):
            is_alone = not text[max(start - 1, 0) : start].strip(" \n(") and text[end : end + 1] in " ,.\n"
            if self.rng.random() >= density or not is_alone or len(word) < 2 or word not in self.suggester:
                continue
            wrong, right = self._slipped(word) if self.rng.random() < slips else self._borrowed(word)
            if wrong and wrong not in self.suggester:
                clean += [text[done:start], right]
                changes.append((start + shift, start + shift + len(right), wrong))
                done, shift = end, shift + len(right) - len(word)
        return Sample.spoiled("".join([*clean, text[done:]]), changes)

    def _slipped(self, word):
        """A lost capital, a lost space before another word, or a wrong key."""
        if word.istitle() and self.rng.random() < 0.4:
            return word.lower(), word
        if self.rng.random() < 0.06:
            other = self.rng.choices(self.pairs, cum_weights=self.weights)[0][1]
            return word + other, f"{word} {other}"
        letters = unicodedata.normalize("NFD", word) if self.language.particles else word
        keys = Keyboard(["".join(dict.fromkeys(letters.lower()))])
        keys.neighbours = {}
        wrong = unicodedata.normalize("NFC", keys.slip(letters, self.rng))
        return wrong if len(word) > 3 or self.language.particles else "", word

    def _borrowed(self, word):
        """With the capital, the elided word or the particle that the place demands."""
        [pair] = self.rng.choices(self.pairs, cum_weights=self.weights)
        if self.language.particles and (readings := self.language.particles.split(word)):
            return [self.language.particles.attach(text, readings[0][1]) for text in pair]
        head, joint, _ = word.replace("’", "'").partition("'")
        if (head + joint).lower() in self.language.elisions and pair[1][0] in self.language.vowels:
            return [head + joint + text for text in pair]
        needs_capital = pair[1] not in self.suggester
        keeps_capital = word.istitle() and (
            not self.language.capitalizes_nouns or word.lower() in self.suggester
        )
        if needs_capital or keeps_capital:
            return [casing.written_like("Aa", text, self.language.capitals) for text in pair]
        return pair
