"""Timing, memory and tables, for all the benchmarks."""

import gc
import json
import platform
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import simsearch
from simsearch.evaluation.accuracy import Report, judge
from simsearch.lexicon.pairs import Pair

ENOUGH = 1.5  # seconds of timing for one figure

# The kernel's own high-water mark: ru_maxrss would include the parent's memory.
PROBE = """
import json, re, time
start = time.perf_counter()
{code}
seconds = time.perf_counter() - start
print(json.dumps([seconds, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024]))
"""


class Latency(NamedTuple):
    """Microseconds a call."""

    mean: float
    median: float
    p99: float


def latency(call: Callable[[str], object], words: Sequence[str]) -> Latency:
    """Time one call a word, over and over; the figures are those of the middle pass."""
    passes, clock, spent = [], time.perf_counter_ns, 0
    gc.collect()
    while spent < ENOUGH * 1e9:
        times = []
        for word in words:
            start = clock()
            call(word)
            times.append(clock() - start)
        spent += sum(times)
        times.sort()
        passes.append(Latency(*(x / 1000 for x in (statistics.fmean(times), *percentiles(times)))))
    return sorted(passes)[len(passes) // 2]


def percentiles(times: list[int]) -> tuple[int, int]:
    return times[len(times) // 2], times[len(times) * 99 // 100]


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def fresh_process(code: str, repeats: int = 1) -> tuple[float, float]:
    """The median seconds that some code takes in a new interpreter, and its peak megabytes. Linux only."""
    command = [sys.executable, "-c", PROBE.format(code=code)]
    runs = [
        json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout) for _ in range(repeats)
    ]
    took, megabytes = sorted(runs)[repeats // 2]
    return took, megabytes


def accuracy(suggest: Callable[[str], Sequence[str]], pairs: Sequence[Pair]) -> tuple[float, float]:
    """Percent right first, and in ten."""
    report = Report(judge(pairs, (suggest(pair.wrong) for pair in pairs)), [])
    return 100 * report.accuracy(1), 100 * report.accuracy(10)


def words_of(suggester: simsearch.Suggester, ranker: Any = None, k: int = 11) -> Callable[[str], list[str]]:
    """One more than ten, since the scoring drops the query from its own list."""
    return lambda word: [text for text, _ in suggester.suggest(word, k, ranker)]


def both(scores: tuple[float, float]) -> str:
    return "{:.1f}, {:.1f}".format(*scores)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row at a time."""
    print("\n| " + " | ".join(headings) + " |\n" + "| --- " * len(headings) + "|")
    for row in rows:
        cells = (
            f"{cell:,.{1 if cell < 100 else 0}f}" if isinstance(cell, float) else str(cell) for cell in row
        )
        print("| " + " | ".join(cells) + " |", flush=True)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = name[1] if name else platform.processor()
    return f"{processor}, {simsearch.vector_path()}, Python {platform.python_version()}"
