"""The last word on what the pass finds: the lexicon's limits, and what `correct` must never do."""

import re

from simsearch.checkers.finding import Finding
from simsearch.dictionaries.judged import dictionary_of
from simsearch.languages import frequencies
from simsearch.languages.base import normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.languages.generic import unaccented
from simsearch.suggester import Suggester

REACH = 100  # characters, on each side of a word, in which the rest of its compound is sought
LEAST_LOAN = 2 * PER_ZIPF  # the prior abroad from which a word may be meant as it is
LEAST_UNACCENTED = 3 * PER_ZIPF  # the same for one of ours without its accents, as it is often quoted there
_BEFORE, _AFTER = re.compile(r"(?:\w+-)*-?$"), re.compile(r"(?:-\w+)*")


class Safeguards:
    """`lines_judge` says that a domain's own lines vouch for words, besides the lexicon."""

    def __init__(self, suggester: Suggester, lines_judge: bool) -> None:
        self._suggester, self._language = suggester, suggester.engine.language
        self._has_dictionary = dictionary_of(suggester) is not None and not lines_judge
        self._can_judge = self._has_dictionary or lines_judge or not self._language.needs_dictionary

    def reviewed(self, text: str, findings: list[Finding]) -> list[Finding]:
        """Less those that are right where they stand. Those that `correct` must leave get no share."""
        if self._has_dictionary:
            findings = [found for found in findings if not self._is_right_in_place(text, found)]
        return [found if self._may_change(found) else found._replace(share=0.0) for found in findings]

    def _is_right_in_place(self, text: str, found: Finding) -> bool:
        """Hunspell takes a compound with its hyphens, and an abbreviation with its full stop."""
        if found.method != "nonword":
            return False
        before = _BEFORE.search(text[max(found.start - REACH, 0) : found.start])
        after = _AFTER.match(text, found.end, found.end + REACH)
        assert before and after
        whole, mark = before[0] + found.text + after[0], text[after.end() : after.end() + 1]
        wholes = {whole, whole + mark * (mark in ".-'’")} - {found.text}
        return any(map(self._suggester.__contains__, wholes))

    def _may_change(self, found: Finding) -> bool:
        if not self._can_judge or not found.suggestions:
            return self._can_judge
        if found.text.isascii() and "'" not in found.text and not self._has_dictionary:
            return True
        typed, meant = normal_form(found.text), normal_form(found.suggestions[0])
        if self._loses_elision(typed.lower(), meant.lower()):
            return False
        if not self._has_dictionary or found.method != "nonword":
            return True
        # A split or a join would change a right word, or cut up a compound that the dictionary lacks.
        if " " in meant or len(typed.split()) > 1 or meant not in self._suggester:
            return False
        return not (self._may_be_name_or_loan(typed, meant) or self._harms_particle(typed, meant))

    def _loses_elision(self, typed: str, meant: str) -> bool:
        head, joint, tail = typed.partition("'")
        if head + joint in self._language.elisions:
            return not meant.startswith(head + joint)
        # In a language of which nothing is known, any short word before an apostrophe may be elided.
        is_unknown = self._language.possessive is None and len(head) < len(tail) and "'" not in meant
        return bool(joint) and (meant == tail or is_unknown)

    def _may_be_name_or_loan(self, typed: str, meant: str) -> bool:
        word = typed.rpartition("'")[2]
        if word != word.lower() and not self._language.capitalizes_nouns:
            return True
        prior, entry = frequencies.as_loan(word.lower())
        least = LEAST_UNACCENTED if typed == unaccented(meant) else LEAST_LOAN
        return prior >= least or any(entry[:3])

    def _harms_particle(self, typed: str, meant: str) -> bool:
        """Whether the change drops a particle, or replaces a listed noun that the dictionary lacks."""
        particles, is_listed = self._language.particles, self._suggester.engine.spellings
        if not particles:
            return False
        readings = particles.split(typed)
        if is_listed(typed) or any(is_listed(stem) for stem, _ in readings):
            return True
        # A particle may also stand inside, where the space after it was left out.
        halves = ((typed[:cut], typed[cut:]) for cut in range(1, len(typed)))
        if len(meant) < len(typed) or any(all(map(self._suggester.__contains__, pair)) for pair in halves):
            return True
        stems = [stem for stem, _ in particles.split(meant)]
        kept = (particles.attach(stem, ending) == meant for stem in stems for _, ending in readings[:1])
        return bool(readings) and not any(kept)
