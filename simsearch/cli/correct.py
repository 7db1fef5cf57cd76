"""simsearch correct: make the sure corrections, and leave every other byte as it was."""

import argparse
import contextlib
import itertools
import sys
from collections.abc import Iterable, Iterator

from simsearch import storage
from simsearch.cli.checking import (
    add_checker_arguments,
    add_path_arguments,
    checker_from,
    for_each_file,
    printable,
)
from simsearch.errors import FileError, InputError
from simsearch.ngrams import streams

Pieces = Iterable[tuple[str, str]]  # before and after


class _Unchanged(Exception):
    """Abandons the draft of a file that needs no change, so that it keeps its date."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_arguments(parser)
    add_checker_arguments(parser, "how sure a change must be, 0 to 1 (default: strict)")
    parser.add_argument("-i", "--in-place", action="store_true", help="replace each file, atomically")
    parser.add_argument(
        "--diff", action="store_true", help="print the changes as a unified diff, not the text"
    )


def run(args: argparse.Namespace) -> int:
    if args.in_place and streams.STDIN in args.paths:
        raise InputError("--in-place needs files, not stdin")
    checker = checker_from(args)

    def correct(path: str) -> bool:
        pieces: Pieces = checker.correct_stream(streams.chunks(path), args.threshold)
        if args.diff:
            pieces = _diffed(pieces, path)
        if args.in_place:
            _replace(path, pieces)
            return False
        for _, after in pieces:
            if not args.diff:
                sys.stdout.buffer.write(streams.encode(after))
        return False

    return for_each_file(args.paths, correct)


def _replace(path: str, pieces: Pieces) -> None:
    if streams.compressor(path):
        raise FileError(f"{path}: a compressed file cannot be corrected in place")
    with contextlib.suppress(_Unchanged), storage.replacing(path) as file:
        changed = False
        for before, after in pieces:
            changed |= before != after
            file.write(streams.encode(after))
        if not changed:
            raise _Unchanged


def _diffed(pieces: Pieces, path: str) -> Iterator[tuple[str, str]]:
    """Pass the pieces on, and print a hunk for each changed line. No correction adds or removes a line."""
    header = f"--- {printable(path)}\n+++ {printable(path)}\n"
    line: list[tuple[str, str]] = []
    number = 0
    for piece in itertools.chain(pieces, [None]):
        pairs = zip(*(text.split("\n") for text in piece), strict=True) if piece else [("", "")] * 2
        for index, pair in enumerate(pairs):
            if index:
                number += 1
                before, after = map("".join, zip(*line, strict=True))
                end = "\n" if piece else "\n\\ No newline at end of file\n"
                if before != after:
                    hunk = f"{header}@@ -{number} +{number} @@\n-{before}{end}+{after}{end}"
                    sys.stdout.buffer.write(streams.encode(hunk))
                    header = ""
                line.clear()
            line.append(pair)
        if piece:
            yield piece
