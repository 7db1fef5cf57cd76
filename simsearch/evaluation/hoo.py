"""The scores of the Helping Our Own shared task (Dale and Kilgarriff, 2011). Each sample is a document.

An error is detected if a finding overlaps it, recognised if a finding has exactly its span, and
corrected if that finding's first suggestion is also the correction or one of its alternatives.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from simsearch.checkers.finding import Finding
from simsearch.evaluation.detection import Rates, corrects, overlapping, paired
from simsearch.evaluation.samples import Labelled, Sample
from simsearch.files.arguments import expect
from simsearch.ngrams.tables import Array

UNTYPED = "untyped"
# HOO's codes end in a letter for the part of speech, as in MD, a missing determiner.
PARTS = {
    "D": "article", "P": "punctuation", "T": "preposition", "N": "noun", "V": "verb", "J": "adjective",
    "Y": "adverb", "C": "conjunction", "A": "anaphor", "Q": "quantifier",
}  # fmt: skip
WHOLE = {"CC": "compound change", "S": "spelling", "SA": "spelling", "SX": "spelling", "ID": "other"}


class Counts(NamedTuple):
    errors: int
    detected: int
    recognized: int
    corrected: int


class HooScores(NamedTuple):
    """Precision is averaged over the documents with findings, and recall over those with errors.

    F is the harmonic mean of the two averages. Findings have no type, so `types` holds only counts.
    """

    documents: int
    detection: Rates
    recognition: Rates
    correction: Rates
    types: dict[str, Counts]


def error_class(code: str) -> str:
    """The class of one of HOO's error codes, as in that task's reports."""
    return WHOLE.get(expect(code, str, "code", "a str")) or PARTS.get(code[1:][-1:], "other")


def hoo_score(
    samples: Iterable[Sample], findings: Iterable[Sequence[Finding]], group: Callable[[str], str] = str
) -> HooScores:
    """`group` gives the heading under which a type of error is counted; see `error_class`."""
    expect(group, Callable, "group", "a function")
    precisions, recalls = [], []
    types: dict[str, Array] = defaultdict(lambda: np.zeros(4, int))
    pairs = paired(samples, findings)
    for sample, found in pairs:
        outcomes, spurious = _match(sample, found)
        right = outcomes.sum(axis=0)
        if found:
            precisions.append(right / [right[0] + spurious, *right[1:].clip(min=len(found))])
        if sample.errors:
            recalls.append(right / len(sample.errors))
        for error, outcome in zip(sample.errors, outcomes, strict=True):
            code = error.type if isinstance(error, Labelled) else None
            types[group(code) if code else UNTYPED] += [1, *outcome]
    means = (np.mean(rows or [np.zeros(3)], axis=0).tolist() for rows in (precisions, recalls))
    rates = [Rates.with_f(precision, recall) for precision, recall in zip(*means, strict=True)]
    commonest = sorted(types, key=lambda name: (-types[name][0], name))
    counts = {name: Counts(*types[name].tolist()) for name in commonest}
    return HooScores(len(pairs), rates[0], rates[1], rates[2], counts)


def _match(sample: Sample, findings: Sequence[Finding]) -> tuple[Array, int]:
    """Whether each error is detected, recognised and corrected; and how many findings meet no error."""
    outcomes, spurious = np.zeros((len(sample.errors), 3), bool), 0
    for finding, met in overlapping(sample, findings):
        spurious += not met
        for i in met:
            exact = finding[:2] == sample.errors[i][:2]
            outcomes[i] |= [True, exact, exact and corrects(sample.text, finding, sample.errors[i])]
    return outcomes, spurious
