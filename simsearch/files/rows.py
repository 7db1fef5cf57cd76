"""Splits delimited text into rows. Word lists, pair files and tables to correct are all read by `rows`."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error

LONGEST_ROW = 1 << 24  # characters
NO_SEPARATOR = "\x1f"  # in a table of one column, a comma is part of the text


class Row(NamedTuple):
    line: int  # where it starts, counted from 1
    end: int  # its last line: a quoted cell may span several
    separator: str
    cells: list[str]
    text: str
    quoted: bool  # whether quotation marks were read as quoting

    @property
    def values(self) -> list[str]:
        """The cells without outer spaces, and without the empty ones at the end."""
        values = [cell.strip() for cell in self.cells]
        while values and not values[-1]:
            values.pop()
        return values


def rows(
    path: StrPath, lines: Iterable[str], separator: str, start: int = 1, width: int = 0
) -> Iterator[Row]:
    """The rows of `lines`, which have their ends, and of which the first is line `start`.

    Without the table's `width` this is a trial, and no quotation mark is an error.
    """
    if separator == " ":
        yield from (Row(n, n, separator, line.split(), line, False) for n, line in enumerate(lines, start))
        return
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    rest = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, ""):
            taken.append(line)
            yield line

    failed = 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if separator == "\t" and len(taken) > 1 and all(t.count("\t") == width - 1 for t in taken):
                    raise csv.Error
                yield Row(start, start + len(taken) - 1, separator, cells, "".join(taken), True)
                start += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            # Plain TSV has no quoting, so there a quotation mark is only a character.
            failed += len(taken) > 1000
            if (width and separator not in ("\t", NO_SEPARATOR)) or failed > 100:
                raise line_error(path, start, f"has a quotation mark out of place ({error})") from error
            yield Row(start, start, separator, taken[0].rstrip("\r\n").split(separator), taken[0], False)
            again.extendleft(reversed(taken[1:]))
            start += 1
            taken.clear()
