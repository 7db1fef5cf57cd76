"""The likeliest readings of a whole short text: each way to choose among the pass's options."""

import functools
import numbers
import re

from simsearch._checking import QUERY_WORDS, Channel
from simsearch.checkers.confidence import Network, default_calibration
from simsearch.checkers.passage import Passage
from simsearch.errors import InputError
from simsearch.files.arguments import expect
from simsearch.index.results import Suggestion
from simsearch.text.markup import SPACE

SHIPPED = "query.confidence.json"
LONGEST = 1000  # characters
LEAST_GAIN, SLACK = 1.0, 6.0  # nats, as for "trigram"
UNLIKELY = 1e-5  # a change less probable than this is in no reading
ROUNDS = 3  # of mending errors that stand so close that they competed
UNSPACED = 1e-3  # the probability that a run of letters longer than any word was meant so

DIGIT = re.compile(r"\d")
BESIDE_DIGIT = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]{4,64}(?=\d)|(?<=\d)[^\W\d_]{4,64}(?![^\W\d_]))")
_LONG_RUN = re.compile(r"[^\W\d_]{30,}")

Readings = dict[str, float]


def check(text: str, k: int) -> None:
    if type(text) is not str or type(k) is not int:
        expect(text, str, "text", "a str")
        expect(k, numbers.Integral, "k", "a whole number")
    if k < 1:
        raise InputError(f"k must be 1 or more, not {k}")
    if len(text) > LONGEST:
        raise InputError(
            f"the text has {len(text):,} characters; the limit is {LONGEST:,}. Use correct for more"
        )


def channel(network: Network | None) -> Channel:
    return Channel("query", QUERY_WORDS, network, least_gain=LEAST_GAIN, slack=SLACK, lenience=2)


def read(passage: Passage, text: str) -> None:
    """Letters are read apart from their digits, so that pyhton3 can be mended."""
    parts = BESIDE_DIGIT.finditer(text) if DIGIT.search(text) else ()
    passage.read(text, [(place, place, SPACE) for part in parts for place in part.span()], True)


def readings(passage: Passage, text: str, k: int) -> list[Suggestion]:
    spaced = _LONG_RUN.sub(lambda run: _spaced(passage, run[0]), text) if len(text) >= 30 else text
    found = _mended(passage, spaced, k, ROUNDS)
    if spaced != text:
        found = {reading: chance * (1 - UNSPACED) for reading, chance in found.items()} | {text: UNSPACED}
    best = _best(found, k)
    if text not in best and k > 1:
        best[k - 1 :] = [text]
    return [Suggestion(reading, found[reading]) for reading in best]


@functools.cache
def _shipped(name: str) -> Channel:
    return channel(default_calibration(SHIPPED).networks[name])


def _spaced(passage: Passage, run: str) -> str:
    gaps = passage.gaps_in(run.lower()) if len(run.lower()) == len(run) else []
    return " ".join([run[start:end] for start, end in zip([0, *gaps], [*gaps, None], strict=True)])


def _mended(passage: Passage, text: str, k: int, rounds: int) -> Readings:
    """At least the k likeliest readings, and the text itself."""
    read(passage, text)
    groups = passage.list_options(_shipped("catalogue" if len(passage.words.models) > 1 else "language"))[::2]
    chances = memoryview(passage.chances()).cast("d")[::2]
    changes: dict[int, list[tuple[int, int, str, float]]] = {}
    for row, chance in enumerate(chances):
        if chance > UNLIKELY:
            changes.setdefault(groups[row], []).append((*passage.change(row), chance))
    is_lower, is_crowded = text.islower(), False
    found, done = {"": 1.0}, 0
    for options in changes.values():
        first, last = min([option[0] for option in options]), max([option[1] for option in options])
        first = max(first, done)
        ways = {text[done:last]: max(1 - sum([option[3] for option in options]), 0.0)}
        for start, end, new, chance in options:
            way = text[done:start] + (new.lower() if is_lower else new) + text[end:last]
            ways[way] = ways.get(way, 0) + chance
            is_crowded |= chance > 0.3 and (start, end) != (first, last)
        heads = {head: found[head] for head in [*_best(found, k), text[:done]]}
        found, done = {head + way: p * q for head, p in heads.items() for way, q in ways.items()}, last
    found = {head + text[done:]: chance for head, chance in found.items()}
    if is_crowded and rounds > 1 and (best := _best(found, 1)[0]) != text:
        chance = found.pop(best)
        for reading, share in _mended(passage, best, k, rounds - 1).items():
            found[reading] = found.get(reading, 0) + chance * share
    return found


def _best(found: Readings, k: int) -> list[str]:
    return sorted(found, key=found.__getitem__, reverse=True)[:k]
