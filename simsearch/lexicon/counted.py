"""Word lists kept as tables: a word and its count on each line, or CSV with a header.

find_separator decides whether a file is one, and read_table reads it. Both judge the file as a whole.
"""

import math
from collections import Counter
from itertools import islice, repeat
from typing import NamedTuple

from simsearch.errors import FileError
from simsearch.files import tables, textfiles
from simsearch.files.storage import StrPath
from simsearch.files.tables import cells, column_named, is_number
from simsearch.files.textfiles import line_error
from simsearch.languages.base import LONGEST_WORD
from simsearch.lexicon.entries import WordList, check_entry

_WORD_TITLES = """
    word words term terms token tokens entry name names lemma form headword keyword query text unigram product
    title wort wörter wortform begriff mot mots palabra parola palavra woord слово 단어 표제어 어휘 词 単語
"""
_COUNT_TITLES = """
    count counts freq frequency frequencies occurrences weight n total hits anzahl häufigkeit frequenz
    fréquence frecuencia frequenza frequência frequentie частота 빈도 빈도수 词频 頻度
"""
WORD_TITLES = frozenset(_WORD_TITLES.split())
COUNT_TITLES = frozenset(_COUNT_TITLES.split())
_NOT_COUNT_TITLES = ("id", "rank", "year", "code")
_TITLE_LINES = 4  # above a header, at most

_AS_WORDS = "to keep each line whole, give the layout 'words'"


class Columns(NamedTuple):
    start: int  # the index of the first line of data
    word: int
    count_at: int | None
    width: int


def find_separator(path: StrPath, lines: list[str]) -> str | None:
    """The separator of the file's columns, or None if it has one entry a line."""
    sample = tables.sample(lines)
    if not sample:
        return "," if any(lines) else None
    for separator in "\t;,":
        header = _header(lines, separator)
        if header and header.width > 1:
            return separator
    counted = {sep: [line for line in sample if _has_count(line, sep)] for sep in tables.SEPARATORS.values()}
    best = max(counted, key=lambda separator: len(counted[separator]))
    share = len(counted[best]) / len(sample)
    if best == "," and share > 0.5 and counted[" "] == counted[","]:
        number = lines.index(counted[","][0]) + 1
        raise line_error(path, number, "its count may follow the space or the comma: give the layout")
    if best == " " and counted[best] and _header(lines, " "):
        return best
    # Capitals mark a list of names, where many may end in a number (Boeing 747). Frequency lists have few.
    names = best == " " and share < 0.9 and not any(line.islower() for line in counted[best])
    if (share > 0.5 and not names) or (share and best == "\t"):
        return best
    for separator in "\t;,":
        if all(line.endswith(separator) for line in sample):
            return separator
    if len(sample) == 1 and max(map(sample[0].count, ",;")) > 1:
        raise line_error(path, lines.index(sample[0]) + 1, f"put each word on a line of its own; {_AS_WORDS}")
    if textfiles.suffix(path) in (".csv", ".tsv"):
        return max(",;\t", key=lambda separator: sum(len(cells(line, separator)) > 1 for line in sample))
    return None


def _has_count(line: str, separator: str) -> bool:
    row = cells(line, separator)
    if separator == " " and ("\t" in line or (row and row[0].endswith((",", ";")))):
        return False
    return len(row) > 1 and any(map(is_number, row))


def _header(lines: list[str], separator: str) -> Columns | None:
    """The row that titles the columns. Only a title, with no counts and fewer cells, may stand above it."""
    head = [(index, cells(line, separator)) for index, line in enumerate(lines[: tables.HEAD_LINES])]
    head = [(index, row) for index, row in head if row]
    rows = [row for _, row in head]
    for place, (index, row) in enumerate(head):
        above, below = rows[:place], rows[place + 1 :]
        word, count = _titled_columns(row)
        if word is not None and not any(map(is_number, row)):
            if separator == " ":
                is_header = count is not None and len(lines[index].split()) == 2
            else:
                is_header = _fits_as_header(row, above, below)
            # A title may name a column too ("Word list, by frequency"), but then the true header follows.
            if is_header and not (len(row) > 1 and below and _only_titles(below[0])):
                if count is None and _counts_follow(row, word, below):
                    count = 1
                return Columns(index + 1, word, count, len(row))
        if place >= _TITLE_LINES or not _may_be_title(lines[index], separator, is_first=place == 0):
            break
    return None


def _titled_columns(row: list[str]) -> tuple[int | None, int | None]:
    """The columns that the row names as words and as counts. Beside a count, any other title will do."""
    word = column_named(row, WORD_TITLES)
    count = column_named(row, COUNT_TITLES, besides=word)
    if word is None and count is not None and len(row) == 2 and row[count].casefold() in COUNT_TITLES:
        word = 1 - count
    return word, count


def _fits_as_header(row: list[str], above: list[list[str]], below: list[list[str]]) -> bool:
    if len(row) > 1:
        return 2 * sum(len(other) > 1 for other in below) >= len(below)
    prose_above = all(" " in other[0] for other in above)
    return row[0].casefold() in WORD_TITLES and prose_above and all(len(other) == 1 for other in below)


def _counts_follow(header: list[str], word: int, below: list[list[str]]) -> bool:
    """Whether the second of two columns holds counts, though its title does not say so."""
    if len(header) != 2 or word != 0 or not below:
        return False
    return _all_numbers(below, 1) and not column_named(header, _NOT_COUNT_TITLES)


def _only_titles(row: list[str]) -> bool:
    titles = [cell.casefold() for cell in row]
    return not WORD_TITLES.isdisjoint(titles) and not COUNT_TITLES.isdisjoint(titles)


def _may_be_title(line: str, separator: str, is_first: bool) -> bool:
    """Titles are a few lines of prose. A lone word, or a word and its count, is data."""
    row = cells(line, separator)
    if separator == " ":
        return len(line.split()) > 2 or not _has_count(line, " ")
    return " " in row[0] or row[0].endswith(":") or (is_first and not _has_count(line, separator))


def _all_numbers(rows: list[list[str]], column: int) -> bool:
    return 2 * sum(column < len(row) and is_number(row[column]) for row in rows) >= len(rows)


def _untitled_columns(path: StrPath, lines: list[str], separator: str) -> Columns:
    """Tell the columns by what they hold."""
    rows = [row for line in tables.sample(lines) if (row := cells(line, separator))]
    if not rows:
        raise FileError(f"{path}: holds no words")
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width == 2))
    start = _after_title(lines, separator) if width > 1 else 0
    top = [row for line in lines[start : start + tables.HEAD_LINES] if (row := cells(line, separator))]
    numeric = [column for column in range(width) if _all_numbers(rows, column)]
    filled = (column for column in range(width) if any(column < len(row) and row[column] for row in rows))
    word = next((column for column in filled if column not in numeric), 0)
    ranks = [str(rank) for rank in range(1, len(top) + 1)]
    numbered = [row[0] for row in top] == ranks and (len(top) > 2 or width > 2)
    counts = [column for column in numeric if column != word and not (numbered and column == 0)]
    if width > word + 1 and not numeric:
        number = next(number for number, row in tables.rows(path, lines, separator) if len(row) > 1)
        cause = f"has several columns, but no count and no header that names one 'word'; {_AS_WORDS}"
        raise line_error(path, number, cause)
    count = min(counts, key=lambda column: (column < word, column), default=None)
    return Columns(start, word, count, width)


def _after_title(lines: list[str], separator: str) -> int:
    """Where the data starts. A first line without a count is a title if it is prose or stands apart."""
    first = next(index for index, line in enumerate(lines) if cells(line, separator))
    below = lines[first + 1 : first + 2]
    apart = bool(below) and not cells(below[0], separator) and any(lines[first + 2 :])
    is_title = not _has_count(lines[first], separator) and (apart or len(lines[first].split(" ")) > 2)
    return first + is_title


def read_table(path: StrPath, lines: list[str], separator: str) -> WordList:
    columns = _header(lines, separator) or _untitled_columns(path, lines, separator)
    regular = _split_at_once(lines, separator, columns)
    words, written = regular or _split_by_row(path, lines, separator, columns)
    if columns.count_at is None:
        return WordList(words, None, set())
    counts = tables.parse_counts(written)
    if not math.isfinite(sum(counts)) or min(counts, default=0) < 0:
        bad = next((i for i, count in enumerate(counts) if not 0 <= count < math.inf), None)
        if bad is not None:
            number, _ = next(islice(tables.rows(path, lines, separator, columns.start), bad, None))
            cause = f"the count {written[bad][:40]!r} is not a number of 0 or more; {_AS_WORDS}"
            raise line_error(path, number, cause)
    # A spreadsheet's last row may sum the others.
    if len(words) > 2 and words[-1].casefold() == "total" and math.isclose(2 * counts[-1], sum(counts)):
        del words[-1], counts[-1]
    return WordList(words, counts, set())


def _split_at_once(lines: list[str], separator: str, columns: Columns) -> tuple[list[str], list[str]] | None:
    """The words and counts of a regular table, several times faster than row by row. None for any other."""
    filled = list(filter(None, islice(lines, columns.start, None)))
    joined = separator.join(filled)
    if '"' in joined or set(map(str.count, filled, repeat(separator))) != {columns.width - 1}:
        return None
    flat = joined.split(separator)
    words = list(map(str.strip, flat[columns.word :: columns.width]))
    written = []
    if columns.count_at is not None:
        written = list(map(str.strip, flat[columns.count_at :: columns.width]))
    if not all(words) or not all(written) or max(map(len, words)) > LONGEST_WORD:
        return None
    return None if separator != "\t" and "\t" in joined else (words, written)


def _split_by_row(
    path: StrPath, lines: list[str], separator: str, columns: Columns
) -> tuple[list[str], list[str]]:
    words, written = [], []
    for number, row in tables.rows(path, lines, separator, columns.start):
        if separator == " " and columns.count_at == 0:
            row = lines[number - 1].split(None, 1)
        if len(row) > columns.width:
            cause = f"has {len(row)} cells, not {columns.width}; quote a cell that holds the separator"
            raise line_error(path, number, cause)
        row += [""] * (columns.width - len(row))
        if not row[columns.word]:
            raise line_error(path, number, "has no word")
        check_entry(path, number, row[columns.word])
        words.append(row[columns.word])
        if columns.count_at is not None:
            if not row[columns.count_at]:
                raise line_error(path, number, f"has no count, as the other lines do; {_AS_WORDS}")
            written.append(row[columns.count_at])
    return words, written
