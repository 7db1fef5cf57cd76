"""The review file: a CSV row for each change, in which a spreadsheet finds nothing to run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from simsearch.checkers.finding import Finding

HEADER = ("line", "before", "after", "typed", "correction", "confidence", "kind")
WHOLE = 300  # characters of the longest cell that is shown whole
MARGIN = 60  # characters shown on each side of a change in a longer one
# Where a formula could start, even if the spreadsheet splits the row at another separator than ours.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]{0,20}+[=+\-@＝＋－＠])|^(?=\s)""")


def header(titles: Sequence[str] = HEADER) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    return b"\xef\xbb\xbf" + encoded([titles])


def rows(line: int, before: str, after: str, changes: Iterable[Finding]) -> bytes:
    """The rows for one cell, whose changes are in order."""
    table, shift = [], 0
    for change in changes:
        correction, start = change.suggestions[0], change.start + shift
        old = _excerpt(before, change.start, change.end)
        new = _excerpt(after, start, start + len(correction))
        texts = [as_text(text) for text in (old, new, change.text, correction)]
        table.append((line, *texts, f"{change.sureness:.4f}", change.kind))
        shift += len(correction) - (change.end - change.start)
    return encoded(table)


def as_text(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would see a formula."""
    return _FORMULA.sub("'", text)


def _excerpt(cell: str, start: int, end: int) -> str:
    """A long cell, repeated whole for each of its changes, would make the file grow with their square."""
    if len(cell) <= WHOLE:
        return cell
    start, end = max(start - MARGIN, 0), end + MARGIN
    return ("…" if start else "") + cell[start:end] + ("…" if end < len(cell) else "")


def encoded(table: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode(errors="replace")
