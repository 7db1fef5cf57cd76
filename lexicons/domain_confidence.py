"""Fits lexicons/data/domain.confidence.json: python -m lexicons.domain_confidence DATA

Run it again after changing ext/check/, or the English lexicon, ranker, vocabulary or context
model. It trains many domains, large and small, and puts typos into lines that each has not seen: lines like
its own, lines about other things, and lines of another kind altogether. So the network learns to tell a
typo from a word that is merely unfamiliar. It reads DATA/corpus/food.train.txt and the files of
lexicons/context_confidence.py.
"""

import argparse
import random
import re
import zlib
from itertools import islice
from pathlib import Path

import numpy as np

from lexicons.context import paragraphs
from lexicons.context_confidence import named
from lexicons.context_errors import Spoiler
from simsearch._checking import DOMAIN_WORDS, Channel
from simsearch.checkers.checker import Checker
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.domain import LEAST_GAIN, SHIPPED, SLACK
from simsearch.checkers.weighing import Evidence
from simsearch.domain.learning import learn
from simsearch.domain.training import is_held_back
from simsearch.evaluation.calibration import Examples, averaged, fit
from simsearch.ngrams.model import ContextModel
from simsearch.text.blocks import blocks
from simsearch.text.typos import Typist

ERROR_WEIGHT = 0.3 / 0.7  # each line is used both clean and with a typo, where 30% are assumed to have one
WITHOUT_GENERAL = 12  # one line in this many is read without the general model, as German has none
TWO_SLIPS, TWO_TYPOS = 0.05, 0.15  # in one place, and anywhere in a line
NETWORKS, UNITS, EPOCHS = 3, 31, 10
FEATURES = named("own_context", "line", "candidate", "edit")
FEATURES += ["typed.zipf", "typed.frequency", "typed.listed", "typed.length", "typed.upper", "typed.capital"]
FEATURES += ["typed.hyphenated", "typed.quoted", "context.gain.here.mixed", "context.gain.next.mixed"]
FEATURES += [
    "context.typed_fit.here",
    "context.typed_fit.next",
    "context.meant_bigram.here",
    "context.typed_bigram.here",
]
FEATURES += ["context.meant_bigram.next", "context.typed_bigram.next"]
FEATURES += [name for name in named("word") if not name.endswith(("_around", "stem_uses"))]
LISTING = Channel("domain", DOMAIN_WORDS, None, least_gain=LEAST_GAIN, slack=SLACK)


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


def spoiled(typist, spoiler, line):
    """Mostly one typo. Sometimes a lost space has another beside it, or a long word has two."""
    rng = typist.random
    pairs = list(re.finditer(r"([a-z]{3,}) ([a-z]{4,})( [a-z]{3,})?", line, re.IGNORECASE))
    long = list(re.finditer(r"[A-Za-z][a-z]{6,}", line))
    if pairs and rng.random() < TWO_SLIPS:
        match = rng.choice(pairs)
        words = [match[1], match[2], match[3] or ""]
        i = rng.randrange(3 if match[3] else 2)
        words[i] = words[i].strip() if i == 2 else typist.slip(words[i])
        return line[: match.start()] + "".join(words) + line[match.end() :]
    if long and rng.random() < TWO_SLIPS:
        match, slip = rng.choice(long), rng.choice([spoiler.typo, spoiler.analogy])
        word = slip(match[0]) or match[0]
        return line[: match.start()] + (slip(word) or word) + line[match.end() :]
    return typist.slip(line)


def versions(typist, spoiler, line):
    """The line with typos, and for each typo the line with that one mended."""
    gaps = [i for i, char in enumerate(line) if char == " "]
    if not gaps or typist.random.random() >= TWO_TYPOS:
        return spoiled(typist, spoiler, line), [line]
    gap = typist.random.choice(gaps)
    left, right = line[:gap], line[gap + 1 :]
    wrong_left, wrong_right = typist.slip(left), typist.slip(right)
    return f"{wrong_left} {wrong_right}", [f"{left} {wrong_right}", f"{wrong_left} {right}"]


def examples(checker, typed, mended):
    """The options of one line, labelled by the versions of it that have a typo mended."""
    passage = checker.read(next(blocks([typed])))
    evidence = Evidence.listed(passage, LISTING, FEATURES)
    wrong, right = np.zeros((2, len(evidence.rows)), bool)
    for meant in set(mended) - {typed}:
        for row in range(len(wrong)):
            start, end, new = passage.change(row)
            right[row] |= (typed[:start] + new + typed[end:]).lower() == meant.lower()
            wrong[row] |= right[row] or meant.startswith(typed[:start]) and meant.endswith(typed[end:])
    checker.release(passage)
    if len(wrong):
        wrong = (np.bincount(evidence.groups, wrong) > 0)[evidence.groups]
    return Examples(evidence.features, evidence.groups, wrong, right, FEATURES)


def labelled(data, rng):
    foods = (data / "corpus/food.train.txt").read_text("utf-8").splitlines()
    prose = list(islice(short_sentences(paragraphs(data, True)), 15_000))
    english = Checker("en")
    spoiler = Spoiler(data, english.suggester, seed=0)
    rare = [word for word in english.model.words[20_000:] if re.fullmatch("[a-z]{4,12}", word)]
    for seed, (known, unseen) in enumerate(trials(foods, prose, rare, rng)):
        domain = learn(known.__iter__, "en")
        checkers = [
            Checker("en", ["nonword"], domain=domain, model=model) for model in (None, ContextModel.empty())
        ]
        # The lines that training holds back stay unseen, so its estimate for these foods is a fair one.
        unseen = [line for line in unseen if not is_held_back(line)]
        typist = Typist(unseen, seed)
        for line in unseen:
            checker = checkers[rng.randrange(WITHOUT_GENERAL) == 0]
            yield examples(checker, line, [])
            yield examples(checker, *versions(typist, spoiler, line))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = Examples.joined(labelled(parser.parse_args().data, random.Random(0)))
    print(f"{len(data.groups):,} options at {len(data.errors):,} sites")
    network = averaged([fit(data, ERROR_WEIGHT, EPOCHS, seed, UNITS) for seed in range(NETWORKS)])
    Calibration({"domain": network}, 0.5, 0.5).save(Path(__file__).parent / "data" / SHIPPED)


if __name__ == "__main__":
    main()
