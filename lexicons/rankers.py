"""Refit the shipped rankers: python -m lexicons.rankers DATA [en de ko any]

DATA/words holds the *.train.tsv files that lexicons/data/SOURCES.md describes. All else is generated from
installed packages with a fixed seed, so a second run on one machine gives the same files.
"""

import argparse
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexicons.misspelling import english, german, korean
from lexicons.misspelling.imitation import Eye, Imitator
from simsearch import adapting, languages, storage
from simsearch.engine import PER_ZIPF, Engine
from simsearch.languages.base import Encoder
from simsearch.languages.korean import jamo
from simsearch.lexicon import sources
from simsearch.lexicon.pairs import read_pairs
from simsearch.lexicon.vocabulary import Vocabulary, collect
from simsearch.lexicon.wordlists import read_words
from simsearch.progress import track
from simsearch.ranking import costs, fitting, shortlist
from simsearch.ranking.model import Model

SHIPPED = Path(__file__).parent / "data"
LATIN = "etaoinsrhldcumfpgwybvkxjqz"
BANDS = (0, 4, 5, 6, 8, 10)  # the shortest query of each
DIGRAPHS = 54  # the other numbers are left for users' own errors
# Where the shortlist's weights start. Its size and patience trade speed for recall, and are not fitted.
SHORTLIST = {
    "letters": [4, 4, 2, 2],
    "code": [2, 4, 2, 2],
    "prior": 0.55,
    "longer": 3,
    "shorter": 0,
    "shortlist": 192,
    "patience": 32,
}
ENGLISH_LONG = SHORTLIST | {"code": [0, 4, 4, 2], "shortlist": 96, "patience": 16}
ENGLISH_SHORT = ENGLISH_LONG | {"letters": [8, 8, 2, 2], "prior": 0.9, "longer": 6, "shortlist": 192}

Pairs = list[tuple[str, str]]


class Source(NamedTuple):
    """A kind of writer: how many errors to draw, and how strongly the writer favours common words."""

    misspell: Callable[[str, random.Random], str]
    count: int
    bias: float  # a word is drawn in proportion to its frequency to this power


def frequencies(vocabulary: Vocabulary, capitals: float = 1) -> dict[str, float]:
    """How often each word is written. Those with capitals are scaled, since the queries will have none."""
    words, priors, offered = vocabulary
    return {
        word.lower(): 10 ** (prior / PER_ZIPF) * (1 if word.islower() else capitals)
        for word, prior, wanted in zip(words, priors.tolist(), offered, strict=True)
        if wanted and len(word) > 1
    }


def generate(kinds: Sequence[Source], common: Mapping[str, float], engine: Engine) -> Pairs:
    """Misspellings that are not themselves words."""
    rng, words, pairs = random.Random(0), list(common), []
    # The very commonest words are seldom misspelt.
    uses = np.array(list(common.values())).clip(max=10**6)
    for misspell, count, bias in kinds:
        for word in track(rng.choices(words, (uses**bias).tolist(), k=count), misspell.__name__, True):
            for _ in range(4):
                typed = misspell(word, rng)
                if typed and not engine.searcher.find(engine.language.letters(typed)):
                    pairs.append((typed, word))
                    break
    return pairs


def real(data: Path, repeats: Mapping[str, int]) -> Pairs:
    return [
        (pair.wrong, pair.right[0])
        for name, times in repeats.items()
        for pair in read_pairs(data / "words" / f"{name}.train.tsv") * times
    ]


def start(
    vocabulary: Vocabulary, name: str | None, letters: str, weights: list[dict[str, Any]], coded: bool = True
) -> Engine:
    """An engine with an unfitted model, which gives classes to these letters only."""
    bands = [{"shortest": n, "exponents": [0.5, 0.1, 0.1, 0.4], "capital": 0} for n in BANDS]
    curves = np.zeros((len(BANDS), len(fitting.KNOTS), 256))
    curves[:, 0], curves[:, 3] = -np.arange(256) / 8, (np.arange(256) - 255) / 22
    model = Model("", [], bands, weights, curves, *costs.plain_costs())
    language = languages.get(name)
    model = costs.with_letters(model, letters)
    # Where the code only adds accents to the letters, S would take weight from E and make accents dear.
    encoder = language.encoder if coded else Encoder("none", lambda word: "")
    return Engine.build(vocabulary, language, encoder, model).with_model(model)


def fit(engine: Engine, pairs: Pairs, learn_costs: bool = True) -> Model:
    random.Random(1).shuffle(pairs)
    examples, model = adapting.examples_of(engine, pairs), engine.model
    if learn_costs:
        letters = engine.language.letters
        model = costs.with_digraphs(model, [(letters(a), letters(b)) for a, b in pairs[:60_000]], DIGRAPHS)
        model = costs.with_contexts(model, engine.searcher, examples.queries, least=60)

    def first(count: int) -> fitting.Examples:
        return fitting.Examples(examples.queries[:count], examples.answers[:count])

    schedule = fitting.Schedule(1, 1024, cost_rate=2 * learn_costs, weight_rate=0.1, damping=30)
    # The shortlist is fitted to a rough model, and the final model to the rivals that this shortlist finds.
    rough = fitting.fit(model, engine.searcher, first(100_000), schedule, True)
    model = model._replace(weights=shortlist.fit(rough, engine.searcher, first(30_000), 2, True).weights)
    return fitting.fit(model, engine.searcher, examples, schedule, True)


def english_words() -> Vocabulary:
    return collect(read_words(SHIPPED / "en.words.xz", "words").words, None, "en")


def english_pairs(data: Path) -> tuple[Engine, Pairs]:
    vocabulary = english_words()
    engine = start(vocabulary, "en", LATIN + "'", [ENGLISH_SHORT, ENGLISH_LONG])
    # A longer word gives more chances to err.
    common = {
        word: use * min(len(word), 10) / 6 for word, use in frequencies(vocabulary, capitals=0.3).items()
    }
    habits = {word: use**0.6 for word, use in common.items() if use > 30}
    writers, eye = english.Writers(habits), Eye(habits)
    imitator = Imitator(real(data, {"en-codespell": 1, "en-toefl": 4, "en-wikipedia": 4}))
    kinds = [
        Source(writers.typist, 90_000, 0.75),
        Source(writers.texter, 400_000, 1),
        Source(imitator.imitator, 130_000, 0.7),
        Source(eye.choosy(writers.adult), 220_000, 0.65),
        Source(eye.choosy(writers.beginner), 260_000, 0.8),
        Source(writers.beginner, 160_000, 0.8),
        Source(writers.regular, 70_000, 0.7),
        Source(writers.learner, 20_000, 0.7),
        Source(writers.hasty, 15_000, 0.7),
        Source(writers.scanner, 10_000, 0.7),
    ]
    return engine, generate(kinds, common, engine) + real(
        data, {"en-codespell": 3, "en-toefl": 24, "en-wikipedia": 24}
    )


def german_pairs(data: Path) -> tuple[Engine, Pairs]:
    vocabulary = collect(sources.german_words().words, None, "de")
    engine, writers = (
        start(vocabulary, "de", LATIN + "äöüß", [SHORTLIST | {"shortlist": 256}] * 2),
        german.Writers(),
    )
    kinds = [
        Source(writers.typist, 50_000, 0.7),
        Source(writers.abroad, 120_000, 0.6),
        Source(writers.learner, 110_000, 0.8),
        Source(writers.child, 340_000, 0.75),
    ]
    return engine, generate(kinds, frequencies(vocabulary), engine) + real(data, {"de-merlin": 40})


def korean_pairs(data: Path) -> tuple[Engine, Pairs]:
    loanwords = real(data, {"ko-loanword": 1})
    vocabulary = collect(sources.korean_words().words + [right for _, right in loanwords], None, "ko")
    # Most Korean words have no known frequency, so the prior must not fill the shortlist.
    weights = SHORTLIST | {"letters": [4, 2, 4, 2], "code": [2, 4, 4, 4], "prior": 0.15, "shortlist": 320}
    engine, writers = (
        start(vocabulary, "ko", korean.INITIALS + korean.VOWELS, [weights] * 2),
        korean.Writers(),
    )
    imitator = Imitator([(jamo(wrong), jamo(right)) for wrong, right in loanwords])

    def borrower(word: str, rng: random.Random) -> str:
        return imitator.imitator(jamo(word), rng)

    kinds = [Source(writers.typist, 10_000, 0.4), Source(writers.speaker, 50_000, 0.4)]
    borrowed = generate([Source(borrower, 80_000, 0)], {right: 1 for _, right in loanwords}, engine)
    return engine, generate(kinds, frequencies(vocabulary), engine) + borrowed + loanwords * 8


def any_pairs(data: Path) -> tuple[Engine, Pairs]:
    """Two languages at once, so that the exponents and curves suit neither in particular."""
    parts = english_words(), collect(sources.german_words().words, None, "de")
    common = frequencies(parts[0]) | frequencies(parts[1])
    weights = SHORTLIST | {"letters": [8, 8, 4, 4], "code": [0, 2, 2, 0], "longer": 4}
    engine = start(
        collect(list(common), list(common.values()), None), None, LATIN, [weights] * 2, coded=False
    )
    writers = german.Writers()
    kinds = [Source(writers.typist, 40_000, 0.7)]
    return engine, generate(kinds, common, engine) + real(
        data, {"en-toefl": 15, "en-wikipedia": 15, "de-merlin": 30}
    )


def for_any_script(model: Model) -> Model:
    """Forget the letters, and set the step from distance 0 (only accents differ), which no pair teaches."""
    curves = np.frombuffer(model.curves).reshape(len(BANDS), -1, 256).copy()
    curves[:, 1, 1:] -= 2.5
    return model._replace(letters="", rows=costs.plain_costs()[0], curves=curves)


def in_haste(model: Model) -> Model:
    """Prune harder than while fitting. English has the frequencies to afford it."""
    return model._replace(weights=[band | {"patience": 10, "hasty": True} for band in model.weights])


RECIPES = {"en": english_pairs, "de": german_pairs, "ko": korean_pairs, "any": any_pairs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=list(RECIPES))
    args = parser.parse_args()
    for name in args.names:
        model = fit(*RECIPES[name](args.data), learn_costs=name != "any")
        if name == "any":
            model = for_any_script(model)
        elif name == "en":
            model = in_haste(model)
        storage.write(SHIPPED / f"{name}.ranker", model.pack())


if __name__ == "__main__":
    main()
