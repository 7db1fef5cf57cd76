"""Fits lexicons/data/en.confidence.json: python -m lexicons.context_confidence DATA

Run it again after changing the ranker, the lexicon, the context model or checkers/evidence.py. It puts
errors into the articles that lexicons/context.py held back, fits the networks on most of them, and sets
the thresholds on the rest. It needs WordNet, and DATA/words/en-{toefl,wikipedia,codespell}.train.tsv.
"""

import argparse
import random
import re
from itertools import islice
from pathlib import Path

import numpy as np

from lexicons.context import paragraphs
from lexicons.context_errors import Spoiler
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import SHIPPED, Calibration, Network
from simsearch.evaluation.calibration import examples, fit
from simsearch.evaluation.detection import Judgement
from simsearch.evaluation.detection_report import summary
from simsearch.ngrams.model import ContextModel

DENSITY = 4  # real-word errors are induced this many times too densely, and weighted down to match
ROUNDS = 4
EPOCHS = 20
# The beta of the F that sets each threshold.
RECALL_WEIGHT = {"trigram": 1, "nonword": 10, "nonword alone": 10}
# For each of `correct`'s thresholds: its least value, and the changes that it may allow in 1,000 words of
# the clean text, which has typos of its own.
SURE = {False: (0.9, 0.3), True: (0.99, 0.01)}


def documents(data, rng):
    """The held-back text as fragments, sentences, paragraphs and longer runs, since users check them all."""
    source = paragraphs(data, held_back=True)
    for paragraph in source:
        draw = rng.random()
        if draw < 0.06:
            words = iter(paragraph.split())
            while fragment := " ".join(islice(words, rng.randint(1, 7))):
                yield fragment
        elif draw < 0.1:
            yield from sorted(set(re.findall(r"\b[a-z]{4,}\b", paragraph)))  # as in a list of words
        elif draw < 0.11:
            yield paragraph.upper()
        elif draw < 0.38:
            yield from re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", paragraph)
        elif draw < 0.95:
            yield paragraph
        else:
            yield "\n\n".join([paragraph, *(next(source, "") for _ in range(5))])


def fitted(name, checker, spoiler, training, tuning):
    real = name == "trigram"
    dense = {"real_words": DENSITY, "nonwords": 0.3} if real else {"real_words": 0.5, "nonwords": 1}
    samples = list(spoiler.spoil(training * (1 if checker.model.is_empty else ROUNDS), **dense))
    method = checker.methods[0]
    method.network = fit(examples(checker, method, samples), 1 / DENSITY if real else 1, EPOCHS)

    samples = list(spoiler.spoil(tuning * ROUNDS, real_words=real, nonwords=not real))
    curve = Judgement(samples, checker.check_many([sample.text for sample in samples], 0.01)).curve()
    beta = RECALL_WEIGHT[name]
    values = [p * r / (beta**2 * p + r + 1e-9) for p, r, _ in (scores.detection for scores in curve)]
    # The top of the curve is flat and noisy, so take its side that finds more.
    top = [scores for scores, value in zip(curve, values, strict=True) if value >= 0.99 * max(values)]
    best = top[len(top) // 4]
    print(f"{name}, threshold {best.threshold:.2f}\n{summary(best)}\n", flush=True)
    return method.network._replace(threshold=best.threshold)


def sure_thresholds(checker, texts):
    thousands = sum(len(text.split()) for text in texts) / 1000
    findings = [finding for found in checker.check_many(texts, 0.5) for finding in found]
    for risky, (least, changes) in SURE.items():
        sureness = sorted((f.sureness for f in findings if f.is_risky == risky), reverse=True)
        yield round(max([least, *sureness[int(changes * thousands) :]]), 3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--output", type=Path, default=Path(__file__).parent / "data" / SHIPPED)
    args = parser.parse_args()
    texts = list(documents(args.data, random.Random(0)))
    training, tuning = texts[: len(texts) * 4 // 5], texts[len(texts) * 4 // 5 :]

    unfitted = Calibration(dict.fromkeys(RECALL_WEIGHT, Network(*[np.empty(0)] * 5, 0.0)), 1, 1)
    networks = {}
    for name in RECALL_WEIGHT:
        model = ContextModel.empty() if name == "nonword alone" else None
        checker = Checker("en", [name.split()[0]], model=model, calibration=unfitted)
        spoiler = Spoiler(args.data, checker.suggester, seed=0)
        networks[name] = fitted(name, checker, spoiler, training, tuning)
    sure, surer = sure_thresholds(Checker("en", calibration=Calibration(networks, 1, 1)), texts)
    print(f"correct, thresholds {sure} and {surer}")
    Calibration(networks, sure, surer).save(args.output)


if __name__ == "__main__":
    main()
