"""Fits lexicons/data/en.masked.json: python -m lexicons.masked_confidence DATA

Run it after lexicons/context_confidence.py, whose text and errors it shares, and after changing the
features in checkers/masked.py. It needs the masked extra, and about ten minutes of one core.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from lexicons.context_confidence import DENSITY, documents
from lexicons.context_errors import Spoiler
from simsearch.checkers import cloze
from simsearch.checkers.checker import Checker
from simsearch.checkers.masked import DEFAULT_MODEL, SHIPPED, Masked, Reranked, Screen
from simsearch.evaluation.calibration import Examples, examples, fit
from simsearch.ngrams.tables import runs

# Words of text for the networks that need the masked model. The screen is fitted on the rest.
REAL_WORD_TEXT, NONWORD_TEXT = 170_000, 70_000
ROUNDS = 2
EPOCHS = 12


class Recorder:
    """Shows `examples` only the options that a method rescores, and keeps their features."""

    def __init__(self, method):
        self.method, self.name, self.evidence = method, method.name, []

    def options(self, passage):
        channel = self.method.channel
        options = channel.options(passage)
        if not len(options.sites):
            return options
        first = channel.probabilities(passage, options)
        rows, evidence = self.method.evidence(passage, options, first)
        if len(rows):
            self.evidence.append(evidence)
        return options.take(rows)


def rescored(checker, method, samples):
    recorder = Recorder(method)
    return examples(checker, recorder, samples)._replace(features=np.concatenate(recorder.evidence))


def first_words(texts, count):
    return texts[: np.searchsorted(np.cumsum([len(text.split()) for text in texts]), count)]


def balanced(data, errors):
    """The threshold with the best F at the usual density of errors, by five-fold cross-validation."""
    groups = runs(data.sites)[1]
    confidences, wrong = np.zeros(groups[-1] + 1), np.bincount(groups, data.wrong) > 0
    for fold in range(5):
        held = groups * 5 // len(wrong) == fold
        network = fit(Examples(*(column[~held] for column in data)), 1 / DENSITY, EPOCHS)
        chances = network.probabilities(data.features[held], data.sites[held])
        confidences += np.bincount(groups[held], chances.sum(axis=1), len(wrong))
    steps = np.arange(1, 100) / 100
    hits, alarms = ((confidences[side, None] >= steps).sum(axis=0) for side in (wrong, ~wrong))
    values = 2 * hits / (hits + DENSITY * alarms + errors)
    # The top of the curve is flat and noisy, so take its side that finds more.
    top = steps[values >= 0.99 * values.max()]
    print(f"{len(wrong):,} sites, F {values.max():.3f} from {top[0]} to {top[-1]}", flush=True)
    return float(top[len(top) // 4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "data" / SHIPPED)
    args = parser.parse_args()
    texts = list(documents(args.data, random.Random(0)))
    random.Random(0).shuffle(texts)
    checker, model = Checker("en", ["nonword"]), cloze.load(args.model)
    nonword = checker.methods[0]

    def spoiled(texts, real_words=DENSITY, nonwords=0.3):
        return list(Spoiler(args.data, checker.suggester, seed=0).spoil(texts, real_words, nonwords))

    few = first_words(texts, REAL_WORD_TEXT)
    unfitted = nonword.network
    screen = fit(examples(checker, Screen(unfitted), spoiled(texts[len(few) :] * ROUNDS)), 1 / DENSITY)

    samples = spoiled(few)
    data = rescored(checker, Masked(Screen(screen), model, unfitted, False), samples)
    wrongs = [sample.text[error.start : error.end] for sample in samples for error in sample.errors]
    threshold = balanced(data, sum(all(word in checker.suggester for word in w.split()) for w in wrongs))
    masked = fit(data, 1 / DENSITY, EPOCHS)._replace(threshold=threshold)

    samples = spoiled(first_words(texts, NONWORD_TEXT), 0.5, 3)
    reranker = fit(rescored(checker, Reranked(nonword, model, unfitted, False), samples), 1, EPOCHS)
    networks = {"screen": screen, "masked": masked, "nonword": reranker}
    checker.calibration._replace(networks=networks).save(args.output)


if __name__ == "__main__":
    main()
