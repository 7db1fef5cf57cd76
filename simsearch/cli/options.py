"""Options that the lexicon commands share."""

import argparse

from simsearch.loading import load
from simsearch.suggester import Suggester


def add_lexicon(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lexicon", default="en", help="en (the default), de, ko, or a saved index")


def add_ranker(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ranker", choices=["default", "product"], default="default")


def add_pairs(parser: argparse.ArgumentParser) -> None:
    from simsearch.lexicon.pairs import LAYOUTS

    parser.add_argument("pairs", metavar="PAIRS", help="a file of misspellings and their corrections")
    parser.add_argument("--layout", choices=LAYOUTS, help="of PAIRS, if it is not what it looks like")
    add_lexicon(parser)


def suggester_from(args: argparse.Namespace) -> Suggester:
    return load(args.lexicon)


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)
