"""The options that choose a Checker, which check, correct and score share."""

import argparse

from simsearch.checkers.checker import Checker
from simsearch.checkers.methods import METHODS
from simsearch.errors import FileError


def add_checker_arguments(parser: argparse.ArgumentParser, threshold_help: str) -> None:
    parser.add_argument(
        "-l", "--language", "--lexicon", "--model", dest="source", default="en", metavar="SOURCE",
        help="en, de, ko, or a file from simsearch train or build (default: en)",
    )  # fmt: skip
    parser.add_argument(
        "-m", "--method", action="append",
        help=f"{', '.join(METHODS)}, masked:MODEL (a hub name or a folder), "
        "or a combination such as 'join(nonword, intersect(trigram, cohesion))'; repeat for more",
    )  # fmt: skip
    parser.add_argument("-t", "--threshold", type=float, help=threshold_help)
    parser.add_argument(
        "-w",
        "--words",
        "--personal",
        action="append",
        default=[],
        metavar="FILE",
        help="a personal word list",
    )


def checker_from(args: argparse.Namespace) -> Checker:
    words = [word for path in args.words for word in _personal_words(path)]
    return Checker(args.source, args.method, args.threshold, words=words)


def checker_files(args: argparse.Namespace) -> list[str]:
    """What `checker_from` may read, and so no output may replace."""
    return [args.source, *args.words]


def _personal_words(path: str) -> list[str]:
    from simsearch.lexicon.wordlists import read_words

    try:
        return read_words(path).words
    except FileError as error:
        # A lexicon needs words, but a personal list starts with none.
        if str(error).endswith(": holds no words"):
            return []
        raise
