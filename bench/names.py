"""Suggester.match beside rapidfuzz: python -m bench.names [accuracy | time]

The network was fitted on other places, and on no diagnoses and no people.
"""

import argparse
import random
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from rapidfuzz import fuzz, process

import simsearch
from bench import measure
from lexicons.name_errors import Writer, is_for_fitting, key_of, places

QUERIES = 2000  # of each kind
PEER_QUERIES = 400  # the first of those, since rapidfuzz reads the whole list for each
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 1.01)
IN_TEN = ", in ten"

Pairs = list[tuple[str, str]]  # a name as it is written, and its entry


class Peer:
    """rapidfuzz's ratio on sorted words. It gets our keys, made beforehand, and ties go to the commonest."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self.names = sorted(counts, key=lambda name: -counts[name])
        self.keys = list(map(self.sorted_key, self.names))

    @staticmethod
    def sorted_key(name: str) -> str:
        return " ".join(sorted(key_of(name).split()))

    def match(self, name: str) -> list[tuple[str, int, float]]:
        found = process.extract(self.sorted_key(name), self.keys, scorer=fuzz.ratio, limit=10)
        return [(self.names[i], i, score) for _, score, i in found]


def diagnoses() -> dict[str, int]:
    import simple_icd_10_cm as icd

    texts = (icd.get_description(code).strip() for code in icd.get_all_codes())
    return {text: 1 for text in texts if len(text) < 190}


def people() -> dict[str, int]:
    from nba_api.stats.static import players

    return {player["full_name"].strip(): 1 for player in players.get_players()}


def queries(counts: Mapping[str, int], alternates: Mapping[str, list[str]]) -> dict[str, Pairs]:
    """Entries are drawn evenly. A query that is itself an entry is left out: that entry is its answer."""
    writer, names = Writer(counts, 1), [name for name in counts if not is_for_fitting(name)]
    ways: dict[str, Callable[[str], str]] = {
        "One edit": writer.mistyped,
        "Words reordered": writer.reordered,
        "Real alternate names": lambda name: writer.random.choice(alternates.get(name, [name])),
        f"Last of 3 or more words dropped{IN_TEN}": lambda x: (
            writer.without_last(x) if x.count(" ") > 1 else x
        ),
        f"Last of 2 words dropped{IN_TEN}": lambda x: writer.without_last(x) if x.count(" ") == 1 else x,
    }
    kinds = {}
    for kind, way in ways.items():
        pairs = [(way(name), name) for name in writer.random.sample(names, min(len(names), 15 * QUERIES))]
        kinds[kind] = [pair for pair in pairs if pair[0] not in counts][:QUERIES]
    return kinds


def percent_right(match: Callable[[str], Sequence[Sequence[object]]], pairs: Pairs, k: int) -> float | str:
    hits = [entry in [found[0] for found in match(name)[:k]] for name, entry in pairs]
    return 100 * sum(hits) / len(hits) if hits else "–"


def auc(listed: Sequence[float], unlisted: Sequence[float]) -> str:
    signs = np.sign(np.subtract.outer(listed, unlisted))
    return f"{(signs.mean() + 1) / 2:.3f}"


def accuracy(title: str, counts: Mapping[str, int], alternates: Mapping[str, list[str]]) -> None:
    print(f"\n{title}: {len(counts):,} entries")
    kinds, suggester, peer = queries(counts, alternates), simsearch.build(counts, None), Peer(counts)
    rows = [
        ("match", suggester.match, QUERIES),
        ("rapidfuzz", peer.match, PEER_QUERIES),
        ("suggest", suggester.suggest, QUERIES),
    ]
    measure.table(
        ["", *kinds],
        (
            [label, *(percent_right(match, kinds[x][:n], 10 if IN_TEN in x else 1) for x in kinds)]
            for label, match, n in rows
        ),
    )
    doubt(counts, kinds["One edit"])


def doubt(counts: Mapping[str, int], mistyped: Pairs) -> None:
    """Take names off the list, and ask for them, rightly spelt, among mistyped ones that are still on it."""
    mistyped = mistyped[: len(counts) // 4]
    meant = {entry for _, entry in mistyped}
    others = [name for name in counts if name not in meant and not is_for_fitting(name)]
    unlisted = random.Random(2).sample(others, len(mistyped) // 3)
    gone = set(unlisted)
    kept = {name: count for name, count in counts.items() if name not in gone}
    suggester, peer, sides = simsearch.build(kept, None), Peer(kept), ([x for x, _ in mistyped], unlisted)

    def tops(match: Callable[[str], Sequence[tuple[str, int, float]]], n: int) -> list[list[float]]:
        return [[found[0][2] if (found := match(name)) else 0 for name in side[:n]] for side in sides]

    ours = tops(suggester.match, QUERIES)
    print(f"\nAUC: match {auc(*ours)}, rapidfuzz {auc(*tops(peer.match, PEER_QUERIES))}")
    chances = np.concatenate(ours)
    hits = [percent_right(suggester.match, [pair], 1) for pair in mistyped] + [0.0] * len(unlisted)
    bands, right = np.digitize(chances, BANDS[1:]), np.array(hits)
    measure.table(
        ["Probability from", "Names", "Mean, percent", "Right, percent"],
        (
            [
                str(BANDS[i]),
                int((bands == i).sum()),
                100 * chances[bands == i].mean(),
                right[bands == i].mean(),
            ]
            for i in np.unique(bands)
        ),
    )


def timing(counts: Mapping[str, int], alternates: Mapping[str, list[str]]) -> None:
    names = [name for pairs in queries(counts, alternates).values() for name, _ in pairs]
    random.Random(0).shuffle(names)
    suggester = simsearch.build(counts, None)
    first = measure.seconds(lambda: suggester.match("a"), 1)
    ours, peer = (
        measure.latency(suggester.match, names),
        measure.latency(Peer(counts).match, names[:PEER_QUERIES]),
    )
    many = [
        1e6 * measure.seconds(lambda n=n: suggester.match_many(names, workers=n)) / len(names)
        for n in (1, None)
    ]
    print(f"{measure.machine()}. The first call takes {first:.1f} s.")
    measure.table(
        ["Microseconds a name", "match", "match_many, one thread", "All threads", "rapidfuzz", "Ratio"],
        [["Mean", ours.mean, *many, peer.mean, peer.mean / ours.mean]],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["accuracy", "time"], nargs="?", default="accuracy")
    if parser.parse_args().part == "time":
        timing(*places())
        return
    accuracy("Places", *places())
    accuracy("ICD-10-CM diagnoses", diagnoses(), {})
    accuracy("NBA players", people(), {})


if __name__ == "__main__":
    main()
