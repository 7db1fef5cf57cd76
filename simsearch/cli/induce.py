"""simsearch induce: put malapropisms into clean text, and print the samples that score reads."""

import argparse

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.evaluation.malapropisms import induce
from simsearch.files import streams
from simsearch.lexicon.wordlists import read_words
from simsearch.loading import load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="TEXT", help="a paragraph a line (default: stdin)")
    options.add_lexicon(parser)
    parser.add_argument(
        "--every", type=int, default=200, metavar="N", help="change 1 word in N (default: 200)"
    )
    parser.add_argument("--seed", type=int, default=0, help="decides which errors are made (default: 0)")
    parser.add_argument("--nouns", metavar="FILE", help="the words to change (default: WordNet's nouns)")


def run(args: argparse.Namespace) -> int:
    paths = args.paths or [streams.STDIN]
    check_outputs([], [*paths, args.nouns, args.lexicon])
    nouns = frozenset(read_words(args.nouns).words) if args.nouns else None
    if not args.paths:
        options.prompt("a paragraph a line")
    texts = (line for path in paths for line in streams.lines(path) if line.strip())
    for sample in induce(texts, load(args.lexicon), nouns, every=args.every, seed=args.seed):
        print(sample.to_json())
    return 0
