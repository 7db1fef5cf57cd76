"""Read files of misspellings and their corrections. Start at read_pairs."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import tables, textfiles
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error
from simsearch.languages.base import LONGEST_WORD
from simsearch.lexicon.entries import check_length

LAYOUTS = (*tables.SEPARATORS, "arrow", "mitton")

_WRONG_TITLES = """
    wrong misspelling misspellings misspelled misspelt typo typos error mistake incorrect bad noisy original
    input query source falsch fehler 오류 오타
"""
_RIGHT_TITLES = """
    right correct correction corrections corrected expected target answer intended gold good clean fix word
    richtig korrektur 정답 교정
"""
WRONG_TITLES = frozenset(_WRONG_TITLES.split())
RIGHT_TITLES = frozenset(_RIGHT_TITLES.split())

_ARROW = re.compile("->|→|=>")
_BETWEEN_ANSWERS = re.compile(r"[|;]|,(?!\d)")
_JUDGED = 200  # cells of a column without a title that decide what it holds


class Pair(NamedTuple):
    wrong: str
    right: tuple[str, ...]  # any of these is a right answer


class _Row(NamedTuple):
    number: int
    wrong: str
    answers: list[str]
    further: dict[int, str]  # by column: text that no header explains


Answers = str | Sequence[str]
PairSource = StrPath | Iterable[tuple[str, Answers]] | Mapping[str, Answers]


def as_pairs(source: PairSource, layout: str | None = None) -> list[Pair]:
    """Pairs from a file, or from (wrong, right) items in which `right` is one answer or several."""
    if isinstance(source, str | os.PathLike):
        return read_pairs(source, layout)
    if not isinstance(source, Iterable):
        raise InputTypeError(f"expected a path or (wrong, right) pairs, not {source!r}")
    pairs = []
    for item in source.items() if isinstance(source, Mapping) else source:
        match item:
            case (str(wrong), str(right)):
                pairs.append(Pair(wrong, (right,)))
            case (str(wrong), [*answers]) if answers and all(isinstance(answer, str) for answer in answers):
                pairs.append(Pair(wrong, tuple(answers)))
            case _:
                raise InputTypeError(f"expected a (wrong, right) pair of strings, not {item!r}")
    if not pairs:
        raise InputError("there are no pairs")
    return pairs


def read_pairs(path: StrPath, layout: str | None = None) -> list[Pair]:
    """One pair for each misspelling in the file, in order. `layout`, one of LAYOUTS, overrides its look."""
    tables.check_layout(layout, LAYOUTS)
    lines = tables.clean_lines(tables.unfenced(path, textfiles.read_text(path), layout))
    layout = layout or _find_layout(lines)
    if layout == "mitton":
        pairs = list(_mitton(path, lines))
    elif layout == "arrow":
        pairs = list(_arrows(path, lines))
    else:
        pairs = _table(path, lines, tables.SEPARATORS[layout])
    if not pairs:
        raise FileError(f"{path}: holds no pairs")
    return pairs


def _find_layout(lines: list[str]) -> str:
    sample = tables.sample(lines)
    top = [line for line in lines[: tables.HEAD_LINES] if line][:3]
    has_columns = any(re.search("[\t,;]|->", line) for line in top[1:])
    if any(line.startswith("$") for line in top) and not has_columns:
        return "mitton"
    found = {"arrow": sum(bool(_ARROW.search(line)) for line in sample)}
    found |= {name: sum(mark in line for line in sample) for name, mark in tables.SEPARATORS.items()}
    # Commas and spaces also part the answers, so the first separator that most lines hold is the one.
    return next((name for name, count in found.items() if 2 * count >= len(sample)), "tab")


def _is_title(lines: list[str], number: int) -> bool:
    """Whether a line that is no pair heads the file as prose, or stands apart from the rest."""
    if number > tables.HEAD_LINES or sum(map(bool, lines[: number - 1])) > 2:
        return False
    return len(lines[number - 1].split(" ")) > 2 or (not "".join(lines[number : number + 1]).strip("\t,;"))


def _pair(path: StrPath, number: int, wrong: str, answers: list[str]) -> Pair:
    right = tuple(dict.fromkeys(filter(None, map(str.strip, answers))))
    if not wrong or not right:
        raise line_error(path, number, "needs a misspelling and then its correction")
    check_length(path, number, wrong)
    return Pair(wrong, right)


def _mitton(path: StrPath, lines: list[str]) -> Iterator[Pair]:
    """Roger Mitton's corpora: "$word", then its misspellings, with _ for a space and perhaps a count."""
    right = None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("$"):
            right = line[1:].replace("_", " ")
        elif line and right is not None:
            yield _pair(path, number, re.sub(r"\s\d+$", "", line).strip().replace("_", " "), [right])
        elif line and not _is_title(lines, number):
            raise line_error(path, number, "a misspelling comes before the first $word")


def _arrows(path: StrPath, lines: list[str]) -> Iterator[Pair]:
    """Lines such as wrong->right and wrong->one, other."""
    filled = [(number, _ARROW.split(line, 1)) for number, line in enumerate(lines, 1) if line.strip()]
    # codespell ends a list of answers with a comma. In its files, what follows the last comma is a remark.
    lists = [parts[-1].rstrip() for _, parts in filled if len(parts) == 2 and "," in parts[-1]]
    has_remarks = 2 * sum(answers.endswith(",") for answers in lists) >= len(lists)
    started = False
    for number, parts in filled:
        if len(parts) == 2:
            started = True
            listed, *further = parts[1].strip().split("\t")
            if not all(map(tables.is_number, filter(None, further))):
                raise line_error(path, number, "has text after a tab; put commas between the corrections")
            answers = listed.split(",")
            if has_remarks and len(answers) > 1 and " " in answers[-1].strip():
                answers.pop()
            answers[1:] = [answer for answer in answers[1:] if not tables.is_number(answer.strip())]
            yield _pair(path, number, parts[0].strip(), answers)
        elif started or not _is_title(lines, number):
            raise line_error(path, number, "has no -> between the misspelling and its correction")


def _split(line: str, separator: str) -> list[str]:
    return line.split() if separator == " " else tables.cells(line, separator)


def _header(lines: list[str], separator: str) -> tuple[int, int, list[int]] | None:
    """Where the data starts, the column of misspellings, and the columns of answers."""
    for number, line in enumerate(lines[: tables.HEAD_LINES], 1):
        row = _split(line, separator)
        # Both right1 and "right 2" are the title "right".
        titles = [cell.casefold().rstrip("0123456789_ ") for cell in row]
        wrong = tables.column_named(titles, WRONG_TITLES)
        others = [i for i in range(len(row)) if i != wrong]
        right = [i for i in others if tables.column_named([titles[i]], RIGHT_TITLES) is not None]
        if wrong is not None and right and (separator != " " or len(row) == 2):
            # Beside "correction", a column called "word" or "correction type" is something else.
            best = tables.column_named(titles, RIGHT_TITLES - {"word"}, besides=wrong)
            name = titles[right[0] if best is None else best]
            return number, wrong, [i for i in right if titles[i] == name]
        if len(row) > 1 and separator != " " and " " not in row[0] and not row[0].endswith(":"):
            break
        if separator == " " and row and not _is_title(lines, number):
            break
    return None


def _table(path: StrPath, lines: list[str], separator: str) -> list[Pair]:
    """A misspelling and its answer a row. In columns that no header names, numbers are skipped."""
    if header := _header(lines, separator):
        start, wrong, right = header
        width = len(_split(lines[start - 1], separator))
        cells = list(_cells(path, lines, separator, start))
        rows = [_titled_row(number, row, wrong, right, width) for number, row in cells]
    else:
        cells = list(_cells(path, lines, separator, 0))
        numbered = all(len(row) > 2 and tables.is_number(row[0]) for _, row in cells)
        rows = [_untitled_row(number, row, wrong=int(numbered)) for number, row in cells]
    _check_further(path, rows)
    pairs = []
    for row in rows:
        listed = [*row.answers, *row.further.values()]
        answers = [answer for cell in listed for answer in _BETWEEN_ANSWERS.split(cell)]
        pairs.append(_pair(path, row.number, row.wrong, answers))
    return pairs


def _cells(path: StrPath, lines: list[str], separator: str, start: int) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows from lines[start:], without a title above them."""
    started = start > 0
    for number, row in tables.rows(path, lines, separator, start):
        if separator == " ":
            row = lines[number - 1].split()
        is_spaced = separator == " " and len(row) > 2
        if not started and (len(row) == 1 or is_spaced) and _is_title(lines, number):
            continue
        started = True
        if is_spaced:
            raise line_error(path, number, "has several spaces; put a tab between misspelling and correction")
        yield number, row


def _titled_row(number: int, row: list[str], wrong: int, right: list[int], width: int) -> _Row:
    answers = [cell for column, cell in enumerate(row) if column in right]
    # Answers in the last column may run on into further cells.
    further = _texts(row, width) if width - 1 in right else {}
    return _Row(number, row[wrong] if wrong < len(row) else "", answers, further)


def _untitled_row(number: int, row: list[str], wrong: int) -> _Row:
    further = _texts(row, wrong + 1)
    # After an empty cell comes either an answer that tabs have lined up, or a note on a missing one.
    first = [further.pop(min(further))] if further and row[wrong + 1] else []
    return _Row(number, row[wrong], first, further)


def _texts(row: list[str], start: int) -> dict[int, str]:
    """By column, the cells from `start` on that are neither empty nor a count."""
    return {i: cell for i, cell in enumerate(row[start:], start) if cell and not tables.is_number(cell)}


def _check_further(path: StrPath, rows: list[_Row]) -> None:
    """A column without a title holds more answers if its cells resemble their misspellings. Notes do not."""
    columns: dict[int, list[_Row]] = {}
    for row in rows:
        for column in row.further:
            columns.setdefault(column, []).append(row)
    for column, filled in columns.items():
        judged = filled[:: len(filled) // _JUDGED + 1]
        unlike = [row for row in judged if not _resembles(row.wrong, row.further[column])]
        if 3 * len(unlike) > len(judged):
            cause = (
                f"{unlike[0].further[column][:40]!r} in column {column + 1} may be a note or another right "
                "answer; add a header that says which, such as wrong,right,note or wrong,right1,right2"
            )
            raise line_error(path, unlike[0].number, cause)


def _resembles(wrong: str, cell: str) -> bool:
    # Decomposed, accented letters and Korean syllables can match in part.
    texts = wrong, _BETWEEN_ANSWERS.split(cell)[0]
    first, second = (unicodedata.normalize("NFD", text[:LONGEST_WORD].casefold()) for text in texts)
    return SequenceMatcher(None, first, second).ratio() >= 0.5
