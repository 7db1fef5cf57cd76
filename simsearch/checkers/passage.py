"""A tokenized stretch of text: all that a method sees."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from simsearch._confusions import ONE_EDIT
from simsearch._ngrams import joins
from simsearch._tokens import GUARDED, HYPHENATED, INITIAL, SPACED
from simsearch.checkers.confusions import Confusions
from simsearch.checkers.forms import CAPITALIZED, KNOWN, LOWER, SKIPPED, UNKNOWN, recase
from simsearch.ngrams.tables import START, Array
from simsearch.text.blocks import Block
from simsearch.text.tokens import SEPARATOR, tokenize

if TYPE_CHECKING:
    from simsearch.checkers.lines.model import Domain

USUAL_PAIR = 3.0  # two words that go together this well are not halves of one
WINDOW = 400  # tokens on each side that count as nearby


class Passage:
    """One block of a long text, or several short texts joined by blank lines. Valid only during `find`.

    Arrays have one item a token, and a site is an index into them. `starts` and `ends` are offsets in
    `text`; `documents` says which of the joined texts a token is in.
    """

    def __init__(
        self, blocks: Sequence[Block], confusions: Confusions, domain: "Domain | None" = None
    ) -> None:
        self.domain = domain
        self.confusions = confusions
        self.forms = forms = confusions.forms
        self.suggester, self.model = forms.suggester, forms.model
        self.text = SEPARATOR.join([block.text for block in blocks])
        self.numbers, self.starts, self.ends, self.flags = tokenize(blocks, forms.numbers, forms.spellings)
        forms.update()
        self.origins = np.cumsum([0] + [len(block.text) + len(SEPARATOR) for block in blocks])
        self._bounds = np.searchsorted(self.starts, self.origins)
        self.documents = np.repeat(np.arange(len(blocks)), np.diff(self._bounds))
        self._columns: dict[str, Array] = {}
        self.status = self.column("status")

    def column(self, name: str) -> Array:
        """One of `Forms.columns` for every token. The methods share it, so copy it to change it."""
        if name not in self._columns:
            self._columns[name] = self.forms.columns[name][self.numbers]
        return self._columns[name]

    def word(self, site: int) -> str:
        return self.forms.spellings[int(self.numbers[site])]

    def alternatives(self, site: int) -> list[str]:
        """The confusion set of a word, in its case. Ask `confusions.ranges` first to batch the look-ups."""
        start, end = self.confusions.ranges(self.numbers[site : site + 1])[0]
        targets = self.confusions.entries["target"][start:end]
        return [recase(self.confusions.texts[target], self.word(site)) for target in targets]

    @cached_property
    def namelike(self) -> Array:
        """Whether each token has a capital that the start of a sentence does not explain."""
        capital: Array = (self.column("shape") != LOWER) & (self.flags & INITIAL == 0)
        return capital & (not self.forms.capitalizes_nouns)

    @cached_property
    def known_sites(self) -> Array:
        """The lexicon words that could be real-word errors."""
        checked = (self.status == KNOWN) & ~self.namelike & (self.column("length") > 1)
        return np.flatnonzero(checked).astype(np.int32)

    @cached_property
    def unknown_sites(self) -> Array:
        """The words outside the lexicon, but for parts of paths, and what is plainly a name."""
        checked = (self.status == UNKNOWN) & (self.flags & GUARDED == 0)
        sites = np.flatnonzero(checked & ~(self.namelike & self.column("listed"))).astype(np.int32)
        if not self.namelike[sites].any():
            return sites
        name = self.namelike & (self.column("shape") == CAPITALIZED)
        backed = name[sites - 1] | name[sites + 1] | (self.nearby(sites, self.identities[sites]) > 1)
        kept: Array = sites[~(name[sites] & backed)]
        return kept

    @cached_property
    def ids(self) -> Array:
        """The model's id of each token. A likely typo stands as its best candidate, as context for others."""
        ids = self.column("id").copy()
        sites = self.unknown_sites
        if not len(sites):
            return ids
        sites = sites[~self.namelike[sites] & ~self.column("listed")[sites]]
        starts, ends = self.confusions.ranges(self.numbers[sites]).T
        sites, best = sites[starts < ends], starts[starts < ends]
        near = self.confusions.entries["relation"][best] & ONE_EDIT > 0
        ids[sites[near]] = self.confusions.entries["pair"][best[near], 0]
        return ids

    @cached_property
    def expectedness(self) -> Array:
        """By how many nats the two tokens before make each one likelier than its frequency does."""
        ids = self.ids
        gains = self.model.scorer.word_logs(ids) - np.log(self.model.frequencies[ids[1:]])
        return np.concatenate([[0], np.where(ids[1:] == START, 0, gains)])

    @cached_property
    def joins(self) -> tuple[Array, Array]:
        """The sites that make a lexicon word with the next token, and that word's entry in `confusions`."""
        plain = (self.status != SKIPPED) | (self.column("length") == 1)
        plain &= self.flags & (HYPHENATED | GUARDED) == 0
        spaced = (self.flags & SPACED > 0) & (self.column("shape") == LOWER)
        spaced &= (self.expectedness < USUAL_PAIR) | (self.status == UNKNOWN)
        seconds = np.flatnonzero(plain[:-1] & plain[1:] & spaced[1:]).astype(np.int32) + 1
        keys, numbers = self.forms.keys, self.numbers
        found = np.array(joins(numbers, seconds, keys, self.model.ids), np.int32)
        if not len(found):
            return found, found
        pairs = zip(numbers[found - 1].tolist(), numbers[found].tolist(), strict=True)
        words = [keys[first] + keys[second] for first, second in pairs]
        real = [self.confusions.splitter.word(word) is not None for word in words]
        entries = [self.confusions.join(word) for word, is_real in zip(words, real, strict=True) if is_real]
        return found[np.array(real, bool)] - 1, np.array(entries, np.int32)

    def window(self, sites: Array) -> tuple[Array, Array]:
        """The first and past-the-last token near each site, in the same text."""
        firsts, lasts = self._windows
        return firsts[sites], lasts[sites]

    @cached_property
    def identities(self) -> Array:
        """A number for each distinct word: its id in the model, if it has one."""
        return np.where(self.column("listed"), self.column("id"), len(self.model.words) + self.numbers)

    def nearby(self, sites: Array, identities: Array) -> Array:
        """How often each of `identities` occurs near its site."""
        first, last = self.window(sites)
        keys = identities.astype(np.int64) << 32
        counts: Array = self._places.searchsorted(keys | last) - self._places.searchsorted(keys | first)
        return counts

    @cached_property
    def _windows(self) -> tuple[Array, Array]:
        sites = np.arange(len(self.documents))
        first, last = self._bounds[self.documents], self._bounds[self.documents + 1]
        return np.maximum(sites - WINDOW, np.maximum(first, 1)), np.minimum(sites + WINDOW, last)

    @cached_property
    def _places(self) -> Array:
        return np.sort(self.identities.astype(np.int64) << 32 | np.arange(len(self.numbers)))
