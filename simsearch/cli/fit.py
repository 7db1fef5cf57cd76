"""simsearch fit: adapt the ranker to a file of pairs, and save it with the index."""

import argparse
import os

from simsearch.cli import options
from simsearch.errors import InputError
from simsearch.evaluation.accuracy import evaluate
from simsearch.lexicon.pairs import read_pairs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_pairs(parser)
    parser.add_argument("-o", "--output", required=True, help="the index to write, for use with --lexicon")


def run(args: argparse.Namespace) -> int:
    pairs, suggester = read_pairs(args.pairs, args.layout), options.suggester_from(args)
    if os.path.exists(args.output) and os.path.samefile(args.pairs, args.output):
        raise InputError(f"{args.output} is the file of pairs itself; choose another output")
    fitted = suggester.fit(pairs, progress=True)
    fitted.save(args.output)
    before, after = evaluate(suggester, pairs), evaluate(fitted, pairs)
    print(f"{args.output}: {len(pairs):,} pairs; the lexicon lacks the correction of {len(before.lacking):,}")
    print(f"1-best on these pairs: {before.accuracy(1):.1%} before, {after.accuracy(1):.1%} after")
    print("For a fair figure, run simsearch evaluate on other pairs.")
    return 0
