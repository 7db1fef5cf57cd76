"""simsearch fit: adapt the ranker to a file of pairs, and save it with the index."""

import argparse

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.evaluation.accuracy import evaluate
from simsearch.lexicon.pairs import read_pairs
from simsearch.loading import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_pairs(parser)
    parser.add_argument("-o", "--output", required=True, help="the index to write, for use with --lexicon")


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.pairs, args.lexicon])
    pairs = read_pairs(args.pairs, args.layout, skip=args.skip, columns=args.columns)
    suggester = load(args.lexicon)
    fitted = suggester.fit(pairs, progress=True)
    fitted.save(args.output)
    before, after = evaluate(suggester, pairs), evaluate(fitted, pairs)
    print(f"{args.output}: {len(pairs):,} pairs; the lexicon lacks the correction of {len(before.lacking):,}")
    print(f"1-best on these pairs: {before.accuracy(1):.1%} before, {after.accuracy(1):.1%} after")
    print("For a fair figure, run simsearch evaluate on other pairs.")
    return 0
