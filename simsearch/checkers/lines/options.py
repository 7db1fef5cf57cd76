"""The changes worth weighing in a passage: for each word or pair, what it could be a slip for."""

import re
from typing import NamedTuple

import numpy as np

from simsearch import _slips
from simsearch._tokens import SPACED
from simsearch.checkers.forms import KNOWN, SKIPPED, Columns, Forms
from simsearch.checkers.lines.memory import LineHashes
from simsearch.checkers.lines.model import Domain, is_word
from simsearch.checkers.lines.style import places
from simsearch.checkers.passage import Passage
from simsearch.ngrams.model import MIXED_FIT
from simsearch.ngrams.tables import END, UNKNOWN, Array

# The rough log probability of one particular slip of each kind. It only decides what is weighed.
CHANCES = np.array([-9.5, -9.5, -6.3, -6.3, -13, -6.3, -9.5, -14, -12, -9.5, -9.5, -6.3, -9.5], np.float32)
LEAST_ODDS, LEAST_ODDS_IF_KNOWN = -7.0, -4.5
SLACK = 9.0  # by which the class model alone may miss those
ATTESTED = 1.5  # the Zipf frequency from which an unlisted word may be a variant spelling
USUAL = 0.5  # nats by which a word that follows as expected beats its frequency
COMMON = -7.5  # the log frequency from which a word in its usual place is trusted
AFFIXED = (
    re.compile("(?:un|non|pre|re|de|semi|multi|mini|ultra)(.{4,})").fullmatch,
    re.compile("(.{4,}?)(?:e?s|ed|ers?|ing|ie?s?|ish|less|y)").fullmatch,
)
QUERY, WORDS, KIND, DETAIL = 0, slice(1, 4), 4, 5  # the columns of a row from `Slips`
GLUE = ",;:)"  # marks that a space should follow


class Options(NamedTuple):
    """Each row would put an entry of `Types.entries` in place of `widths` tokens from `firsts`.

    The rows of a group overlap, and so compete.
    """

    firsts: Array
    widths: Array
    entries: Array
    groups: Array


class Types:
    """The domain's view of each spelling in a thread's `Forms`, and what each could be a slip for."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.columns = Columns(
            id=np.int32,
            checked=bool,
            known=bool,  # to the domain or the language
            derived=bool,  # unknown, but a known word with a prefix or suffix
            offset=np.float32,
            spelt=(np.float32, 2),
            range=(np.int32, 2),
        )
        self.entries = Columns(
            words=(np.int32, 3),  # in the lexicon, padded with -1
            pair=(np.int32, 2),  # the first two in the domain's model
            kind=np.int32,
            detail=np.int32,
            prior=np.float32,
        )
        self.lasting = 0  # the entries past this many are those of one passage's pairs

    def update(self, forms: Forms) -> None:
        self.entries.truncate(self.lasting)
        done, domain = len(self.columns), self.domain
        keys = forms.keys[done:]
        if not keys:
            return
        status, zipfs = forms.columns["status"][done:], forms.columns["zipf"][done:]
        # Training counted the end of a line as the end of a sentence.
        numbers = np.array([END if key == "<s>" else domain.lexicon.ids.get(key, -1) for key in keys])
        ids = self.model_ids(np.maximum(numbers, UNKNOWN))
        # In English a letter with an accent marks a foreign word, and is seldom a slip.
        foreign = (status == SKIPPED) | (forms.suggester.language == "en")
        checked = np.array(
            [
                is_word(key) and not forms.is_personal(key) and (key.isascii() or not skipped)
                for key, skipped in zip(keys, foreign.tolist(), strict=True)
            ]
        )
        known = (numbers >= 0) | (status == KNOWN) | ~checked
        derived, listed = np.zeros(len(keys), bool), domain.lexicon.ids
        for i in np.flatnonzero(~known).tolist():
            known[i] = keys[i].endswith("'s") and keys[i][:-2] in listed
            derived[i] = any(
                (match := affixed(keys[i])) and (match[1] in listed or match[1] + "e" in listed)
                for affixed in AFFIXED
            )
        spelt = domain.slips.likelihoods(keys)
        asked = [key if check else "" for key, check in zip(keys, checked.tolist(), strict=True)]
        rows = domain.slips.of_words(asked, known.astype(np.uint8))
        rows = rows[(rows[:, DETAIL] & _slips.VARIANT == 0) | ~(known | (zipfs >= ATTESTED))[rows[:, QUERY]]]
        bounds = len(self.entries) + np.searchsorted(rows[:, QUERY], np.arange(len(keys) + 1))
        self.add(rows)
        self.lasting = len(self.entries)
        values = {"id": ids, "checked": checked, "known": known, "derived": derived, "spelt": spelt}
        values["offset"] = np.where(checked, domain.offsets(ids, zipfs, spelt[:, 0]), 0)
        self.columns.extend(len(keys), values | {"range": np.column_stack([bounds[:-1], bounds[1:]])})

    def model_ids(self, words: Array) -> Array:
        return np.where(words < self.domain.size, words, UNKNOWN).astype(np.int32)

    def add(self, rows: Array) -> Array:
        """Make entries of rows from `Slips`, and return their numbers."""
        words, kinds = rows[:, WORDS], rows[:, KIND]
        ids = self.model_ids(words)
        offsets = self.domain.offsets(ids, self.domain.lexicon.zipfs[words], np.array(-18.0)).sum(axis=1)
        values = {"words": words, "pair": ids[:, :2], "kind": kinds, "detail": rows[:, DETAIL]}
        self.entries.extend(len(rows), values | {"prior": offsets + CHANCES[kinds]})
        return np.arange(len(self.entries) - len(rows), len(self.entries))


class Reading:
    """A passage as the domain sees it. Arrays have one item a token."""

    def __init__(self, passage: Passage, types: Types) -> None:
        types.update(passage.forms)
        self.passage, self.types, self.domain = passage, types, types.domain
        self.ids, self.offsets = self.column("id"), self.column("offset")
        self.checked, self.known = self.column("checked"), self.column("known")
        gains = self.domain.model.scorer.word_logs(self.ids) - self.domain.logs[self.ids[1:]]
        self.usual = np.concatenate([[True], (gains > USUAL) & (self.ids[1:] != UNKNOWN)])
        self.hashes = LineHashes(self.ids)
        self.lines, self.remembered = self.hashes.lines, self.hashes.known(self.domain.style.lines)
        self.places = places(passage.flags, passage.column("shape"))

    def column(self, name: str) -> Array:
        values: Array = self.types.columns[name][self.passage.numbers]
        return values

    def is_glued(self, site: int) -> bool:
        """Whether a word comes straight after a mark, where a space may have become or crossed a letter."""
        start = int(self.passage.starts[site])
        return start > 0 and self.passage.text[start - 1] in GLUE

    def options(self) -> Options:
        single, double = self._of_words(), self._of_pairs()
        firsts, entries = np.concatenate([single, double], axis=1)
        widths = np.repeat([1, 2], [single.shape[1], double.shape[1]])
        order = np.argsort(firsts, kind="stable")
        firsts, widths = firsts[order].astype(np.int32), widths[order].astype(np.int32)
        reach = np.maximum.accumulate(firsts + widths)
        opens_group = firsts >= np.append(np.int64(0), reach)[:-1]
        return Options(firsts, widths, entries[order], np.cumsum(opens_group) - 1)

    def fits(self, firsts: Array, widths: Array, entries: Array) -> tuple[Array, Array]:
        """How the typed words and those of the entries fit the domain, as `Scorer.fits` gives it."""
        fits, ids = self.domain.model.scorer.fits, self.ids
        meant = self.types.model_ids(self.types.entries["words"][entries])
        return fits(ids, firsts, widths, typed_ids(ids, firsts, widths)), fits(ids, firsts, widths, meant)

    def _of_words(self) -> Array:
        safe = self.usual & np.append(self.usual[1:], True) & (self.domain.logs[self.ids] > COMMON)
        sites = np.flatnonzero(self.checked & ~safe & ~self.remembered).astype(np.int32)
        bars = self.offsets[sites] + np.where(self.known[sites], LEAST_ODDS_IF_KNOWN, LEAST_ODDS)
        entries, ranges = self.types.entries, self.types.columns["range"][self.passage.numbers[sites]]
        found = self.domain.model.scorer.suspects(
            self.ids, sites, bars.astype(np.float32), ranges, entries["pair"], entries["prior"], SLACK
        )
        return np.stack([sites[found[:, 0]], found[:, 1]])

    def _of_pairs(self) -> Array:
        passage, keys = self.passage, self.passage.forms.keys
        odd = self.checked[1:] & (passage.flags[1:] & SPACED > 0) & ~self.usual[1:]
        firsts = np.flatnonzero(self.checked[:-1] & odd & ~self.remembered[1:])
        rows = self.domain.slips.of_pairs(
            *([keys[number] for number in passage.numbers[sites].tolist()] for sites in (firsts, firsts + 1))
        )
        firsts = firsts[rows[:, QUERY]].astype(np.int32)
        # "bread crumbs" is as right as "breadcrumbs".
        kept = (rows[:, DETAIL] & _slips.VARIANT == 0) | ~(self.known[firsts] & self.known[firsts + 1])
        strays = np.flatnonzero(rows[:, KIND] == _slips.STRAY)
        kept[strays] = list(map(self.is_glued, firsts[strays].tolist()))
        firsts, entries = firsts[kept], self.types.add(rows[kept])
        typed, meant = self.fits(firsts, np.full(len(firsts), 2, np.int32), entries)
        odds = (meant - typed)[:, :, MIXED_FIT].sum(axis=1) + self.types.entries["prior"][entries]
        likely = odds - self.offsets[firsts] - self.offsets[firsts + 1] > LEAST_ODDS
        return np.stack([firsts[likely], entries[likely]])


def typed_ids(ids: Array, firsts: Array, widths: Array) -> Array:
    return np.column_stack([ids[firsts], np.where(widths > 1, ids[firsts + 1], -1)]).astype(np.int32)
