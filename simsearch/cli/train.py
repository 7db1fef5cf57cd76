"""simsearch train: make a checker from the lines of a domain, from prose, or from an ARPA model."""

import argparse
import sys
from collections.abc import Iterable, Iterator

from simsearch import languages
from simsearch.checkers.checker import Checker
from simsearch.cli.outputs import check_outputs
from simsearch.domain.training import PRECISION, train
from simsearch.errors import InputError
from simsearch.files import streams
from simsearch.files.records import records
from simsearch.loading import load
from simsearch.ngrams.model import DEFAULT_NGRAMS, ContextModel
from simsearch.text.blocks import BLOCK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="TEXT", help="UTF-8 files, plain or compressed; - for stdin"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the checker to write, for check --model")
    parser.add_argument(
        "-l",
        "--language",
        default="en",
        help="a language, none, or a file from simsearch build (default: en)",
    )
    lines = parser.add_argument_group("short lines of one domain (the default)")
    lines.add_argument(
        "-p",
        "--precision",
        type=float,
        help=f"the share of changes that should be right (default: {PRECISION})",
    )
    lines.add_argument(
        "--has-typos",
        action="store_true",
        help="leave out, and list, words that look like typos in the lines",
    )
    lines.add_argument("-c", "--column", metavar="NAME", help="take the lines from this column of a table")
    lines.add_argument(
        "--seq2seq",
        type=int,
        default=0,
        metavar="STEPS",
        help='train the "seq2seq" method too (needs PyTorch)',
    )
    prose = parser.add_argument_group("a context model of running text (any of these chooses it)")
    prose.add_argument("--prose", action="store_true", help='for the "nonword" and "trigram" methods')
    prose.add_argument(
        "--max-ngrams", type=int, metavar="N", help=f"prune to this size (default: {DEFAULT_NGRAMS})"
    )
    prose.add_argument("--read-arpa", metavar="FILE", help="take the model from an ARPA file, not from text")
    prose.add_argument("--write-arpa", metavar="FILE", help="write the model as ARPA too")


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) == bool(args.read_arpa):
        raise InputError("give either text files or --read-arpa")
    outputs = [path for path in (args.output, args.write_arpa) if path]
    if not outputs:
        raise InputError("say where to write the model, with --output or --write-arpa")
    check_outputs(outputs, [*args.paths, args.read_arpa, args.language])
    if args.prose or args.read_arpa or args.write_arpa or args.max_ngrams is not None:
        if args.precision is not None or args.seq2seq or args.has_typos or args.column is not None:
            raise InputError(
                "--precision, --seq2seq, --has-typos and --column are for lines, not for a model of prose"
            )
        summary = _prose(args)
    else:
        summary = _domain(args)
    print(f"{summary}; wrote {' and '.join(outputs)}", file=sys.stderr)
    return 0


def _domain(args: argparse.Namespace) -> str:
    lines = (line for path in args.paths for line in _lines(path, args.column))
    precision = PRECISION if args.precision is None else args.precision
    language = None if args.language == "none" else args.language
    checker = train(lines, language, precision, clean=not args.has_typos, seq2seq=args.seq2seq, progress=True)
    checker.save(args.output)
    if checker.left_out:
        print(f"left out as typos: {', '.join(checker.left_out)}", file=sys.stderr)
    assert checker.domain and checker.expected
    notes = [f"{name}: {expected}" for name, expected in checker.domain.expected.items()]
    if checker.expected.precision < precision:
        notes.append(f"that is short of the precision of {precision} that was asked for")
    return "; ".join([f"{len(checker.domain.model.words):,} words", *notes])


def _lines(path: str, column: str | None) -> Iterable[str]:
    if column is None:
        return streams.lines(path, BLOCK)
    return (cell for _, _, cell, _ in records(path, column) if cell)


def _prose(args: argparse.Namespace) -> str:
    suggester = load(args.language)
    if args.read_arpa:
        model = ContextModel.read_arpa(args.read_arpa)
    else:
        texts = (text for path in args.paths for text in _texts(path))
        most = DEFAULT_NGRAMS if args.max_ngrams is None else args.max_ngrams
        model = ContextModel.train(texts, most, progress=True, language=suggester.language)
    if args.output:
        Checker(args.language if languages.is_code(args.language) else suggester, model=model).save(
            args.output
        )
    if args.write_arpa:
        model.write_arpa(args.write_arpa)
    return f"{len(model.words):,} words"


def _texts(path: str) -> Iterator[str]:
    """Many lines at a time, so that a sentence wrapped over lines stays whole."""
    lines: list[str] = []
    size = 0
    for line in streams.lines(path, BLOCK):
        lines.append(line)
        size += len(line) + 1
        if size > (BLOCK if line else BLOCK // 8):
            yield "\n".join(lines)
            lines, size = [], 0
    yield "\n".join(lines)
