"""simsearch correct: make the sure corrections, and leave every other byte as it was."""

import argparse
import contextlib
import functools
import os
import sys
from collections.abc import Generator, Iterable, Iterator

from simsearch.checkers.finding import Finding
from simsearch.cli.checking import Checkers, add_checker_arguments, checker_files, checker_from
from simsearch.cli.messages import note
from simsearch.cli.outputs import STDOUT, check_outputs, identity, writing
from simsearch.cli.running import Piece, for_each_source
from simsearch.cli.sources import Source, add_source_arguments, find_sources, word_files
from simsearch.errors import FileError, InputError
from simsearch.files import diffs, encodings, textfiles
from simsearch.files.rewriting import rewrite
from simsearch.files.streams import STDIN
from simsearch.text.syntax import SYNTAXES, is_code
from simsearch.text.syntax.names import is_data_language

TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checker_arguments(parser, "how sure a change must be, 0 to 1 (default: strict)")
    add_source_arguments(parser)
    parser.add_argument("-i", "--in-place", action="store_true", help="replace each file, atomically")
    parser.add_argument(
        "--diff", action="store_true", help="print the changes for git apply or patch -p0, not the text"
    )
    parser.add_argument(
        "--interactive", action="store_true", help="also ask about each finding that is not sure"
    )
    table = parser.add_argument_group("tables (CSV, TSV and JSON Lines)")
    table.add_argument("-c", "--column", metavar="NAME", help="correct only this column of one table")
    table.add_argument("-o", "--output", metavar="FILE", help="write the table here (default: stdout)")
    table.add_argument("--review", metavar="FILE", help="list the changes and their confidence, as CSV")


def run(args: argparse.Namespace) -> int:
    if args.interactive:
        if STDIN in args.paths or args.column is not None:
            raise InputError(
                "--interactive reads your answers from stdin, so name the texts, and no --column"
            )
        args.in_place = args.in_place or not args.diff
    if args.in_place and STDIN in args.paths:
        raise InputError("--in-place needs files, not stdin")
    return _texts(args) if args.column is None else _table(args)


def _texts(args: argparse.Namespace) -> int:
    if args.output or args.review:
        raise InputError("--output and --review are for tables: name a --column")
    sources = [_guarded(source, args) for source in find_sources(args)]
    sources = [source for source in sources if source.checked or source.is_named]
    if args.diff or args.in_place:
        sources = _each_once(sources, [*checker_files(args), *word_files(sources)])
    base = _diff_folder(sources) if args.diff else ""

    checkers = Checkers((source.settings for source in sources), args.threshold)

    def write(source: Source, texts: Iterable[tuple[str, str]]) -> bool:
        pairs = encodings.encoded(source.name, texts, encodings.named(source.encoding))
        if args.diff:
            pairs = diffs.Diff(source.name, diffs.header(source.name, base), sys.stdout.buffer).passing(pairs)
        if args.in_place:
            rewrite(source.path, pairs)
        else:
            sys.stdout.buffer.writelines(after for _, after in pairs if not args.diff)
        if not source.checked:
            note(f"{source.name}: left unchanged, as {_why_kept(source.path)}")
        return False

    def write_sure(source: Source, pieces: Iterator[Piece[str]]) -> bool:
        return write(source, ((p.text, "".join(p.results) if source.checked else p.text) for p in pieces))

    if not args.interactive:
        return for_each_source(sources, checkers.correct, write_sure, args.workers)

    from simsearch.cli.interactive import Interview

    interview = Interview()

    def write_chosen(source: Source, pieces: Iterator[Piece[list[Finding]]]) -> bool:
        is_sure = functools.partial(checkers.is_sure, source.settings)
        return write(source, interview.corrected(source.path, pieces, is_sure))

    # One process, so that Ctrl-C at a question finds no workers.
    return for_each_source(sources, checkers.check, write_chosen, 1)


def _guarded(source: Source, args: argparse.Namespace) -> Source:
    """Data, and code whose comments cannot be told apart, only pass through."""
    path = source.path
    if path == STDIN or source.error or args.syntax:
        return source
    if args.in_place and textfiles.suffix(path) in TABLES:
        return source._replace(
            error=FileError(f"{path}: is a table; say which column to correct, with --column")
        )
    if source.syntax and source.syntax not in SYNTAXES:
        return source._replace(checked=not is_data_language(source.syntax))
    code = is_code(path) or os.path.islink(path) and is_code(os.path.realpath(path))
    return source._replace(checked=not code)


def _why_kept(path: str) -> str:
    if textfiles.suffix(path) in TABLES:
        return "it is a table; say which column to correct, with --column"
    return "its name shows data, dependencies or unknown code; to correct it anyway, give --syntax plain"


def _each_once(sources: Iterable[Source], spared: Iterable[str]) -> list[Source]:
    """The files to change. A second diff of one would not apply, and a word list in use is an input."""
    inputs = set(map(identity, spared)) - {None}
    first: dict[str, Source] = {}
    for source in sources:
        if identity(source.path) in inputs:
            note(f"{source.name}: left unchanged, as it is a word list of this run")
        else:
            first.setdefault(os.path.realpath(source.path), source)
    return list(first.values())


def _diff_folder(sources: Iterable[Source]) -> str:
    base = diffs.base_folder(
        source.name for source in sources if source.checked and os.path.isfile(source.path)
    )
    if not os.path.samefile(base, os.curdir):
        note(f"some files lie outside this folder, so apply the diff in {base}")
    return base


def _table(args: argparse.Namespace) -> int:
    from simsearch.domain.correcting import ColumnCorrection

    if len(args.paths) > 1 or args.diff or args.syntax or args.in_place and args.output:
        raise InputError("--column takes one file, no --diff or --syntax, and either --in-place or --output")
    [path] = args.paths
    target = None if args.in_place else args.output or STDOUT
    check_outputs([target, args.review], [path, *checker_files(args)])
    correction = ColumnCorrection(
        checker_from(args), path, args.column,
        threshold=args.threshold, workers=args.workers, encoding=args.encoding, progress=True,
    )  # fmt: skip

    def pairs() -> Generator[diffs.Pair]:
        # These end before the table is replaced, so the review of its changes is safe by then.
        with writing(args.review) if args.review else contextlib.nullcontext() as review:
            yield from correction.pieces(review)

    with contextlib.closing(pairs()) as pieces:
        if target:
            with writing(target) as output:
                output.writelines(after for _, after in pieces)
        else:
            rewrite(path, pieces)
    print(f"cells changed: {correction.changed:,}", file=sys.stderr)
    return 0
