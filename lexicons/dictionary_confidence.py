"""Fits lexicons/data/dictionary.confidence.json: python -m lexicons.dictionary_confidence DATA FOLDER

It is the "nonword" network of every language that a Hunspell dictionary judges. It puts the train files'
misspellings, and slips, into the Debian FAQ's translations, which it fetches into FOLDER, and into German
Wikipedia. Run simsearch install for each of LANGUAGES first, and this again after changing ext/check/.
"""

import argparse
import itertools
import lzma
import random
from pathlib import Path

import numpy as np

from lexicons import packages
from lexicons.context_confidence import SURE, channel, doubts, named
from lexicons.spoiling import Spoiler, prose_of
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import FOR_DICTIONARIES, Calibration, Rates
from simsearch.checkers.weighing import Evidence
from simsearch.evaluation.calibration import Examples, averaged, examples, fit
from simsearch.lexicon.pairs import read_pairs

LANGUAGES = (
    "de",
    "fr",
    "it",
    "ko",
    "nl",
    "pt",
    "ru",
)  # Spanish has no FAQ, so it shows how well this carries over
RATE, DENSITY = 0.002, 0.03  # errors a word, as the odds assume and as they are induced
BIAS = 0.3  # towards the misspellings of common words
THRESHOLD = 0.01  # a word that the dictionary refuses is worth a look unless it is almost surely meant
SUSPECT = 0.5  # an unlabelled word that a first fit doubts this much is probably a typo of the translators'
EXCERPTS = 300  # of Wikipedia, which has the names that manuals lack
# What only a context model or an English affix would tell is left out, and so is the script.
UNUSED = """
    listed nearby surprise strange strangers gain meant_fit disagrees contracts expands noun_after accented
    prefix suffix affixed stem_uses
"""
FEATURES = [
    name
    for name in named("candidate", "typed", "edit", "document", "word")
    if not any(part in name for part in UNUSED.split())
]


def texts_of(code, data, folder, rng):
    """Whole pages, and their paragraphs one by one."""
    pages = sorted(packages.debian(folder, f"debian-faq-{code}").glob(f"**/{code}/*.html"))
    texts = [prose_of(page) for page in pages]
    for corpus in Path(data).glob(f"corpus/{code}-wikipedia.train.txt.xz"):
        lines = lzma.decompress(corpus.read_bytes()).decode().splitlines()
        texts += ["\n\n".join(lines[i : i + 8])[:3000] for i in rng.sample(range(len(lines)), EXCERPTS)]
    paragraphs = [line for text in texts for line in text.split("\n") if len(line) > 15]
    return texts + rng.sample(paragraphs, len(paragraphs) // 2)


def labelled(code, data, folder, rng):
    listing = channel("nonword", True)
    checker = Checker(code, [listing])
    files = sorted(Path(data).glob(f"words/{code}-*.train.tsv"))
    spoiler = Spoiler(checker.suggester, [pair for file in files for pair in read_pairs(file)], rng, BIAS)
    for text in texts_of(code, data, folder, rng):
        sample = spoiler.spoil(text, DENSITY, slips=0.35)
        yield from examples(checker, lambda passage: Evidence.listed(passage, listing, FEATURES), sample)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("folder")
    args, rng = parser.parse_args(), random.Random(0)
    parts = (labelled(code, args.data, args.folder, rng) for code in LANGUAGES)
    data = Examples.joined(itertools.chain.from_iterable(parts))
    weights = np.where(data.errors, RATE / DENSITY, 1.0)
    # The first fit takes errors to be five times as common, or unlabelled typos would hide each other.
    suspects = ~data.errors & (doubts(fit(data, 5 * RATE / DENSITY, 4, units=6), data) > SUSPECT)
    print(f"{len(weights):,} sites, {data.errors.sum():,} errors, {suspects.sum():,} suspects")
    network = averaged([fit(data, weights * ~suspects, 20, seed, 15) for seed in range(2)])
    network = network._replace(threshold=THRESHOLD, rates=Rates(RATE, 0.5, 50))
    Calibration({"nonword judged": network}, *SURE).save(Path(__file__).parent / "data" / FOR_DICTIONARIES)


if __name__ == "__main__":
    main()
