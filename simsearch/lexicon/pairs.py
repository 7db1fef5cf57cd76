"""Read files of misspellings and their corrections. Start at read_pairs."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from simsearch import tables, textfiles
from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.textfiles import Path, line_error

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


class Pair(NamedTuple):
    wrong: str
    right: tuple[str, ...]  # any of these is a right answer


Answers = str | Sequence[str]
PairSource = Path | Iterable[tuple[str, Answers]] | Mapping[str, Answers]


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


def read_pairs(path: Path, layout: str | None = None) -> list[Pair]:
    """One pair for each misspelling in the file, in order. `layout`, one of LAYOUTS, overrides its look."""
    if layout is not None and layout not in LAYOUTS:
        raise InputError(f"unknown layout {layout!r}: choose from {', '.join(LAYOUTS)}")
    lines = tables.clean_lines(textfiles.read_text(path))
    layout = layout or _find_layout(lines)
    if layout == "mitton":
        pairs = list(_mitton(path, lines))
    elif layout == "arrow":
        pairs = list(_arrows(path, lines))
    else:
        pairs = list(_table(path, lines, tables.SEPARATORS[layout]))
    if not pairs:
        raise FileError(f"{path}: holds no pairs")
    return pairs


def _find_layout(lines: list[str]) -> str:
    sample = tables.sample(lines)
    top = [line for line in lines[: tables.HEAD_LINES] if line][:3]
    if any(line.startswith("$") for line in top) and not any(
        re.search("[\t,;]|->", line) for line in top[1:]
    ):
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


def _pair(path: Path, number: int, wrong: str, answers: list[str]) -> Pair:
    right = tuple(dict.fromkeys(filter(None, map(str.strip, answers))))
    if not wrong or not right:
        raise line_error(path, number, "needs a misspelling and then its correction")
    return Pair(wrong, right)


def _mitton(path: Path, lines: list[str]) -> Iterator[Pair]:
    """Roger Mitton's corpora: "$word", then its misspellings, with _ for a space and perhaps a count."""
    right = None
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("$"):
            right = line[1:].replace("_", " ")
        elif line and right is not None:
            yield _pair(path, number, re.sub(r"\s\d+$", "", line).strip().replace("_", " "), [right])
        elif line and not _is_title(lines, number):
            raise line_error(path, number, "a misspelling comes before the first $word")


def _arrows(path: Path, lines: list[str]) -> Iterator[Pair]:
    """Lines such as wrong->right and wrong->one, other."""
    filled = [(number, _ARROW.split(line, 1)) for number, line in enumerate(lines, 1) if line.strip()]
    # codespell ends a list of answers with a comma. In its files, what follows the last comma is a remark.
    lists = [parts[-1].rstrip() for _, parts in filled if len(parts) == 2 and "," in parts[-1]]
    has_remarks = 2 * sum(answers.endswith(",") for answers in lists) >= len(lists)
    started = False
    for number, parts in filled:
        if len(parts) == 2:
            started = True
            answers = parts[1].split(",")
            if has_remarks and len(answers) > 1 and " " in answers[-1].strip():
                answers.pop()
            yield _pair(path, number, parts[0].strip(), answers)
        elif started or not _is_title(lines, number):
            raise line_error(path, number, "has no -> between the misspelling and its correction")


def _split(line: str, separator: str) -> list[str]:
    return line.split() if separator == " " else tables.cells(line, separator)


def _header(lines: list[str], separator: str) -> tuple[int, int, list[int]] | None:
    """Where the data starts, the column of misspellings, and the columns of answers."""
    for number, line in enumerate(lines[: tables.HEAD_LINES], 1):
        row = _split(line, separator)
        wrong = tables.column_named(row, WRONG_TITLES)
        right = [
            i for i, cell in enumerate(row) if i != wrong and tables.column_named([cell], RIGHT_TITLES) == 0
        ]
        if wrong is not None and right and (separator != " " or len(row) == 2):
            # Beside "correction", a column called "word" or "correction type" is something else.
            best = tables.column_named(row, RIGHT_TITLES - {"word"}, besides=wrong)
            name = _unnumbered(row[right[0] if best is None else best])
            return number, wrong, [i for i in right if _unnumbered(row[i]) == name]
        if len(row) > 1 and separator != " " and " " not in row[0] and not row[0].endswith(":"):
            break
        if separator == " " and row and not _is_title(lines, number):
            break
    return None


def _unnumbered(title: str) -> str:
    return title.casefold().rstrip("0123456789_ ")


def _table(path: Path, lines: list[str], separator: str) -> Iterator[Pair]:
    """Without a header: the misspelling, then any number of answers. Counts among them are skipped."""
    header = _header(lines, separator)
    start, wrong, right = header or (0, 0, [])
    started = header is not None
    for number, row in tables.rows(path, lines, separator, start):
        if separator == " ":
            row = lines[number - 1].split()
        if (
            not started
            and (len(row) == 1 or (separator == " " and len(row) > 2))
            and _is_title(lines, number)
        ):
            continue
        started = True
        if separator == " " and len(row) > 2:
            raise line_error(path, number, "has several spaces; put a tab between misspelling and correction")
        if header:
            width = len(_split(lines[start - 1], separator))
            answers = [
                cell for i, cell in enumerate(row) if i in right or (i >= width and width - 1 in right)
            ]
        else:
            answers = [cell for cell in row[1:] if not tables.is_number(cell)]
        answers = [answer for cell in answers for answer in re.split(r"[|;]|,(?!\d)", cell)]
        yield _pair(path, number, "".join(row[wrong : wrong + 1]), answers)
