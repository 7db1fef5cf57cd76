"""Learns a domain from clean lines: its words, their contexts and their case, and then a threshold."""

import itertools
import numbers
import os
import pickle
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from simsearch import _slips
from simsearch.checkers.checker import LANGUAGES, Checker
from simsearch.checkers.lines.model import Domain, Expected, Lexicon, is_word
from simsearch.checkers.lines.options import KIND, QUERY, WORDS
from simsearch.checkers.lines.style import Style
from simsearch.domain.threshold import calibrate
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.columns import texts_of
from simsearch.files.progress import track
from simsearch.files.resources import require
from simsearch.files.storage import StrPath
from simsearch.languages.frequencies import PER_ZIPF, known_priors
from simsearch.loading import load
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import Array
from simsearch.suggester import Suggester

PRECISION = 0.98
HELD_BACK = 8  # one distinct line in this many
MOST_HELD_BACK = 5000
SAMPLE = 200_000  # lines for the seq2seq network
# An unlisted word is a stray typo if one a slip away is this many times as common. If it occurs more than
# once, that goes by its length, since a short word is near a common one by chance.
STRAY_ONCE, STRAY_OFTEN = 3, np.array([150, 150, 150, 150, 40, 15, 6])
COMMON = 3.3  # the Zipf frequency from which an unlisted word is plainly in use

Lines = Callable[[], Iterable[str]]


def train(
    lines: Iterable[str],
    language: StrPath | Suggester = "en",
    precision: float = PRECISION,
    *,
    seq2seq: int = 0,
    progress: bool = False,
) -> Checker:
    """A Checker for lines like these, which should be mostly right. They are read once.

    `correct` aims at `precision`, and `checker.expected` says what it reached on held-back lines.
    With `seq2seq` steps, a network for the "seq2seq" method is trained too.
    """
    if isinstance(precision, bool) or not isinstance(precision, numbers.Real):
        raise InputTypeError(f"precision must be a number, not {type(precision).__name__}")
    if not 0 < precision <= 1:
        raise InputError(f"precision must be above 0 and at most 1, not {precision}")
    if not isinstance(seq2seq, int) or isinstance(seq2seq, bool) or seq2seq < 0:
        raise InputError(f"seq2seq must be a number of training steps, not {seq2seq!r}")
    if seq2seq:
        require("torch", "seq2seq")
    suggester = language if isinstance(language, Suggester) else load(language)
    source = language if language in LANGUAGES else suggester
    general = Lexicon.of(suggester)
    with storage.reporting("temporary folder"), tempfile.TemporaryDirectory(prefix="simsearch-") as folder:
        spool = _Spool(os.path.join(folder, "lines"), track(texts_of(lines), "Reading", progress))
        whole, strays = learn(spool.lines, general, suggester, progress)
        network = _network(spool, seq2seq, progress) if seq2seq else None
        trial = learn(spool.rest, general, suggester, progress)[0] if spool.held_back else whole

    def finished(domain: Domain, expected: dict[str, Expected]) -> Domain:
        return Domain(domain.model, domain.lexicon, domain.style, domain.new_words, expected, network)

    trial = finished(trial, {})
    expected = {
        method: calibrate(Checker(source, [method], domain=trial), spool.held_back, strays, float(precision))
        for method in (["domain", "seq2seq"] if seq2seq else ["domain"])
    }
    return Checker(source, domain=finished(whole, expected))


def learn(
    lines: Lines, general: Lexicon, suggester: Suggester, progress: bool = False
) -> tuple[Domain, set[str]]:
    """A domain without thresholds, and the stray typos that were kept out of it."""
    strays: set[str] = set()

    def trusted(keys: list[str], counts: Array) -> Array:
        if not any(map(is_word, keys)):
            raise InputError("there are no words to train on")
        doubted = _strays(keys, counts, general, suggester)
        strays.update(itertools.compress(keys, doubted))
        return ~doubted

    model = ContextModel.train(lines(), progress=progress, vectors=False, keep=trusted)
    new_words = [word for word in model.words if is_word(word) and word not in general.ids]
    lexicon = general.after(model.words, suggester.language)
    return Domain(model, lexicon, Style.of(lines(), model), new_words, {}), strays


def is_held_back(line: str) -> bool:
    return zlib.crc32(line.lower().encode(errors="replace")) % HELD_BACK == 0


class _Spool:
    """The lines on disk, so that they can be read again. A line and its repeats are held back together."""

    def __init__(self, path: str, texts: Iterable[object]) -> None:
        self._path = path
        self._held: dict[str, str] = {}
        others = False  # whether any words are left to train on
        lines = (text.strip() for text in texts if isinstance(text, str) and text.strip())
        with open(path, "wb") as file:
            while chunk := list(itertools.islice(lines, 4096)):
                pickle.dump(chunk, file)
                if others and len(self._held) == MOST_HELD_BACK:
                    continue
                for line in chunk:
                    if not is_held_back(line):
                        others = others or any(map(is_word, line.split()))
                    elif len(self._held) < MOST_HELD_BACK:
                        self._held.setdefault(line.lower(), line)
        if not others:
            self._held = {}
        self.held_back = list(self._held.values())

    def lines(self) -> Iterator[str]:
        with open(self._path, "rb") as file:
            while file.peek(1):
                yield from pickle.load(file)

    def rest(self) -> Iterator[str]:
        return (line for line in self.lines() if line.lower() not in self._held)


def _network(spool: _Spool, steps: int, progress: bool) -> bytes:
    from simsearch.checkers.lines.network import Network

    stride = sum(1 for _ in spool.rest()) // SAMPLE + 1
    sample = list(itertools.islice(spool.rest(), 0, None, stride))
    return bytes(Network.fit(sample, steps, progress).to_bytes())


def _strays(keys: list[str], counts: Array, general: Lexicon, suggester: Suggester) -> Array:
    """Which tokens are likely typos: unknown to the language, and a slip away from far commoner words.

    One that was right after all is then merely unfamiliar, and changes only where its context says so.
    """
    zipfs = np.array(known_priors(keys, suggester.language)) / PER_ZIPF
    asked = [
        key if is_word(key) and key.removesuffix("'s") not in general.ids and zipf < COMMON else ""
        for key, zipf in zip(keys, zipfs.tolist(), strict=True)
    ]
    lexicon = general.after(keys, suggester.language)
    slips = _slips.Slips(lexicon.words, lexicon.grades)
    # A word seen once beside an ordinary word of the language is as doubtful as beside one of the domain's.
    weights = np.append(counts, np.zeros(len(lexicon.words) - len(keys)))
    weights = np.append(np.maximum(weights, STRAY_ONCE * (lexicon.zipfs >= 2.5)), np.inf)
    lengths = np.array(list(map(len, keys)))
    doubted = np.zeros(len(keys), bool)
    for start in range(0, len(keys), 1 << 14):
        part = asked[start : start + (1 << 14)]
        rows = slips.of_words(part, np.zeros(len(part), np.uint8))
        rows = rows[~np.isin(rows[:, KIND], [_slips.RUN_ON_EDIT, _slips.RUN_ON_THREE])]
        owners = start + rows[:, QUERY]
        seen = counts[owners]
        # Compounds such as babyfood are rarer than their parts, so only a rare one is doubted.
        is_one_word = rows[:, WORDS][:, 1] < 0
        rare = is_one_word | (seen <= 2 + counts.sum() / 200_000)
        needed = np.where(seen > 1, STRAY_OFTEN.take(lengths[owners], mode="clip") * seen, STRAY_ONCE)
        doubted[owners[rare & (weights[rows[:, WORDS]].min(axis=1) >= needed)]] = True
    for i in np.flatnonzero(doubted).tolist():
        doubted[i] = keys[i].capitalize() not in suggester  # such as a German compound
    return doubted
