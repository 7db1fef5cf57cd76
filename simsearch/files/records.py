"""Reads a table as records that keep their own text, so that one cell can change and no other byte does."""

import functools
import itertools
import json
import re
from collections.abc import Callable, Iterator

from simsearch.errors import FileError
from simsearch.files import streams, textfiles
from simsearch.files.header import HEAD_LINES, SURE, Header, find_header
from simsearch.files.rows import LONGEST_ROW, NO_SEPARATOR, Row, rows
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error

BOM = "\ufeff"
SEPARATORS = ",\t;|"
_BEFORE_KEY = re.compile(r"[\s\ufeff{,]*")
_BEFORE_VALUE = re.compile(r"[\s:]*")
_DECODER = json.JSONDecoder()

# The line where a record starts, its text, the cell to correct if it has one, and how to put that back.
Record = tuple[int, str, str | None, Callable[[str, str], str] | None]


def records(path: StrPath, column: str, encoding: str | None = None) -> Iterator[Record]:
    """The whole file in order. Titles, the header and rows without the cell have None for it.

    The `column` "name@3" is the column "name" of the header on line 3.
    """
    lines = streams.whole_lines(path, LONGEST_ROW, encoding)
    head = list(itertools.islice(lines, HEAD_LINES + (_place(column)[1] or 0)))
    while head and not head[-1].strip() and len(head) < 10 * HEAD_LINES and (line := next(lines, "")):
        head.append(line)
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
    header, columns, _ = _header(path, [head[0].lstrip(BOM), *head[1:]], column)
    (index, *others), width = columns["text"], len(header.cells)
    if others:
        raise line_error(
            path, header.line, f"{len(others) + 1} columns are named {column!r}; rename all but one"
        )
    separator = header.separator if width > 1 else NO_SEPARATOR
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
    yield 1, "".join(head[: header.end]), None, None
    below = rows(path, itertools.chain(head[header.end :], rest), separator, header.end + 1, width)
    for number, _, _, cells, raw, quoted in below:
        if len(cells) > width and "".join(cells[width:]).strip():
            cause = f"has {len(cells)} cells, but the header has {width}; quote cells that hold {separator!r}"
            raise line_error(path, number, cause)
        yield number, raw, cells[index] if index < len(cells) else None, puts[quoted]


def _header(path: StrPath, head: list[str], column: str) -> Header:
    # A column may really be named "top@10", so that reading comes first.
    for name, skip in dict.fromkeys([(column.strip(), None), _place(column)]):
        as_header, remedy = functools.partial(_as_header, name), functools.partial(_remedy, name)
        if header := find_header(path, head, SEPARATORS, as_header, skip, remedy):
            return header
    trials = (row for separator in SEPARATORS for row in rows(path, head[skip:], separator))
    widest = max(trials, key=lambda row: (min(sum(map(bool, row.values)), 2), -row.line), default=None)
    raise _no_column(path, column, widest.values if widest else [])


def _as_header(name: str, row: Row) -> Header | None:
    alike = [i for i, title in enumerate(row.values) if title.casefold() == name.casefold()]
    return (
        Header(row, {"text": [i for i in alike if row.values[i] == name] or alike}, SURE) if alike else None
    )


def _remedy(name: str, line: int) -> str:
    return f"give the column as {name}@{line}"


def _place(column: str) -> tuple[str, int | None]:
    """The column's name, and the number of lines above the header if that is given."""
    match = re.fullmatch(r"(.+)@([1-9][0-9]{0,5})", column.strip())
    return (match[1], int(match[2]) - 1) if match else (column.strip(), None)


def _no_column(path: StrPath, column: str, names: list[str]) -> FileError:
    listed = ", ".join(map(repr, names[:30]))[:500] or "none"
    return FileError(f"{path}: has no column {column!r}; it has {listed}")
