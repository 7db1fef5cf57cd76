"""Scores any checker's findings against known errors: precision, recall, F and reliability."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from simsearch.checkers.finding import Finding
from simsearch.errors import InputError
from simsearch.evaluation.samples import Labelled, Mistake, Sample
from simsearch.files.arguments import expect, expect_each
from simsearch.ngrams.tables import Array


class Rates(NamedTuple):
    precision: float
    recall: float
    f: float

    @classmethod
    def of(cls, right: int, findings: int, found: int, errors: int) -> Rates:
        return cls.with_f(right / max(findings, 1), found / max(errors, 1))

    @classmethod
    def with_f(cls, precision: float, recall: float) -> Rates:
        total = precision + recall
        return cls(precision, recall, 2 * precision * recall / total if total else 0.0)


class Scores(NamedTuple):
    threshold: float
    words: int
    errors: int
    findings: int
    detection: Rates
    correction: Rates  # by the first suggestion
    false_alarms: float  # in 1,000 words


class Bin(NamedTuple):
    """The findings with a confidence from `low` to `high`: its mean, and the share that were errors."""

    low: float
    high: float
    findings: int
    confidence: float
    precision: float


class Judgement:
    """Findings matched with errors, one list of findings a sample.

    A finding detects the errors that it overlaps. It corrects one if its first suggestion gives the
    same text as the correction does, so the two spans need not agree. Words are runs of non-spaces.
    """

    def __init__(self, samples: Iterable[Sample], findings: Iterable[Sequence[Finding]]) -> None:
        pairs = paired(samples, findings)
        self.words = sum(len(sample.text.split()) for sample, _ in pairs)
        outcomes: list[Array] = [np.empty((0, 3))]
        reached: list[Array] = [np.empty((0, 2))]
        for sample, found in pairs:
            outcome, best = _match(sample, found)
            outcomes.append(outcome)
            reached.append(best)
        self._confidences, self._detects, self._corrects = np.concatenate(outcomes).T
        self._detected, self._corrected = np.concatenate(reached).T

    def scores(self, threshold: float = 0.0) -> Scores:
        """The scores of the findings with at least this confidence."""
        kept = self._confidences >= expect(threshold, Real, "threshold", "a number")
        count, errors = int(kept.sum()), len(self._detected)
        detects, corrects = int(self._detects[kept].sum()), int(self._corrects[kept].sum())
        detected, corrected = (int((best >= threshold).sum()) for best in (self._detected, self._corrected))
        return Scores(
            threshold,
            self.words,
            errors,
            count,
            Rates.of(detects, count, detected, errors),
            Rates.of(min(corrects, corrected), count, corrected, errors),
            1000 * (count - detects) / max(self.words, 1),
        )

    def curve(self) -> list[Scores]:
        """The scores at each threshold that keeps some finding, lowest first."""
        steps = [*np.arange(100) / 100, 0.995, 0.998, 0.999]
        return [scores for step in steps if (scores := self.scores(float(step))).findings]

    def reliability(self, bins: int = 10) -> list[Bin]:
        if expect(bins, Integral, "bins", "a whole number") < 1:
            raise InputError(f"bins must be 1 or more, not {bins}")
        places = np.minimum(self._confidences * bins, bins - 1).astype(int)
        counts, confidences, hits = (
            np.bincount(places, weights, bins).tolist()
            for weights in (None, self._confidences, self._detects)
        )
        return [
            Bin(i / bins, (i + 1) / bins, count, confidences[i] / count, hits[i] / count)
            for i, count in enumerate(counts)
            if count
        ]


def score(samples: Iterable[Sample], findings: Iterable[Sequence[Finding]]) -> Scores:
    """For example, `score(samples, checker.check_many(sample.text for sample in samples))`."""
    return Judgement(samples, findings).scores()


def fixes(text: str, start: int, end: int, replacement: str, error: Mistake) -> bool:
    """Whether replacing `text[start:end]` does what the error's correction does."""
    if error.correction is None:
        return False
    low, high = min(start, error.start), max(end, error.end)
    ours = (text[low:start] + replacement + text[end:high]).replace("’", "'")
    return any(
        ours == (text[low : error.start] + right + text[error.end : high]).replace("’", "'")
        for right in (error.correction, *(error.alternatives if isinstance(error, Labelled) else ()))
    )


def corrects(text: str, finding: Finding, error: Mistake) -> bool:
    return any(fixes(text, finding.start, finding.end, first, error) for first in finding.suggestions[:1])


def paired(
    samples: Iterable[Sample], findings: Iterable[Sequence[Finding]]
) -> list[tuple[Sample, Sequence[Finding]]]:
    samples = expect_each(samples, Sample, "samples", "a Sample")
    for sample in samples:
        expect(sample.text, str, "a sample's text", "a str")
        expect_each(sample.errors, Mistake, "errors", "a Mistake")
    lists = expect_each(findings, Iterable, "findings", "a list of one sample's findings")
    findings = [expect_each(found, Finding, "findings", "a Finding") for found in lists]
    if len(samples) != len(findings):
        raise InputError(f"there are {len(samples)} samples but {len(findings)} lists of findings")
    return list(zip(samples, findings, strict=True))


def overlapping(sample: Sample, findings: Sequence[Finding]) -> Iterator[tuple[Finding, list[int]]]:
    """Each finding, with the indexes of the errors that it detects."""
    errors = sample.errors
    order = sorted(range(len(errors)), key=lambda i: errors[i].start)
    starts = [errors[i].start for i in order]
    reach = list(accumulate((errors[i].end for i in order), max))  # the furthest end so far
    for finding in findings:
        start, end = finding.start, finding.end
        if end > len(sample.text):
            raise InputError(f"a finding ends at {end}, past the end of its text; offsets count characters")
        touching = order[bisect_left(reach, start) : bisect_right(starts, end)]
        yield finding, sorted(i for i in touching if _detects(start, end, errors[i]))


def _detects(start: int, end: int, error: Mistake) -> bool:
    # A missing word has an empty span, which a finding detects by touching it.
    if start == end or error.start == error.end:
        return error.start <= end and start <= error.end
    return error.start < end and start < error.end


def _match(sample: Sample, findings: Sequence[Finding]) -> tuple[Array, Array]:
    """Each finding's confidence, detection and correction; each error's best confidence for those two."""
    outcomes = np.zeros((len(findings), 3))
    best = np.full((len(sample.errors), 2), -1.0)
    for outcome, (finding, met) in zip(outcomes, overlapping(sample, findings), strict=True):
        outcome[0] = finding.confidence
        for i in met:
            fixed = corrects(sample.text, finding, sample.errors[i])
            outcome[1:] = 1, max(outcome[2], fixed)
            best[i] = best[i].clip(min=[finding.confidence, finding.confidence if fixed else -1])
    return outcomes, best
