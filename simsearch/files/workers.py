"""Spreads Python work over processes, in order and in bounded memory. Start at `in_order`."""

import itertools
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simsearch.errors import Error, InputError

FEW = 3  # so many batches are done in about the time that it takes to start the processes

_work: Callable[[Any], Any]  # in a worker process


def cores() -> int:
    """How many this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched[T](items: Iterable[T], size_of: Callable[[T], int], least: int) -> Iterator[list[T]]:
    """The items in lists, each of which ends once their sizes add up to `least`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= least:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def in_order[R, T](
    work: Callable[[Any], R],
    batches: Iterable[T],
    workers: int | None = None,
    sent: Callable[[T], Any] = lambda batch: batch,
) -> Iterator[tuple[T, R]]:
    """Each batch with `work(sent(batch))`. What is sent must pickle; without fork, so must `work`."""
    if workers is not None and workers < 1:
        raise InputError(f"workers must be 1 or more, not {workers}")
    workers, batches = workers or cores(), iter(batches)
    first = list(itertools.islice(batches, max(workers, FEW + 1))) if workers > 1 else []
    count, batches = len(first), itertools.chain(first, batches)
    if count <= FEW:
        return ((batch, work(sent(batch))) for batch in batches)
    return _in_processes(work, batches, min(workers, count), sent)


def _in_processes[R, T](
    work: Callable[[Any], R], batches: Iterator[T], workers: int, sent: Callable[[T], Any]
) -> Iterator[tuple[T, R]]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker has the open model from the start, and shares its memory.
    context = multiprocessing.get_context("fork" if hasattr(os, "fork") else None)
    pool = ProcessPoolExecutor(workers, context, initializer=_start, initargs=(work,))
    waiting: deque[tuple[T, Callable[[], R]]] = deque()
    try:
        for batch in batches:
            waiting.append((batch, pool.submit(_run, sent(batch)).result))
            if len(waiting) > 2 * workers:
                done, result = waiting.popleft()
                yield done, result()
        yield from ((done, result()) for done, result in waiting)
    except BrokenProcessPool as error:
        raise Error("a worker process died, perhaps for lack of memory; try fewer workers") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], Any]) -> None:
    import threading

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # its threads do not survive a fork, and it would wait for them
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker would otherwise wait for ever after its parent is killed."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: Any) -> Any:
    return _work(batch)
