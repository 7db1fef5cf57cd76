"""Every method on the same data, and the HOO runs: python -m bench.methods DATA

DATA holds text/{en-malapropisms,en-realword,en-jfleg,en-hoo2011}.dev.jsonl and
corpus/en-wikipedia.{train,dev}.txt.xz. Time it on a quiet machine; --only speed takes two minutes.
"""

import time
from functools import cache
from itertools import islice

from bench.measure import machine, table
from bench.text import findings, run, samples_of
from simsearch.checkers.checker import Checker
from simsearch.checkers.methods import intersect, join
from simsearch.errors import NotInstalledError
from simsearch.evaluation.detection import Judgement, score
from simsearch.evaluation.detection_report import reliability_table
from simsearch.evaluation.hoo import error_class, hoo_score
from simsearch.files import streams
from simsearch.ngrams.model import ContextModel

SINGLE = ["trigram", "cohesion", "masked"]
REAL_WORD = [*SINGLE, join("trigram", "cohesion"), intersect("trigram", "cohesion")]
WITH_NONWORD = ["nonword", *(join("nonword", method) for method in SINGLE)]
STRICT = 0.966  # the precision of Word 2007
LOWEST = 0.01
SECOND_CORPUS = 15_000  # lines of Wikipedia
SECONDS = 20  # of timing for each method, at most


@cache
def checker(method):
    return Checker("en", [method])


def available(methods):
    for method in methods:
        try:
            checker(method)
            yield method
        except NotInstalledError as error:
            print(f"{method} is skipped: {error}")


def figures(*values):
    return ", ".join(f"{value:.3f}".removeprefix("0") for value in values)


def accuracy(data):
    induced, natural = (samples_of(data, name) for name in ("en-malapropisms", "en-realword"))
    wholes = {}

    def row(method):
        whole = wholes[method] = Judgement(induced, findings(checker(method), induced, LOWEST))
        [made] = checker(method).methods
        # A combination has no one threshold, so it runs again.
        if hasattr(made, "parts"):
            first = score(induced, findings(checker(method), induced))
        else:
            first = whole.scores(made.threshold)
        second = score(natural, findings(checker(method), natural))
        strict = [scores for scores in whole.curve() if scores.detection.precision >= STRICT]
        return [
            method,
            *(figures(*scores.detection, scores.correction.f) for scores in (first, second)),
            f"{figures(strict[0].detection.recall)} at {strict[0].threshold}" if strict else "none",
        ]

    headings = ["Method", "Malapropisms: P, R, F, correction F", "Natural", f"Recall at precision {STRICT}"]
    table(headings, map(row, list(available(REAL_WORD))))
    if "masked" in wholes:
        print(f"\nmasked, malapropisms\n{reliability_table(wholes['masked'].reliability(5))}")


def learners(data):
    samples = samples_of(data, "en-jfleg")

    def row(method):
        scores = score(samples, findings(checker(method), samples))
        return method, f"{100 * scores.correction.recall:.2f}", scores.false_alarms

    headings = ["Methods", "JFLEG: % fixed", "False alarms in 1,000 words"]
    table(headings, map(row, list(available(WITH_NONWORD))))


class Apart:
    """A checker as a method, so that a combination can hold two context models."""

    def __init__(self, checker):
        self.checker = checker
        self.name, self.threshold = checker.methods[0].name, checker.methods[0].threshold

    def find(self, passage, threshold):
        return self.checker.check(passage.text, threshold)


def hoo(data):
    """The seven runs of Zesch's system, and then ours with the masked model."""
    samples = samples_of(data, "en-hoo2011")
    lines = islice(streams.lines(data / "corpus/en-wikipedia.train.txt.xz"), SECOND_CORPUS)
    small = ContextModel.train(list(lines))
    singles = ["nonword", "cohesion", "trigram", Apart(Checker("en", ["trigram"], model=small))]
    runs = {
        **dict(zip(["nonword", "cohesion", "trigram", "trigram, small model"], singles, strict=True)),
        "join of 1 to 4": join(*singles),
        "intersection of 1 to 4": intersect(*singles),
        "join of 2 and 3": join("cohesion", "trigram"),
        "intersection of 2 to 4": intersect(*singles[1:]),
        **{method: method for method in available(["masked", join("nonword", "masked")])},
    }
    found = {name: list(findings(checker(method), samples)) for name, method in runs.items()}
    scores = {name: hoo_score(samples, lists, error_class) for name, lists in found.items()}
    table(
        ["Run", "Findings", "Detection: P, R, F", "Recognition", "Correction"],
        (
            [f"{number}. {name}", sum(map(len, found[name])), *(figures(*rates) for rates in run[1:4])]
            for number, (name, run) in enumerate(scores.items(), 1)
        ),
    )
    table(
        ["Class", "Errors", *(f"Run {number + 1}" for number in range(len(runs)))],
        (
            [name, counts.errors, *(run.types[name].detected for run in scores.values())]
            for name, counts in scores["nonword"].types.items()
        ),
    )


def speed(data):
    """One pass over text that the checker has not seen, after its models are loaded."""
    lines = list(streams.lines(data / "corpus/en-wikipedia.dev.txt.xz"))

    def row(method):
        fresh = Checker("en", [method])
        fresh.check(lines[-1] or lines[-2])
        words, start = 0, time.perf_counter()
        for first in range(0, len(lines), 300):
            text = "\n".join(lines[first : first + 300])
            fresh.check(text)
            words += len(text.split())
            if time.perf_counter() - start > SECONDS:
                break
        return method, words / (time.perf_counter() - start), f"{words:,}"

    print(machine())
    methods = REAL_WORD + WITH_NONWORD
    table(["Method", "Words a second", "Words timed"], map(row, list(available(methods))))


if __name__ == "__main__":
    run(__doc__, accuracy, learners, hoo, speed)
