"""Does memory grow over ten million lookups? Run python -m bench.memory; it exits 1 if so. Needs Linux."""

import argparse
import itertools
import mmap
import random
import string
import sys
from collections.abc import Iterator

import simsearch

BATCH = 500
ALLOWED = 8 << 20  # under a byte a lookup, at the default count


def resident() -> int:
    """The bytes in memory now, without mapped files, which come in as they are touched."""
    with open("/proc/self/statm") as file:
        _, pages, shared, *_ = map(int, file.read().split())
    return (pages - shared) * mmap.PAGESIZE


def batches(suggester: simsearch.Suggester) -> Iterator[list[str]]:
    """Ever new queries, so that an unbounded cache would show."""
    rng, words = random.Random(0), list(suggester)

    def query(word: str) -> str:
        at = rng.randrange(len(word))
        typo = word[:at] + "".join(rng.choices(string.ascii_lowercase + "é’", k=2)) + word[at + 1 :]
        return rng.choice([word, typo, typo, typo, typo.title()])

    while True:
        yield list(map(query, rng.choices(words, k=BATCH)))


def sizes(suggester: simsearch.Suggester, lookups: int) -> Iterator[int]:
    """Resident memory after each tenth of the lookups, which go through each interface in turn."""
    calls = itertools.cycle(
        [
            lambda words: [(word in suggester, suggester.suggest(word)) for word in words],
            lambda words: suggester.suggest_many(words, workers=2),
            lambda words: suggester.candidates(words, workers=1),
            lambda words: suggester.suggest_many(words, 30, "product", workers=1),
        ]
    )
    queries = batches(suggester)
    for _ in range(10):
        for words in itertools.islice(queries, max(lookups // BATCH // 10, 1)):
            next(calls)(words)
        yield resident()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lookups", type=int, default=10_000_000)
    args = parser.parse_args()
    measured = []
    for tenth, size in enumerate(sizes(simsearch.load("en").with_words(["kubectl"]), args.lookups), 1):
        measured.append(size)
        print(f"{args.lookups * tenth // 10:>12,} lookups  {size / 2**20:7.1f} MiB", flush=True)
    growth = measured[-1] - measured[0]
    print(f"Growth after the first tenth: {growth / 2**20:.1f} MiB")
    return int(growth > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
