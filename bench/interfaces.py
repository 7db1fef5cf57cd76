"""Lookups of every kind through every interface: python -m bench.interfaces

The inputs are generated, so nothing was tuned to them. German and Korean are timed if they are installed.
"""

import contextlib
import functools
import itertools
import random
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import simsearch
from bench import data, measure

COUNT = 3000


class Case(NamedTuple):
    suggester: simsearch.Suggester
    words: list[str]
    k: int = 10
    ranker: str = "default"


def cases() -> Iterator[tuple[str, Case]]:
    en, rng = simsearch.load("en"), random.Random(0)
    common = [word for word in en if word.islower() and en.frequency(word) > 2.5]

    def typos(words: list[str]) -> list[str]:
        return [pair.wrong for pair in data.slips(words, COUNT)]

    def noise(length: int, count: int = COUNT) -> list[str]:
        return ["".join(rng.choices(string.ascii_lowercase, k=length)) for _ in range(count)]

    wrong = typos(common)
    yield "misspelt", Case(en, wrong)
    yield "correct", Case(en, rng.choices(common, k=COUNT))
    yield "Capitalised", Case(en, [word.capitalize() for word in wrong])
    for length in (1, 3, 10, 30, 200):
        yield f"{length} random letters", Case(en, noise(length))
    for k in (1, 100, 1000):
        yield f"k = {k:,}", Case(en, wrong[: COUNT // (1 + k // 100)], k)
    yield "product ranker", Case(en, wrong, ranker="product")
    yield "100,000 added words", Case(en.with_words(noise(8, 100_000)), wrong)
    yield "language=None", Case(simsearch.build(list(en), None), wrong)
    for language in ("de", "ko"):
        with contextlib.suppress(simsearch.NotInstalledError):
            suggester = simsearch.load(language)
            yield language, Case(suggester, typos(list(suggester)))


def piped(arguments: list[str], lines: list[str]) -> float:
    """Seconds that a command takes over these lines, beyond what it takes over one."""

    def run(part: list[str]) -> float:
        text = "\n".join([*part, ""]).encode()
        return measure.seconds(
            lambda: subprocess.run(arguments, input=text, capture_output=True, check=True), 3
        )

    return run(lines) - run(lines[:1])


def row(name: str, case: Case) -> list[object]:
    suggester, words, k, ranker = case
    one = measure.latency(lambda word: suggester.suggest(word, k, ranker), words)
    times: list[float] = [
        measure.seconds(lambda: suggester.suggest_many(words, k, ranker, workers=1), 3),
        measure.seconds(lambda: suggester.candidates(words, k, ranker, workers=1), 3),
    ]
    with tempfile.TemporaryDirectory() as scratch:
        saved = str(Path(scratch, "index"))
        suggester.save(saved)
        command = [sys.executable, "-m", "simsearch", "suggest", "-k", str(k), "--ranker", ranker]
        times.append(piped([*command, "--lexicon", saved], words))
    return [name, one.median, f"{one.p99 / one.median:.1f}×", *(1e6 * time / len(words) for time in times)]


def change(earlier: int, count: int = 1000) -> float:
    """Mean microseconds to add a word and look it up, after so many earlier changes."""
    rng, en = random.Random(0), simsearch.load("en")
    words = ["".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(earlier + count)]

    def add(suggester: simsearch.Suggester, word: str) -> simsearch.Suggester:
        suggester = suggester.with_words([word])
        suggester.suggest(word[1:])
        return suggester

    start = functools.reduce(add, words[:earlier], en)
    return 1e6 * measure.seconds(lambda: functools.reduce(add, words[earlier:], start), 3) / count


def main() -> None:
    print(measure.machine())
    measure.ENOUGH = 0.3
    headings = ["µs a word", "One call", "p99 / median", "suggest_many", "candidates", "Command, all cores"]
    measure.table(headings, (row(*case) for case in cases()))
    pipe = [str(Path(sys.executable).with_name("simsearch-ispell")), "-a"]
    for name, (_, words, *_) in itertools.islice(cases(), 2):
        print(f"simsearch-ispell, {name}: {1e6 * piped(pipe, words) / len(words):.1f} µs a line")
    print(f"One change: {change(10):.0f} µs after 10 others, {change(10_000):.0f} µs after 10,000")


if __name__ == "__main__":
    main()
