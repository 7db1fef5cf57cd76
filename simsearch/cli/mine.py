"""simsearch mine: find natural errors in MediaWiki history exports, for evaluate, fit and score."""

import argparse
import contextlib
import os
import sys

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs, writing
from simsearch.errors import InputError
from simsearch.evaluation.mining.filters import KINDS
from simsearch.evaluation.mining.miner import Miner
from simsearch.files import storage, streams
from simsearch.loading import load

HEADER = b"misspelling\tcorrection\tkind\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="EXPORT", help="XML, plain, .gz, .bz2 or .xz; - is stdin")
    parser.add_argument(
        "--pairs",
        metavar="FILE",
        help="write word pairs, for evaluate and fit (default: to stdout, unless --samples is given)",
    )
    parser.add_argument("--samples", metavar="FILE", help="write sentences with their errors, for score")
    parser.add_argument("--kind", choices=KINDS, help="keep only these pairs, and the sentences with one")
    options.add_lexicon(parser)


def run(args: argparse.Namespace) -> int:
    _check_exports(args.paths)
    pairs_path = args.pairs or (None if args.samples else streams.STDIN)
    check_outputs([pairs_path, args.samples], [*args.paths, args.lexicon])
    miner = Miner(load(args.lexicon))
    with contextlib.ExitStack() as stack:
        samples = stack.enter_context(writing(args.samples)) if args.samples else None
        pairs = stack.enter_context(writing(pairs_path)) if pairs_path else None
        if pairs:
            pairs.write(HEADER)
        for path in args.paths:
            for mined in miner.mine(path, progress=True):
                errors = [error for error in mined.errors if args.kind in (None, error.kind)]
                if pairs:
                    pairs.write("".join(f"{e.wrong}\t{e.right}\t{e.kind}\n" for e in errors).encode())
                if samples and errors:
                    samples.write(f"{mined.to_json()}\n".encode())
    found = ", ".join(f"{kind} {miner.counts[kind]:,}" for kind in KINDS)
    filters = [f"{name} {count:,}" for name, count in miner.counts.most_common() if name not in KINDS]
    dropped = ", ".join(filters) or "none"
    print(f"{miner.revisions:,} revisions\nerrors: {found}\ndropped: {dropped}", file=sys.stderr)
    return 0


def _check_exports(paths: list[str]) -> None:
    """Refuse now what would otherwise fail hours later."""
    for path in paths:
        if path != streams.STDIN:
            with storage.reporting(path):
                os.stat(path)
        if path.lower().endswith(".7z"):
            raise InputError(f"{path}: unpack 7z through a pipe: 7z e -so FILE | simsearch mine -")
