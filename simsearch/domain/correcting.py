"""Streams a table through a Checker on every core, in order and in bounded memory."""

import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import BinaryIO

from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding, apply
from simsearch.domain import review as reviews
from simsearch.errors import Error, InputError
from simsearch.files import streams, textfiles
from simsearch.files.progress import track
from simsearch.files.records import Record, records
from simsearch.files.storage import StrPath

CHUNK = 1 << 18  # characters of the file that a worker takes at a time

Changes = dict[str, list[Finding]]

_checker: Checker  # in a worker process


def correct_column(
    checker: Checker,
    path: StrPath,
    column: str,
    output: BinaryIO,
    review: BinaryIO | None = None,
    *,
    threshold: float | None = None,
    workers: int | None = None,
    progress: bool = False,
) -> int:
    """Write the table to `output` with one column corrected, and return how many cells changed."""
    if workers is not None and workers < 1:
        raise InputError(f"workers must be 1 or more, not {workers}")
    sized = path != streams.STDIN and os.path.isfile(path) and not textfiles.is_packed(path)
    total = os.path.getsize(path) // CHUNK + 1 if sized else None
    checked = _checked(checker, _chunks(records(path, column)), threshold, workers or os.cpu_count() or 1)
    changed = 0
    if review:
        review.write(reviews.header())
    for chunk, changes in track(checked, "Correcting", progress, total):
        pieces = []
        for line, raw, cell, put in chunk:
            if cell in changes and cell and put:
                after = apply(cell, changes[cell])
                raw = put(raw, after)
                changed += 1
                if review:
                    review.write(reviews.rows(line, cell, after, changes[cell]))
            pieces.append(raw)
        output.write(streams.encode("".join(pieces)))
    return changed


def _chunks(table: Iterator[Record]) -> Iterator[list[Record]]:
    chunk, size = [], 0
    for record in table:
        chunk.append(record)
        size += len(record[1])
        if size >= CHUNK:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _cells(chunk: list[Record]) -> list[str | None]:
    return [cell for _, _, cell, _ in chunk]


def _checked(
    checker: Checker, chunks: Iterator[list[Record]], threshold: float | None, workers: int
) -> Iterator[tuple[list[Record], Changes]]:
    first = list(itertools.islice(chunks, 2))
    chunks = itertools.chain(first, chunks)
    if workers == 1 or len(first) == 1:
        yield from ((chunk, checker.changes(_cells(chunk), threshold)) for chunk in chunks)
        return
    waiting: deque[tuple[list[Record], Future[Changes]]] = deque()
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(checker,))
    try:
        for chunk in chunks:
            waiting.append((chunk, pool.submit(_changes, _cells(chunk), threshold)))
            if len(waiting) > 2 * workers:
                done, changes = waiting.popleft()
                yield done, changes.result()
        yield from ((done, changes.result()) for done, changes in waiting)
    except BrokenProcessPool as error:
        raise Error("a worker process died, perhaps for lack of memory; try fewer workers") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(checker: Checker) -> None:
    global _checker
    _checker = checker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker would otherwise wait for ever after its parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _changes(cells: list[str | None], threshold: float | None) -> Changes:
    return _checker.changes(cells, threshold)
