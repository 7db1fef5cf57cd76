"""Fits lexicons/data/domain.confidence.json: python -m lexicons.domain_confidence DATA

Run it again after changing checkers/lines/options.py or evidence.py, or the English lexicon or context
model. It trains many domains, large and small, and puts typos into lines that each has not seen: lines like
its own, lines about other things, and lines of another kind altogether. So the network learns to tell a
typo from a word that is merely unfamiliar. It reads DATA/corpus/food.train.txt and en-wikipedia.train.txt.xz.
"""

import argparse
import random
import re
import zlib
from itertools import islice
from pathlib import Path

import numpy as np
from simsearch.checkers.lines.evidence import GENERAL_COLUMNS, features
from simsearch.checkers.lines.model import Lexicon

import simsearch
from lexicons.context import paragraphs
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Calibration, Network
from simsearch.checkers.domain import SHIPPED, changes
from simsearch.domain.training import is_held_back, learn
from simsearch.evaluation.calibration import Examples, fit
from simsearch.text.tokens import batches
from simsearch.text.typos import Typist

ERROR_WEIGHT = 0.3 / 0.7  # each line is used both clean and with a typo, where 30% are assumed to have one
WITHOUT_GENERAL = 10  # one passage in this many hides the general model, as German has none
TWO_SLIPS, TWO_TYPOS = 0.08, 0.15  # in one place, and anywhere in a line
NETWORKS, UNITS, EPOCHS = 3, 32, 8  # an average of small ones does not learn rare words by heart


def short_sentences(texts):
    """Sentences and clauses about as long as a line of a table."""
    for text in texts:
        yield from (part for part in re.split(r"(?<=[a-z][.;:]) ", text.strip()) if 15 <= len(part) <= 90)


def exotic(lines, rare, rng):
    """The lines with rare words in place of one or two of theirs, as in the table of another country."""
    for line in lines:
        for _ in range(rng.randint(1, 2)):
            if words := list(re.finditer(r"[A-Za-z]{4,}", line)):
                old, new = rng.choice(words), rng.choice(rare)
                line = line[: old.start()] + (new if old[0].islower() else new.title()) + line[old.end() :]
        yield line


def trials(foods, prose, rare, rng):
    """Pairs of lines to train on and lines to correct."""

    def parted(key, parts, part):
        held = [zlib.crc32(key(line).lower().encode()) % parts == part for line in foods]
        return [
            [line for line, out in zip(foods, held, strict=True) if out == side] for side in (False, True)
        ]

    for part in range(7):
        rest, held = parted(str, 7, part)
        yield rest, held * 4 + rng.sample(rest, 5000) + rng.sample(prose, 1000)
    # Lines that start alike are about one food or brand, so these have many unfamiliar words.
    for part in range(4):
        rest, held = parted(lambda line: re.split(r"\W", line)[0], 4, part)
        yield rest, held * 2 + rng.sample(prose, 1500) + list(exotic(rng.choices(held, k=2000), rare, rng))
    for size in (20, 40, 80, 150, 300, 600, 1500, 4000):
        mixed = rng.sample(foods, len(foods))
        # A small table is often about one thing, and its lines come again.
        first = rng.randrange(len(foods) - 2 * size)
        alike = rng.sample(sorted(foods)[first : first + 2 * size], 2 * size)
        yield mixed[:size], mixed[-600:] + rng.sample(prose, 200) + (mixed[:size] * 10)[:300]
        yield alike[:size] * rng.choice([1, 5, 30]), (alike * 10)[:600] + mixed[:200]
    yield prose[3000:], prose[:3000] + rng.sample(foods, 3000)


def spoiled(typist, line):
    """Mostly one typo. Sometimes a lost space has another beside it, or the wrong letter is doubled."""
    rng = typist.random
    pairs = list(re.finditer(r"([a-z]{3,}) ([a-z]{4,})( [a-z]{3,})?", line, re.IGNORECASE))
    doubles = list(re.finditer(r"([a-z])\1([aeiou][a-z])(?=[a-z])", line))
    if pairs and rng.random() < TWO_SLIPS:
        match = rng.choice(pairs)
        words = [match[1], match[2], match[3] or ""]
        i = rng.randrange(3 if match[3] else 2)
        words[i] = words[i].strip() if i == 2 else typist.slip(words[i])
        return line[: match.start()] + "".join(words) + line[match.end() :]
    if doubles and rng.random() < TWO_SLIPS:
        match = rng.choice(doubles)
        return line[: match.start()] + match[1] + match[2] + match[2][-1] + line[match.end() :]
    return typist.slip(line)


def versions(typist, line):
    """The line with typos, and for each typo the line with that one mended."""
    gaps = [i for i, char in enumerate(line) if char == " "]
    if not gaps or typist.random.random() >= TWO_TYPOS:
        return spoiled(typist, line), [line]
    gap = typist.random.choice(gaps)
    left, right = line[:gap], line[gap + 1 :]
    wrong_left, wrong_right = typist.slip(left), typist.slip(right)
    return f"{wrong_left} {wrong_right}", [f"{left} {wrong_right}", f"{wrong_left} {right}"]


def examples(checker, lines, seed):
    """For each passage: the features of its options, their groups, and their labels."""
    typist = Typist(lines, seed)
    pairs = [(line, []) for line in lines] + [versions(typist, line) for line in lines]
    typist.random.shuffle(pairs)
    done = 0
    for batch in batches(typed for typed, _ in pairs):
        passage = checker.passage(batch)
        reading = checker.methods[0].read(passage)
        options = reading.options()
        wrong, right = np.zeros((2, len(options.firsts)), bool)
        documents, origins = passage.documents[options.firsts].tolist(), passage.origins.tolist()
        for row, (start, end, new, _) in enumerate(changes(reading, options)):
            typed, mended = pairs[done + documents[row]]
            start, end = start - origins[documents[row]], end - origins[documents[row]]
            for meant in set(mended) - {typed}:
                right[row] |= (typed[:start] + new + typed[end:]).lower() == meant.lower()
                wrong[row] |= right[row] or meant.startswith(typed[:start]) and meant.endswith(typed[end:])
        done += len(batch)
        if len(wrong):
            yield features(reading, options), options.groups, np.bincount(options.groups, wrong) > 0, right


def averaged(networks):
    """One network whose log odds are the mean of theirs."""
    hidden, hidden_bias, output, direct, bias, _ = zip(*networks, strict=True)
    means = np.vstack(output) / len(networks), np.mean(direct, axis=0), np.mean(bias, axis=0)
    return Network(np.hstack(hidden), np.hstack(hidden_bias), *means, 0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, rng = parser.parse_args().data, random.Random(0)
    foods = (data / "corpus/food.train.txt").read_text("utf-8").splitlines()
    prose = list(islice(short_sentences(paragraphs(data, True)), 15_000))
    english = simsearch.load("en")
    general = Lexicon.of(english)
    rare = [word for word in Checker("en").model.words[20_000:] if re.fullmatch("[a-z]{4,7}", word)]
    parts, count = [], 0
    for seed, (known, unseen) in enumerate(trials(foods, prose, rare, rng)):
        checker = Checker("en", domain=learn(known.__iter__, general, english)[0])
        # The lines that training holds back stay unseen, so its estimate for these foods is a fair one.
        unseen = [line for line in unseen if not is_held_back(line)]
        for evidence, groups, wrong, right in examples(checker, unseen, seed):
            if rng.randrange(WITHOUT_GENERAL) == 0:
                evidence[:, -GENERAL_COLUMNS:] = 0
            parts.append((evidence, groups + count, wrong[groups], right))
            count += len(wrong)
    labelled = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    print(f"{len(labelled.sites):,} options at {count:,} sites")
    network = averaged([fit(labelled, ERROR_WEIGHT, EPOCHS, seed, UNITS) for seed in range(NETWORKS)])
    Calibration({"domain": network}, 0.5, 0.5).save(Path(__file__).parent / "data" / SHIPPED)


if __name__ == "__main__":
    main()
