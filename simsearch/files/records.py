"""Reads a table as records that keep their own text, so that one cell can change and no other byte does."""

import csv
import itertools
import json
import re
from collections import deque
from collections.abc import Callable, Iterator

from simsearch.errors import FileError
from simsearch.files import streams, textfiles
from simsearch.files.storage import StrPath
from simsearch.files.tables import HEAD_LINES
from simsearch.files.textfiles import line_error

LONGEST_ROW = 1 << 24  # characters
BOM = "\ufeff"
SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"  # in a table of one column, a comma is part of the text
_BEFORE_KEY = re.compile(r"[\s\ufeff{,]*")
_BEFORE_VALUE = re.compile(r"[\s:]*")
_DECODER = json.JSONDecoder()

# The line where a record starts, its text, the cell to correct if it has one, and how to put that back.
Record = tuple[int, str, str | None, Callable[[str, str], str] | None]
Row = tuple[int, str, list[str], bool]  # line, text, cells, and whether quotation marks were read as quoting
Trial = tuple[str, int, list[str]]  # a separator, a row's last line, and its cells when split at that


def records(path: StrPath, column: str, encoding: str | None = None) -> Iterator[Record]:
    """The whole file in order. Titles, the header and rows without the cell have None for it."""
    lines = streams.whole_lines(path, LONGEST_ROW, encoding)
    head: list[str] = []
    for line in lines:
        head.append(line)
        if len(head) > 10 * HEAD_LINES or sum(bool(line.strip()) for line in head) > HEAD_LINES:
            break
    start = "".join(head).lstrip(BOM).lstrip()
    if not start:
        raise FileError(f"{path}: is empty, so it has no column {column!r}")
    if textfiles.suffix(path) in (".jsonl", ".ndjson", ".json") or re.match(r'\{\s*["}]', start):
        return _objects(path, itertools.chain(head, lines), column)
    return _delimited(path, head, lines, column)


def _objects(path: StrPath, lines: Iterator[str], key: str) -> Iterator[Record]:
    def put(line: str, text: str) -> str:
        start = end = at = 0
        while line[at := _skip(_BEFORE_KEY, line, at)] != "}":
            name, at = _DECODER.raw_decode(line, at)
            first = _skip(_BEFORE_VALUE, line, at)
            at = _DECODER.raw_decode(line, first)[1]
            if name == key:  # of a repeated key, readers take the last
                start, end = first, at
        return line[:start] + json.dumps(text, ensure_ascii="\\u" in line[start:end]) + line[end:]

    keys: dict[str, None] = {}
    for number, line in enumerate(lines, 1):
        try:
            fields = json.loads(body) if (body := line.lstrip(BOM).strip()) else {}
        except (RecursionError, ValueError) as error:
            raise line_error(path, number, f"is not one JSON object ({error})") from error
        if not isinstance(fields, dict):
            raise line_error(path, number, "is not a JSON object; JSON Lines has one on each line")
        if key not in keys and (key in fields or len(keys) < 100):
            keys |= dict.fromkeys(fields)
        cell = fields.get(key)
        yield number, line, cell if isinstance(cell, str) else None, put
    if key not in keys:
        raise _no_column(path, key, list(keys))


def _skip(gap: re.Pattern[str], line: str, at: int) -> int:
    match = gap.match(line, at)
    return match.end() if match else at


def _delimited(path: StrPath, head: list[str], rest: Iterator[str], column: str) -> Iterator[Record]:
    separator, header, index, width = _layout(path, head, column)
    mark = re.escape(separator)
    quotable = re.compile(rf' *("[^"]*(?:""[^"]*)*"|[^{mark}\r\n]*){mark}?')
    literal = re.compile(rf" *([^{mark}\r\n]*){mark}?")

    def putter(field: re.Pattern[str]) -> Callable[[str, str], str]:
        def put(raw: str, text: str) -> str:
            start, end = next(itertools.islice(field.finditer(raw), index, None)).span(1)
            if field is quotable and raw.startswith('"', start):
                return raw[:start] + '"' + text.replace('"', '""') + '"' + raw[end:]
            return raw[:start] + text.lstrip(" ") + raw[end:]

        return put

    puts = putter(literal), putter(quotable)
    for number, raw, cells, quoted in _rows(path, itertools.chain(head, rest), separator, header, width):
        if len(cells) > width and "".join(cells[width:]).strip():
            cause = f"has {len(cells)} cells, but the header has {width}; quote cells that hold {separator!r}"
            raise line_error(path, number, cause)
        yield number, raw, cells[index] if index < len(cells) else None, puts[quoted]


def _rows(path: StrPath, lines: Iterator[str], separator: str, header: int, width: int) -> Iterator[Row]:
    """The header's lines and those above it come as one row without cells."""
    yield 1, "".join(itertools.islice(lines, header)), [], False
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    number, failed = header + 1, 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if separator == "\t" and len(taken) > 1 and all(t.count("\t") == width - 1 for t in taken):
                    raise csv.Error
                yield number, "".join(taken), cells, True
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            # Plain TSV has no quoting, so there a quotation mark is only a character.
            failed += len(taken) > 1000
            if separator not in ("\t", NO_SEPARATOR) or failed > 100:
                raise line_error(path, number, f"has a quotation mark out of place ({error})") from error
            yield number, taken[0], taken[0].rstrip("\r\n").split(separator), False
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _layout(path: StrPath, head: list[str], column: str) -> tuple[str, int, int, int]:
    """The separator, the header's last line, the column's index, and the number of columns."""
    rows: list[Trial] = []
    for separator in SEPARATORS:
        reader = csv.reader([head[0].lstrip(BOM), *head[1:]], delimiter=separator, skipinitialspace=True)
        try:
            rows.extend((separator, reader.line_num, [cell.strip() for cell in row]) for row in reader)
        except csv.Error:
            continue
    wanted = column.strip().casefold()
    named = [row for row in rows if wanted in [cell.casefold() for cell in row[2]]]
    if not named:
        widest = max(rows, key=lambda row: (min(sum(map(bool, row[2])), 2), -row[1]), default=("", 0, []))
        raise _no_column(path, column, widest[2])
    separator, line, titles = min(named, key=lambda row: row[1])
    # A title can be the column's name too, but then a wider row of words follows, of which it is one.
    below = [row for row in named if row[1] > line and sum(map(bool, row[2])) > 1 and _heads(row, rows)]
    if sum(map(bool, titles)) == 1 and below:
        separator, line, titles = min(below, key=lambda row: row[1])
    exact = [i for i, title in enumerate(titles) if title == column.strip()]
    found = exact or [i for i, title in enumerate(titles) if title.casefold() == wanted]
    if len(found) > 1:
        raise line_error(path, line, f"{len(found)} columns are named {column!r}; rename all but one")
    return separator if len(titles) > 1 else NO_SEPARATOR, line, found[0], len(titles)


def _heads(header: Trial, rows: list[Trial]) -> bool:
    """Whether most rows below fit under it. In a table of one column, a cell's commas come by chance."""
    separator, line, titles = header
    below = [cells for mark, number, cells in rows if mark == separator and number > line and any(cells)]
    return 2 * sum(1 < len(cells) <= len(titles) for cells in below) >= len(below)


def _no_column(path: StrPath, column: str, names: list[str]) -> FileError:
    listed = ", ".join(map(repr, names[:30]))[:500] or "none"
    return FileError(f"{path}: has no column {column!r}; it has {listed}")
