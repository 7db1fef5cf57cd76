"""Fits lexicons/data/en.cohesion.json: python -m lexicons.cohesion DATA

Run it again after changing the ranker, the lexicon, a measure or the evidence in checkers/cohesion.py. It
puts real-word errors into the articles that lexicons/context.py held back. It needs the cohesion extra,
WordNet, and the files that lexicons/context_confidence.py reads.
"""

import argparse
import random
from itertools import islice
from pathlib import Path

import simsearch
from lexicons.context_confidence import documents
from lexicons.context_errors import Spoiler
from simsearch.checkers.cohesion import SHIPPED
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.relatedness import MEASURES
from simsearch.evaluation.cohesion import calibrate

DENSITY = 8  # errors are induced this many times too densely, and weighted down to match
TEXTS = 9000


def training_samples(data):
    texts = islice(documents(data, random.Random(0)), TEXTS)
    return list(Spoiler(data, simsearch.load("en"), seed=0).spoil(texts, real_words=DENSITY))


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
