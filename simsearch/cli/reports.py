"""The forms in which check prints a finding: each is a function from a `Located` to its text."""

import itertools
import json
import os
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
_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


class Located(NamedTuple):
    """A finding, and where it is. Lines and columns count characters from 1."""

    file: str
    line: int
    column: int
    finding: Finding
    piece: Piece[list[Finding]]

    @property
    def end(self) -> tuple[int, int]:
        """The line and column just past it."""
        *above, last = _LINE_END.split(self.finding.text)
        return self.line + len(above), len(last) + (1 if above else self.column)


def located(file: str, pieces: Iterable[Piece[list[Finding]]]) -> Iterator[Located]:
    line, line_start = 1, 0
    for piece in pieces:
        text, done, has_returns = piece.text, 0, "\r" in piece.text
        if not piece.offset and text.startswith("\ufeff"):
            line_start = 1
        for finding in itertools.chain(*piece.results, [None]):
            upto = finding.start - piece.offset if finding else len(text)
            if (last := max(text.rfind("\n", done, upto), text.rfind("\r", done, upto))) >= 0:
                line, line_start = line + text.count("\n", done, upto), piece.offset + last + 1
                if has_returns:
                    line += text.count("\r", done, upto) - text.count("\r\n", done, upto)
            done = upto
            if finding:
                yield Located(file, line, finding.start - line_start + 1, finding, piece)


def as_json(found: Located) -> str:
    return json.dumps(
        {"file": found.file, "line": found.line, "column": found.column, **found.finding._asdict()}
    )


def as_annotation(found: Located) -> str:
    """A workflow command of GitHub Actions, which a file's name or text must not be able to end or extend."""
    line, column = found.end
    place = f"line={found.line},endLine={line}"
    if line == found.line:
        place += f",col={found.column},endColumn={max(column - 1, found.column)}"
    file = printable(from_here(found.file).translate(_PROPERTY))
    return f"::warning file={file},{place},title=simsearch::{summary(found.finding).translate(_DATA)}"


def from_here(file: str) -> str:
    """Services know a file by its path in the checkout."""
    return os.path.normpath(file).removeprefix(os.path.join(os.getcwd(), ""))


def summary(finding: Finding, green: str = "", reset: str = "") -> str:
    offers = ", ".join([spelt_out(word) or "(delete)" for word in finding.suggestions[:SHOWN]])
    offer = f" -> {green}{offers}{reset}" if offers else ""
    return f"{spelt_out(finding.text.strip())}{offer} ({finding.kind}, {finding.confidence:.2f})"


def as_line(found: Located, bold: str = "", green: str = "", reset: str = "") -> str:
    place = f"{bold}{printable(found.file)}:{found.line}:{found.column}:{reset}"
    return f"{place} {summary(found.finding, green, reset)}"


def with_line(found: Located, bold: str = "", green: str = "", red: str = "", reset: str = "") -> str:
    finding, text = found.finding, found.piece.text
    start, end = finding.start - found.piece.offset, finding.end - found.piece.offset
    before = printable(_LINE_END.split(text[max(start - MARGIN, 0) : start])[-1]).lstrip()
    after = printable(_LINE_END.split(text[end : end + MARGIN])[0])
    return f"{as_line(found, bold, green, reset)}\n    {before}{red}{spelt_out(finding.text)}{reset}{after}"


def in_colour(found: Located) -> str:
    return with_line(found, BOLD, GREEN, RED, RESET)
