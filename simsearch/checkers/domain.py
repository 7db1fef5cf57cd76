"""The "domain" method: a noisy channel over the domain's words, judged by a small shipped network."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from simsearch import _slips
from simsearch.checkers.confidence import default_calibration
from simsearch.checkers.finding import Finding
from simsearch.checkers.forms import Forms
from simsearch.checkers.lines.evidence import features
from simsearch.checkers.lines.model import Domain
from simsearch.checkers.lines.options import Options, Reading, Types
from simsearch.checkers.lines.style import TIGHT_COMMA, in_case
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies
from simsearch.errors import NotInstalledError

SHIPPED = "domain.confidence.json"
LEAST_SHARE = 0.01  # of a suggestion after the first
NEAR = 200  # characters on each side of a comma
LOST_SPACE = 0.002  # the chance of that, at any one space


class DomainMethod:
    name, threshold = "domain", 0.5

    def __init__(self) -> None:
        self._types: WeakKeyDictionary[Forms, Types] = WeakKeyDictionary()

    def read(self, passage: Passage) -> Reading:
        if passage.forms not in self._types:
            self._types[passage.forms] = Types(domain_of(passage, self.name))
        return Reading(passage, self._types[passage.forms])

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        reading = self.read(passage)
        found = list(self._words(reading, threshold))
        # A change to the word after a comma may put the space back itself.
        taken = {finding.start for finding in found}
        yield from found
        yield from (comma for comma in self._commas(reading, threshold) if comma.end not in taken)

    def _commas(self, reading: Reading, threshold: float) -> Iterator[Finding]:
        """Spaces lost after commas, where both the domain and the rest of the line have them."""
        passage = reading.passage
        confidence = LOST_SPACE / (LOST_SPACE + reading.domain.style.tight_commas)
        if confidence < threshold:
            return
        for comma in TIGHT_COMMA.finditer(passage.text):
            site = int(passage.starts.searchsorted(comma.end()))
            if passage.starts[site] != comma.end() or not reading.checked[site] or not reading.known[site]:
                continue
            near = passage.text[max(comma.start() - NEAR, 0) : comma.start()].rpartition("\n")[2]
            near += passage.text[comma.end() : comma.end() + NEAR].partition("\n")[0]
            others_are_spaced = near.count(",") == near.count(", ") > 0
            if others_are_spaced and reading.usual[site] and len(passage.word(site)) > 1:
                yield Finding(*comma.span(), ",", (", ",), confidence, "run-on", self.name)

    def _words(self, reading: Reading, threshold: float) -> Iterator[Finding]:
        passage = reading.passage
        options = reading.options()
        if not len(options.firsts):
            return
        network = default_calibration(SHIPPED).networks["domain"]
        chances = network.probabilities(features(reading, options), options.groups)
        confidences = np.bincount(options.groups, chances.sum(axis=1)).clip(1e-300, 1)[options.groups]
        shares = chances[:, 0] / confidences
        rows = np.lexsort((-shares, options.groups))
        leads = np.diff(options.groups[rows], prepend=-1) > 0
        kept = (confidences[rows] >= threshold) & (leads | (shares[rows] >= LEAST_SHARE))
        rows = rows[kept]
        suggestions: list[str] = []
        span = (0, 0)
        findings = []
        for (start, end, text, kind), is_lead, confidence, share in zip(
            changes(reading, Options(*(column[rows] for column in options))),
            leads[kept].tolist(),
            confidences[rows].tolist(),
            shares[rows].tolist(),
            strict=True,
        ):
            if is_lead:
                span, suggestions = (start, end), [text]
                typed = passage.text[start:end]
                findings.append(Finding(start, end, typed, suggestions, confidence, kind, self.name, share))
            elif (start, end) == span and text not in suggestions:
                suggestions.append(text)
        for finding in findings:
            yield finding._replace(suggestions=tuple(finding.suggestions))


def create(supplies: Supplies) -> DomainMethod:
    return DomainMethod()


def changes(reading: Reading, options: Options) -> Iterator[tuple[int, int, str, str]]:
    """The span, the new text and the kind of error of each option."""
    passage, domain, firsts = reading.passage, reading.domain, options.firsts
    text, spellings = passage.text, domain.lexicon.words
    entries = reading.types.entries
    words = entries["words"][options.entries]
    columns = (
        firsts,
        passage.starts[firsts],
        passage.ends[firsts + options.widths - 1],
        words,
        entries["kind"][options.entries],
        domain.style.capitals[np.minimum(words[:, 0], domain.size), reading.places[firsts]],
        reading.known[firsts],
    )
    for site, start, end, parts, kind, capital, known in zip(*(c.tolist() for c in columns), strict=True):
        typed = text[start:end]
        meant = spellings[parts[0]] if parts[1] < 0 else " ".join([spellings[i] for i in parts if i >= 0])
        if kind == _slips.STRAY:
            new = typed[1:]
        elif kind == _slips.EXTRA and typed[1:].lower() == meant and reading.is_glued(site):
            new = " " + typed[1:]
        elif kind == _slips.SPLIT and typed[1] == " " and reading.is_glued(site):
            new = " " + typed[0] + typed[2:]
        else:
            new = in_case(meant, typed, capital)
        if kind == _slips.MISSING:
            # A space in place of the first or last letter leaves one too many.
            if text[end : end + 2] in ("  ", " ,", " ;", " )") and meant.startswith(typed.lower()):
                end += 1
            elif text[max(start - 2, 0) : start] in ("  ", "( ") and meant.endswith(typed.lower()):
                start -= 1
        if kind >= _slips.RUN_ON:
            yield start, end, new, "run-on" if kind < _slips.SPLIT else "split"
        else:
            yield start, end, new, "real-word" if known else "nonword"


def domain_of(passage: Passage, method: str) -> Domain:
    if passage.domain is None:
        raise NotInstalledError(f'the "{method}" method needs a checker from simsearch train')
    return passage.domain
