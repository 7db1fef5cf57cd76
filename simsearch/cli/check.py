"""simsearch check: print the findings in files, folders or stdin."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator

from simsearch.checkers.finding import Finding
from simsearch.cli import reports
from simsearch.cli.checking import add_checker_arguments, checker_from
from simsearch.cli.running import Piece, for_each_source
from simsearch.cli.sources import Source, add_source_arguments, find_sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source_arguments(parser)
    add_checker_arguments(parser, "the confidence that a finding needs, 0 to 1 (default: balanced)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a finding")
    parser.add_argument(
        "--color", choices=["auto", "always", "never"], default="auto", help="show lines in colour"
    )


def run(args: argparse.Namespace) -> int:
    sources, form = find_sources(args), _form(args)

    def report(source: Source, pieces: Iterator[Piece[list[Finding]]]) -> bool:
        found = None
        for found in reports.located(source.name, pieces):
            print(form(found))
        sys.stdout.flush()
        return found is not None

    return for_each_source(sources, checker_from(args).check_block, report, args.workers)


def _form(args: argparse.Namespace) -> Callable[[reports.Located], str]:
    if args.json:
        return reports.as_json
    on_terminal = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    colour = on_terminal if args.color == "auto" else args.color == "always"
    return reports.in_colour if colour else reports.as_line
