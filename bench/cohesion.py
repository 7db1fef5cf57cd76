"""Compares the measures of the "cohesion" method: python -m bench.cohesion DATA

DATA holds text/{en-malapropisms,en-realword}.dev.jsonl and the files that lexicons/cohesion.py reads.
The last two measures are calibrated here, in the same way as the shipped ones.
"""

import argparse
import time
from itertools import groupby, islice
from pathlib import Path

import numpy as np

from bench.text import findings, samples_of
from lexicons.cohesion import DENSITY, training_samples
from lexicons.context import HELD_BACK
from simsearch.checkers.checker import Checker
from simsearch.checkers.cohesion import DEFAULT, Cohesion
from simsearch.checkers.relatedness import MEASURES, Esa
from simsearch.evaluation.cohesion import calibrate
from simsearch.evaluation.detection import Judgement
from simsearch.evaluation.detection_report import reliability_table
from simsearch.files import streams

ARTICLES = 10_000


class Unrelated:
    """Shows what the method finds with no relatedness at all."""

    name = "none"

    def compare(self, words, others):
        return np.zeros((len(words), len(others)))


def methods(data):
    for name in MEASURES:
        yield name, Cohesion(name)
    samples = training_samples(data)
    yield "none", calibrate(Unrelated(), samples, DENSITY)
    lines = streams.lines(data / "corpus/en-wikipedia.train.txt.xz")
    articles = (" ".join(group) for filled, group in groupby(lines, bool) if filled)
    # Leave out the articles that the training samples come from.
    unseen = (article for number, article in enumerate(articles) if number % HELD_BACK)
    yield "esa, Wikipedia", calibrate(Esa.from_articles(islice(unseen, ARTICLES)), samples, DENSITY)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    induced, natural = (samples_of(data, name) for name in ("en-malapropisms", "en-realword"))
    print("| Measure | Threshold | Induced: P | R | F | Natural: P | R | F | Words a CPU second |")
    for name, method in methods(data):
        checker, start = Checker("en", [method]), time.process_time()
        found = list(findings(checker, induced, 0.01))
        seconds = time.process_time() - start
        judgements = Judgement(induced, found), Judgement(natural, findings(checker, natural))
        rates = [f"{rate:.2f}" for each in judgements for rate in each.scores(method.threshold).detection]
        cells = [name, f"{method.threshold:.2f}", *rates, f"{judgements[0].words / seconds:,.0f}"]
        print(f"| {' | '.join(cells)} |", flush=True)
        if name == DEFAULT:
            reliability = reliability_table(judgements[0].reliability(5))
    print(f"\n{DEFAULT}, en-malapropisms\n{reliability}")


if __name__ == "__main__":
    main()
