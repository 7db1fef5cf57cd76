"""Builds lexicons/data/en.context: python -m lexicons.context DATA FOLDER

DATA/corpus/en-wikipedia.train.txt.xz is text from a 2018 English Wikipedia dump, through WikiExtractor:
a paragraph a line and a blank line between articles. FOLDER is the work folder of lexicons/manuals.py.
One Kneser-Ney model of both is mixed with the trigram model of the pocketsphinx package, which adds
everyday language, and pruned to fit in 39.5 MB. Build en.vocabulary first.
One article in HELD_BACK is left out, for lexicons/context_confidence.py.
"""

import argparse
import itertools
import lzma
import tempfile
from pathlib import Path

import numpy as np

from lexicons.context_sphinx import Sphinx
from simsearch.languages.english import LANGUAGE
from simsearch.ngrams import topics
from simsearch.ngrams.classes import classify
from simsearch.ngrams.counts import Counts
from simsearch.ngrams.kneser_ney import estimate
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import BITS, MASK, NEVER, START, Order, Tables, best, runs

HELD_BACK = 30
WORDS = 95_000
VECTORS = 34_000  # the usual number, and room for technical words
RUN = 200  # lines of one source in a row
SPHINX_SHARE = 0.38
BIGRAMS, TRIGRAMS = 1_820_000, 3_430_000


def paragraphs(data, held_back):
    with lzma.open(Path(data) / "corpus/en-wikipedia.train.txt.xz", "rt", encoding="utf-8") as file:
        articles = (lines for filled, lines in itertools.groupby(map(str.strip, file), bool) if filled)
        for number, lines in enumerate(articles):
            if (number % HELD_BACK == 0) == held_back:
                yield from lines


def shuffled(*sources):
    """Runs of lines in random order, so that the word vectors do not lean to the source that comes last."""
    pieces = [lines[start : start + RUN] for lines in sources for start in range(0, len(lines), RUN)]
    for number in np.random.default_rng(0).permutation(len(pieces)):
        yield from pieces[number]


def mix(written, sphinx):
    """Linear interpolation. Sphinx knows no punctuation, so it has no say after a token that it lacks."""
    shares = np.where(sphinx.orders[0].logs > NEVER / 2, SPHINX_SHARE, 0)
    shares[START] = SPHINX_SHARE
    orders = []
    for length, pair in enumerate(zip(written.orders, sphinx.orders, strict=True), 1):
        keys = runs(np.sort(np.concatenate([order.keys for order in pair]), kind="stable"))[0]
        share = shares[keys >> BITS & MASK] if length > 1 else SPHINX_SHARE
        own, other = (np.exp(model.logs(keys, length), dtype=float) for model in (written, sphinx))
        orders.append(Order.of(keys, np.log((1 - share) * own + share * other)))
    frequencies = (1 - SPHINX_SHARE) * written.frequencies + SPHINX_SHARE * sphinx.frequencies
    frequencies[START] = written.frequencies[START]
    mixed = Tables(written.words, frequencies, orders)
    mixed.normalize()
    return mixed


def prune(tables):
    """Keep the n-grams whose loss would change the model most (Seymore and Rosenfeld, 1996)."""
    orders = tables.orders[:1]
    for length, count in ((2, BIGRAMS), (3, TRIGRAMS)):
        order = tables.orders[length - 1]
        gains = tables.shares(length) * np.abs(order.logs - tables.backed_off(order.keys, length))
        if length == 3:
            gains[~orders[1].find(order.keys >> BITS)[0]] /= 3  # its context would have to be stored too
        kept = best(gains, count)
        orders.append(Order.of(order.keys[kept], order.logs[kept]))
    pruned = Tables(tables.words, tables.frequencies, orders)
    pruned.normalize()
    return pruned


def main():
    # Benchmarks import this module, and do not need the recipes extra.
    from lexicons import manuals
    from lexicons.context_words import Words

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("folder")
    parser.add_argument("--vocabulary", default=Path(__file__).parent / "data/en.vocabulary")
    parser.add_argument("--output", default=Path(__file__).parent / "data/en.context")
    args = parser.parse_args()
    sphinx, words = Sphinx(), Words(args.vocabulary)
    technical = list(map(words.without_private, manuals.prose(args.folder)))
    text = shuffled(list(paragraphs(args.data, False)), technical)
    topics.MOST_VECTORS = VECTORS
    with tempfile.TemporaryDirectory() as folder:
        counts = Counts(text, folder, WORDS, True, sphinx.words, words.keep, LANGUAGE.titles)
        tables = mix(estimate(counts, 7_000_000, 9_000_000), sphinx.tables(counts.words))
        classes = classify(tables, counts.shards("Counting classes"), progress=True)
        vectors = topics.Topics.train(counts)
    ContextModel.of(prune(tables), classes, vectors).save(args.output)


if __name__ == "__main__":
    main()
