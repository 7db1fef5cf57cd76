"""Reads and writes ARPA, the text format that n-gram toolkits share."""

import math
import re
from array import array
from collections.abc import Iterator

import numpy as np

from simsearch.files import streams, textfiles
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error
from simsearch.ngrams.tables import (
    BITS,
    END,
    MASK,
    MOST_NGRAMS,
    MOST_WORDS,
    NEVER,
    SPECIAL,
    START,
    Order,
    Tables,
)

LN10 = math.log(10)
UNLISTED = -7 * LN10  # for <unk> or </s>, if the file lacks it
ROWS = 1 << 16

_COUNT = re.compile(r"ngram\s+(\d{1,9})\s*=\s*(\d{1,18})")
_FIELDS = re.compile(r"[^ \t]+")


def read(path: StrPath) -> Tables:
    """Read a model of order 1 to 3, plain or compressed."""
    reader = _Reader(path)
    try:
        tables = reader.tables()
    except ValueError as error:
        raise line_error(path, max(reader.number, 1), str(error)) from error
    tables.add_contexts()
    return tables


class _Reader:
    def __init__(self, path: StrPath) -> None:
        self.number = 0
        self._lines = self._filled(path)
        self._ids = {word: i for i, word in enumerate(SPECIAL)}

    def tables(self) -> Tables:
        if "\\data\\" not in self._lines:
            raise ValueError("not an ARPA file: there is no \\data\\ line")
        counts: list[int] = []
        while match := _COUNT.fullmatch(line := next(self._lines, "")):
            if len(counts) == 3:
                raise ValueError("only models up to trigrams are supported")
            if int(match[2]) > (most := MOST_NGRAMS if counts else MOST_WORDS):
                raise ValueError(f"more than the limit of {most:,} n-grams of this length; prune the model")
            counts.append(int(match[2]))
        if not counts:
            raise ValueError("expected a line such as: ngram 1=100")
        orders = [Order.of(np.empty(0), np.empty(0)) for _ in range(3)]
        for length, count in enumerate(counts, 1):
            if line != f"\\{length}-grams:":
                raise ValueError(f"expected \\{length}-grams: here, by the counts in the header")
            orders[length - 1] = self._order(length, count)
            line = next(self._lines, "")
        if line != "\\end\\":
            raise ValueError("expected \\end\\ here, by the counts in the header")
        logs, backoffs = np.full(len(self._ids), UNLISTED), np.zeros(len(self._ids))
        logs[orders[0].keys], backoffs[orders[0].keys] = orders[0].logs, orders[0].backoffs
        orders[0] = Order.of(np.arange(len(logs)), logs, backoffs)
        frequencies = np.maximum(np.exp(logs), 1e-12)
        frequencies[START] = frequencies[END]
        return Tables(list(self._ids), frequencies, orders)

    def _order(self, length: int, count: int) -> Order:
        keys, logs, backoffs = array("q"), array("f"), array("f")
        ids = self._ids
        for _ in range(count):
            fields = _FIELDS.findall(next(self._lines, ""))
            if not length < len(fields) <= length + 2:
                raise ValueError(f"expected a {length}-gram: the header promises {count}")
            log, backoff = float(fields[0]), float(fields[-1]) if len(fields) == length + 2 else 0.0
            if not (log <= 0 and backoff < 99):
                raise ValueError("a log probability or back-off weight is out of range")
            key = 0
            for word in fields[1 : length + 1]:
                word = "<unk>" if word == "<UNK>" else word
                if length == 1 and word != word.lower():
                    raise ValueError(
                        f"{word[:40]!r} has capitals, but text is looked up in lower case; "
                        "estimate the model again from lower-case text"
                    )
                if length > 1 and word not in ids:
                    raise ValueError(f"{word!r} is not among the 1-grams")
                key = key << BITS | ids.setdefault(word, len(ids))
            keys.append(key)
            logs.append(max(log * LN10, NEVER))
            backoffs.append(max(backoff * LN10, NEVER))
        order = Order.of(np.array(keys), np.array(logs), np.array(backoffs))
        if (order.keys[1:] == order.keys[:-1]).any():
            raise ValueError(f"one of the {length}-grams above is listed twice")
        return order

    def _filled(self, path: StrPath) -> Iterator[str]:
        for self.number, line in enumerate(streams.lines(path, 1 << 16), 1):
            if line := line.strip(" \t"):
                yield line


def write(tables: Tables, path: StrPath) -> None:
    """Write the model, compressed if the file's name says so."""
    orders = tables.orders if len(tables.orders[2].keys) else tables.orders[:2]
    words = np.array(tables.words, object)
    with textfiles.replacing(path) as file:
        file.write(b"\\data\\\n")
        for length, order in enumerate(orders, 1):
            file.write(f"ngram {length}={len(order.keys)}\n".encode())
        for length, order in enumerate(orders, 1):
            file.write(f"\n\\{length}-grams:\n".encode())
            row = "%.6f\t" + " ".join(["%s"] * length) + ("\t%.6f\n" if length < len(orders) else "\n")
            for start in range(0, len(order.keys), ROWS):
                part = slice(start, start + ROWS)
                columns = [
                    np.minimum(order.logs[part] / LN10, 0),
                    *(words[order.keys[part] >> BITS * i & MASK] for i in reversed(range(length))),
                    *([order.backoffs[part] / LN10] if length < len(orders) else []),
                ]
                rows = zip(*(column.tolist() for column in columns), strict=True)
                file.write(streams.encode("".join([row % values for values in rows])))
        file.write(b"\n\\end\\\n")
