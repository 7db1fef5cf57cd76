"""Decides whether a change of one word mended its spelling. `Judge.verdict` lists the filters in order."""

import re

from jellyfish import damerau_levenshtein_distance

from simsearch.checkers.checker import Checker
from simsearch.errors import InputError
from simsearch.evaluation.mining.changes import Change
from simsearch.evaluation.mining.thesaurus import Thesaurus
from simsearch.files.resources import require, shipped
from simsearch.files.textfiles import read_text
from simsearch.languages.revisions import REVISIONS
from simsearch.suggester import Suggester
from simsearch.text.tokens import BREAKS, key_of, tokens_of

KINDS = NONWORD, REAL_WORD = "nonword", "real-word"
LONGEST = 40  # letters
COMMON = 5  # the Zipf frequency from which a word before a name is not part of it
# By how many powers of ten a real-word correction must make its sentence likelier.
LEAST_GAIN, LEAST_GAIN_ALIKE = 1.0, -1.0

_ROMAN = re.compile("[IVXLCDM]{2,}")
_RUN = re.compile(r"(.)\1{3}")


class Judge:
    def __init__(self, suggester: Suggester) -> None:
        language = suggester.language
        if language is None or language not in REVISIONS:
            raise InputError(f"mining needs an English or German lexicon, not one for {language!r}")
        self.suggester, self.language = suggester, language
        self._lemmatize = require("simplemma", "mine").lemmatize
        self._thesaurus = Thesaurus() if suggester.engine.language.has_wordnet else None
        self._rules = REVISIONS[language]
        self._model = Checker(suggester).model
        self._offensive = frozenset(read_text(shipped(f"{language}.unoffered.txt")).lower().split())

    def verdict(self, sentence: str, change: Change) -> str:
        """One of KINDS, or else the name of the filter that rejects the change."""
        old, new = key_of(change.old), key_of(change.new)
        is_word = change.old in self.suggester
        if self._is_number(change):
            return "number"
        if old == new:
            return "case"
        if self._is_name(change):
            return "name"
        if change.new not in self.suggester or max(len(old), len(new)) > LONGEST:
            return "unknown correction"
        if {old, new} & self._offensive or _RUN.search(old):
            return "vandalism"
        alike = self.suggester.explain(change.old, change.new, ranker="product").sound > 0.999
        if not _is_near(old, new, is_word, alike):
            return "distant"
        if self._rules.are_variants(old, new, is_word):
            return "variant"
        if is_word and self._is_inflection(old, new):
            return "inflection"
        if self._thesaurus and self._thesaurus.are_synonyms(old, new):
            return "variant"
        if is_word and self._changes_meaning(sentence, change, alike):
            return "meaning"
        return REAL_WORD if is_word else NONWORD

    def _is_number(self, change: Change) -> bool:
        words = change.old, change.new
        return any(map(str.isdigit, "".join(words))) or all(map(self._names_a_number, words))

    def _names_a_number(self, word: str) -> bool:
        if _ROMAN.fullmatch(word):
            return True
        return word in self.suggester and bool(self._rules.names_a_number(word.lower()))

    def _is_name(self, change: Change) -> bool:
        if change.new.islower() and (change.old.islower() or not change.before):
            return False
        if self.suggester.engine.language.capitalizes_nouns:  # so only the lexicon can tell
            return change.new not in self.suggester
        if change.before or change.new.lower() not in self.suggester:
            return True
        was_a_name = change.old in self.suggester and change.old.lower() not in self.suggester
        opens_a_name = change.after.istitle() and change.after.lower() not in self.suggester
        return was_a_name or (opens_a_name and self.suggester.frequency(change.new) < COMMON)

    def _is_inflection(self, old: str, new: str) -> bool:
        if old.replace("'", "") == new.replace("'", ""):
            return False  # its and it's, or kings and king's: the apostrophe is spelling
        if self._lemmatize(old, self.language).lower() == self._lemmatize(new, self.language).lower():
            return True
        if not self._thesaurus:
            return False
        possessive = self.suggester.engine.language.possessive or ""
        short, long = sorted((old.removesuffix(possessive), new.removesuffix(possessive)), key=len)
        return long in (short, *self._rules.derived(short)) or (
            len(short) > 2 and self._thesaurus.share_a_base(short, long)
        )

    def _changes_meaning(self, sentence: str, change: Change, alike: bool) -> bool:
        old, new = key_of(change.old), key_of(change.new)
        if self._thesaurus and self._rules.unopposed:
            if any({old, new} <= group for group in self._rules.groups) and not (
                alike and old[:2] == new[:2]
            ):
                return True
            stems = [{word, self._rules.unopposed(word)} for word in (old, new)]
            if not alike and any(len(stem) > 3 for stem in stems[0] & stems[1]):
                return True
            if not alike and self._thesaurus.are_related(old, new):
                return True
        if self._model.is_empty:
            return not alike  # nothing else tells a slip from a new fact
        mended = sentence[: change.start] + change.new + sentence[change.start + len(change.old) :]
        gain = self._model.score(_tokens(mended)) - self._model.score(_tokens(sentence))
        return gain < (LEAST_GAIN_ALIKE if alike else LEAST_GAIN)


def _tokens(sentence: str) -> list[str]:
    return [key_of(form) for _, _, form in tokens_of(sentence) if form not in BREAKS]


def _is_near(old: str, new: str, is_word: bool, alike: bool) -> bool:
    length = max(len(old), len(new))
    allowed = 1 + (length >= 6) if is_word else 1 + (length >= 5) + (length >= 9)
    return damerau_levenshtein_distance(old, new) <= allowed + alike
