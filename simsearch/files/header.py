"""Finds the header: the row that names a table's columns. The rows above it are its titles."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from simsearch.files.numbers import is_number
from simsearch.files.rows import Row, rows
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error

HEAD_LINES = 50  # a header is looked for this far down
TITLE_ROWS = 4  # further down than this, a second row that names columns is data
SURE = 2


class Header(NamedTuple):
    row: Row
    columns: dict[str, list[int]]  # by what they hold
    known: int  # the cells that are wholly a known name. Data seldom has as many as SURE


def find_header(
    path: StrPath,
    lines: Sequence[str],
    separators: str,
    as_header: Callable[[Row], Header | None],
    skip: int | None,
    remedy: Callable[[int], str],
) -> Header | None:
    """`lines` start the file. With `skip`, only the first row after that many of them can be the header.

    Doubt is an error, which ends in the `remedy` for saying that the header is on a given line.
    """
    tried = []
    for separator in reversed(separators):
        head = [row for row in rows(path, lines[skip:], separator, (skip or 0) + 1) if row.values]
        for place, header in enumerate(map(as_header, head if skip is None else head[:1])):
            if header and (header.known >= SURE or _fits(header.row, head[place + 1 :])):
                tried.append((header, head[:place], head[place + 1 :]))
    # Of the ways to split one line, the one with the most cells counts, and then the earlier separator.
    by_line = {trial[0].row.line: trial for trial in sorted(tried, key=lambda trial: len(trial[0].row.cells))}
    found = None
    for line, (header, above, below) in sorted(by_line.items()):
        signs = min((_signs_of_title(row, above[-1], header) for row in above), default=2)
        if not found and signs == 1:
            raise line_error(path, line, f"may be the header or data; if the header, {remedy(line)}")
        if not found:
            found = header if signs else None
        # A title may name a column too ("Sorted by,name"), but then a fuller header follows.
        elif signs > 1 and _is_fuller(header, found) and _fits(header.row, below, len(header.row.cells)):
            found = header
        elif len(above) <= TITLE_ROWS and _is_rival(header, found, signs):
            cause = f"this or line {found.row.line} may be the header; for this, {remedy(line)}"
            raise line_error(path, line, f"{cause}; for that, {remedy(found.row.line)}")
    return found


def column_named(cells: Sequence[str], names: Collection[str], besides: Collection[int] = ()) -> list[int]:
    """The first column that has one of `names`, or else holds one as a word ("Raw frequency"), if any."""
    titles = {i: re.findall(r"[^\W\d_]+", cell) for i, cell in enumerate(cells) if i not in besides}
    found = [i for i, title in titles.items() if len(title) < 4 and any(word in names for word in title)]
    return sorted(found, key=lambda i: len(titles[i]))[:1]


def _fits(row: Row, below: list[Row], widest: float = float("inf")) -> bool:
    """Whether most rows below have columns too. In a table of one column, a cell's commas come by chance."""
    return len(row.cells) == 1 or 2 * sum(1 < len(other.cells) <= widest for other in below) >= len(below)


def _signs_of_title(row: Row, last_above: Row, header: Header) -> int:
    """Two signs make a row above a header a title, and one is a doubt. Fewer cells count as two."""
    surplus = sum(map(bool, row.values)) - sum(map(bool, header.row.values))
    is_prose = len(row.values) > 2 if row.separator == " " else bool(re.search(" |:$", row.values[0]))
    is_apart = last_above.end + 1 < header.row.line
    return 2 * (surplus < 0) + is_prose + is_apart + (header.known >= SURE)


def _is_fuller(later: Header, first: Header) -> bool:
    is_wider = later.row.separator != " " and len(later.row.values) > len(first.row.values)
    return (is_wider and later.known >= first.known) or first.known < SURE <= later.known


def _is_rival(later: Header, first: Header, signs: int) -> bool:
    """Whether a later row names other columns as plainly as the first, and does not look like its data."""
    is_data = len(first.row.cells) == 1 or (signs < 2 and any(map(is_number, later.row.values)))
    return not is_data and later.columns != first.columns and later.known >= max(first.known, 1)
