"""Read files of misspellings and their corrections. Start at read_pairs."""

import itertools
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import tables, textfiles
from simsearch.files.header import HEAD_LINES, SURE, Header, column_named
from simsearch.files.numbers import is_number
from simsearch.files.rows import Row
from simsearch.files.storage import StrPath
from simsearch.files.tables import Table, option
from simsearch.languages.base import LONGEST_WORD
from simsearch.languages.headings import EITHER, RIGHT, WRONG
from simsearch.lexicon.entries import check_length

LAYOUTS = (*tables.SEPARATORS, "arrow", "mitton")
ROLES = ("wrong", "right")

_NAMES = WRONG | RIGHT | EITHER
_ARROW = re.compile("->|→|=>")
_BETWEEN_ANSWERS = re.compile(r"[|;]|,(?!\d)")
_JUDGED = 200  # cells of a column without a title that decide what it holds


class Pair(NamedTuple):
    wrong: str
    right: tuple[str, ...]  # any of these is a right answer


Answers = str | Sequence[str]
PairSource = StrPath | Iterable[tuple[str, Answers]] | Mapping[str, Answers]


def as_pairs(
    source: PairSource, layout: str | None = None, skip: int | None = None, columns: str | None = None
) -> list[Pair]:
    """Pairs from a file, or from (wrong, right) items in which `right` is one answer or several."""
    if isinstance(source, str | os.PathLike):
        return read_pairs(source, layout, skip=skip, columns=columns)
    tables.check_options(layout, LAYOUTS, skip)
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


def read_pairs(
    path: StrPath, layout: str | None = None, *, skip: int | None = None, columns: str | None = None
) -> list[Pair]:
    """One pair for each misspelling in the file, in order. `layout`, one of LAYOUTS, overrides its look.

    `skip` counts the lines above the header or the pairs. `columns` is their order, such as "right,wrong".
    """
    tables.check_options(layout, LAYOUTS, skip)
    text = tables.body(path, textfiles.read_text(path), layout, skip)
    table = Table(path, text, skip, columns, ROLES)
    if columns and not table.columns["right"]:
        raise InputError(f"columns must list right as well as wrong, not {columns!r}")
    layout = layout or (None if columns else _own_layout(table))
    if layout in ("mitton", "arrow") and columns:
        raise InputError(f"the layout {layout!r} has no columns")
    if layout == "mitton":
        pairs = list(_mitton(table))
    elif layout == "arrow":
        pairs = list(_arrows(table))
    else:
        pairs = _delimited(table, tables.SEPARATORS[layout] if layout else None)
    if not pairs:
        raise FileError(f"{path}: holds no pairs")
    if skip is None and not table.start and layout != "mitton" and _may_be_header(pairs):
        line = table.lines.index(table.sample()[0]) + 1
        doubt = table.error(line, f"does not look like a pair; if it is one, give {option('skip', line - 1)}")
        raise FileError(f"{doubt}; if corrections come first, add {option('columns', 'right,wrong')}")
    return pairs


def _own_layout(table: Table) -> str | None:
    """The layout, unless it is a delimited one."""
    sample = table.sample()
    top = [line for line in table.lines[: (table.skip or 0) + HEAD_LINES] if line][:3]
    has_columns = any(re.search("[\t,;]|->", line) for line in top[1:])
    if any(line.startswith("$") for line in top) and not has_columns:
        return "mitton"
    return "arrow" if 2 * sum(bool(_ARROW.search(line)) for line in sample) >= len(sample) else None


def _pair(table: Table, number: int, wrong: str, answers: list[str]) -> Pair:
    right = tuple(dict.fromkeys(filter(None, map(str.strip, answers))))
    if not wrong or not right:
        raise table.error(number, "needs a misspelling and then its correction")
    check_length(table.path, number, wrong)
    return Pair(wrong, right)


def _mitton(table: Table) -> Iterator[Pair]:
    """Roger Mitton's corpora: "$word", then its misspellings, with _ for a space and perhaps a count."""
    right = None
    for number, line in enumerate(map(str.strip, table.lines), 1):
        if line.startswith("$"):
            right = line[1:].replace("_", " ")
        elif line and right is not None:
            yield _pair(table, number, re.sub(r"\s\d+$", "", line).strip().replace("_", " "), [right])
        elif line:
            raise table.error(number, "a misspelling comes before the first $word")


def _arrows(table: Table) -> Iterator[Pair]:
    """Lines such as wrong->right and wrong->one, other."""
    table.drop_markers()
    filled = [(number, _ARROW.split(line, 1)) for number, line in enumerate(table.lines, 1) if line.strip()]
    # codespell ends a list of answers with a comma. In its files, what follows the last comma is a remark.
    lists = [parts[-1].rstrip() for _, parts in filled if len(parts) == 2 and "," in parts[-1]]
    has_remarks = 2 * sum(answers.endswith(",") for answers in lists) >= len(lists)
    for number, parts in filled:
        if len(parts) == 1:
            raise table.error(number, "has no -> between the misspelling and its correction")
        listed, *further = parts[1].strip().split("\t")
        if not all(map(is_number, filter(None, further))):
            raise table.error(number, "has text after a tab; put commas between the corrections")
        answers = listed.split(",")
        if has_remarks and len(answers) > 1 and " " in answers[-1].strip():
            answers.pop()
        answers[1:] = [answer for answer in answers[1:] if not is_number(answer.strip())]
        yield _pair(table, number, parts[0].strip(), answers)


def _as_header(row: Row) -> Header | None:
    """Both right1 and "right 2" are named "right". A name such as "original" takes the side that is left."""
    titles = [cell.casefold().rstrip("0123456789_ ") for cell in row.values]
    wrong = column_named(titles, WRONG)
    right = column_named(titles, RIGHT, wrong)
    either = [i for i in range(len(titles)) if i not in wrong + right and column_named([titles[i]], EITHER)]
    if len(either) == 1:
        wrong, right = wrong or either, right or either
    known = sum(title in _NAMES for title in titles)
    if not wrong or not right or wrong == right or (row.separator == " " and known < max(len(titles), SURE)):
        return None
    # "corect word,correct word" is a pair, while "incorrect form,correct form" differs only in names.
    first, second = titles[wrong[0]], titles[right[0]]
    if (
        _likeness(first, second) > 0.8
        and not set(re.split("[ _]", first)) ^ set(re.split("[ _]", second)) <= _NAMES
    ):
        return None
    answers = [i for i, title in enumerate(titles) if title == titles[right[0]] and i not in wrong]
    return Header(row, {"wrong": wrong, "right": answers}, known)


def _delimited(table: Table, separator: str | None) -> list[Pair]:
    """A misspelling and its answer a row. In columns that nothing names, numbers are skipped."""
    separator = table.read_header(separator or "\t;, ", _as_header) or separator or table.common_separator()
    rows = list(table.rows(separator, len(table.titles) or 2))
    numbered = all(len(row) > 2 and is_number(row[0]) for _, row in rows)
    [wrong], right = table.columns.get("wrong", [int(numbered)]), table.columns.get("right")
    pairs, unnamed = [], []
    for number, row in rows:
        if separator == " " and len(row) > (len(table.titles) or 2):
            raise table.error(number, "has several spaces; put a tab between misspelling and correction")
        if right:
            answers = [row[i] for i in right if i < len(row)]
            # Answers in the last column may run on into further cells.
            further = _texts(row, len(table.titles)) if len(table.titles) - 1 in right else {}
        else:
            further = _texts(row, wrong + 1)
            # After an empty cell comes either an answer that tabs have lined up, or a note on a missing one.
            answers = [further.pop(min(further))] if further and row[wrong + 1] else []
        listed = [answer for cell in (*answers, *further.values()) for answer in _BETWEEN_ANSWERS.split(cell)]
        pairs.append(_pair(table, number, "".join(row[wrong : wrong + 1]), listed))
        unnamed += [(column, number, pairs[-1].wrong, cell) for column, cell in further.items()]
    _check_unnamed(table, unnamed)
    return pairs


def _texts(row: list[str], start: int) -> dict[int, str]:
    """By column, the cells from `start` on that are neither empty nor a count."""
    return {i: cell for i, cell in enumerate(row[start:], start) if cell and not is_number(cell)}


def _may_be_header(pairs: list[Pair]) -> bool:
    """Whether the first pair is made of names, such as "typo,meaning" or "Column1,Column2", or stands out."""
    first, second = pairs[0].wrong.casefold(), pairs[0].right[0].casefold()
    known = [cell in _NAMES for cell in (first, second)]
    if all(known) or (
        first != second and re.fullmatch(r"(.+)[1 _][a1]?\t\1[2 _][b2]?", f"{first}\t{second}")
    ):
        return True
    # Children's spellings are often far from the word, and so is "u" from "you".
    far = [_likeness(wrong, right[0]) < 0.4 for wrong, right in pairs[1 :: len(pairs) // _JUDGED + 1]]
    stands_out = 50 * sum(far) < len(far) and min(len(first), len(second)) > 2
    return _likeness(first, second) < (0.7 if any(known) else 0.4 if stands_out else 0)


def _check_unnamed(table: Table, cells: list[tuple[int, int, str, str]]) -> None:
    """A column without a name holds more answers if its cells resemble their misspellings. Notes do not."""
    for column, group in itertools.groupby(sorted(cells), key=lambda cell: cell[0]):
        filled = list(group)
        judged = filled[:: len(filled) // _JUDGED + 1]
        unlike = [(number, cell) for _, number, wrong, cell in judged if _likeness(wrong, cell) < 0.5]
        if 3 * len(unlike) > len(judged):
            cause = (
                f"{unlike[0][1][:40]!r} in column {column + 1} may be a note or another right answer; add a "
                f"header that says which, or give for example {option('columns', 'wrong,right,ignore')}"
            )
            raise table.error(unlike[0][0], cause)


def _likeness(wrong: str, cell: str) -> float:
    # Decomposed, accented letters and Korean syllables can match in part.
    texts = wrong, _BETWEEN_ANSWERS.split(cell)[0]
    first, second = (unicodedata.normalize("NFD", text[:LONGEST_WORD].casefold()) for text in texts)
    return SequenceMatcher(None, first, second).ratio()
