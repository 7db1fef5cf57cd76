"""simsearch correct: make the sure corrections, and leave every other byte as it was."""

import argparse
import contextlib
import sys
from collections.abc import Iterable, Iterator

from simsearch.cli.checking import (
    add_checker_arguments,
    add_path_arguments,
    checker_from,
    for_each_file,
    printable,
)
from simsearch.cli.outputs import check_outputs
from simsearch.errors import FileError, InputError
from simsearch.files import storage, streams, textfiles

Pieces = Iterable[tuple[str, str]]  # before and after
TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")


class _Unchanged(Exception):
    """Abandons the draft of a file that needs no change, so that it keeps its date."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_arguments(parser)
    add_checker_arguments(parser, "how sure a change must be, 0 to 1 (default: strict)")
    parser.add_argument("-i", "--in-place", action="store_true", help="replace each file, atomically")
    parser.add_argument(
        "--diff", action="store_true", help="print the changes as a unified diff, not the text"
    )
    table = parser.add_argument_group("tables (CSV, TSV and JSON Lines)")
    table.add_argument("-c", "--column", metavar="NAME", help="correct only this column of one table")
    table.add_argument("-o", "--output", metavar="FILE", help="write the table here (default: stdout)")
    table.add_argument("--review", metavar="FILE", help="list the changes and their confidence, as CSV")
    table.add_argument("--workers", type=int, metavar="N", help="processes to use (default: one a core)")


def run(args: argparse.Namespace) -> int:
    if args.in_place and streams.STDIN in args.paths:
        raise InputError("--in-place needs files, not stdin")
    if args.column is not None:
        return _table(args)
    if args.output or args.review or args.workers is not None:
        raise InputError("--output, --review and --workers are for tables: name a --column")
    checker = checker_from(args)

    def correct(path: str) -> bool:
        if args.in_place and textfiles.suffix(path) in TABLES:
            raise FileError(f"{path}: is a table; say which column to correct, with --column")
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


def _table(args: argparse.Namespace) -> int:
    from simsearch.domain.correcting import correct_column

    if len(args.paths) > 1 or args.diff or args.in_place and args.output:
        raise InputError("--column takes one file, no --diff, and either --in-place or --output")
    [path] = args.paths
    if args.in_place:
        _refuse_packed(path)
    target = path if args.in_place else args.output or streams.STDIN
    check_outputs([args.output, args.review], [path, args.source, *args.words])
    checker = checker_from(args)
    # The table is replaced last, once the review of its changes is safe.
    with contextlib.suppress(_Unchanged), contextlib.ExitStack() as stack:
        replacing = storage.replacing if args.in_place else textfiles.replacing
        output = stack.enter_context(replacing(target)) if target != streams.STDIN else sys.stdout.buffer
        with textfiles.replacing(args.review) if args.review else contextlib.nullcontext() as review:
            changed = correct_column(
                checker, path, args.column, output, review,
                threshold=args.threshold, workers=args.workers, progress=True,
            )  # fmt: skip
        if args.in_place and not changed:
            raise _Unchanged
    print(f"cells changed: {changed:,}", file=sys.stderr)
    return 0


def _refuse_packed(path: str) -> None:
    if textfiles.is_packed(path):
        raise FileError(f"{path}: a compressed file cannot be corrected in place")


def _replace(path: str, pieces: Pieces) -> None:
    _refuse_packed(path)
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
    parts: list[tuple[str, str]] = []  # of the line so far, which may span pieces
    number = 0

    def end_line(end: str) -> None:
        nonlocal header, number
        number += 1
        before, after = "".join([old for old, _ in parts]), "".join([new for _, new in parts])
        parts.clear()
        if before != after:
            hunk = f"@@ -{number} +{number} @@\n-{before}{end}+{after}{end}"
            sys.stdout.buffer.write(streams.encode(header + hunk))
            header = ""

    for before, after in pieces:
        *ended, unfinished = zip(before.split("\n"), after.split("\n"), strict=True)
        for part in ended:
            parts.append(part)
            end_line("\n")
        parts.append(unfinished)
        yield before, after
    end_line("\n\\ No newline at end of file\n")
