"""simsearch check: print the findings in files, folders or stdin."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator

from simsearch.checkers.finding import Finding
from simsearch.cli.checking import (
    add_checker_arguments,
    add_path_arguments,
    checker_from,
    for_each_file,
    printable,
)
from simsearch.files import streams
from simsearch.text.tokens import Block

SHOWN = 3  # suggestions
MARGIN = 60  # characters of the line shown on each side
BOLD, RED, GREEN, RESET = "\033[1m", "\033[1;4;31m", "\033[32m", "\033[0m"

_LINE_END = re.compile(r"\r\n?|\n")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_path_arguments(parser)
    add_checker_arguments(parser, "the confidence that a finding needs, 0 to 1 (default: balanced)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a finding")
    parser.add_argument(
        "--color", choices=["auto", "always", "never"], default="auto", help="show lines in colour"
    )


def run(args: argparse.Namespace) -> int:
    checker = checker_from(args)
    on_terminal = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    colour = on_terminal if args.color == "auto" else args.color == "always"

    def check(path: str) -> bool:
        name = "<stdin>" if path == streams.STDIN else path
        found = False
        for line, column, block, finding in _located(checker.check_stream(streams.chunks(path))):
            found = True
            if args.json:
                print(json.dumps({"file": name, "line": line, "column": column, **finding._asdict()}))
            else:
                place = f"{printable(name)}:{line}:{column}:"
                print(_coloured(place, block, finding) if colour else _described(place, finding, "", ""))
        sys.stdout.flush()
        return found

    return for_each_file(args.paths, check)


def _located(results: Iterable[tuple[Block, list[Finding]]]) -> Iterator[tuple[int, int, Block, Finding]]:
    """Each finding with its line and column, which count characters from 1."""
    line, line_start = 1, 0
    for block, findings in results:
        if not block.offset and block.text.startswith("\ufeff"):
            line_start = 1
        done = 0
        for finding in [*findings, None]:
            upto = finding.start - block.offset if finding else len(block.text)
            for match in _LINE_END.finditer(block.text, done, upto):
                line, line_start = line + 1, block.offset + match.end()
            done = upto
            if finding:
                yield line, finding.start - line_start + 1, block, finding


def _described(place: str, finding: Finding, before: str, after: str) -> str:
    offer = f" -> {before}{', '.join(finding.suggestions[:SHOWN])}{after}" if finding.suggestions else ""
    return f"{place} {finding.text}{offer} ({finding.kind}, {finding.confidence:.2f})"


def _coloured(place: str, block: Block, finding: Finding) -> str:
    start, end = finding.start - block.offset, finding.end - block.offset
    before = printable(_LINE_END.split(block.text[max(start - MARGIN, 0) : start])[-1]).lstrip()
    after = printable(_LINE_END.split(block.text[end : end + MARGIN])[0])
    heading = _described(BOLD + place + RESET, finding, GREEN, RESET)
    return f"{heading}\n    {before}{RED}{finding.text}{RESET}{after}"
