"""The engine's speed beside Aspell's, by instruction set, call and size: python -m bench.engine DATA [LARGE]

LARGE is the list that lexicons/large.py writes. The indexes of it, and of ten times as many words, are kept
beside it, so delete them when the index's layout or the ranker changes.
"""

import argparse
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import simsearch
from bench import data, measure, peers, scale
from simsearch import _core
from simsearch.lexicon.pairs import Pair
from simsearch.lexicon.wordlists import read_words

TURNS = 15
BESIDE = ["Mean µs", "Median", "p99", "Aspell ultra", "Ratio"]


def beside_aspell(call: Callable[[str], object], words: Sequence[str]) -> list[object]:
    """A call is timed between two timings of Aspell, so that drift cancels."""
    yardstick = peers.aspell_search_only("ultra")
    before, own, after = (measure.latency(timed, words) for timed in (yardstick, call, yardstick))
    theirs = (before.mean + after.mean) / 2
    return [*own, theirs, f"{theirs / own.mean:.1f}×"]


def vector_paths(words: Sequence[str]) -> Iterator[list[object]]:
    saved = simsearch.load("en").to_bytes()
    for path in reversed(_core.PATHS):
        os.environ["SIMSEARCH_VECTORS"] = path
        yield [path, *beside_aspell(simsearch.Suggester.from_bytes(saved).suggest, words)]
    del os.environ["SIMSEARCH_VECTORS"]


def calls(words: list[str]) -> Iterator[list[object]]:
    """Each call beside a loop of `suggest`. All of them keep their results."""
    en, many = simsearch.load("en"), words * (30_000 // len(words) + 1)
    works: dict[str, Callable[[], object]] = {
        "suggest_many, one thread": lambda: en.suggest_many(many, workers=1),
        "suggest_many, two threads": lambda: en.suggest_many(many, workers=2),
        "candidates of one word": lambda: [en.candidates([word]) for word in many],
        "in": lambda: [word in en for word in many],
    }
    for name, work in works.items():
        # They take turns, so that drift cancels. The pair with the middle ratio counts.
        turns = [
            (measure.seconds(work, 1), measure.seconds(lambda: [en.suggest(word) for word in many], 1))
            for _ in range(TURNS)
        ]
        own, loop = sorted(turns, key=lambda pair: pair[0] / pair[1])[TURNS // 2]
        yield [name, *(f"{1e6 * time / len(many):.2f}" for time in (own, loop)), f"{own / loop:.3f}"]


def sizes(large: Path, sets: dict[str, list[Pair]]) -> Iterator[list[object]]:
    words, saved, huge = data.queries(sets), large.with_suffix(".simsearch"), large.with_suffix(".huge")
    seconds, _ = measure.fresh_process(
        f"import simsearch; simsearch.build({str(large)!r}).save({str(saved)!r})"
    )
    if not huge.exists():
        *_, most = scale.lexicons(read_words(large).words, sets, scale.SIZES[-1])
        simsearch.build(most).save(huge)
        del most
    for path, took in ((saved, seconds), (huge, "")):
        suggester = simsearch.load(path)
        slips = data.slips([suggester.word(i) for i in range(0, len(suggester), 50)], 2000)
        found = measure.both(measure.accuracy(measure.words_of(suggester), slips))
        timing = beside_aspell(suggester.suggest, words)
        yield [f"{len(suggester):,}", *timing, took, path.stat().st_size / 1e6, found]


def accuracy(sets: dict[str, list[Pair]]) -> Iterator[list[object]]:
    """Without the answers that are never offered. The slow scan is run on the typists' set alone."""
    en = simsearch.load("en")
    scan = peers.rapidfuzz_scan(sorted(en, key=en.frequency)[::-1])
    for name, pairs in (sets | {"slips in any word": data.slips(list(en), 2000)}).items():
        kept = [pair for pair in pairs if any(en.engine.offered(right) is not None for right in pair.right)]
        theirs = measure.both(measure.accuracy(scan, kept)) if name == "en-twitter" else ""
        yield [name, measure.both(measure.accuracy(measure.words_of(en), kept)), theirs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("large", nargs="?", type=Path)
    args = parser.parse_args()
    sets = data.sets(args.data)
    words = data.queries(sets)
    print(measure.machine())
    measure.table(["Path", *BESIDE], vector_paths(words))
    measure.table(["Call", "µs a word", "A loop of suggest", "Share"], calls(words))
    if args.large:
        measure.table(
            ["Entries", *BESIDE, "Build s", "File MB", "Slips in any word"], sizes(args.large, sets)
        )
    measure.table(["First, in ten (%)", "simsearch", "rapidfuzz scan"], accuracy(sets))


if __name__ == "__main__":
    main()
