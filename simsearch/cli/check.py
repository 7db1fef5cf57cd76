"""simsearch check: print the findings in files, folders or stdin."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator

from simsearch.checkers.finding import Finding
from simsearch.cli import reports
from simsearch.cli.checking import Checkers, add_checker_arguments
from simsearch.cli.messages import counted, wants_colour
from simsearch.cli.running import Piece, for_each_source
from simsearch.cli.sources import Source, add_source_arguments, find_sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checker_arguments(parser, "the confidence that a finding needs, 0 to 1 (default: balanced)")
    add_source_arguments(parser)
    parser.add_argument(
        "--output-format", choices=["text", "json", "github", "sarif"], default="text",
        help="json is an object a line, github makes annotations in a workflow, and sarif is one log",
    )  # fmt: skip
    parser.add_argument(
        "--json",
        action="store_const",
        const="json",
        dest="output_format",
        help="short for --output-format json",
    )
    parser.add_argument(
        "--color", choices=["auto", "always", "never"], default="auto", help="show lines in colour"
    )


def run(args: argparse.Namespace) -> int:
    sources = find_sources(args)
    checkers = Checkers(source.settings for source in sources)
    if args.output_format == "sarif":
        from simsearch.cli.sarif import Log

        log = Log()
        status = _check(sources, checkers, log.add, args.workers)
        print(log.as_json(is_complete=status < 2))
        return status
    form = _form(args)
    return _check(sources, checkers, lambda found: print(form(found)), args.workers)


def _check(
    sources: list[Source], checkers: Checkers, show: Callable[[reports.Located], None], workers: int | None
) -> int:
    counts: Counter[str] = Counter()

    def report(source: Source, pieces: Iterator[Piece[list[Finding]]]) -> bool:
        before = counts["findings"]
        for found in reports.located(source.name, pieces):
            show(found)
            counts["findings"] += 1
        sys.stdout.flush()
        counts.update(read=1, flagged=counts["findings"] > before)
        return counts["findings"] > before

    status = for_each_source(sources, checkers.check, report, workers)
    if sources and sys.stderr.isatty():
        where = f" in {counted(counts['flagged'], 'file')}" if counts["findings"] else ""
        print(
            f"Checked {counted(counts['read'], 'file')}: {counted(counts['findings'], 'finding')}{where}.",
            file=sys.stderr,
        )
    return status


def _form(args: argparse.Namespace) -> Callable[[reports.Located], str]:
    if args.output_format != "text":
        return reports.as_json if args.output_format == "json" else reports.as_annotation
    colour = wants_colour(sys.stdout) if args.color == "auto" else args.color == "always"
    return reports.in_colour if colour else reports.as_line
