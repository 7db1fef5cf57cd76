"""Refit the shipped rankers: python -m lexicons.rankers DATA [en de ko fr es ru it pt nl any]

DATA/words holds the *.train.tsv files that lexicons/data/SOURCES.md describes. All else is generated from
installed packages with a fixed seed, so a second run on one machine gives the same files.
"""

import argparse
import collections
import functools
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexicons import kinds as other_kinds
from lexicons import loanwords, shortlist
from lexicons.misspelling import committed, english, european, german, korean
from lexicons.misspelling.imitation import Eye, Imitator
from simsearch import languages
from simsearch.dictionaries import finding, installing
from simsearch.files import storage
from simsearch.files.progress import track
from simsearch.index import adapting
from simsearch.index.building import OWN_COSTS
from simsearch.index.engine import Engine
from simsearch.index.vocabulary import Vocabulary, collect
from simsearch.languages import german_words, korean_words
from simsearch.languages.base import Encoder
from simsearch.languages.frequencies import MOST_GUESSED, PER_ZIPF, known_priors
from simsearch.languages.korean import NG, jamo
from simsearch.lexicon.pairs import read_pairs
from simsearch.lexicon.wordlists import read_words
from simsearch.ranking import costs, fitting
from simsearch.ranking.model import Model
from simsearch.ranking.schemes import GROUP_WEIGHTS, Scheme

SHIPPED = Path(__file__).parent / "data"
LATIN = "etaoinsrhldcumfpgwybvkxjqz"
BANDS = (0, 4, 5, 6, 8, 10)  # the shortest query of each
DIGRAPHS = 54  # the other numbers are left for users' own errors


class Plan(NamedTuple):
    """What is chosen for a language, not fitted. Its shortlist's sizes and blocks trade speed for recall."""

    sizes: tuple[int, int]
    blocks: int
    short: int = 5  # letters; many more words are close to a query this short
    epochs: int = 1
    noise: float = fitting.NOISE
    least: int = 60  # uses that earn a context costs of its own
    sounds: int = 0  # the starting weight of the code's single symbols, which are seldom worth reading
    group_weights: tuple[int, ...] = GROUP_WEIGHTS


PLANS = {
    "en": Plan((128, 64), 32, short=3, epochs=2),
    "de": Plan((128, 128), 48),
    # Far-fetched spellings of foreign names are no mislabelling.
    "ko": Plan(
        (320, 320), 80, epochs=2, noise=1e-6, least=20, sounds=1, group_weights=(0, 2, 2, 2, 0, 2, 1, 1, 1)
    ),
    "any": Plan((192, 128), 80),
    **dict.fromkeys(european.WRITERS, Plan((128, 96), 80, least=250)),
}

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


def start(vocabulary: Vocabulary, name: str | None, letters: str) -> Engine:
    """An engine with an unfitted model, which gives classes to these letters only."""
    plan = PLANS[name or "any"]
    bands = [{"shortest": n, "exponents": [0.5, 0.1, 0.1, 0.4], "capital": 0} for n in BANDS]
    scheme = Scheme.by_kind(
        weights=(2, 2, 2, 1, plan.sounds, 2, 2, 2, 1),
        charges=(0.5, 0.45, 0.45, 0.55, 0.2 * plan.sounds, 0.35, 0.45, 0.35, 0),
        prior=0.06,
    )
    scope = {"sizes": plan.sizes, "short": plan.short, "blocks": plan.blocks, "prior": scheme.prior}
    scope["group_weights"] = plan.group_weights
    curves = np.zeros((len(BANDS), len(fitting.KNOTS), 256))
    curves[:, 0], curves[:, 3] = -np.arange(256) / 8, (np.arange(256) - 255) / 22
    model = Model("", "", [], bands, scope, scheme.weights, scheme.charges, curves, *costs.plain_costs())
    model, language = costs.with_letters(model, letters), languages.get(name)
    # Where the code only adds accents to the letters, S would take weight from E and make accents dear.
    encoder = language.encoder if name else Encoder("none", lambda word: "")
    engine = Engine.build(vocabulary, language, encoder, model)
    return engine.with_model(model._replace(sounds=engine.index.meta["sounds"][:OWN_COSTS]))


def fit(engine: Engine, pairs: Pairs) -> Model:
    random.Random(1).shuffle(pairs)
    examples, model, language = adapting.examples_of(engine, pairs), engine.model, engine.language
    # The model for any script must learn nothing of particular letters.
    plan, by_letter = PLANS[language.name or "any"], language.name is not None
    if by_letter:
        spelt = [(language.letters(wrong), language.letters(right)) for wrong, right in pairs[:60_000]]
        model = costs.with_digraphs(model, spelt, DIGRAPHS)
        model = costs.with_contexts(model, engine.searcher, examples.queries, plan.least)

    def first(count: int) -> fitting.Examples:
        return fitting.Examples(examples.queries[:count], examples.answers[:count])

    # The shortlist is fitted to a rough model, and the final model to the rivals that a wider one finds.
    schedule = fitting.Schedule(1, 1024, 2 * by_letter, weight_rate=0.1, damping=30, noise=plan.noise)
    rough = fitting.fit(model, engine.searcher, first(100_000), schedule, True)
    scheme = shortlist.fit(engine.with_model(rough), first(500_000), by_letter)
    scope = model.shortlist | {"prior": scheme.prior}
    wider = scope | {"sizes": [size + 64 for size in plan.sizes], "blocks": 112}
    model = model._replace(weights=scheme.weights, charges=scheme.charges, shortlist=wider)
    engine = Engine.build(engine.index.vocabulary(), language, engine.encoder, model)
    model = fitting.fit(model, engine.searcher, examples, schedule._replace(epochs=plan.epochs), True)
    return model._replace(shortlist=scope)


def english_words() -> Vocabulary:
    return collect(read_words(SHIPPED / "en.words.xz", "words").words, None, "en")


def english_pairs(data: Path) -> tuple[Engine, Pairs]:
    vocabulary = english_words()
    engine = other_kinds.with_slips(start(vocabulary, "en", LATIN + "'"))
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
        Source(writers.fumbler, 30_000, 1),
    ]
    attested = real(data, {"en-codespell": 3, "en-toefl": 24, "en-wikipedia": 24}) + committed.slips(data) * 8
    return engine, generate(kinds, common, engine) + attested


def german_pairs(data: Path) -> tuple[Engine, Pairs]:
    vocabulary = collect(german_words.read(), None, "de")
    engine, writers = start(vocabulary, "de", LATIN + "äöüß"), german.Writers()
    kinds = [
        Source(writers.typist, 50_000, 0.7),
        Source(writers.abroad, 120_000, 0.6),
        Source(writers.learner, 110_000, 0.8),
        Source(writers.child, 340_000, 0.75),
    ]
    return engine, generate(kinds, frequencies(vocabulary), engine) + real(data, {"de-merlin": 40})


def korean_pairs(data: Path) -> tuple[Engine, Pairs]:
    attested = real(data, {"ko-loanword": 1})
    answers = {right for _, right in attested}
    # The word list holds some of the misspellings, which would beat their own corrections.
    words = sorted(set(korean_words.read()) - {wrong for wrong, _ in attested} | answers)
    loanwords.write(SHIPPED / "ko.guesses.json", words, answers)
    vocabulary = collect(words, None, "ko")
    engine, writers = start(vocabulary, "ko", korean.INITIALS + korean.VOWELS + NG), korean.Writers()
    spelt = [(jamo(wrong), jamo(right)) for wrong, right in attested]
    # Two spellings of a foreign word could have been confused the other way round too.
    imitator = Imitator(spelt * 2 + [(right, wrong) for wrong, right in spelt])

    def borrower(word: str, rng: random.Random) -> str:
        return imitator.imitator(jamo(word), rng)

    known = np.array(known_priors(vocabulary.words, "ko"))
    foreign = np.array(vocabulary.words)[(vocabulary.priors > 0.9 * MOST_GUESSED) & (known == 0)].tolist()
    kinds = [Source(writers.typist, 21_000, 0.4), Source(writers.speaker, 119_000, 0.4)]
    pairs = generate(kinds, frequencies(vocabulary), engine)
    pairs += generate([Source(borrower, 280_000, 0)], dict.fromkeys(foreign, 1), engine)
    pairs += generate([Source(borrower, 80_000, 0)], dict.fromkeys(sorted(answers), 1), engine)
    return engine, pairs + attested * 20


def european_pairs(code: str, data: Path) -> tuple[Engine, Pairs]:
    """On the words that `simsearch install` would index."""
    vocabulary, _ = installing.read(code, languages.get(code), finding.find(code), progress=True)
    common = frequencies(vocabulary, capitals=0.3)
    uses = collections.Counter("".join(word for word, use in common.items() if use > 300))
    letters = "".join(letter for letter, count in uses.most_common(OWN_COSTS) if count > 8)
    engine, writers = start(vocabulary, code, letters), european.WRITERS[code]
    names = [path.name.split(".")[0] for path in sorted(data.glob(f"words/{code}-*.train.tsv"))]
    # Each set has about the same weight, whatever its size.
    sets = [real(data, {name: 1}) for name in names]
    attested = [pair for pairs in sets for pair in pairs * min(max(8000 // len(pairs), 1), 12)]
    kinds = [
        Source(writers.typist, 40_000, 0.65),
        Source(writers.abroad, 25_000, 0.5),
        Source(writers.accentuator, 15_000, 0.6),
        Source(writers.listener, 55_000, 0.6),
        Source(Imitator(attested).imitator, 20_000, 0.6),
    ]
    return engine, generate(kinds, common, engine) + attested


def any_pairs(data: Path) -> tuple[Engine, Pairs]:
    """Two languages at once, so that the exponents and curves suit neither in particular."""
    parts = english_words(), collect(german_words.read(), None, "de")
    common = frequencies(parts[0]) | frequencies(parts[1])
    engine = start(collect(list(common), list(common.values()), None), None, LATIN)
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


RECIPES = {"en": english_pairs, "de": german_pairs, "ko": korean_pairs, "any": any_pairs}
RECIPES |= {code: functools.partial(european_pairs, code) for code in european.WRITERS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=list(RECIPES))
    args = parser.parse_args()
    for name in args.names:
        model = fit(*RECIPES[name](args.data))
        if name == "en":
            model = other_kinds.finished(model, args.data)
        if name == "any":
            model = for_any_script(model)
        storage.write(SHIPPED / f"{name}.ranker", model.pack())


if __name__ == "__main__":
    main()
