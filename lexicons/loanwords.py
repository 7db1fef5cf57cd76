"""Guess a prior for Korean words of unknown frequency, from how much they look like a loanword.

Few Korean words have a known frequency. Among the rest, loanwords are misspelt far more often than native and
Sino-Korean terms, and their syllables give them away. This is logistic regression on those syllables.
"""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from simsearch.languages.frequencies import MOST_GUESSED, clues

ODDS = (-8, -2.5)  # log odds that become a prior of 0, and of MOST_GUESSED
PENALTY = 1.0


def write(path: Path, words: Sequence[str], loanwords: Collection[str]) -> None:
    """Fit and save the steps of the prior that each clue adds."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(clue, len(numbers)) for clue in clues(word)] for word in words]
    columns = np.concatenate(rows)
    table = sparse.csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])))
    borrowed = np.array([word in loanwords for word in words])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = np.logaddexp(0, odds).sum() - odds[borrowed].sum() + PENALTY * weights @ weights
        return value, (special.expit(odds) - borrowed) @ table + 2 * PENALTY * weights

    weights = optimize.minimize(loss, np.zeros(len(numbers)), jac=True, method="L-BFGS-B").x
    # Every word has one clue for its length, so those carry the offset.
    weights -= ODDS[0] * np.array([clue.startswith("#") for clue in numbers])
    steps = np.rint(weights * MOST_GUESSED / (ODDS[1] - ODDS[0])).astype(int).tolist()
    kept = {clue: step for clue, step in sorted(zip(numbers, steps, strict=True)) if step}
    path.write_text(json.dumps(kept, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
