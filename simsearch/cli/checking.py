"""The options that choose a Checker, which check, correct and score share."""

import argparse
from collections.abc import Iterable

from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding
from simsearch.checkers.methods import METHODS
from simsearch.errors import FileError
from simsearch.loading import DEFAULT
from simsearch.projects.checker import ProjectChecker
from simsearch.projects.settings import Settings
from simsearch.text.blocks import Block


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


class Checkers:
    """One for each distinct Settings of a run. All are made at once, so that workers share them."""

    def __init__(self, settings: Iterable[Settings], threshold: float | None = None) -> None:
        """`threshold` is how sure a change must be. That of the settings can only make `correct` stricter."""
        self._made = {own: ProjectChecker(own) for own in dict.fromkeys(settings)}
        self._threshold = threshold

    def check(self, settings: Settings, block: Block) -> list[Finding]:
        return self._made[settings].check_block(block)

    def correct(self, settings: Settings, block: Block) -> str:
        return self._made[settings].correct_block(block, self._threshold)

    def is_sure(self, settings: Settings, finding: Finding) -> bool:
        return self._made[settings].checker.is_sure(finding, self._threshold)


def given_settings(args: argparse.Namespace) -> Settings:
    """What the options say, which outranks any settings file."""
    words = frozenset(word for path in args.words for word in _personal_words(path))
    return Settings(args.source, args.method and tuple(args.method), args.threshold, words=words)


def checker_from(args: argparse.Namespace) -> Checker:
    return ProjectChecker(given_settings(args)).checker


def checker_files(args: argparse.Namespace) -> list[str]:
    """What `checker_from` may read, and so no output may replace."""
    return [args.source or DEFAULT, *args.words]


def _personal_words(path: str) -> list[str]:
    from simsearch.lexicon.wordlists import read_words

    try:
        return read_words(path).words
    except FileError as error:
        # A lexicon needs words, but a personal list starts with none.
        if str(error).endswith(": holds no words"):
            return []
        raise
