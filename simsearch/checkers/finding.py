"""What a checker reports, and what a method must provide."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

if TYPE_CHECKING:
    from simsearch.checkers.passage import Passage


class Finding(NamedTuple):
    """A likely error at `text[start:end]`.

    `confidence` is the probability that the text there is wrong. `share` is the probability that the
    first suggestion is the right one, given that it is.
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
        return self.method != "nonword" or self.kind in ("name", "case")


@runtime_checkable
class Method(Protocol):
    """One way to find errors. `find` may be called from several threads at once."""

    name: str
    threshold: float  # the balanced one, used unless the user sets another

    def find(self, passage: "Passage", threshold: float) -> Iterable[Finding]:
        """The findings of at least that confidence, with offsets into `passage.text`."""


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """The findings in text order. Of two that overlap, the more confident stays."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, finding.end)):
        if not kept or kept[-1].end <= finding.start:
            kept.append(finding)
        elif finding.confidence > kept[-1].confidence:
            kept[-1] = finding
    return kept


def apply(text: str, findings: Iterable[Finding], offset: int = 0) -> str:
    """`text`, which starts at `offset`, with the first suggestion of each finding put in."""
    pieces, done = [], 0
    for finding in findings:
        pieces += [text[done : finding.start - offset], finding.suggestions[0]]
        done = finding.end - offset
    return "".join([*pieces, text[done:]])
