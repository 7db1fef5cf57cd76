"""English accuracy, latency, memory and start-up beside the peers: python -m bench [DATA]"""

import argparse
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import simsearch
from bench import data, measure, peers
from bench.measure import Latency
from simsearch.files.resources import shipped
from simsearch.lexicon.pairs import Pair

YARDSTICK = "Aspell ultra"
SLOW = ("Aspell slow", "Hunspell", "rapidfuzz scan")
SLOW_WORDS = 500  # the slow peers are timed on this many
WITH_OUR_WORDS = "import simsearch; en = simsearch.load(); words = sorted(en, key=en.frequency)[::-1]; "
COUNTS = "[10 ** en.frequency(word) for word in words]"
LABEL_OFFSETS = {"Aspell slow": (-31, -3), "symspellpy": (-4, -13), YARDSTICK: (0, -13)}  # in points

# Python that leaves a function `suggest`. It is run here, and again in a new process for start-up and memory.
SETUPS = {
    **{f"Aspell {mode}": f"suggest = peers.aspell({mode!r})" for mode in peers.ASPELL_MODES},
    "Hunspell": "suggest = peers.hunspell()",
    "symspellpy": "suggest = peers.symspell()",
    "symspellpy, our words": f"{WITH_OUR_WORDS}suggest = peers.symspell(words, {COUNTS})",
    "rapidfuzz scan": f"{WITH_OUR_WORDS}suggest = peers.rapidfuzz_scan(words)",
}


class Result(NamedTuple):
    scores: dict[str, tuple[float, float]]
    latency: Latency
    start: float  # seconds to import, load and suggest once
    megabytes: float


def ours(ranker: str | None, sets: dict[str, list[Pair]]) -> Result:
    en = simsearch.load("en")
    scores = {name: measure.accuracy(measure.words_of(en, ranker), pairs) for name, pairs in sets.items()}
    call = (lambda word: en.suggest(word, 10, ranker)) if ranker else en.suggest
    start = measure.fresh_process(f"import simsearch; simsearch.suggest('kween', 10, {ranker!r})", 5)
    return Result(scores, measure.latency(call, data.queries(sets)), *start)


def peer(name: str, sets: dict[str, list[Pair]]) -> Result:
    setup, scope = f"from bench import peers; {SETUPS[name]}", {}
    exec(setup, scope)
    scores = {part: measure.accuracy(scope["suggest"], pairs) for part, pairs in sets.items()}
    # Aspell is timed without fetching its strings, which through ctypes would count against it.
    call = peers.aspell_search_only(name.split()[1]) if name.startswith("Aspell") else scope["suggest"]
    words = data.queries(sets)[: SLOW_WORDS if name in SLOW else None]
    return Result(scores, measure.latency(call, words), *measure.fresh_process(f"{setup}; suggest('kween')"))


def building() -> None:
    en = simsearch.load("en")
    took, megabytes = measure.fresh_process(f"import simsearch; simsearch.build({shipped('en.words.xz')!r})")
    size = len(en.to_bytes()) / 1e6
    print(f"\nIndexing {len(en):,} words: {took:.2f} s and {megabytes:.0f} MB; the file is {size:.1f} MB")


def whole_lexicon(sets: dict[str, list[Pair]]) -> Iterator[list[object]]:
    """What the product ranker loses to its shortlist."""
    import numpy as np

    from simsearch.ranking import measures, product

    en, ranker = simsearch.load("en"), product.ranker(product.Product())
    everything = np.arange(en.engine.index.meta["offered"], dtype=np.int32)[None]

    plain = peers.rapidfuzz_scan(sorted(en))  # like the product, it knows no frequencies

    def exhaustive(word: str) -> list[str]:
        [scores] = measures.measure(en.engine.searcher, ranker, (en.engine.query(word),), everything)["score"]
        best = np.flatnonzero(scores >= np.partition(scores, -11)[-11])
        return [en.word(number) for number in best[np.argsort(-scores[best], kind="stable")].tolist()]

    for name, pairs in sets.items():
        calls: list[Callable[[str], list[str]]] = [measure.words_of(en, "product"), exhaustive, plain]
        yield [name, *(f"{measure.accuracy(call, pairs)[1]:.2f}" for call in calls)]


def chart(results: dict[str, Result], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, result in results.items():
        point = 1e6 / result.latency.mean, statistics.fmean(first for first, _ in result.scores.values())
        colour = "tab:red" if name.startswith("simsearch") else "tab:gray"
        axes.plot(*point, "o", color=colour)
        offset = LABEL_OFFSETS.get(name, (0, 6))
        axes.annotate(name, point, offset, textcoords="offset points", ha="center", color=colour, size=9)
    axes.set(
        xscale="log", xlabel="words a second, one thread", ylabel="first suggestion right, % (mean of sets)"
    )
    axes.margins(0.12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", nargs="?", type=Path, help="a folder with en-*.dev.tsv (default: codespell's list)"
    )
    parser.add_argument(
        "--quick", action="store_true", help="leave out the slow peers and the whole-lexicon check"
    )
    parser.add_argument("--chart", type=Path, help="draw accuracy against speed")
    args = parser.parse_args()
    sets = data.sets(args.data)
    print(measure.machine())

    results = {"simsearch": ours(None, sets), "simsearch product": ours("product", sets)}
    for name in SETUPS:
        try:
            if not (args.quick and name in SLOW):
                results[name] = peer(name, sets)
        except simsearch.NotInstalledError as error:
            print(f"{name} is left out: {error}")
    rows = ([name, *map(measure.both, result.scores.values())] for name, result in results.items())
    measure.table(["First, in ten (%)", *sets], rows)
    rows = (
        [name, *result.latency, 1000 * result.start, result.megabytes] for name, result in results.items()
    )
    measure.table(["", "Mean µs", "Median", "p99", "Start-up ms", "Peak MB"], rows)
    building()
    if not args.quick:
        measure.table(
            ["Product ranker, in ten", "Shortlist", "Whole lexicon", "Plain edit distance"],
            whole_lexicon(sets),
        )
    if args.chart:
        chart(results, args.chart)


if __name__ == "__main__":
    main()
