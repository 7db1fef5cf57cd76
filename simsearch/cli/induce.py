"""simsearch induce: put malapropisms into clean text, and print the samples that score reads."""

import argparse

from simsearch.evaluation.malapropisms import induce
from simsearch.lexicon.wordlists import read_words
from simsearch.loading import load
from simsearch.ngrams import streams


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        default=[streams.STDIN],
        metavar="TEXT",
        help="a paragraph a line (default: stdin)",
    )
    parser.add_argument(
        "-l", "--language", default="en", help="en, de, ko, or a file from simsearch build (default: en)"
    )
    parser.add_argument(
        "--every", type=int, default=200, metavar="N", help="change one word in N (default: 200)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="the same seed gives the same errors (default: 0)"
    )
    parser.add_argument(
        "--nouns", metavar="FILE", help="a list of the words to change (default: WordNet's nouns)"
    )


def run(args: argparse.Namespace) -> int:
    nouns = frozenset(read_words(args.nouns).words) if args.nouns else None
    texts = (line for path in args.paths for line in streams.lines(path) if line.strip())
    for sample in induce(texts, load(args.language), nouns, every=args.every, seed=args.seed):
        print(sample.to_json())
    return 0
