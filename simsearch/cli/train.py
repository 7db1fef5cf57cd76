"""simsearch train: train a context model on text, or read one from ARPA, and save it as a checker."""

import argparse
import os
import sys
from collections.abc import Iterator

from simsearch.checkers.checker import LANGUAGES, Checker
from simsearch.errors import InputError
from simsearch.loading import load
from simsearch.ngrams import streams
from simsearch.ngrams.model import DEFAULT_NGRAMS, ContextModel
from simsearch.ngrams.tokens import BLOCK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="TEXT", help="UTF-8 files, plain or compressed; - for stdin"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the checker to write, for check --model")
    parser.add_argument(
        "-l", "--language", default="en", help="en, de, ko, or a file from simsearch build (default: en)"
    )
    parser.add_argument(
        "--max-ngrams",
        type=int,
        default=DEFAULT_NGRAMS,
        metavar="N",
        help="prune to this size (default: %(default)s)",
    )
    parser.add_argument("--read-arpa", metavar="FILE", help="take the model from an ARPA file, not from text")
    parser.add_argument("--write-arpa", metavar="FILE", help="write the model as ARPA too")


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) == bool(args.read_arpa):
        raise InputError("give either text files or --read-arpa")
    outputs = [path for path in (args.output, args.write_arpa) if path]
    if not outputs:
        raise InputError("say where to write the model, with --output or --write-arpa")
    # Fail now, not after the training.
    taken = {os.path.realpath(path) for path in args.paths or [args.read_arpa]}
    for path in map(os.path.realpath, outputs):
        if path in taken:
            raise InputError(f"{path} would be overwritten: choose another output")
        if not os.path.isdir(os.path.dirname(path)):
            raise InputError(f"{path}: there is no such folder")
        taken.add(path)
    suggester = load(args.language)

    if args.read_arpa:
        model = ContextModel.read_arpa(args.read_arpa)
    else:
        texts = (text for path in args.paths for text in _texts(path))
        model = ContextModel.train(texts, args.max_ngrams, progress=True)
    if args.output:
        Checker(args.language if args.language in LANGUAGES else suggester, model=model).save(args.output)
    if args.write_arpa:
        model.write_arpa(args.write_arpa)
    print(f"{len(model.words):,} words; wrote {' and '.join(outputs)}", file=sys.stderr)
    return 0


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
