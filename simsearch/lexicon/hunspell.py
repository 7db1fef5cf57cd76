"""Expand a Hunspell dictionary, a .dic file and its .aff, into the word forms that it accepts.

A form is a stem with up to two suffixes and one prefix (the reverse under COMPLEXPREFIXES). Compounds are not
enumerated. Start at read_dictionary; affixes.py parses the rules, and rules.py applies them.
"""

import functools
import os
import re
from collections.abc import Iterable, Iterator

from simsearch.errors import FileError
from simsearch.files import textfiles
from simsearch.files.storage import StrPath
from simsearch.languages.base import LONGEST_WORD
from simsearch.lexicon.affixes import Affixes
from simsearch.lexicon.entries import WordList, check_length
from simsearch.lexicon.rules import Flags, Rule, Rules

MAX_FORMS = 10_000_000
# One stem in this many is expanded first, so that a dictionary past the limit is refused at once.
_PROBE_STEP = 100
_PROBE_MARGIN = 1.05

_STEM_COUNT = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d+(?![^\s#])")
_NOTES = re.compile(r"\t| (?=\S\S:)")  # what starts the morphological fields
_ENTRY = re.compile(r"(.(?:\\/|[^/])*)/?(\S*)")


def _beside(path: StrPath, suffix: str) -> str:
    """The dictionary's other file. Either of the two may be compressed."""
    name = os.fspath(path)
    if textfiles.suffix(name) == suffix or (suffix == ".dic" and textfiles.suffix(name) != ".aff"):
        return name
    stem = re.sub(r"(?i)(\.\w+)?(\.gz|\.xz|\.bz2)$|\.\w+$", "", name)
    names = [
        stem + cased + packed for packed in ("", *textfiles.PACKED) for cased in (suffix, suffix.upper())
    ]
    return next(filter(os.path.exists, names), names[0])


def is_dictionary(path: StrPath, data: bytes) -> bool:
    """Word processors keep plain word lists in .dic files too. Those have neither a count nor an .aff."""
    if textfiles.suffix(path) == ".dic":
        return bool(_STEM_COUNT.match(data)) or os.path.exists(_beside(path, ".aff"))
    return textfiles.suffix(path) == ".aff"


def files_of(path: StrPath) -> tuple[str, str]:
    """The .dic and the .aff file, of which `path` is either."""
    dic, aff = _beside(path, ".dic"), _beside(path, ".aff")
    if not os.path.exists(aff):
        raise FileError(f"{dic}: needs its affix file, {aff}; for a plain list, give the layout 'words'")
    return dic, aff


def read_dictionary(path: StrPath) -> tuple[WordList, set[str]]:
    """The forms of the dictionary whose .dic or .aff file is at `path`, and those that KEEPCASE marks."""
    dic, aff = files_of(path)
    affixes = Affixes(aff)
    stems = list(read_stems(dic, affixes))
    if len(stems) >= 100 * _PROBE_STEP:
        probe = _Expander(dic, affixes, int(_PROBE_MARGIN * MAX_FORMS / _PROBE_STEP))
        for stem, flags in stems[::_PROBE_STEP]:
            probe.forms(stem, flags)

    expander = _Expander(dic, affixes, MAX_FORMS)
    forbid, hide, keep = (affixes.marks[mark] for mark in ("FORBIDDENWORD", "NOSUGGEST", "KEEPCASE"))
    offered: dict[str, None] = {}
    hidden: dict[str, None] = {}
    forbidden: set[str] = set()
    kept: set[str] = set()
    for stem, flags in stems:
        forms = dict.fromkeys(expander.forms(stem, flags))
        if keep in flags:
            kept.update(form for form in forms if form not in offered and form not in hidden)
        if forbid in flags:
            forbidden.update(forms)
        elif hide in flags:
            hidden.update(forms)
        else:
            offered.update(forms)
    # Hunspell looks a word up before it strips affixes, and the first entry for a spelling decides.
    listed = dict(reversed(stems))
    forbidden -= {stem for stem, flags in stems if forbid not in flags and expander.stands_alone(flags)}
    forbidden |= {stem for stem, flags in listed.items() if forbid in flags}
    unoffered = hidden.keys() - offered.keys()
    offered.update(hidden)

    def written(forms: Iterable[str]) -> Iterator[str]:
        texts = (affixes.conversions.written(form) for form in forms if form not in forbidden)
        return (text for text in texts if text and len(text) <= LONGEST_WORD)

    # Under CHECKSHARPS, the mark on a word with ß says something else.
    kept = {form for form in kept if not (affixes.checks_sharps and "ß" in form)}
    return WordList(list(written(offered)), None, set(written(unoffered))), set(written(kept))


def read_stems(path: StrPath, affixes: Affixes) -> Iterator[tuple[str, Flags]]:
    lines = textfiles.decode(path, textfiles.read_bytes(path), affixes.encoding).split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    start = first + bool(_STEM_COUNT.match(lines[first].encode()))
    known: dict[str, Flags] = {}
    for number, line in enumerate(lines[start:], start + 1):
        # A line that starts with a tab is a comment, and many dictionaries use # for one.
        entry = _ENTRY.match(_NOTES.split(line, 1)[0].strip(" "))
        if entry and not line.startswith("#"):
            stem, written = entry.groups()
            check_length(path, number, stem)
            if written not in known:
                known[written] = affixes.flags(written, path, number)
            yield stem.replace("\\/", "/").translate(affixes.ignored), known[written]


class _Expander:
    """Makes the forms of one stem after another, until `limit` of them have been tried."""

    def __init__(self, path: StrPath, affixes: Affixes, limit: int) -> None:
        self._path = path
        self._left = limit
        sides = (affixes.suffixes, affixes.prefixes)
        # The inner side takes up to two affixes, and the outer side one.
        self._inner, self._outer = sides[::-1] if affixes.two_prefixes else sides
        # Stems share their sets of flags, which can be large, so each result is worked out once.
        self._union = functools.lru_cache(1 << 12)(frozenset.union)
        self._allowed_by_outer = functools.cache(lambda flags: self._outer.following(flags) - flags)
        self._needs_affix = affixes.marks["NEEDAFFIX"]
        self._in_compound = affixes.marks["ONLYINCOMPOUND"]
        self._circumfix = affixes.marks["CIRCUMFIX"]

    def stands_alone(self, flags: Flags) -> bool:
        return self._needs_affix not in flags and self._in_compound not in flags

    def forms(self, stem: str, flags: Flags) -> list[str]:
        if self._in_compound in flags:
            return []
        self._spend(1)
        forms = [stem] if self.stands_alone(flags) else []
        outer = self._apply(self._outer, flags, stem)
        forms += [form for form, rule in outer if self.stands_alone(rule.flags)]
        for form, first in self._apply(self._inner, flags, stem):
            if self.stands_alone(first.flags) and self._circumfix not in first.flags:
                forms.append(form)
            if first.crosses:
                forms += self._both_ends(form, self._union(flags, first.flags), first, complete=False)
            for longer, second in self._apply(self._inner, first.flags, form):
                if self._circumfix not in first.flags:
                    forms.append(longer)
                if first.crosses and second.crosses:
                    allowed = self._union(flags, first.flags, second.flags)
                    forms += self._both_ends(longer, allowed, first, complete=True)
        # An outer affix may allow inner ones that the stem itself does not.
        for form, first in self._apply(self._inner, self._allowed_by_outer(flags), stem):
            if first.crosses:
                forms += self._both_ends(form, flags, first, complete=False, must_allow=True)
        return forms

    def _both_ends(
        self, form: str, flags: Flags, inner: Rule, complete: bool, must_allow: bool = False
    ) -> list[str]:
        """Add an outer affix to a form that has an inner one.

        Unless the form is `complete`, one of the two must need no further affix.
        With `must_allow`, the outer affix must name the inner one among its flags.
        """
        is_circumfix = self._circumfix in inner.flags
        complete = complete or self._needs_affix not in inner.flags
        return [
            longer
            for longer, rule in self._apply(self._outer, flags, form)
            if rule.crosses
            and (self._circumfix in rule.flags) == is_circumfix
            and (complete or self._needs_affix not in rule.flags)
            and (not must_allow or inner.flag in rule.flags)
        ]

    def _apply(self, side: Rules, flags: Flags, word: str) -> list[tuple[str, Rule]]:
        made = side.apply(flags, word)
        self._spend(len(made))
        return [(form, rule) for form, rule in made if self._in_compound not in rule.flags]

    def _spend(self, forms: int) -> None:
        self._left -= forms
        if self._left < 0:
            raise FileError(
                f"{self._path}: its affixes make more than the limit of {MAX_FORMS:,} forms; "
                f"run simsearch install CODE --dictionary {self._path}, which needs no list of them all"
            )
