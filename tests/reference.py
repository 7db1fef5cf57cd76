"""Slow, plain versions of everything that the core computes."""

import functools
import itertools
import math
import operator
from collections import Counter

import numpy as np
from rapidfuzz.distance import OSA

from simsearch import _core
from simsearch.index.vocabulary import wounding
from simsearch.ranking import costs
from simsearch.ranking.model import BASE, CLASSES, COMMON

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
        total = 0
        for row in (*chosen[1:], chosen[0]):
            total = (total + rows[row]).clip(-128, 127)
        return total.clip(0).tolist()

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


def band_of(model, letters):
    number = max(i for i, band in enumerate(model.bands) if band["shortest"] <= len(letters))
    return model.bands[number], np.frombuffer(model.curves).reshape(-1, 5, 256)[number]


def wounds(suggester, entry):
    return entry.lower() in wounding(suggester.language)


def fitted_log_score(suggester, word, candidate):
    """Before slips are lifted."""
    model = suggester.engine.model
    (a, a_code), (b, b_code) = spelt(suggester, word), spelt(suggester, candidate)
    band, curves = band_of(model, a)
    unshared = len(a) + len(b) - 2 * (Counter(a) & Counter(b)).total()
    distances = OSA.distance(a, b), OSA.distance(a_code, b_code)
    counts = [edit_cost(model, a, b), *distances, prior_of(suggester, candidate), min(unshared, 255)]
    logs = np.log(similarities(suggester, word, candidate, BASE))
    capital = candidate != candidate.lower() and word == word.lower()
    likeness = logs @ band["exponents"] + curves[range(5), counts].sum() - curves[3, counts[3]]
    if distances[0] == 1 and not wounds(suggester, candidate):
        likeness = max(likeness, band.get("slip", -math.inf))
    return likeness + curves[3, counts[3]] + band["capital"] * capital


def best_split(suggester, word):
    """The likeliest way to read a word as two, with its score, for a lexicon in lower case."""
    model, found = suggester.engine.model, {}
    if "space" not in model.kinds or word in suggester or len(word) > 40:
        return {}
    phrases = [phrase for phrase in model.phrases if phrase.replace(" ", "") == word][-1:]
    for text in phrases or [f"{word[:i]} {word[i:]}" for i in range(1, len(word))]:
        priors = [prior_of(suggester, part) for part in text.split()]
        needed = [(224, 176, 128, 80)[min(len(part), 4) - 1] for part in text.split()]
        if all(map(operator.ge, priors, needed, strict=True)):
            prior = band_of(model, word)[1][3, np.clip(sum(priors) - 288, 0, 128)]
            found[text] = math.exp(prior + model.kinds["phrase" if phrases else "space"])
    return dict([max(found.items(), key=operator.itemgetter(1))]) if found else {}


def slots(suggester, word, typed):
    """A word's features, in alphabets that need no hashing. Slot 0 takes a letter's fifth occurrence."""
    meta, starts = suggester.engine.index.meta, np.cumsum([0, *_core.SLOTS_BY_KIND]).tolist()
    letters, code = spelt(suggester, word)
    found = []
    for text, alphabet, kinds in ((letters, meta["letters"], starts), (code, meta["sounds"], starts[4:])):
        single, first, inner, last = kinds[:4]
        symbols = [alphabet.find(letter) + 1 for letter in text]
        for symbol, count in Counter(symbols).items():
            found += [single + 4 * symbol + repeat if repeat < 4 else 0 for repeat in range(count)]
        found += [inner + CLASSES * a + b for a, b in itertools.pairwise(symbols)]
        found += [first + symbols[0], last + symbols[-1]] if symbols else []
    lengths = [starts[8] + n for n in range(min(len(letters), 32))]
    return found + (lengths[-2:] if typed else lengths)


def shortlist(suggester, word, scheme, size, blocks):
    """The ids of the best words in the blocks that have the best groups."""
    charges, wanted = np.frombuffer(scheme.charges, np.int8), slots(suggester, word, True)
    entries = list(suggester)
    listed = [slots(suggester, entry, False) for entry in entries]

    def score(features, weights, bias):
        return round(bias) + sum(int(weights[slot]) for slot in wanted if slot and slot in features)

    def word_score(number):
        bias = scheme.prior * prior_of(suggester, entries[number]) - charges[listed[number]].sum() / 32
        return score(listed[number], bytes(scheme.weights), bias)

    def group_score(start):
        features, words = set().union(*listed[start : start + 16]) - {0}, entries[start : start + 16]
        bias = -6 * math.log(len(features)) - 0.3 * min(map(len, words))
        if scheme.prior:
            bias += 1.4 * math.log(sum(math.exp(suggester.frequency(word)) for word in words))
        return score(features, suggester.engine.model.design().group_weights, bias)

    ids = range(len(entries))
    if 4 * blocks < 3 * math.ceil(len(entries) / 512):
        best = sorted(ids[::512], key=lambda start: -max(map(group_score, ids[start : start + 512 : 16])))
        ids = [number for number in ids if number // 512 * 512 in best[:blocks]]
    return sorted(sorted(ids, key=lambda number: -word_score(number))[:size])


def ranking(suggester, word, settings, entries):
    """Every related entry with its score. `settings` is a Product, or None for the fitted ranker."""
    letters, code = spelt(suggester, word)
    cut = settings and settings.code_length

    def related(entry):
        own, own_code = spelt(suggester, entry)
        sounds = OSA.distance(code[:cut], own_code[:cut]) < max(len(code[:cut]), len(own_code[:cut]))
        if wounds(suggester, entry):
            alike = code[:cut] == own_code[:cut]
            return OSA.distance(letters, own) <= (max(len(own) // 3, 1) if alike else len(own) > 4)
        return sounds or set(own) & set(letters)

    entries = list(filter(related, entries))
    if settings:
        return {entry: math.prod(similarities(suggester, word, entry, settings)) for entry in entries}
    logs = {entry: fitted_log_score(suggester, word, entry) for entry in entries}
    third = sorted([*logs.values(), -math.inf, -math.inf, -math.inf], reverse=True)[2]
    for entry, log in logs.items():
        slip = OSA.distance(letters, spelt(suggester, entry)[0]) == 1 and prior_of(suggester, entry) >= COMMON
        if slip and log < third and not wounds(suggester, entry):
            logs[entry] = max(log, third + (log - third) / 64 + prior_of(suggester, entry) / 256 - 1)
    splits = best_split(suggester, word) if logs else {}
    return {entry: math.exp(log) for entry, log in logs.items()} | splits
