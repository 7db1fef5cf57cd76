"""Fits the network behind `Suggester.match`: python -m lexicons.names DATA

The lists are GeoNames' places and USDA's foods, whole and in samples of many sizes. Names are drawn only from
the half that `is_for_fitting`, and bench/names.py draws from the other half.
"""

import argparse
import json
import random
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

import simsearch
from lexicons.name_errors import Writer, is_for_fitting, places
from simsearch._names import FEATURES
from simsearch.evaluation import calibration
from simsearch.files.textfiles import read_text
from simsearch.index.engine import clean
from simsearch.languages.base import normal_form
from simsearch.matching.keys import forms_of
from simsearch.matching.matcher import NETWORK, Matcher

UNLISTED = 0.25  # of the names that are asked for: the probabilities assume this share
LEFT_OUT = 0.15  # of a list's names for fitting, to be the unlisted ones
LONGEST = 150  # which leaves room for another word
# For each source: the size of a list, how many such lists are made, and how many names are asked of each.
PLACES = [
    (200_000, 2, 45_000),
    (30_000, 2, 10_000),
    (3_000, 6, 3_000),
    (300, 20, 500),
    (30, 100, 60),
    (5, 200, 12),
]
FOODS = [(20_000, 1, 15_000), (1_000, 6, 1_500), (50, 40, 80)]
# The ways to write a name, and how often each is taken.
WAYS = {
    (): 14,
    (Writer.mistyped,): 26,
    (Writer.mistyped, Writer.mistyped): 6,
    (Writer.reordered,): 12,
    (Writer.reordered, Writer.mistyped): 5,
    (Writer.without_last,): 8,
    (Writer.without_words,): 12,
    (Writer.without_words, Writer.mistyped): 3,
    (Writer.without_words, Writer.reordered): 2,
    (Writer.with_word,): 6,
    (Writer.with_word, Writer.mistyped): 1,
    (Writer.shortened,): 5,
    (Writer.run_together,): 3,
}
ALTERNATE = 0.2  # how often a place that has other names goes by one
UNITS = 30


def written(name: str, writer: Writer, alternates: Mapping[str, list[str]]) -> str:
    rng, text = writer.random, name
    if name in alternates and rng.random() < ALTERNATE:
        text = rng.choice(alternates[name])
    else:
        for way in rng.choices(list(WAYS), list(WAYS.values()))[0]:
            text = way(writer, text)
    return writer.restyled(text) if rng.random() < 0.4 else text


def stranger(name: str, writer: Writer, alternates: Mapping[str, list[str]]) -> str:
    """An unlisted name: rightly spelt, which is the hardest to tell; or with errors; or garbled."""
    chance = writer.random.random()
    if chance < 0.85:
        return name if chance < 0.5 else written(name, writer, alternates)
    for _ in range(writer.random.randint(2, 5)):
        name = writer.mistyped(name)
    return name


def examples(
    counts: Mapping[str, int], alternates: Mapping[str, list[str]], asked: int, seed: int
) -> Iterator[calibration.Examples]:
    """Names that are asked of one list. With an even seed it has counts, which sway half the names."""
    writer, counted = Writer(counts, seed), seed % 2 == 0
    rng, names = writer.random, list(filter(is_for_fitting, counts))
    if len(names) < 2:
        return
    rng.shuffle(names)
    cut = max(int(LEFT_OUT * len(names)), 1)
    unlisted, listed, left_out = names[:cut], names[cut:], set(names[:cut])
    suggester = simsearch.build({x: counts[x] if counted else 1 for x in counts if x not in left_out}, None)
    ids = {entry: number for number, entry in enumerate(suggester)}

    half = int(asked * (1 - UNLISTED) / 2)
    sway = [(counts[name] + 1) ** 0.7 if counted else 1 for name in listed]
    meant = rng.choices(listed, k=half) + rng.choices(listed, sway, k=half)
    meant += rng.choices(unlisted, k=asked - len(meant))
    texts = [(stranger if name in left_out else written)(name, writer, alternates) for name in meant]
    forms = [forms_of(clean(text)) for text in texts]
    features, found, groups, ends = Matcher(suggester.engine).catalogue.evidence(forms, 10)
    right = found == np.repeat([ids.get(name, -1) for name in meant], np.diff(ends, prepend=0))
    yield calibration.Examples(features.copy(), groups, right, right, FEATURES)


def all_examples(data: Path) -> Iterator[calibration.Examples]:
    counts, alternates = places()
    lines = normal_form(read_text(next(data.glob("corpus/food.train.txt*")))).splitlines()
    foods = {line.strip(): 1 for line in lines if 0 < len(line.strip()) <= LONGEST}
    rng = random.Random(0)
    for source, plans in (counts, PLACES), (foods, FOODS):
        names = list(source)
        for size, lists, asked in plans:
            for i in range(lists):
                sample = {name: source[name] for name in rng.sample(names, min(size, len(names)))}
                yield from examples(sample, alternates, asked, 2 * rng.getrandbits(30) + i % 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = calibration.Examples.joined(all_examples(parser.parse_args().data))
    network = calibration.fit(data, epochs=12, units=UNITS)
    text = json.dumps(network._asdict(), separators=(",", ":"))
    (Path(__file__).parent / "data" / NETWORK).write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
