"""Options that the lexicon commands share."""

import argparse
import sys


def add_lexicon(parser: argparse.ArgumentParser) -> None:
    # The checking commands call it --language, and either name should work.
    names = "-l", "--lexicon", "--language"
    parser.add_argument(*names, default="en", help="a code (default: en), or a file from simsearch build")


def add_ranker(parser: argparse.ArgumentParser) -> None:
    summary = "product is the untrained ranker"
    parser.add_argument("--ranker", choices=["default", "product"], default="default", help=summary)


def add_pairs(parser: argparse.ArgumentParser) -> None:
    from simsearch.lexicon.pairs import LAYOUTS

    parser.add_argument("pairs", metavar="PAIRS", help="a file of misspellings and their corrections")
    parser.add_argument("--layout", choices=LAYOUTS, help="of PAIRS, if it is not what it looks like")
    add_table(parser, "right,wrong")
    add_lexicon(parser)


def add_table(parser: argparse.ArgumentParser, example: str) -> None:
    parser.add_argument("--skip", type=int, metavar="N", help="the lines above the header, or above the data")
    parser.add_argument("--columns", help=f"what the columns hold, such as {example} or ignore,{example}")


def prompt(wanted: str) -> None:
    """Tell someone who gave no input why the command waits."""
    if sys.stdin.isatty():
        print(f"Type {wanted}, and end with Ctrl-D.", file=sys.stderr)


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)
