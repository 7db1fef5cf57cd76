"""Word lists kept as tables: a word and its count on each line, or CSV with a header.

find_separator decides whether a file is one, and read_table reads it. Both judge the file as a whole.
"""

import math
import re
from collections import Counter
from itertools import islice, repeat

from simsearch.files import textfiles
from simsearch.files.header import SURE, Header, column_named
from simsearch.files.numbers import is_number, parse_counts
from simsearch.files.rows import Row, rows
from simsearch.files.tables import IGNORE, SEPARATORS, Table, option
from simsearch.files.textfiles import line_error
from simsearch.languages.base import LONGEST_WORD
from simsearch.languages.headings import COUNT, NOT_COUNT, TOTAL, WORD
from simsearch.lexicon.entries import WordList, check_entry

ROLES = ("word", "count")
Shape = tuple[int, int | None, int]  # the column of the words, that of the counts, and how many there are

_NO_COUNTS = NOT_COUNT | {IGNORE}
_AS_WORDS = f"to keep each line whole, give {option('layout', 'words')}"


def find_separator(table: Table, given: str | None) -> str | None:
    """Read the header, and return the separator of the columns, or None if there is one entry a line."""
    is_sheet = textfiles.suffix(table.path) in (".csv", ".tsv")
    separator = (
        table.read_header(given or ",\t; ", lambda row: _as_header(row, is_sheet or bool(given))) or given
    )
    if separator or table.columns:
        return separator or (table.common_separator() if len(table.titles) > 1 else None)
    sample = table.sample()
    if not sample:
        return "," if any(table.lines) else None
    counted = {mark: [line for line in sample if _has_count(line, mark)] for mark in SEPARATORS.values()}
    best = max(counted, key=lambda mark: len(counted[mark]))
    share = len(counted[best]) / len(sample)
    if best == "," and share > 0.5 and counted[" "] == counted[","]:
        cause = "its count may follow the space or the comma: give the layout, space or comma"
        raise line_error(table.path, table.lines.index(counted[","][0]) + 1, cause)
    # Capitals mark a list of names, where many may end in a number (Boeing 747). Frequency lists have few.
    names = best == " " and share < 0.9 and not any(line.islower() for line in counted[best])
    if (share > 0.5 and not names) or (share and best == "\t"):
        return best
    if len(sample) == 1 and max(map(sample[0].rstrip(",;").count, ",;")) > 1:
        cause = f"put each word on a line of its own; {_AS_WORDS}"
        raise line_error(table.path, table.lines.index(sample[0]) + 1, cause)
    marks = [mark for mark in ",;\t" if is_sheet or all(line.endswith(mark) for line in sample)]
    return max(marks, key=lambda mark: sum(len(_row(line, mark).cells) > 1 for line in sample), default=None)


def read_table(table: Table, separator: str) -> WordList:
    shape = _, count, width = _columns(table, separator)
    words, written = _split_at_once(table, separator, shape) or _split(table, separator, shape)
    if count is None:
        return WordList(words, None, set())
    counts = parse_counts(written)
    if not math.isfinite(sum(counts)) or min(counts, default=0) < 0:
        for bad in (i for i, value in enumerate(counts) if not 0 <= value < math.inf):
            number, _ = next(islice(table.rows(separator, width), bad, None))
            raise table.error(
                number, f"the count {written[bad][:40]!r} is not a number of 0 or more; {_AS_WORDS}"
            )
    # A spreadsheet's last row may sum the others.
    if len(words) > 2 and words[-1].casefold() in TOTAL and math.isclose(2 * counts[-1], sum(counts)):
        del words[-1], counts[-1]
    return WordList(words, counts, set())


def _row(line: str, separator: str) -> Row:
    return next(rows("", [line], separator))


def _has_count(line: str, separator: str) -> bool:
    if separator == " ":
        return not re.search(r"\t|[,;] +\S+$|^[\d.]+[,;] ", line) and len(_ends(line.split())) > 1
    row = _row(line, separator).values
    return len(row) > 1 and any(map(is_number, row))


def _as_header(row: Row, is_sheet: bool) -> Header | None:
    """Beside a count, any other name will do for the words. Only a spreadsheet names a lone column."""
    titles = [cell.casefold() for cell in row.values]
    others = [i for i, title in enumerate(titles) if column_named([title], NOT_COUNT)]  # "frequency rank"
    word = column_named(titles, WORD, others)
    count = column_named(titles, COUNT, word + others)
    if not word and count and len(titles) == 2 and titles[count[0]] in COUNT:
        word = [1 - count[0]]
    known = sum(title in WORD | COUNT for title in titles)
    if row.separator == " ":
        is_header = bool(count) and known >= SURE and known + len(others) == len(titles)
    else:
        is_header = len(titles) > 1 or (is_sheet and known > 0)
    if not word or not is_header or any(map(is_number, titles)):
        return None
    return Header(row, {"word": word, "count": count}, known if count else min(known, 1))


def _columns(table: Table, separator: str) -> Shape:
    top = list(islice(table.rows(separator, len(table.titles) or 2), 1000))
    cells = [row if separator != " " or table.titles else _ends(row) for _, row in top]
    widths = Counter(map(len, cells))
    width = len(table.titles) or max(widths, key=lambda width: (widths[width], width == 2), default=1)
    filled = {i: [row[i] for row in cells if i < len(row) and row[i]] for i in range(width)}
    numeric = [i for i in filled if top and 2 * sum(map(is_number, filled[i])) >= len(top)]
    if table.columns:
        [word], counts = table.columns["word"], table.columns["count"]
        is_explained = counts or word or width != 2 or column_named([table.titles[1].casefold()], _NO_COUNTS)
        doubt = [1] if 1 in numeric and not is_explained else []
    else:
        word = next((i for i in filled if filled[i] and i not in numeric), 0)
        if width > word + 1 and not numeric:
            cause = f"has several columns, but no count and no header that names one 'word'; {_AS_WORDS}"
            number = next(number for number, row in top if len(row) > 1)
            raise table.error(number, f"{cause}; or else give for example {option('columns', 'word,ignore')}")
        if numeric == [0] == list(filled) and top[0][1][0].casefold() in COUNT:
            raise line_error(table.path, top[0][0], "names a column of counts, but there is none of words")
        counts = [i for i in numeric if i != word]
        if counts and counts[0] < word and not is_number(filled[counts[0]][0]):
            raise table.error(top[0][0], "does not start with a number, as the other lines do")
        ranks = [i for i in counts if _may_be_ranks(filled[i], i < word)]
        in_order = [list(map(str, range(first, first + len(top)))) for first in (0, 1)]
        if 0 in ranks and (len(counts) > 1 or (len(top) > 2 and filled[0] in in_order)):
            counts, ranks = counts[1:], []
        doubt = counts if len(counts) > 1 else ranks
    if doubt:
        order = ",".join({word: "word", doubt[-1]: "count"}.get(i, IGNORE) for i in filled)
        yes, no = option("columns", order), option("columns", order.replace("count", IGNORE))
        cause = f"column {doubt[-1] + 1} may hold counts, or other numbers such as ranks"
        raise line_error(table.path, top[0][0], f"{cause}; if counts, give {yes}; if not, {no}")
    return word, counts[0] if counts else None, width


def _ends(row: list[str]) -> list[str]:
    """A line split at spaces as its entry, with the number at either end apart."""
    first, last = len(row) > 1 and is_number(row[0]), len(row) - (len(row) > 1 and is_number(row[-1]))
    return [*row[:first], " ".join(row[first:last]), *row[last:]] if first < last else row


def _may_be_ranks(column: list[str], leads: bool) -> bool:
    """Ranks and row numbers rise, with few ties, or are 1 to n shuffled. Counts seldom do either."""
    ranks = [int(digits) for cell in column if (digits := cell.rstrip(".")).isdecimal() and len(digits) < 16]
    if len(ranks) < max(len(column) - 1, 2 if leads else 3):
        return False
    if ranks == sorted(ranks):
        return 2 * len(set(ranks)) > len(ranks) and (leads or ranks[-1] - ranks[0] < 1.5 * len(ranks))
    return len(ranks) > 4 and sorted(ranks) == list(range(1, len(ranks) + 1)) != ranks[::-1]


def _split_at_once(table: Table, separator: str, shape: Shape) -> tuple[list[str], list[str]] | None:
    """The words and counts of a regular table, several times faster than row by row. None for any other."""
    word, count, width = shape
    filled = list(filter(None, islice(table.lines, table.start, None)))
    joined = separator.join(filled)
    if '"' in joined or set(map(str.count, filled, repeat(separator))) != {width - 1}:
        return None
    flat = joined.split(separator)
    words = list(map(str.strip, flat[word::width]))
    written = [] if count is None else list(map(str.strip, flat[count::width]))
    if not all(words) or not all(written) or max(map(len, words)) > LONGEST_WORD:
        return None
    return None if separator != "\t" and "\t" in joined else (words, written)


def _split(table: Table, separator: str, shape: Shape) -> tuple[list[str], list[str]]:
    (word, count, width), words, written = shape, [], []
    for number, row in table.rows(separator, width):
        if separator == " " and len(row) > width:
            end = word + len(row) - width + 1
            row[word:end] = [" ".join(row[word:end])]
        if len(row) > width:
            raise table.error(
                number, f"has {len(row)} cells, not {width}; quote a cell that holds the separator"
            )
        row += [""] * (width - len(row))
        if not row[word]:
            raise table.error(number, "has no word")
        check_entry(table.path, number, row[word])
        words.append(row[word])
        if count is not None:
            if not row[count]:
                raise table.error(number, f"has no count, as the other lines do; {_AS_WORDS}")
            written.append(row[count])
    return words, written
