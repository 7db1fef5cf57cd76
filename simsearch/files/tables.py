"""Rows, headers and numbers of delimited text, shared by the readers of word lists and of pair files."""

import csv
import math
import re
from collections.abc import Collection, Iterator, Sequence

from simsearch.errors import InputError
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}
HEAD_LINES = 20  # a header is looked for this far down

_FENCE = re.compile(r" *(?:`{3,}|~{3,}) *(?P<language>[A-Za-z][\w+-]*)? *")
_NUMBER = re.compile(r"[+-]?\.?\d[\d.,'’_ \xa0\u202f]*(?:[eE][+-]?\d+)?")
_GROUPED = r"[1-9]\d{0,2}(?:[%s]\d{3})+"
_GAPS = "'’ \xa0\u202f"
_WHOLE = re.compile(r"\d{1,3}|" + _GROUPED % ".")
_WITH_POINT = re.compile(rf"(?:\d*|{_GROUPED % (',' + _GAPS)})(?:\.\d+)?(?:[eE][+-]?\d+)?")
_WITH_COMMA = re.compile(rf"(?:\d+|{_GROUPED % ('.' + _GAPS)})(?:,\d+)?(?:[eE][+-]?\d+)?")


def check_layout(layout: str | None, layouts: Sequence[str]) -> None:
    if layout is not None and layout not in layouts:
        raise InputError(f"unknown layout {layout!r}: choose from {', '.join(layouts)}")


def unfenced(path: StrPath, text: str, layout: str | None) -> str:
    """Text copied from Markdown, with empty lines in place of its code fences and headings.

    Other text outside the fences may be prose, or the fences may be entries of a list of tokens.
    That is an error, unless a `layout` is given: then the text is left as it is.
    """
    if "```" not in text and "~~~" not in text:
        return text
    lines = text.split("\n")
    inside, closed, outside = False, False, None
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and not (inside and fence["language"]):
            closed |= inside
            inside = not inside
            lines[index] = ""
        elif not inside and _is_comment(line):
            lines[index] = ""
        elif not inside and line.strip():
            outside = outside or index + 1
    if outside is None:
        return "\n".join(lines)
    if closed and layout is None:
        cause = "stands outside the Markdown code fence; delete it, or give the layout if the fence is data"
        raise line_error(path, outside, cause)
    return text


def clean_lines(text: str) -> list[str]:
    """The lines without outer spaces. Comments ("# ...") and Excel's "sep=" line become empty lines."""
    lines = text.split("\n")
    if " " in text:
        lines = [line.strip(" ") for line in lines]
    if "#" in text:
        lines = ["" if line[:1] == "#" and _is_comment(line) else line for line in lines]
    if re.fullmatch("sep=.", lines[0]):
        lines[0] = ""
    return lines


def _is_comment(line: str) -> bool:
    """Neither "#hashtag" nor the entry "#" with its count is one."""
    return re.match("#+( |$)", line) is not None and not is_number(line.lstrip("# "))


def sample(lines: Sequence[str]) -> list[str]:
    """About a thousand lines from all over the file, to decide its layout by."""
    filled = list(filter(None, lines))
    return [line for line in filled[:: len(filled) // 1000 + 1] if line.strip(" \t,;")]


def cells(line: str, separator: str) -> list[str]:
    """One line's cells, without empty ones at its end. With spaces, a number at either end is one cell."""
    if separator == " ":
        row = line.rsplit(None, 1)
        if row and not is_number(row[-1]) and is_number(line.split(None, 1)[0]):
            row = line.split(None, 1)
    elif separator == "\t" or '"' not in line:
        # Frequency lists hold bare quotation marks as entries, so only a pair of them quotes a cell.
        row = [_unquote(cell.strip()) for cell in line.split(separator)]
    else:
        try:
            row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            row = [line]
    return _trim(row)


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _trim(row: list[str]) -> list[str]:
    row = [cell.strip() for cell in row]
    while row and not row[-1]:
        row.pop()
    return row


def rows(
    path: StrPath, lines: Sequence[str], separator: str, start: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Each filled row from lines[start:], with its line number. A quoted CSV cell may span lines."""
    if separator in " \t":
        numbered = enumerate(lines[start:], start + 1)
        yield from ((number, row) for number, line in numbered if (row := cells(line, separator)))
        return
    fed = (line + "\n" for line in lines[start:])
    reader = csv.reader(fed, delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in map(_trim, reader):
            if row:
                yield number, row
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise line_error(path, number, f"has a quotation mark out of place ({error})") from error


def column_named(row: Sequence[str], names: Collection[str], besides: int | None = None) -> int | None:
    """The column whose title is one of `names`, or else holds one as a word: "Raw frequency", "word_form"."""
    titles = [re.findall(r"[^\W_]+", cell.casefold()) if i != besides else [] for i, cell in enumerate(row)]
    found = [(len(title), i) for i, title in enumerate(titles) if len(title) < 4 and set(title) & set(names)]
    return min(found)[1] if found else None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def parse_counts(column: Sequence[str]) -> list[float]:
    """The column as numbers, read by one convention (1,234.5 or 1.234,5). Anything else becomes NaN."""
    # Beside plain 987, the point in 12.345 groups thousands. Alone, either reading keeps the proportions.
    dotted = "." in "".join(column)
    if dotted and all(map(_WHOLE.fullmatch, column)) and any(cell.count(".") != 1 for cell in column):
        return [float(cell.replace(".", "")) for cell in column]
    try:
        return list(map(float, column))
    except ValueError:
        pass
    form = max(_WITH_POINT, _WITH_COMMA, key=lambda form: sum(map(bool, map(form.fullmatch, column))))
    if form is _WITH_POINT:
        plain = str.maketrans("", "", "," + _GAPS)
    else:
        plain = str.maketrans(",", ".", "." + _GAPS)
    return [
        float(cell.translate(plain)) if is_number(cell) and form.fullmatch(cell) else math.nan
        for cell in column
    ]
