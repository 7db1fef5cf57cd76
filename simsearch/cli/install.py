"""simsearch install: build a language's lexicon from its Hunspell dictionary."""

import argparse

from simsearch.dictionaries.judged import dictionary_of
from simsearch.languages import codes, packages
from simsearch.loading import install, load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("language", metavar="CODE", help="such as fr or pt-PT, or a file such as fr_FR.dic")
    parser.add_argument("--dictionary", metavar="PATH", help="its .dic file, if not the system's")


def run(args: argparse.Namespace) -> int:
    path = install(args.language, progress=True, dictionary=args.dictionary)
    suggester = load(path)
    print(f"{path}: {len(suggester):,} words")
    if not dictionary_of(suggester):
        package = packages.debian_package(codes.normal(args.language))
        print(f"For running text, install again with {package}, libhunspell-1.7-0 and the languages extra.")
    return 0
