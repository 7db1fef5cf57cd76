"""What is learnt of a domain, and its part of a saved checker."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from simsearch._slips import ALONE, BARRED, OWN, PART, Slips
from simsearch.checkers.lines.style import PLACES, Style
from simsearch.checkers.splits import LEAST_ZIPF
from simsearch.errors import NotInstalledError
from simsearch.files import storage
from simsearch.files.resources import require
from simsearch.languages.frequencies import PER_ZIPF, known_priors, unoffered
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.tables import UNKNOWN, Array
from simsearch.suggester import Suggester
from simsearch.text.tokens import key_of

if TYPE_CHECKING:
    from simsearch.checkers.lines.network import Network

KIND = "domain"
NOVEL = 0.05  # the share of a line's words that training never saw
SHORT, RARE = 6, 2.8  # letters, and Zipf frequency
UNLISTED = 0.01  # the share of the language's words that no list holds


class Expected(NamedTuple):
    """How sure a change must be, and what that gave on `lines` held-back lines, 30% of them with a typo."""

    threshold: float
    precision: float
    recall: float
    lines: int

    def __str__(self) -> str:
        if not self.lines:
            return f"too few lines to hold any back; threshold {self.threshold:.3f}"
        return (
            f"expected precision {self.precision:.3f} and recall {self.recall:.3f} "
            f"at threshold {self.threshold:.3f}, from {self.lines:,} held-back lines"
        )


class Lexicon:
    """Words in lower case, each with a Zipf frequency in the language and a grade from `_slips`."""

    def __init__(self, words: list[str], zipfs: Array, grades: Array) -> None:
        self.words, self.zipfs, self.grades = words, zipfs, grades
        self.ids = dict(zip(words, range(len(words)), strict=True))

    @classmethod
    def of(cls, suggester: Suggester) -> "Lexicon":
        words = list(filter(is_word, dict.fromkeys(map(key_of, suggester))))
        zipfs = np.array(known_priors(words, suggester.language), np.float32) / PER_ZIPF
        least = np.array([LEAST_ZIPF.get(len(word), 2.5) for word in words])
        barred = np.fromiter(map(unoffered(suggester.language).__contains__, words), bool, len(words))
        # Almost any short unfamiliar word is one edit from a rare word, or from somebody's name.
        barred |= (np.array(list(map(len, words))) <= SHORT) & (zipfs > 0) & (zipfs < RARE)
        if suggester.language == "en":
            plain = set(suggester)
            barred |= np.array([word not in plain for word in words])
        return cls(words, zipfs, np.select([barred, zipfs >= least], [BARRED, PART], ALONE).astype(np.uint8))

    def after(self, own: list[str], language: str | None) -> "Lexicon":
        """The domain's tokens, so that they keep their ids, and then these words."""
        rest = np.ones(len(self.words), bool)
        rest[[self.ids[word] for word in own if word in self.ids]] = False
        return Lexicon(
            own + [self.words[i] for i in np.flatnonzero(rest).tolist()],
            np.append(np.array(known_priors(own, language), np.float32) / PER_ZIPF, self.zipfs[rest]),
            np.append(np.where(list(map(is_word, own)), OWN, BARRED), self.grades[rest]).astype(np.uint8),
        )


class Domain:
    """A domain's context model, over a lexicon of its own words followed by the general language's.

    `new_words` are those that the general lexicon lacks. `expected` is keyed by method.
    """

    def __init__(
        self,
        model: ContextModel,
        lexicon: Lexicon,
        style: Style,
        new_words: list[str],
        expected: Mapping[str, Expected],
        network: bytes | None = None,
    ) -> None:
        self.model, self.lexicon, self.style = model, lexicon, style
        self.new_words, self.expected, self._network = new_words, expected, network
        self.size = len(model.words)
        self.slips = Slips(lexicon.words, lexicon.grades)
        self.logs = np.log(model.frequencies)
        self.tokens = 0.5 / float(model.frequencies.min())  # as Kneser-Ney's frequencies imply
        # In a context that the model has never seen, this is what it gives an unknown word.
        self._unknown = float(model.scorer.word_logs(np.array([UNKNOWN] * 3, np.int32))[-1])

    def offsets(self, ids: Array, zipfs: Array, spelt: Array) -> Array:
        """The log probability of each word given its id in the model, from its frequency and its letters."""
        listed = np.where(zipfs > 0, (zipfs - 9) * math.log(10), -np.inf)
        general = np.logaddexp(listed, spelt + math.log(UNLISTED))
        return np.where(ids == UNKNOWN, general + math.log(NOVEL) - self._unknown, 0).astype(np.float32)

    @functools.cached_property
    def network(self) -> "Network":
        if self._network is None:
            raise NotInstalledError('the "seq2seq" method needs a checker from simsearch train --seq2seq')
        require("torch", "seq2seq")
        from simsearch.checkers.lines.network import Network

        return Network.from_bytes(self._network)

    def to_bytes(self) -> memoryview:
        sections: dict[str, Any] = {
            "model": self.model.to_bytes(),
            "words": "\n".join(self.lexicon.words[self.size :]).encode(),
            "zipfs": self.lexicon.zipfs,
            "grades": self.lexicon.grades,
            "capitals": self.style.capitals.astype(np.uint8),
            "lines": self.style.lines,
            "network": self._network or b"",
        }
        meta = {
            "new words": self.new_words,
            "expected": dict(self.expected),
            "commas": self.style.tight_commas,
        }
        return storage.pack(KIND, meta, sections)

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = KIND) -> "Domain":
        _, meta, sections, _ = storage.unpack(data, KIND, name)
        with storage.parsing(name):
            model = ContextModel.from_bytes(sections["model"], name)
            words = model.words + str(sections["words"], "utf-8").splitlines()
            zipfs = np.frombuffer(sections["zipfs"], np.float32).reshape(len(words))
            capitals = np.frombuffer(sections["capitals"], np.uint8).reshape(len(model.words) + 1, PLACES)
            return cls(
                model,
                Lexicon(words, zipfs, np.frombuffer(sections["grades"], np.uint8)),
                Style(capitals > 0, abs(float(meta["commas"])), np.frombuffer(sections["lines"], np.uint64)),
                list(meta["new words"]),
                {method: _expected(fields) for method, fields in meta["expected"].items()},
                bytes(sections["network"]) or None,
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Domain.from_bytes, (bytes(self.to_bytes()),)


def is_word(key: str) -> bool:
    return key[:1].isalpha() and key.replace("'", "").isalpha()


def _expected(fields: Iterable[float]) -> Expected:
    threshold, precision, recall, lines = map(float, fields)
    return Expected(threshold, precision, recall, int(lines))
