"""Streams a table through a Checker on every core, in order and in bounded memory."""

import functools
import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import apply
from simsearch.domain import review as reviews
from simsearch.files import encodings, streams, textfiles
from simsearch.files.progress import track
from simsearch.files.records import Record, records
from simsearch.files.storage import StrPath
from simsearch.files.workers import batched, in_order

CHUNK = 1 << 18  # characters of the file that a worker takes at a time


class ColumnCorrection:
    """The correction of one column of a table. `changed` counts the cells changed so far."""

    def __init__(
        self,
        checker: Checker,
        path: StrPath,
        column: str,
        *,
        threshold: float | None = None,
        workers: int | None = None,
        encoding: str | None = None,
        progress: bool = False,
    ) -> None:
        self.changed = 0
        self._path, self._codec = path, streams.codec_of(path, encoding)
        chunks = batched(records(path, column, self._codec), lambda record: len(record[1]), CHUNK)
        checked = in_order(functools.partial(checker.changes, threshold=threshold), chunks, workers, _cells)
        sized = path != streams.STDIN and os.path.isfile(path) and not textfiles.is_packed(path)
        total = os.path.getsize(path) // CHUNK + 1 if sized else None
        self._checked = track(checked, "Correcting", progress, total)

    def pieces(self, review: BinaryIO | None = None) -> Iterator[tuple[bytes, bytes]]:
        """The whole file, a piece at a time, before and after."""
        return encodings.encoded(self._path, self._texts(review), self._codec)

    def _texts(self, review: BinaryIO | None) -> Iterator[tuple[str, str]]:
        if review:
            review.write(reviews.header())
        for chunk, changes in self._checked:
            rows = []
            for line, raw, cell, put in chunk:
                if cell in changes and cell and put:
                    after = apply(cell, changes[cell])
                    raw = put(raw, after)
                    self.changed += 1
                    if review:
                        review.write(reviews.rows(line, cell, after, changes[cell]))
                rows.append(raw)
            yield "".join([record[1] for record in chunk]), "".join(rows)


def correct_column(
    checker: Checker,
    path: StrPath,
    column: str,
    output: BinaryIO,
    review: BinaryIO | None = None,
    **options: Any,
) -> int:
    """Write the table to `output` with one column corrected, and return how many cells changed."""
    correction = ColumnCorrection(checker, path, column, **options)
    output.writelines(after for _, after in correction.pieces(review))
    return correction.changed


def _cells(chunk: list[Record]) -> list[str | None]:
    return [cell for _, _, cell, _ in chunk]
