"""Methods made of methods: a join reports what any part finds, an intersection what all of them do."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from simsearch.checkers.finding import Finding, Method, overlapping, strongest
from simsearch.checkers.passage import Passage


class _Balanced(float):
    """A combination's own threshold, which tells it to give each part the one that suits that part."""


class Join:
    """Where findings overlap, the most confident stays, with the others' suggestions after its own."""

    operator = "join"

    def __init__(self, parts: Sequence[Method]) -> None:
        self.parts = parts
        self.name = f"{self.operator}({', '.join(part.name for part in parts)})"
        self.threshold: float = _Balanced(min(part.threshold for part in parts))

    def foresee(self, texts: Sequence[str]) -> None:
        foresee(self.parts, texts)

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        balanced = isinstance(threshold, _Balanced)
        found = [
            strongest(part.find(passage, part.threshold if balanced else self._asked_of(part, threshold)))
            for part in self.parts
        ]
        eligible = (finding for findings in found for finding in findings if self._keeps(finding, found))
        for best in strongest(eligible):
            if balanced or best.confidence >= threshold:
                yield _merged(best, [rival for findings in found for rival in overlapping(findings, best)])

    def _asked_of(self, part: Method, threshold: float) -> float:
        return threshold

    def _keeps(self, finding: Finding, found: Sequence[list[Finding]]) -> bool:
        return True


class Intersection(Join):
    """Keeps only the places that every part flags. The parts need not agree on the correction."""

    operator = "intersect"

    def _asked_of(self, part: Method, threshold: float) -> float:
        # A strict threshold is for the confidence that is reported, which is that of the surest part.
        return part.threshold if threshold >= part.threshold else threshold

    def _keeps(self, finding: Finding, found: Sequence[list[Finding]]) -> bool:
        return all(overlapping(findings, finding) for findings in found)


def foresee(methods: Iterable[Method], texts: Sequence[str]) -> None:
    """Show the next texts to the methods that work faster on many at once."""
    for method in methods:
        if hasattr(method, "foresee"):
            method.foresee(texts)


def _merged(best: Finding, rivals: Sequence[Finding]) -> Finding:
    """`best` with the suggestions of those that replace the same text."""
    same = sorted(
        (rival for rival in rivals if rival[:2] == best[:2]), key=attrgetter("confidence"), reverse=True
    )
    suggestions = tuple(dict.fromkeys(word for finding in (best, *same) for word in finding.suggestions))
    # A suggestion that the best part did not make is not one that it is sure of.
    return best._replace(suggestions=suggestions, share=best.share if best.suggestions else 0.0)
