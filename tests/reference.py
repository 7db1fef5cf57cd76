"""Slow, plain versions of everything that the core computes."""

import functools
import math
from collections import Counter

import numpy as np
from rapidfuzz.distance import OSA

from simsearch.ranking import costs
from simsearch.ranking.model import BASE, CLASSES, COMMON, SHORT

EDGE = None


def ngrams(letters, n):
    padded = [EDGE, *letters, EDGE]
    return Counter(tuple(padded[i : i + n]) for i in range(len(padded) - n + 1))


def overlap(variant, a, b):
    common, sizes = (a & b).total(), (a.total(), b.total())
    dice = (2 * common + 1) / (sum(sizes) + 1)
    return [1, dice, (common + 1) / (sum(sizes) - common + 1), (1 + dice) / 2][variant]


def closeness(variant, a, b):
    d = OSA.distance(a, b)
    return [1, 1 - d / (max(len(a), len(b)) + 1), 1 / (d + 1), 1 - d / (len(a) + len(b) + 1)][variant]


def spelt(suggester, word):
    lower = word.lower()
    return suggester.engine.language.letters(lower)[:250], suggester.engine.encoder.encode(lower)[:250]


def similarities(suggester, word, candidate, settings):
    (a, a_code), (b, b_code) = spelt(suggester, word), spelt(suggester, candidate)
    return [
        overlap(settings.c, Counter(a), Counter(b)),
        overlap(settings.n, ngrams(a, settings.ngram_size), ngrams(b, settings.ngram_size)),
        closeness(settings.e, a, b),
        closeness(settings.s, a_code[: settings.code_length], b_code[: settings.code_length]),
    ]


def edit_cost(model, typed, word):
    rows = np.frombuffer(model.rows, np.int8).reshape(-1, 8, CLASSES)
    contexts = np.frombuffer(model.contexts, np.uint16).reshape(-1, CLASSES, CLASSES)
    t, w = [0, *map(model.class_of, typed), 0], [0, *map(model.class_of, word)]

    @functools.cache
    def tables(i):
        place = contexts[2, min(i, 5), min(len(typed) - i, 5)]
        chosen = [t[i], contexts[0, t[i - 1], t[i]], contexts[1, t[i], t[i + 1]], place]
        return rows[chosen].sum(axis=0).clip(0, 255).tolist()

    best = {(0, 0): 0}
    for j in range(len(word) + 1):
        pair = word[max(j - 2, 0) : j]
        digraph = model.digraphs.index(pair) + 1 if pair in model.digraphs else 0
        for i in range(len(typed) + 1):
            table, same = tables(i), typed[i - 1 : i] == word[j - 1 : j]
            edits = [
                (1, 1, table[costs.SINGLES][0] if same else table[costs.REPLACE][w[j]]),
                (1, 0, table[costs.EXTRA][w[j]]),
                (0, 1, table[costs.MISSING][w[j]]),
                (2, 1, table[costs.TWO_FOR_ONE][w[j]]),
                (1, 2, table[costs.ONE_FOR_TWO][digraph]),
                (2, 2, table[costs.TWO_FOR_TWO][digraph]),
                (0, 2, table[costs.NONE_FOR_TWO][digraph]),
                (2, 2, table[costs.SINGLES][1] if typed[max(i - 2, 0) : i] == pair[::-1] else 255),
            ]
            if i or j:
                best[i, j] = min(
                    255, *(best[i - a, j - b] + cost for a, b, cost in edits if a <= i and b <= j)
                )
    return best[len(typed), len(word)]


def prior_of(suggester, word):
    return round(suggester.frequency(word) * 32)


def fitted_log_score(suggester, word, candidate):
    """Before slips are lifted."""
    model = suggester.engine.model
    (a, a_code), (b, b_code) = spelt(suggester, word), spelt(suggester, candidate)
    number = max(i for i, band in enumerate(model.bands) if band["shortest"] <= len(a))
    band, curves = model.bands[number], np.frombuffer(model.curves).reshape(-1, 5, 256)[number]
    unshared = len(a) + len(b) - 2 * (Counter(a) & Counter(b)).total()
    distances = OSA.distance(a, b), OSA.distance(a_code, b_code)
    counts = [edit_cost(model, a, b), *distances, prior_of(suggester, candidate), min(unshared, 255)]
    logs = np.log(similarities(suggester, word, candidate, BASE))
    capital = candidate != candidate.lower() and word == word.lower()
    return logs @ band["exponents"] + curves[range(5), counts].sum() + band["capital"] * capital


def shortlist(suggester, word, bands):
    """The entries of highest weighted overlap, for an alphabet and query that need no hashing or scaling."""
    letters, code = spelt(suggester, word)
    weights = bands[len(letters) > SHORT]

    def features(letters, code):
        found = {}
        for kind, text in (("letters", letters), ("code", code)):
            for letter, count in Counter(text).items():
                found |= {(kind, letter, repeat): weights[kind][0] for repeat in range(min(count, 4))}
            for a, b in ngrams(text, 2) if text else ():
                found[kind, a, b, "pair"] = weights[kind][1 if a is EDGE else 3 if b is EDGE else 2]
        return found

    def score(entry):
        own = spelt(suggester, entry)
        shared = sum(weight for feature, weight in features(*own).items() if feature in wanted)
        more, shorter = len(own[0]) - len(letters), weights["shorter"]
        penalty = weights["longer"] * max(more, 0)
        penalty += shorter * max(-more, 0) if shorter >= 0 else -shorter * min(max(more + 3, 0), 3)
        bonus = int(weights["prior"] * (prior_of(suggester, entry) // 4) + 0.5)
        return max(shared + bonus - int(penalty + 0.5), 0)

    wanted = features(letters, code)
    return sorted(suggester, key=lambda entry: -score(entry))[: weights["shortlist"]]


def ranking(suggester, word, settings, entries):
    """Every related entry with its score. `settings` is a Product, or None for the fitted ranker."""
    letters, code = spelt(suggester, word)
    cut = settings and settings.code_length

    def related(entry):
        own, own_code = spelt(suggester, entry)
        sounds = OSA.distance(code[:cut], own_code[:cut]) < max(len(code[:cut]), len(own_code[:cut]))
        return sounds or set(own) & set(letters)

    entries = list(filter(related, entries))
    if settings:
        return {entry: math.prod(similarities(suggester, word, entry, settings)) for entry in entries}
    logs = {entry: fitted_log_score(suggester, word, entry) for entry in entries}
    third = sorted([*logs.values(), -math.inf, -math.inf, -math.inf], reverse=True)[2]
    for entry, log in logs.items():
        slip = OSA.distance(letters, spelt(suggester, entry)[0]) == 1 and prior_of(suggester, entry) >= COMMON
        if slip and log < third:
            logs[entry] = third + (log - third) / 16
    return {entry: math.exp(log) for entry, log in logs.items()}
