"""The small compiled helpers, each beside a plain version."""

import functools
import importlib
import pkgutil
import random

import numpy as np
import pytest

from simsearch import _lookup, _tokens
from simsearch._checking import Weights
from simsearch.checkers.confidence import Network
from simsearch.languages.frequencies import known_priors, prior_finder
from simsearch.text import syntax

SAMPLES = r"""
    `a` ``b`` <i> </i> &amp; ](x) [a] [a][b] \cmd{x} $x$ $$ {#a} {:b} \(x\) %% :ref:`x` _`t` |s| [1]_
    *a* **b** \* ~ & ' '' -- = "`q`" +++a+++ +a+ <<a>> ((a)) :x[y] _i_ __j__ #m# ab# <!-- <!a> é 한 𝒳 word
"""


def seekers():
    names = [f"{syntax.__name__}.{module.name}" for module in pkgutil.iter_modules(syntax.__path__)]
    for module in map(importlib.import_module, names):
        for name, value in vars(module).items():
            if isinstance(value, _tokens.Seeker):
                yield pytest.param(value, id=f"{module.__name__.rpartition('.')[2]}.{name}")


@pytest.mark.parametrize("seeker", list(seekers()))
def test_a_seeker_finds_what_its_pattern_does(seeker):
    rng, found = random.Random(0), 0
    for _ in range(300):
        pieces = rng.choices(SAMPLES.split(), k=12)
        text = "".join(piece + rng.choice(["", " ", "\n", "\n% ", " and then some "]) for piece in pieces)
        span = sorted(rng.randrange(-2, len(text) + 3) for _ in "ab") if rng.random() < 0.5 else []
        expected = [match.span() for match in seeker.pattern.finditer(text, *span)]
        assert [match.span() for match in seeker.finditer(text, *span)] == expected
        found += len(expected)
    assert found > 10


def test_a_lookup_has_its_words_and_no_others():
    values = {f"{word}{i}": bytes([i % 255 + 1, 7]) for word in ("a", "é", "𝒳") for i in range(2000)}
    table = _lookup.Lookup(_lookup.tabulate(list(values.items())))
    assert {word: table.get(word).to_bytes(2, "little") for word in values} == values
    assert not any(table.get(f"b{i}") for i in range(5000))
    with pytest.raises(ValueError, match="full"):
        _lookup.Lookup(bytearray(b"\1" * 64))


@pytest.mark.parametrize("count", [0, 1, 16, 17, 300])
def test_priors_in_bulk_are_those_one_by_one(count):
    words = random.Random(0).choices(
        ["the", "cat", "qzx", "", "straße", "ice cream", "don't", "café"], k=count
    )
    assert list(known_priors(words, "en")) == list(map(prior_finder("en"), words))
    assert list(known_priors(words, None)) == [0] * count


def test_a_network_gives_its_plain_probabilities(vectors):
    rng = np.random.default_rng(0)
    hidden, bias, output, direct = (rng.normal(0, 0.3, shape) for shape in ((40, 21), 21, (21, 2), (40, 2)))
    network = Network(hidden.tolist(), bias.tolist(), output.tolist(), direct.tolist(), [0.5, -1], 0.5)
    # Neighbouring rows share features, as a site's options do.
    rows, groups = rng.choice([0, 0, 1, -2.5], (30, 40)).astype("f4"), np.arange(30, dtype="i4") // 3
    times = functools.partial(np.einsum, "ij,jk")
    odds = np.exp(times((times(rows, hidden) + bias).clip(0), output) + times(rows, direct) + network.bias)
    expected = odds / (1 + np.bincount(groups, odds.sum(axis=1)))[groups, None]
    found = np.frombuffer(Weights(network, False).probabilities(rows, groups, 100)).reshape(-1, 2)
    assert found == pytest.approx(expected, rel=1e-4)
