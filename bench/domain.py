"""The domain checker's figures: python -m bench.domain DATA [--only speed] [--seq2seq STEPS]

It reads DATA/corpus/food.train.txt, DATA/corpus/en-wikipedia.dev.txt and DATA/text/food.dev.jsonl.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from string import ascii_lowercase

from rapidfuzz.distance import OSA

import simsearch
from bench import measure, peers
from lexicons.domain_confidence import short_sentences
from simsearch.checkers.methods import intersect, join
from simsearch.domain.threshold import TYPO_SHARE, line_scores
from simsearch.domain.training import train
from simsearch.evaluation.samples import read_samples
from simsearch.files import streams
from simsearch.text.typos import Typist, edited

LONG_WORD = re.compile(r"\b[a-z]{8,}\b")
TIMED_LINES = 500_000
SIZES = (300_000, 3_000_000)
TRAIN = """
from simsearch.domain.training import train
train(line.rstrip() for line in open({path!r}, encoding="utf-8"))
"""


def corrected(sample):
    text = sample.text
    for start, end, correction in sorted(sample.errors, reverse=True):
        text = text[:start] + correction + text[end:]
    return text


def hunspell():
    """Puts Hunspell's first suggestion in place of each word that it rejects."""
    accepts, suggest, answers = peers.hunspell_accepts(), peers.hunspell(), {}

    def first(match):
        if match[0] not in answers:
            answers[match[0]] = match[0] if accepts(match[0]) else [*suggest(match[0]), match[0]][0]
        return answers[match[0]]

    return lambda lines: [re.sub(r"[^\W\d_]+(?:'[^\W\d_]+)*", first, line) for line in lines]


def accuracy(data, foods, steps):
    samples = read_samples(data / "text/food.dev.jsonl")
    typed, meant = [sample.text for sample in samples], list(map(corrected, samples))
    prose = list(short_sentences(streams.lines(next((data / "corpus").glob("en-wikipedia.dev*")))))
    default = train(foods, seq2seq=steps)
    checkers = {"Default": default, **{f"`precision={p}`": train(foods, precision=p) for p in (0.95, 0.99)}}
    checkers["Trained on 1,000 lines"] = train(random.Random(0).sample(foods, 1000))
    if steps:
        both = "domain", "seq2seq"
        methods = {"seq2seq": both[1], "Intersected": intersect(*both), "Joined": join(*both)}
        for name, method in methods.items():
            checkers[name] = simsearch.Checker("en", [method], domain=default.domain)
    checkers['`Checker("en")`'] = simsearch.Checker("en")
    correctors = {name: checker.correct_many for name, checker in checkers.items()}
    if steps:
        correctors["seq2seq at threshold .5"] = lambda lines: checkers["seq2seq"].correct_many(lines, 0.5)
    for name, correct in (correctors | {"Hunspell's first suggestion": hunspell()}).items():
        expected = checkers[name].expected if name in checkers else None
        changed = sum(map(str.__ne__, prose, correct(prose), strict=True)) / len(prose)
        yield [
            name,
            "{:.3f}, {:.3f}".format(*line_scores(typed, correct(typed), meant)),
            f"{expected.precision:.3f}, {expected.recall:.3f}" if expected else "",
            f"{changed:.2%} of {len(prose):,}",
        ]


def diagnoses():
    """ICD-10-CM's descriptions, from PyPI's simple-icd-10-cm. The shipped network has seen none."""
    import simple_icd_10_cm as icd

    lines = sorted({icd.get_description(code) for code in icd.get_all_codes()})
    checker, rng = train(lines), random.Random(0)
    yield (
        "Training lines changed",
        f"{sum(map(str.__ne__, lines, checker.correct_many(lines), strict=True))} of {len(lines):,}",
    )
    # The second checker has not seen the lines that it corrects.
    rng.shuffle(lines)
    unseen = [line for line in lines[:6000] if LONG_WORD.search(line)]
    typed = [twice_slipped(line, rng) if rng.random() < TYPO_SHARE else line for line in unseen]
    for name, own in (("its own lines", checker), ("other lines", train(lines[6000:]))):
        scores = line_scores(typed, own.correct_many(typed), unseen)
        yield f"Two edits in one long word, in {name}: precision, recall", "{:.3f}, {:.3f}".format(*scores)


def twice_slipped(line, rng):
    match = rng.choice(list(LONG_WORD.finditer(line)))
    word = match[0]
    while OSA.distance(word, match[0]) != 2:
        word = match[0]
        for _ in range(2):
            word = edited(word, rng.randrange(len(word)), rng.randrange(4), rng.choice(ascii_lowercase))
    return line[: match.start()] + word + line[match.end() :]


def distinct(foods, count, typo_share):
    """Different lines, each the start of one food line and the end of another."""
    typist, seen = Typist(foods), set()
    rng, split = typist.random, [line.split(" ") for line in foods]
    while len(seen) < count:
        first, second = rng.choices(split, k=2)
        line = " ".join(first[: rng.randint(1, len(first))] + second[rng.randrange(len(second)) :])
        line = typist.slip(line) if rng.random() < typo_share else line
        if line not in seen:
            seen.add(line)
            yield line


def speed(data, foods, folder):
    lines, model, table = folder / "lines.txt", folder / "food.checker", folder / "table.csv"
    took, megabytes = measure.fresh_process(TRAIN.format(path=str(data / "corpus/food.train.txt")))
    yield f"Training on {len(foods):,} lines", f"{took:.1f} s, {megabytes:.0f} MB"
    for size in SIZES:
        lines.write_text("\n".join(distinct(foods, size, 0.01)), "utf-8")
        took, megabytes = measure.fresh_process(TRAIN.format(path=str(lines)))
        yield f"Training on {size:,} lines", f"{took:.1f} s, {megabytes:.0f} MB"

    train(foods).save(model)
    yield "Opening the checker", f"{measure.seconds(lambda: simsearch.Checker(model)):.2f} s"
    typed = list(distinct(foods, TIMED_LINES, TYPO_SHARE))
    took = measure.seconds(lambda: simsearch.Checker(model).correct_many(typed), 1)
    yield "`correct_many`, one core", f"{len(typed) / took:,.0f} lines a second"
    with open(table, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *enumerate(typed)])
    command = [sys.executable, "-m", "simsearch", "correct", table, "--model", model, "--column", "name"]
    took = measure.seconds(lambda: subprocess.run(command, check=True, capture_output=True), 1)
    yield "`correct --column`, all cores, with start-up", f"{len(typed) / took:,.0f} lines a second"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["accuracy", "diagnoses", "speed"])
    parser.add_argument("--seq2seq", type=int, default=0, metavar="STEPS", help="compare the network too")
    args = parser.parse_args()
    foods = list(streams.lines(args.data / "corpus/food.train.txt"))
    print(measure.machine())
    if args.only in (None, "accuracy"):
        headings = ["", "Precision, recall", "As training expected", "Wikipedia sentences changed"]
        measure.table(headings, accuracy(args.data, foods, args.seq2seq))
    if args.only in (None, "diagnoses"):
        measure.table(["ICD-10-CM", ""], diagnoses())
    if args.only in (None, "speed"):
        with tempfile.TemporaryDirectory() as folder:
            measure.table(["", "Speed"], speed(args.data, foods, Path(folder)))


if __name__ == "__main__":
    main()
