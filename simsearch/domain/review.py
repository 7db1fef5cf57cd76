"""The review file: a CSV row for each change, in which a spreadsheet finds nothing to run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from simsearch.checkers.finding import Finding

HEADER = ("line", "before", "after", "typed", "correction", "confidence", "kind")
# Where a formula could start, even if the spreadsheet splits the row at another separator than ours.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]{0,20}+[=+\-@＝＋－＠])|^(?=\s)""")


def header() -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    return b"\xef\xbb\xbf" + _encoded([HEADER])


def rows(line: int, before: str, after: str, changes: Iterable[Finding]) -> bytes:
    return _encoded(
        (
            line,
            *(_FORMULA.sub("'", text) for text in (before, after, change.text, change.suggestions[0])),
            f"{change.sureness:.4f}",
            change.kind,
        )
        for change in changes
    )


def _encoded(table: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode(errors="replace")
