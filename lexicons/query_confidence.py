"""Fits lexicons/data/query.confidence.json: python -m lexicons.query_confidence DATA FOLDER

Run it again after changing ext/check/, or the English lexicon, ranker, vocabulary or context model. Queries
come from food descriptions and from the sentences of lexicons/context_texts.py, which are catalogues too.
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np

from lexicons import context_texts, domain_confidence, query_errors
from lexicons.context import paragraphs
from lexicons.context_confidence import FEATURES
from lexicons.context_errors import Spoiler
from lexicons.domain_confidence import short_sentences
from simsearch.checkers import queries
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.weighing import Evidence
from simsearch.domain.learning import learn
from simsearch.evaluation.calibration import Examples, averaged, fit
from simsearch.ngrams.model import ContextModel
from simsearch.text.blocks import Block
from simsearch.text.markup import Markup

ERROR_WEIGHT = 0.35  # each query is used both right and wrong, where a quarter are taken to be wrong
ABSENT = 0.15  # the share of a catalogue's queries that have a word which it lacks
UNSEEN = 0.25  # and of those that come from lines like its own, and not from its own
WITHOUT_GENERAL = 10  # one query in this many is read without the language's model
NETWORKS, UNITS, EPOCHS = 2, 31, 10
SIZES = (1, 2, 2, 2, 3, 3, 3, 4, 5)
NAMES = {"catalogue": domain_confidence.FEATURES, "language": FEATURES["nonword"]}
LISTING = queries.channel(None)


def spoiled(words, spoiler, rng):
    def by_ear(word, rng):
        return spoiler.attested(word) or spoiler.analogy(word) or query_errors.slipped(word, rng)

    kinds = {
        query_errors.one_edit: 8,
        lambda words, rng: query_errors.one_edit(words, rng, by_ear): 4,
        query_errors.two_edits: 2.5,
        query_errors.run_together: 2.5,
        lambda words, rng: ["".join(words)]: 1.5,
        query_errors.split: 2,
    }
    typed = rng.choices(list(kinds), list(kinds.values()))[0](words, rng)
    if len(typed) == len(words) > 1 and rng.random() < 0.15:  # another slip, in another word
        typed = [
            query_errors.slipped(a, rng) if a == b and len(a) > 3 else a
            for a, b in zip(typed, words, strict=True)
        ]
    return typed


def examples(checker, name, typed, meant):
    """An option is right if it leaves fewer words wrong, and none newly wrong."""
    text, passage = " ".join(typed), checker.read(Block("", 0, Markup()))
    queries.read(passage, text)
    evidence = Evidence.listed(passage, LISTING, NAMES[name])
    wrong, right = np.zeros((2, len(evidence.rows)), bool)
    versions = {" ".join(meant)}
    if len(typed) == len(meant):
        versions |= {" ".join([*typed[:i], meant[i], *typed[i + 1 :]]) for i in range(len(typed))}
    for version in versions - {text} if typed != meant else ():
        for row in range(len(wrong)):
            start, end, new = passage.change(row)
            right[row] |= text[:start] + new.lower() + text[end:] == version
            wrong[row] |= right[row] or version.startswith(text[:start]) and version.endswith(text[end:])
    checker.release(passage)
    if len(wrong):
        wrong = (np.bincount(evidence.groups, wrong) > 0)[evidence.groups]
    return Examples(evidence.features, evidence.groups, wrong, right, NAMES[name])


def labelled(name, domain, runs, spoiler, rng):
    checkers = [
        Checker("en", ["nonword"], domain=domain, model=model) for model in (None, ContextModel.empty())
    ]
    for words in runs:
        checker = checkers[rng.randrange(WITHOUT_GENERAL) == 0]
        yield examples(checker, name, words, words)
        yield examples(checker, name, spoiled(words, spoiler, rng), words)


def catalogues(sources, strangers, spoiler, rng):
    english = Checker("en")
    # Rare words, technical terms and names, much as often as people use them.
    others = [word for word in english.model.words[500:] if re.fullmatch("[a-z]{4,12}", word)]
    for lines, size, count in [
        (lines, *plan)
        for lines in sources
        for plan in ((60_000, 22_000), (8000, 8000), (300, 2000), (20, 1500))
    ]:
        mixed = rng.sample(lines, len(lines))
        size = min(size, len(lines) * 4 // 5)
        domain = learn(mixed[:size].__iter__, "en")
        absent = [word for word in others if word not in domain.model.ids]
        absent = rng.choices(absent, [1 / (rank + 3000) for rank in range(len(absent))], k=count)
        runs = [
            *query_errors.queries(mixed[:size], count, rng, SIZES),
            *query_errors.queries(mixed[size:], int(count * UNSEEN), rng, SIZES),
        ]
        runs += query_errors.queries(strangers, min(count, 1500), rng, SIZES)
        runs = [query_errors.with_absent(run, absent, rng) if rng.random() < ABSENT else run for run in runs]
        yield from labelled("catalogue", domain, runs, spoiler, rng)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder")
    args, rng = parser.parse_args(), random.Random(0)
    spoiler = Spoiler(args.data, Checker("en").suggester, seed=0)
    foods = (args.data / "corpus/food.train.txt").read_text("utf-8").splitlines()
    technical = [
        part
        for text in context_texts.documents(args.data, args.folder)
        for part in context_texts.prose(text, rng)
    ]
    technical, everyday = list(short_sentences(technical)), list(paragraphs(args.data, held_back=True))
    runs = [
        run
        for lines in (foods[::4], technical, everyday, everyday)
        for run in query_errors.queries(lines, 15_000, rng, SIZES)
    ]
    parts = {
        "catalogue": catalogues([foods, technical], everyday, spoiler, rng),
        "language": labelled("language", None, runs, spoiler, rng),
    }
    networks = {}
    for name, part in parts.items():
        data = Examples.joined(part)
        print(f"{name}: {len(data.groups):,} options at {len(data.errors):,} sites", flush=True)
        networks[name] = averaged([fit(data, ERROR_WEIGHT, EPOCHS, seed, UNITS) for seed in range(NETWORKS)])
    Calibration(networks, 0.5, 0.5).save(Path(__file__).parent / "data" / queries.SHIPPED)


if __name__ == "__main__":
    main()
