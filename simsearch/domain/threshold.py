"""Sets a method's threshold by putting typos into held-back lines, and scores corrections by whole lines."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding, apply
from simsearch.checkers.habits import Expected
from simsearch.ngrams.tables import Array
from simsearch.text.tokens import key_of, words_of
from simsearch.text.typos import Typist

TYPO_SHARE = 0.3  # of the lines to be corrected, as the estimate assumes
TYPOS = 6000
THRESHOLDS = np.concatenate([np.arange(50, 98) / 100, np.arange(980, 1000) / 1000])
# No one change may be more than this many times as likely to be wrong as the average that is asked for.
# Held-back lines are more familiar than the next table will be, and there the doubtful changes fail first.
MOST_RISK = 8
PRIOR_LINES = 300  # the method's own confidence counts as much as this many held-back lines
PLAIN_TYPO = 0.99


def calibrate(
    checker: Checker, lines: Sequence[str], left_out: Collection[str], precision: float
) -> Expected:
    """The lowest threshold that reaches `precision` with a standard error to spare, or else comes nearest."""
    lowest = min(int(THRESHOLDS.searchsorted(1 - MOST_RISK * (1 - precision) - 1e-9)), len(THRESHOLDS) - 1)
    strays = set(left_out)
    clean: list[tuple[str, list[Finding]]] = []
    doubtful: list[tuple[str, list[Finding]]] = []
    for line, found in zip(lines, checker.check_many(lines, 0.5), strict=True):
        is_doubtful = any(_may_be_right(finding, strays) for finding in found)
        (doubtful if is_doubtful else clean).append((line, found))
    if not clean:
        return Expected(float(THRESHOLDS[lowest]), math.nan, math.nan, 0)
    meant = [line for line, _ in clean]
    typist = Typist(meant)
    rounds = min(math.ceil(TYPOS / len(meant)), 20)
    typed = [typist.slip(line) for line in meant * rounds]
    spoiled = list(zip(typed, checker.check_many(typed, 0.5), strict=True))

    # Nobody knows what a doubtful line should be, so its changes are wrong as often as their sureness says.
    made, _, sure = _outcomes(doubtful, [line for line, _ in doubtful])
    false_alarms = (_outcomes(clean, meant)[0] + made - sure) * (1 - TYPO_SHARE) / len(lines)
    changed, right, promised = _outcomes(spoiled, meant * rounds) * TYPO_SHARE / len(typed)
    measured = (right + 1e-9) / (changed + false_alarms + 1e-9)
    # Few lines say little, so the estimate leans on the confidence, which was fitted on many.
    trust = len(meant) / (len(meant) + PRIOR_LINES) if checker.methods[0].name == "domain" else 1.0
    estimates = trust * measured + (1 - trust) * (promised + 1e-9) / (changed + 1e-9)
    recalls = right / TYPO_SHARE
    errors = trust * np.sqrt(estimates * (1 - estimates) / (len(meant) * TYPO_SHARE))
    bounds = np.where(recalls > 0, estimates - errors, 0)[lowest:]
    # Where the precision is out of reach, the aim is the best bound, give or take its own error.
    best = int(bounds.argmax())
    aim = min(precision, bounds[best] - errors[lowest + best])
    i = lowest + int(np.flatnonzero(bounds >= aim)[0])
    expected = float(estimates[i]) if recalls[i] else math.nan
    return Expected(float(THRESHOLDS[i]), expected, float(recalls[i]), len(meant))


def line_scores(typed: Sequence[str], written: Sequence[str], meant: Sequence[str]) -> tuple[float, float]:
    """Precision and recall, where a line counts only if all of it comes out right."""
    changed = [new == right for old, new, right in zip(typed, written, meant, strict=True) if old != new]
    wrong = sum(old != right for old, right in zip(typed, meant, strict=True))
    return sum(changed) / max(len(changed), 1), sum(changed) / max(wrong, 1)


def _may_be_right(finding: Finding, strays: Collection[str]) -> bool:
    """Whether a change to a held-back line seems to mend a typo that was there already."""
    words = [key_of(word) for _, _, word in words_of(finding.text)]
    return finding.sureness > PLAIN_TYPO or any(word in strays for word in words)


def _outcomes(checked: Sequence[tuple[str, list[Finding]]], meant: Sequence[str]) -> Array:
    """At each threshold: the number of lines changed, made right, and expected to be by their sureness."""
    totals = np.zeros((3, len(THRESHOLDS)))
    for (line, found), truth in zip(checked, meant, strict=True):
        done = 0
        for level in sorted({finding.sureness for finding in found}):
            made = [finding for finding in found if finding.sureness >= level]
            reach = int(THRESHOLDS.searchsorted(level, "right"))
            totals[:, done:reach] += np.array([1, apply(line, made) == truth, level])[:, None]
            done = reach
    return totals
