"""What the pass asks about a spelling when it first meets it: the lexicon's and the language's verdicts."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence

from simsearch import _checking
from simsearch._checking import FOREIGN, KNOWN, MIXED, NO_WORD, ODD, PERSONAL, UNKNOWN, UPPER
from simsearch.checkers import recasing
from simsearch.checkers.finding import Finding
from simsearch.checkers.sources import Source
from simsearch.languages import frequencies
from simsearch.languages.base import cores
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.ngrams.model import ContextModel
from simsearch.suggester import Suggester
from simsearch.text import tokens

LONGEST_ACRONYM = 5
# Lexicons list letters and abbreviations, so a short part of a phrase must be a common word (Zipf values).
LEAST_ZIPF = {1: 6.7, 2: 4.8, 3: 3.0}
GENERAL_LEXICON = 50_000  # entries. A smaller lexicon is a list of its own, and gets no technical terms
SAMPLE = 150_000  # entries that teach what words look like
ALPHABET = 30  # letters that a space may have taken the place of


class Words:
    """Shared by a Checker's passes. `base` is its lexicon without the user's or the domain's words."""

    finding = Finding
    judges_joined = False  # whether the lexicon itself knows which words take an elision or a particle
    key_of = staticmethod(tokens.key_of)
    recase = staticmethod(recasing.recase)

    def __init__(
        self,
        base: Suggester,
        suggester: Suggester,
        personal: Iterable[str],
        models: list[ContextModel],
        prepared: dict[str, memoryview] | None = None,
        new_words: Sequence[str] = (),
    ) -> None:
        """`models` holds the language's context model, and then that of the domain that has `new_words`."""
        self.suggester, self.models, self.prepared = suggester, models, prepared
        self._new_words = new_words
        self.language = suggester.engine.language
        self._possessive = self.language.possessive or ""
        # No word list has a word with an elided word before it, or with a particle after it.
        self._may_be_joined = not self.judges_joined and (self.language.elisions or self.language.particles)
        self.base, self.lexicon = Source.of(base), Source.of(suggester)
        self.alphabet = base.engine.index.meta["letters"][:ALPHABET]
        self._base, self.has_added_words = base, suggester is not base
        self.removed = set(map(tokens.key_of, base.engine.removed()))  # wrong, however common they are
        self._prior = frequencies.prior_finder(self.language.name)
        self._background = frequencies.background_finder(self.language.name)
        self._obscene = frequencies.unoffered(self.language.name)
        self._capitalized = {word.lower(): word for word in self.language.capitalized}
        keys = set(map(tokens.key_of, personal))
        # The parts of a listed compound, such as scikit-learn, arrive as tokens of their own.
        self.personal = keys.union(*[re.split(r"[-‐‑/\s]", key) for key in keys])
        self._compound_parts = self.personal - keys

    @functools.cached_property
    def terms(self) -> Source | None:
        """Accepted words outside the lexicon that are common enough to offer."""
        if self.prepared:
            return self.base.beside(self.prepared["terms"]) if self.prepared["terms"] else None
        packed = len(self._base) >= GENERAL_LEXICON and self.base.pack_terms()
        return self.base.beside(packed) if packed else None

    @functools.cached_property
    def own(self) -> Source:
        """The domain's words, with their frequencies there."""
        model = self.models[1]
        counts = {
            word: share for word, share in zip(model.words, model.frequencies, strict=True) if is_word(word)
        }
        rarest = min(counts.values())
        counts |= {key: rarest for key in self._new_words if key not in counts}
        return self.base.beside(self.base.pack(list(counts), list(counts.values())))

    @functools.cached_property
    def letter_counts(self) -> bytes | memoryview:
        if self.prepared:
            return self.prepared["letters"]
        sample = itertools.islice(self._base, 0, None, len(self._base) // SAMPLE + 1)
        return _checking.count_letters({tokens.key_of(self._stem(word)) for word in sample})

    def is_personal(self, key: str) -> bool:
        return self._stem(key) in self.personal

    def status(self, spelling: str, key: str, shape: int) -> int:
        if not key[:1].isalnum():
            return NO_WORD
        stem = key.removesuffix(self._possessive)
        if shape != MIXED and spelling in self.suggester:
            return PERSONAL if stem in self.personal and stem not in self._compound_parts else KNOWN
        if stem in self.personal and (shape == MIXED or stem in self._compound_parts or not key.isalpha()):
            return PERSONAL
        if shape == MIXED or stem != key and spelling[: len(stem) - len(key)] in self.suggester:
            return ODD
        if self._may_be_joined and any(map(self.suggester.__contains__, cores(spelling, self.language))):
            return ODD
        if self._is_foreign(spelling):
            return FOREIGN
        is_short = len(key) == 1 and spelling.upper() != key or shape == UPPER and len(key) <= LONGEST_ACRONYM
        return ODD if is_short else UNKNOWN

    def background(self, key: str) -> tuple[float, int]:
        """A word's Zipf frequency, even if the lexicon lacks it, and its entry in the wide vocabulary."""
        if key in self.removed:
            return 0.0, 0
        zipf = self._prior(key) / PER_ZIPF or self.lexicon.zipf(key)
        return zipf, self._background(key.removesuffix(self._possessive)) if self._background else 0

    def has_any_case(self, key: str) -> bool:
        spellings = self.suggester.engine.spellings
        return bool(spellings(key) or (stem := self._stem(key)) != key and spellings(stem))

    def part(self, key: str) -> str | None:
        """How a word is written if it may be offered as a part of a phrase."""
        word = self._capitalized.get(key, key)
        if key in self._obscene or word not in self.suggester:
            return None
        return word if len(key) not in LEAST_ZIPF or self.lexicon.zipf(key) >= LEAST_ZIPF[len(key)] else None

    def article_before(self, spelling: str) -> int:
        article = self.language.article_before and self.language.article_before(spelling)
        return self.language.articles.index(article) if article else -1

    def _stem(self, word: str) -> str:
        return word.removesuffix(self._possessive)

    def _is_foreign(self, spelling: str) -> bool:
        """Whether a word is in another script, or is a known word with accents that the language lacks."""
        if spelling.isascii():
            return "LATIN" not in self._scripts
        if not _scripts_of(spelling) <= self._scripts:
            return True
        own = self.language.accents
        if own is None:
            return False
        letters = unicodedata.normalize("NFD", spelling)
        return "".join([c for c in letters if c in own or not unicodedata.combining(c)]) in self.suggester

    @functools.cached_property
    def _scripts(self) -> set[str]:
        return _lexicon_scripts(self._base) or _lexicon_scripts(self.suggester)


def is_word(key: str) -> bool:
    return key[:1].isalpha()


def _lexicon_scripts(lexicon: Suggester) -> set[str]:
    size = len(lexicon.engine.searcher)
    return _scripts_of("".join(map(lexicon.word, range(0, size, size // 500 + 1))))


def _scripts_of(text: str) -> set[str]:
    """Unicode's names of letters start with their script."""
    return {unicodedata.name(c, "").partition(" ")[0] for c in set(text) if c.isalpha()} - {"MODIFIER"}
