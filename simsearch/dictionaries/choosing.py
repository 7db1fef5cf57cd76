"""Which of a dictionary's words go into the index, since it may have billions.

First come the words that wordfreq has counted and Hunspell accepts, then the stems, and then the forms with
one suffix that are likeliest by their stem's frequency and their rule's record. The search for rare forms
(rare.py) reaches the rest.
"""

import collections
import heapq
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from simsearch.dictionaries.verdict import EXTRA
from simsearch.files.progress import track
from simsearch.files.resources import require
from simsearch.languages import casing, packages
from simsearch.languages.base import LONGEST_WORD, Language, normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.lexicon.affixes import Affixes
from simsearch.lexicon.rules import Flags, Rule

MOST_WORDS = 700_000  # beyond this, no more forms are guessed
MOST_TRIED = 1_500_000  # forms that are made, to choose among
MOST_COMPOUNDS = 150_000  # counted words that are tried where Hunspell must search for compounds
LONGEST_ENDING = 5  # of a name
SAMPLE = 100_000  # forms that show how often each rule's are in use
STEP = 7919  # a prime, so that the sample comes from all over the alphabet
BELOW_COUNTED = 4  # steps of the prior from the rarest counted word to the likeliest guessed one
_WORD = re.compile(r"[^\d_.]*[^\W\d_][^\d_.]*")

Accepts = Callable[[str], bool]
Stems = list[tuple[str, Flags]]


class Chosen(NamedTuple):
    priors: dict[str, int]  # of each word for the index
    unoffered: set[str]
    refused: dict[str, int]  # the priors of the counted words that Hunspell refuses: names, loans and typos


def counted(code: str) -> dict[str, int]:
    """The priors of wordfreq's case-folded words, if it has the language."""
    wordfreq = require("wordfreq", EXTRA)
    path = wordfreq.available_languages().get(packages.wordfreq_name(code))
    # Band i holds the words whose frequency is i hundredths of a power of ten below 1.
    bands = wordfreq.read_cBpack(path) if path else []
    priors = (min(round(PER_ZIPF * (9 - i / 100)), 255) for i in range(len(bands)))
    return {word: prior for prior, band in zip(priors, bands, strict=True) for word in band if _is_word(word)}


def choose(
    language: Language,
    counts: dict[str, int],
    affixes: Affixes,
    stems: Stems,
    accepts: Accepts,
    listed: Iterable[str] = (),
    progress: bool = False,
) -> Chosen:
    """`listed` are the words of the language's own source. With those, no forms are guessed."""
    forms = _Forms(language, counts, affixes)
    priors = {word: forms.prior(word) for word in listed}
    has_source, known = bool(priors), {forms.key(word) for word in priors}
    hide, forbid = affixes.marks["NOSUGGEST"], affixes.marks["FORBIDDENWORD"]
    shown = [(stem, flags) for stem, flags in stems if hide not in flags and forbid not in flags]
    for stem, _ in track(shown, "stems", progress):
        if (word := forms.written(stem)) and word not in priors and accepts(word):
            priors[word] = forms.prior(word) or forms.guess(0)
    hidden = forms.of_all([(stem, flags) for stem, flags in stems if hide in flags]) - priors.keys()
    refused, spellings = {}, _Spellings(language, priors)
    tries = MOST_COMPOUNDS if affixes.compounds else len(counts)
    for key, prior in track(counts.items(), "counted words", progress):
        if key in priors or key in known:
            continue
        tries -= 1
        if tries >= 0 and (word := next(filter(accepts, spellings.of(key)), None)):
            priors[word] = prior
        else:
            refused[key] = prior
    if not has_source:
        likeliest = forms.likeliest(shown, priors, MOST_WORDS - len(priors))
        priors |= {word: prior for word, prior in track(likeliest, "rare forms", progress) if accepts(word)}
    return Chosen(priors, hidden & priors.keys(), refused)


class _Forms:
    """Makes and weighs the forms with one suffix."""

    def __init__(self, language: Language, counts: dict[str, int], affixes: Affixes) -> None:
        self._capitals, self._counts, self._affixes = language.capitals, counts, affixes
        self._rarest = min(counts.values(), default=2 * PER_ZIPF)

    def key(self, word: str) -> str:
        return (word if word.islower() else casing.lowered(word, self._capitals)).casefold()

    def prior(self, word: str) -> int:
        key = self.key(word)
        if "-" in key and key not in self._counts:  # wordfreq counts only the parts
            rarest = min(self._counts.get(part, 0) for part in key.split("-"))
            return max(rarest - 2 * PER_ZIPF, 0)
        return self._counts.get(key, 0)

    def guess(self, weight: float) -> int:
        """A prior below every counted word's."""
        return round(min(max(self._rarest - PER_ZIPF / 2 + weight / 4, 1), self._rarest - BELOW_COUNTED))

    def written(self, form: str) -> str | None:
        text = self._affixes.conversions.written(form)
        return normal_form(text) if text and _is_word(text) else None

    def of_all(self, stems: Stems) -> set[str]:
        made = (form for stem, flags in stems for form, _ in self._affixes.suffixes.apply(flags, stem))
        return set(filter(None, map(self.written, [*(stem for stem, _ in stems), *made])))

    def likeliest(self, stems: Stems, known: dict[str, int], count: int) -> list[tuple[str, int]]:
        """At most `count` new words, with their priors."""
        if count <= 0:
            return []
        weights = heapq.nlargest(count, self._weighed(stems, known))
        return [
            (word, self.guess(weight)) for weight, form in reversed(weights) if (word := self.written(form))
        ]

    def _weighed(self, stems: Stems, known: dict[str, int]) -> Iterator[tuple[float, str]]:
        records = self._records(stems)
        rules = self._affixes.suffixes.only(records)
        left = MOST_TRIED
        for stem, flags in sorted(stems, key=lambda entry: -known.get(entry[0], 0)):
            made = rules.apply(flags, stem)
            if not made:
                continue
            priors = [known.get(form, 0) for form, _ in made]
            use = max(known.get(stem, 0), *priors, self._rarest - PER_ZIPF) - self._rarest
            for (form, rule), prior in zip(made, priors, strict=True):
                if not prior:
                    yield use + records[rule], form
            if (left := left - len(made)) < 0:
                return

    def _records(self, stems: Stems) -> dict[Rule, float]:
        """The rules worth applying, each with the share of its forms in use, in steps of the prior."""
        made: collections.Counter[Rule] = collections.Counter()
        used: collections.Counter[Rule] = collections.Counter()
        total = seen = 0
        order = (stem for start in range(STEP) for stem in stems[start * 97 % STEP :: STEP])
        for seen, (stem, flags) in enumerate(order, 1):  # noqa: B007
            for form, rule in self._affixes.suffixes.apply(flags, stem):
                made[rule] += 1
                used[rule] += form in self._counts
                total += 1
            if total > SAMPLE:
                break
        shares = {rule: (used[rule] + 0.1) / (made[rule] + 2) for rule in made if "-" not in rule.add}
        records, room = {}, 2 * MOST_TRIED * seen / max(len(stems), 1)
        for rule in sorted(shares, key=shares.__getitem__, reverse=True):
            records[rule] = 2 * PER_ZIPF * math.log10(shares[rule])
            if (room := room - made[rule]) < 0:
                break
        return records


class _Spellings:
    """What a case-folded word may have been. A refusal is slow, so only what the stems allow is tried."""

    def __init__(self, language: Language, stems: Collection[str]) -> None:
        self._language, self._letters = language, set("".join(stems))
        names = [casing.lowered(stem, language.capitals) for stem in stems if stem[0].isupper()]
        self._names = {*names, *(name[:-1] for name in names if len(name) > 4)}

    def of(self, key: str) -> Iterator[str]:
        for word in casing.unfolded(key):
            if self._letters.issuperset(set(word) - set(key)):
                yield word
                starts = (word[: len(word) - cut] for cut in range(min(LONGEST_ENDING, len(word) - 2)))
                if self._language.capitalizes_nouns or not self._names.isdisjoint(starts):
                    yield casing.written_like("Aa", word, self._language.capitals)


def _is_word(text: str) -> bool:
    return len(text) <= LONGEST_WORD and (text.isalpha() or bool(_WORD.fullmatch(text)))
