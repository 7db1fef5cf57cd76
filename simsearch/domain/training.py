"""Learns a domain from clean lines: its words, their contexts and their case, and then a threshold."""

import itertools
import numbers
import os
import pickle
import tempfile
import zlib
from collections.abc import Iterable, Iterator

from simsearch import languages
from simsearch.checkers.checker import Checker
from simsearch.checkers.words import is_word
from simsearch.domain.learning import learn
from simsearch.domain.threshold import calibrate
from simsearch.errors import InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.arguments import expect
from simsearch.files.columns import texts_of
from simsearch.files.progress import track
from simsearch.files.resources import require
from simsearch.files.storage import StrPath
from simsearch.loading import DEFAULT, build, load
from simsearch.suggester import Suggester

PRECISION = 0.98
HELD_BACK = 8  # one distinct line in this many
MOST_HELD_BACK = 5000
NO_WORD = "…"  # the one entry of the lexicon of no language, as an index cannot be empty
SAMPLE = 200_000  # lines for the seq2seq network


def train(
    lines: Iterable[str],
    language: StrPath | Suggester | None = DEFAULT,
    precision: float = PRECISION,
    *,
    clean: bool = True,
    seq2seq: int = 0,
    progress: bool = False,
) -> Checker:
    """A Checker for lines like these, which are read once. With `language=None` it knows only their words.

    The lines are taken to be right, and are never changed. With `clean=False`, words in them that look like
    typos are left out, and `checker.left_out` lists them.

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
    expect(clean, bool, "clean", "True or False")
    with storage.reporting("temporary folder"), tempfile.TemporaryDirectory(prefix="simsearch-") as folder:
        source = _source(language)
        spool = _Spool(os.path.join(folder, "lines"), track(texts_of(lines), "Reading", progress))
        whole = learn(spool.lines, source, clean, progress)
        network = _network(spool, seq2seq, progress) if seq2seq else None
        trial = learn(spool.rest, source, clean, progress) if spool.held_back else whole
    trial = trial._replace(network=network)
    expected = {
        method: calibrate(
            Checker(source, [method], domain=trial), spool.held_back, whole.left_out, float(precision)
        )
        for method in (["domain", "seq2seq"] if seq2seq else ["domain"])
    }
    return Checker(source, domain=whole._replace(expected=expected, network=network))


def _source(language: StrPath | Suggester | None) -> str | Suggester:
    """What the checker is given, so that a language is saved by its name."""
    if language is None:
        return build([NO_WORD], None)
    if isinstance(language, Suggester):
        return language
    lexicon = load(language)
    return str(language) if languages.is_code(language) else lexicon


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
    from simsearch.domain.network import Rewriter

    stride = sum(1 for _ in spool.rest()) // SAMPLE + 1
    sample = list(itertools.islice(spool.rest(), 0, None, stride))
    return bytes(Rewriter.fit(sample, steps, progress).to_bytes())
