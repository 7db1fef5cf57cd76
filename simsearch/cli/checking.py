"""The options and inputs that check, correct and score share."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator, Sequence

from simsearch.checkers.checker import Checker
from simsearch.checkers.methods import METHODS
from simsearch.cli import options
from simsearch.errors import FileError
from simsearch.files.streams import STDIN

# In a folder, only prose is read: a checker for running text would damage code and data.
PROSE = (".txt", ".text", ".md", ".markdown", ".mdx", ".rst", ".adoc")
PROSE_NAMES = ("readme", "changelog", "changes", "contributing", "news", "notes", "todo")
NOT_PROSE_NAMES = ("cmakelists", "requirements", "constraints", "robots")
NOT_OURS = ("node_modules", "site-packages")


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


def add_path_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        default=[STDIN],
        metavar="PATH",
        help="files, or folders of prose files (default: stdin)",
    )


def checker_from(args: argparse.Namespace) -> Checker:
    words: list[str] = []
    if args.words:
        from simsearch.lexicon.wordlists import read_words

        words = [word for path in args.words for word in read_words(path).words]
    return Checker(args.source, args.method, args.threshold, words=words)


def for_each_file(paths: Sequence[str], action: Callable[[str], bool]) -> int:
    """Run `action` on every file, even after one fails. Return 2 if any did, else 1 if any gave True."""
    status = 0

    def report(error: Exception) -> None:
        nonlocal status
        print(f"simsearch: {printable(str(error))}", file=sys.stderr)
        status = 2

    if STDIN in paths:
        options.prompt("the text")
    for given in paths:
        for path in _walk(given, report) if given != STDIN and os.path.isdir(given) else [given]:
            try:
                status = max(int(action(path)), status)
            except FileError as error:
                report(error)
    return status


def printable(text: str) -> str:
    """Text that cannot steer a terminal, at the same length."""
    return text if text.isprintable() else "".join([char if char.isprintable() else " " for char in text])


def _walk(folder: str, report: Callable[[OSError], None]) -> Iterator[str]:
    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in NOT_OURS)
        for name in sorted(names):
            path = os.path.join(parent, name)
            # A link could lead out of the folder.
            if _is_prose(name) and os.path.isfile(path) and not os.path.islink(path):
                yield path


def _is_prose(name: str) -> bool:
    stem, suffix = os.path.splitext(name.lower())
    if stem.startswith((".", *NOT_PROSE_NAMES)):
        return False
    return suffix in PROSE if suffix else stem in PROSE_NAMES
