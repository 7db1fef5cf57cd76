"""Spreading work that releases the GIL over threads."""

from collections.abc import Callable, Iterator, Sequence


def in_threads[T, R](work: Callable[[T], R], items: Sequence[T], threads: int) -> Iterator[R]:
    """Like `map`, on several threads. An error or Ctrl-C cancels what has not started."""
    if threads == 1 or len(items) <= 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
