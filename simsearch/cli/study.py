"""simsearch study: the best settings of the product ranker, as in the paper's tables."""

import argparse

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.evaluation.study import EDIT_DISTANCE, all_settings, study
from simsearch.lexicon.pairs import read_pairs
from simsearch.loading import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_pairs(parser)
    parser.add_argument("--top", type=options.positive, default=5, help="settings to print (default: 5)")


def run(args: argparse.Namespace) -> int:
    check_outputs([], [args.pairs, args.lexicon])
    suggester = load(args.lexicon)
    encoder = suggester.engine.encoder.name
    # The paper cuts only Metaphone.
    settings = all_settings((4, None) if encoder.lower().endswith("metaphone") else (None,))
    pairs = read_pairs(args.pairs, args.layout, skip=args.skip, columns=args.columns)
    trials = study(suggester, pairs, settings, progress=True)
    print("| C | N | E | S | n-gram size | Phonetic code | 10-best acc. |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for (c, n, e, s, size, cut), accuracy in trials[: args.top]:
        ngrams = f"{size}-gram" if n else "-"
        length = f"{cut} characters" if cut else "whole"
        code = f"{encoder} ({length})" if s else "-"
        print(f"| {c} | {n} | {e} | {s} | {ngrams} | {code} | {100 * accuracy:.2f} |")
    print(f"\nPlain edit distance: {100 * dict(trials)[EDIT_DISTANCE]:.2f}")
    return 0
