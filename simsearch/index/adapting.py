"""Adapting a Suggester's ranker to a user's own errors."""

from collections.abc import Iterable

import numpy as np

from simsearch.errors import InputError
from simsearch.index.engine import Engine, clean
from simsearch.lexicon.pairs import Pair
from simsearch.ranking import costs, fitting
from simsearch.ranking.model import CLASSES

STEPS = 120  # a few pairs are gone through many times, and a great many only twice
BATCH = 256


def examples_of(engine: Engine, pairs: Iterable[tuple[str, str]]) -> fitting.Examples:
    """The pairs that can teach something: the correction is offered, and differs from the misspelling."""
    queries, answers = [], []
    for wrong, right in pairs:
        query, number = engine.query(clean(wrong)), engine.offered(clean(right))
        if number is not None and query[0] and query[0] != engine.query(clean(right))[0]:
            queries.append(query)
            answers.append(number)
    return fitting.Examples(queries, np.array(answers, np.int32))


def adapt(engine: Engine, pairs: list[Pair], progress: bool) -> Engine:
    examples = examples_of(engine, ((wrong, answer) for wrong, answers in pairs for answer in answers))
    if not examples.queries:
        raise InputError(
            f"none of the {len(pairs)} corrections is in the lexicon; "
            "add them first, and check that the misspellings come before them"
        )
    typed = [query[0] for query in examples.queries]
    meant = [engine.query(engine.searcher.word(number))[0] for number in examples.answers.tolist()]
    model = costs.with_contexts(engine.model, engine.searcher, examples.queries, least=5)
    model = costs.with_digraphs(model, list(zip(typed, meant, strict=True))[:20_000], CLASSES - 1)
    # Small steps and strong damping: only what many pairs agree on moves far from the shipped values.
    epochs = min(max(STEPS * BATCH // len(typed), 2), 30)
    schedule = fitting.Schedule(epochs, BATCH, cost_rate=2, weight_rate=0.02, damping=30)
    return engine.with_model(fitting.fit(model, engine.searcher, examples, schedule, progress))
