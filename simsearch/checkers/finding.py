"""What a checker reports, and what a method must provide."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, runtime_checkable

_START, _END, _CONFIDENCE = map(attrgetter, ("start", "end", "confidence"))


class Finding(NamedTuple):
    """A likely error at `text[start:end]`.

    `confidence` is the probability that the text there is wrong. `share` is the probability that the
    first suggestion is the right one, given that it is. It is 0 where `correct` must not act, as in a
    link's label.
    """

    start: int
    end: int
    text: str
    suggestions: Sequence[str]
    confidence: float
    kind: str
    method: str
    share: float = 1.0

    @property
    def sureness(self) -> float:
        """The probability that applying the first suggestion fixes an error."""
        return self.confidence * self.share if self.suggestions else 0.0

    @property
    def is_risky(self) -> bool:
        """Whether the change would replace a real word or a name, where a wrong one goes unnoticed."""
        return self.method != "nonword" or self.kind in ("name", "case") or self.text.istitle()


@runtime_checkable
class Method(Protocol):
    """One way to find errors. `find` may be called from several threads at once."""

    name: str
    threshold: float  # the balanced one, used unless the user sets another

    def find(self, passage: Any, threshold: float) -> Iterable[Finding]:
        """The findings of at least that confidence, with offsets into the text of the `Passage`."""


def overlapping(findings: Sequence[Finding], target: Finding) -> list[Finding]:
    """Those of some ordered, separate findings that share text with `target`, or its empty span."""
    first = bisect_left(findings, target.start, key=_END)
    last = bisect_right(findings, target.end, key=_START)
    return [
        other
        for other in findings[first:last]
        if other.start < target.end and target.start < other.end or other[:2] == target[:2]
    ]


def strongest(findings: Iterable[Finding]) -> list[Finding]:
    """The findings in text order, less each that overlaps a more confident one which stays."""
    ordered = sorted(findings, key=_START)
    if all(before.end < after.start for before, after in pairwise(ordered)):
        return ordered
    kept: list[Finding] = []
    for finding in sorted(ordered, key=_CONFIDENCE, reverse=True):
        if not overlapping(kept, finding):
            kept.insert(bisect_right(kept, finding.start, key=_END), finding)
    return kept


def apply(text: str, findings: Iterable[Finding], offset: int = 0) -> str:
    """`text`, which starts at `offset`, with the first suggestion of each finding put in."""
    pieces, done = [], 0
    for finding in findings:
        start, end, new = finding.start - offset, finding.end - offset, finding.suggestions[0]
        # A word that is taken out takes a space with it.
        if not new and text[end : end + 1] == " ":
            end += 1
        elif not new and start > done and text[start - 1] == " ":
            start -= 1
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])
