"""Fits lexicons/data/en.cohesion.json: python -m lexicons.cohesion DATA

Run it again after changing the ranker, the lexicon, a measure or the evidence in checkers/cohesion.py. It
puts real-word errors into the articles that lexicons/context.py held back. It needs the cohesion extra,
WordNet, and the files that lexicons/context_confidence.py reads.
"""

import argparse
import random
from pathlib import Path

import simsearch
from lexicons.context_errors import MALAPROPISMS, Spoiler
from lexicons.context_texts import wikipedia
from simsearch.checkers.cohesion import SHIPPED
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.relatedness import MEASURES
from simsearch.evaluation.cohesion import calibrate

RATE = 0.006  # real-word errors a word, in a draft
DENSITY = 8  # errors are induced this many times too densely, and weighted down to match
TEXTS = 9000


def training_samples(data):
    spoiler = Spoiler(data, simsearch.load("en"), seed=0)
    return [
        spoiler.spoil(text, MALAPROPISMS, RATE * DENSITY)[0]
        for text in wikipedia(data, random.Random(0))[:TEXTS]
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "data" / SHIPPED)
    args = parser.parse_args()
    samples, checker, networks = training_samples(args.data), simsearch.Checker("en"), {}
    for name in MEASURES:
        networks[name] = calibrate(name, samples, DENSITY, checker).network
        print(f"{name}, threshold {networks[name].threshold:.2f}", flush=True)
        Calibration(networks, 1, 1).save(args.output)


if __name__ == "__main__":
    main()
