"""Fits lexicons/data/en.confidence.json: python -m lexicons.context_confidence DATA FOLDER

Run it again after changing the ranker, the lexicon, the vocabulary, the context model or ext/check/.
It puts errors into the texts of lexicons/context_texts.py, beside those that the documents' authors made.
FOLDER is the work folder of lexicons/manuals.py. It needs WordNet, and
DATA/words/en-{toefl,wikipedia,codespell}.train.tsv.
"""

import argparse
import itertools
import random
from pathlib import Path

import numpy as np

from lexicons import context_texts
from lexicons.context_errors import MALAPROPISMS, NONWORDS, REAL_WORDS, Spoiler
from lexicons.context_texts import Text
from simsearch import _checking
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import SHIPPED, Calibration, Network, Rates
from simsearch.checkers.trigram import LEAST_GAIN, SLACK
from simsearch.checkers.weighing import Evidence, confidences, probabilities
from simsearch.evaluation.calibration import Examples, averaged, examples, fit
from simsearch.ngrams.model import ContextModel

HERE = Path(__file__).parent
# Errors a word, as the open networks' odds assume. They are induced more densely, and weighted down.
RATE = 0.001
DENSITY = {"nonword": 0.012, "trigram": 0.012}
DRAFT = 0.016  # misspellings a word, as the networks without rates assume
RATES = {"nonword": Rates(RATE, 0.5, 50), "trigram": Rates(RATE, 1, 200)}
THRESHOLDS = {"nonword": 0.4, "trigram": 0.26, "nonword closed": 0.05, "nonword alone": 0.05}
SURE = 0.97, 0.997, 1.0  # three words around it are never enough to be sure that a real word is wrong
SHORT_SHARE = 0.3  # of the documents' paragraphs, used again as short texts
SMALL_MODEL_SHARE = 0.05  # of the texts, read with a small model such as users train
SUSPECT = 0.25  # an unlabelled word that a first fit doubts this much may be a typo that nobody has mended
NETWORKS, UNITS, EPOCHS = 3, 31, 14


def named(*groups):
    return [name for name in _checking.FEATURES if name.partition(".")[0] in groups]


CLOSED = named("context", "candidate", "typed", "subject")
FEATURES = {
    "trigram": CLOSED + named("edit", "document"),
    "nonword": CLOSED + named("edit", "document", "word"),
}


def channel(method, is_open):
    """A method that lists its options, and has no weights yet."""
    blank = Network([], [], [], [], [0, 0], 0, rates=Rates(1, 1, 1) if is_open else None)
    mode = _checking.NONWORDS if method == "nonword" else _checking.REAL_WORDS
    return _checking.Channel(method, mode, blank, least_gain=LEAST_GAIN, slack=SLACK)


def training_texts(data, folder, rng):
    """Each text with the kinds of real-word error that suit it."""
    documents = list(context_texts.documents(data, folder))
    paragraphs = [
        part for text in documents for part in context_texts.prose(text, rng) if rng.random() < SHORT_SHARE
    ]
    short, wikipedia = list(context_texts.pieces(paragraphs, rng, 0.6)), context_texts.wikipedia(data, rng)
    texts = [(text, REAL_WORDS) for text in documents + list(map(Text, short))]
    texts += [
        (Text(text), kinds) for text in wikipedia for kinds in (MALAPROPISMS, MALAPROPISMS, MALAPROPISMS)
    ]
    return texts, list(context_texts.foreign(short, 4000, rng)), wikipedia


def labelled(method, checkers, texts, foreign, spoiler, rng):
    """The examples; each group's weight; and its word, if that is right only for want of a label."""
    listing, parts, weights, words = channel(method, True), [], [], []
    sites = []

    def gather(passage):
        evidence = Evidence.listed(passage, listing, FEATURES[method])
        firsts = evidence.sites[np.diff(evidence.groups, prepend=-1) > 0].tolist()
        sites[:] = [(passage.word(site), passage.starts[site]) for site in firsts]
        return evidence

    for (text, syntax, errors), kinds in [*texts, *((Text(text), None) for text in foreign)]:
        errors = [
            error
            for error in errors
            if spoiler.is_real(text[error.start : error.end]) == (method == "trigram")
        ]
        if method == "nonword" and kinds:
            errors += [
                error
                for error in spoiler.known_errors(text, syntax)
                if error.start not in {e.start for e in errors}
            ]
        kinds = kinds and (NONWORDS if method == "nonword" else kinds)
        sample, natural = spoiler.spoil(
            text, kinds or REAL_WORDS, DENSITY[method] * bool(kinds), syntax, errors
        )
        checker = checkers[rng.random() < SMALL_MODEL_SHARE]
        for part in examples(checker, gather, sample, syntax):
            parts.append(part)
            for (word, start), is_error in zip(sites, part.errors.tolist(), strict=True):
                weights.append(
                    RATE / DENSITY[method] if is_error and start not in natural else 1 - is_error / 2
                )
                words.append(word if kinds and not is_error and word[0].isalpha() else "")
    return Examples.joined(parts), np.array(weights), np.array(words, object)


def doubts(network, data):
    return confidences(
        probabilities(_checking.Weights(network, False), data.features, data.groups), data.groups
    )


def fit_open(method, data, weights, words):
    """Documents hold typos that nobody has mended. Those that a first fit suspects are left out.

    The suspects in right_words.txt are model-labelled as right, and stay: they are the hardest examples.
    """
    doubt = doubts(fit(data, weights, EPOCHS // 3), data)
    if method == "nonword":
        right = set((HERE / "right_words.txt").read_text("utf-8").split())
        suspects = {word for word in words[doubt > SUSPECT] if word not in right}
        dropped = (
            np.fromiter(map(suspects.__contains__, words), bool) & (words != "") & (doubt > SUSPECT / 10)
        )
    else:
        dropped = (doubt > 1 - SUSPECT) & (words != "")
    print(
        f"{method}: {len(weights):,} sites, {data.errors.sum():,} errors, {dropped.sum():,} suspects",
        flush=True,
    )
    network = averaged([fit(data, weights * ~dropped, EPOCHS, seed, UNITS) for seed in range(NETWORKS)])
    return network._replace(rates=RATES[method])


def fit_closed(checker, texts, spoiler):
    """For a language without a wide vocabulary, on drafts."""
    listing = channel("nonword", False)
    samples = (spoiler.spoil(text, NONWORDS, DRAFT, None, spoiler.known_errors(text))[0] for text in texts)
    parts = (
        examples(checker, lambda passage: Evidence.listed(passage, listing, CLOSED), sample)
        for sample in samples
    )
    return fit(Examples.joined(itertools.chain.from_iterable(parts)), 1, EPOCHS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("folder")
    parser.add_argument("--output", type=Path, default=HERE / "data" / SHIPPED)
    args, rng = parser.parse_args(), random.Random(0)
    texts, foreign, wikipedia = training_texts(args.data, args.folder, rng)
    checkers = Checker("en"), Checker("en", model=ContextModel.train(rng.sample(wikipedia, 3000)))
    spoiler = Spoiler(args.data, checkers[0].suggester, seed=0)
    networks = {
        name: fit_open(name, *labelled(name, checkers, texts, foreign, spoiler, rng)) for name in RATES
    }
    networks["nonword closed"] = fit_closed(checkers[0], wikipedia * 2, spoiler)
    networks["nonword alone"] = fit_closed(Checker("en", model=ContextModel.empty()), wikipedia, spoiler)
    networks = {name: network._replace(threshold=THRESHOLDS[name]) for name, network in networks.items()}
    Calibration(networks, *SURE).save(args.output)


if __name__ == "__main__":
    main()
