"""Spreading work that releases the GIL over threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def thread_count(workers: int | None) -> int:
    return workers or os.cpu_count() or 1


def in_threads(work: Callable[[T], R], items: Sequence[T], workers: int | None = None) -> Iterator[R]:
    """Like `map`, on `workers` threads or one a core. An error or Ctrl-C cancels what has not started."""
    threads = min(thread_count(workers), len(items))
    if threads <= 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
