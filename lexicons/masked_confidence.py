"""Fits lexicons/data/en.masked.json: python -m lexicons.masked_confidence DATA

Run it after lexicons/context_confidence.py, whose text and errors it shares, and after changing the
features in checkers/masked.py. It needs the masked extra, and about ten minutes of one core.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from lexicons.context_confidence import CLOSED, doubts
from lexicons.context_errors import MALAPROPISMS, NONWORDS, Spoiler
from lexicons.context_texts import wikipedia
from simsearch.checkers import cloze
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Calibration, Network
from simsearch.checkers.masked import DEFAULT_MODEL, SHIPPED, Masked, Reranked, screen
from simsearch.checkers.weighing import Evidence
from simsearch.evaluation.calibration import Examples, balanced, examples, fit

RATE = 0.006  # real-word errors a word, in a draft
DENSITY = 4  # they are induced this many times too densely, and weighted down to match
# Words of text for the networks that need the masked model. The screen is fitted on the rest.
REAL_WORD_TEXT, NONWORD_TEXT = 170_000, 70_000
ROUNDS = 2
EPOCHS = 12


def first_words(texts, count):
    return texts[: np.searchsorted(np.cumsum([len(text.split()) for text in texts]), count)]


def cross_validated(data):
    """Each group's confidence, by a network that was fitted on the other four fifths."""
    folds = data.groups * 5 // len(data.errors)
    networks = (fit(data.take(folds != fold), 1 / DENSITY, EPOCHS) for fold in range(5))
    return np.concatenate(
        [doubts(network, data.take(folds == fold)) for fold, network in enumerate(networks)]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "data" / SHIPPED)
    args = parser.parse_args()
    texts = wikipedia(args.data, random.Random(0))
    random.Random(0).shuffle(texts)
    checker, model = Checker("en", ["nonword"]), cloze.load(args.model)
    spoiler, blank = Spoiler(args.data, checker.suggester, seed=0), Network([], [], [], [], [0, 0], 0)

    def labelled(gather, some, kinds=MALAPROPISMS, rate=RATE * DENSITY):
        samples = [spoiler.spoil(text, kinds, rate)[0] for text in some]
        data = Examples.joined(part for sample in samples for part in examples(checker, gather, sample))
        return data, sum(len(sample.errors) for sample in samples)

    few, listing = first_words(texts, REAL_WORD_TEXT), screen(None)
    data, _ = labelled(lambda passage: Evidence.listed(passage, listing, CLOSED), texts[len(few) :] * ROUNDS)
    networks = {"screen": fit(data, 1 / DENSITY)}

    data, errors = labelled(Masked(screen(networks["screen"]), model, blank, False).evidence, few)
    threshold = balanced(cross_validated(data), data.errors, errors, DENSITY)
    networks["masked"] = fit(data, 1 / DENSITY, EPOCHS)._replace(threshold=threshold)

    reranker = Reranked(checker.methods[0], model, blank, False)
    data, _ = labelled(reranker.evidence, first_words(texts, NONWORD_TEXT), NONWORDS, 0.05)
    networks["nonword"] = fit(data, 1, EPOCHS)
    Calibration(networks, 1, 1).save(args.output)


if __name__ == "__main__":
    main()
