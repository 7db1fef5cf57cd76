"""Keeps misspellings out of the English context model, where they would look at home."""

import functools
import re
import string

import marisa_trie
import numpy as np

from lexicons.english import english_words
from lexicons.manuals import OPAQUE
from lexicons.vocabulary import ACCEPTED, NAME, SCOWL_70, SCOWL_80
from simsearch.text.tokens import key_of

LISTED = SCOWL_70 | SCOWL_80 | NAME | ACCEPTED
LEAST_PROJECTS = 3
LEAST_COUNT = 4  # rarer words are too far down the list to enter the model
SLIP_RATIO = 50  # how much commoner a word is than a misspelling of it
WORD = re.compile(r"(?<![\w'’])[A-Za-z]{3,}(?![\w'’]|\.\w|://)")


class Words:
    def __init__(self, vocabulary):
        self.vocabulary = marisa_trie.BytesTrie().mmap(str(vocabulary))
        self.lexicon = {word.lower() for word in english_words()}
        self.is_private = functools.cache(self._is_private)

    def entry(self, word):
        return self.vocabulary.get(word, [bytes(4)])[0]

    def is_listed(self, word):
        return word in self.lexicon or self.entry(word)[0] & LISTED

    def _is_private(self, form):
        word = key_of(form)
        return not self.is_listed(word) and self.entry(word)[1] < LEAST_PROJECTS

    def without_private(self, line):
        """An unlisted word that few projects use is a slip or a name of their own: it counts as code."""
        return WORD.sub(lambda match: OPAQUE if self.is_private(match[0]) else match[0], line)

    def keep(self, words, counts):
        """Rejects an unlisted word that is one edit from a far commoner one."""
        common = {
            word: count for word, count in zip(words, counts.tolist(), strict=True) if word in self.lexicon
        }
        kept = np.ones(len(words), bool)
        for i in np.flatnonzero(counts >= LEAST_COUNT):
            word = words[i]
            if len(word) > 4 and word.isalpha() and not self.is_listed(word):
                kept[i] = max(common.get(other, 0) for other in edits(word)) < SLIP_RATIO * counts[i]
        return kept


def edits(word):
    for i in range(len(word) + 1):
        head, tail = word[:i], word[i:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in string.ascii_lowercase + "'":
            yield head + letter + tail
            yield head + letter + tail[1:]
