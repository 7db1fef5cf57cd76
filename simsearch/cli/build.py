"""simsearch build: index a word list."""

import argparse
import os
import re

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.lexicon.wordlists import LAYOUTS
from simsearch.loading import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="WORDS", help="a word list, or a Hunspell .dic file")
    parser.add_argument("-o", "--output", help="the index to write (default: WORDS as .simsearch)")
    parser.add_argument(
        "-l", "--language", default="en", metavar="CODE", help="such as fr, or none for any (default: en)"
    )
    parser.add_argument("--encoder", help="a phonetic code in place of the language's own")
    parser.add_argument("--layout", choices=LAYOUTS, help="of WORDS, if it is not what it looks like")
    options.add_table(parser, "word,count")


def run(args: argparse.Namespace) -> int:
    output = args.output or os.path.splitext(args.source)[0] + ".simsearch"
    check_outputs([output], [args.source, *_dictionary_files(args.source)])
    language = None if args.language == "none" else args.language
    suggester = build(
        args.source, language, args.encoder, args.layout, progress=True, skip=args.skip, columns=args.columns
    )
    suggester.save(output)
    print(f"{output}: {len(suggester):,} words")
    return 0


def _dictionary_files(source: str) -> list[str]:
    """A Hunspell dictionary is two files, and either one names both."""
    ending = re.compile(r"\.(?:dic|aff)(?=(?:\.\w+)?$)", re.IGNORECASE)
    return [ending.sub(suffix, source) for suffix in (".dic", ".aff", ".DIC", ".AFF")]
