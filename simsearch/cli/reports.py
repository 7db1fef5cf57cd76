"""The forms in which check prints a finding: each is a function from a `Located` to its text."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simsearch.checkers.finding import Finding
from simsearch.cli.messages import printable, spelt_out
from simsearch.cli.running import Piece

SHOWN = 3  # suggestions
MARGIN = 60  # characters of the line shown on each side
BOLD, RED, GREEN, RESET = "\033[1m", "\033[1;4;31m", "\033[32m", "\033[0m"

_LINE_END = re.compile(r"\r\n?|\n")


class Located(NamedTuple):
    """A finding, and where it is. Lines and columns count characters from 1."""

    file: str
    line: int
    column: int
    finding: Finding
    piece: Piece[list[Finding]]


def located(file: str, pieces: Iterable[Piece[list[Finding]]]) -> Iterator[Located]:
    line, line_start = 1, 0
    for piece in pieces:
        text, done = piece.text, 0
        if not piece.offset and text.startswith("\ufeff"):
            line_start = 1
        for finding in itertools.chain(*piece.results, [None]):
            upto = finding.start - piece.offset if finding else len(text)
            if (last := max(text.rfind("\n", done, upto), text.rfind("\r", done, upto))) >= 0:
                feeds, returns, both = (text.count(end, done, upto) for end in ("\n", "\r", "\r\n"))
                line, line_start = line + feeds + returns - both, piece.offset + last + 1
            done = upto
            if finding:
                yield Located(file, line, finding.start - line_start + 1, finding, piece)


def as_json(found: Located) -> str:
    return json.dumps(
        {"file": found.file, "line": found.line, "column": found.column, **found.finding._asdict()}
    )


def as_line(found: Located, bold: str = "", green: str = "", reset: str = "") -> str:
    finding = found.finding
    place = f"{bold}{printable(found.file)}:{found.line}:{found.column}:{reset}"
    offers = ", ".join([spelt_out(word) or "(delete)" for word in finding.suggestions[:SHOWN]])
    offer = f" -> {green}{offers}{reset}" if offers else ""
    return f"{place} {spelt_out(finding.text.strip())}{offer} ({finding.kind}, {finding.confidence:.2f})"


def in_colour(found: Located) -> str:
    finding, text = found.finding, found.piece.text
    start, end = finding.start - found.piece.offset, finding.end - found.piece.offset
    before = printable(_LINE_END.split(text[max(start - MARGIN, 0) : start])[-1]).lstrip()
    after = printable(_LINE_END.split(text[end : end + MARGIN])[0])
    return f"{as_line(found, BOLD, GREEN, RESET)}\n    {before}{RED}{spelt_out(finding.text)}{RESET}{after}"
