"""Another region's spellings. The networks take them for right words, as they are anywhere but here."""

from collections.abc import Mapping

from simsearch.checkers.finding import Finding, overlapping, strongest
from simsearch.checkers.passage import Passage
from simsearch.checkers.recasing import recase
from simsearch.text.tokens import key_of

# Not fitted. A capital may mean a name, such as Labor Day, which `correct` must leave.
CONFIDENCE, WITH_CAPITAL = 0.99, 0.5


def with_others(
    findings: list[Finding], passage: Passage, others: Mapping[str, str], threshold: float
) -> list[Finding]:
    """`others` gives each such spelling the region's own, or "" if that is unknown."""
    regional = []
    for site in passage.unknown_sites.tolist():
        word = passage.word(site)
        own = others.get(key_of(word))
        confidence = CONFIDENCE if word.islower() else WITH_CAPITAL
        if own is not None and confidence >= threshold:
            start, end = int(passage.starts[site]), int(passage.ends[site])
            typed = passage.text[start:end]
            suggestions = (recase(own, word),) if own else tuple(passage.alternatives(site)[:3])
            share = float(bool(own) and typed == word)
            regional.append(Finding(start, end, typed, suggestions, confidence, "nonword", "nonword", share))
    return strongest([*regional, *(found for found in findings if not overlapping(regional, found))])
