"""What is learnt of a domain, and its part of a saved checker."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from simsearch._checking import PLACES
from simsearch.files import storage
from simsearch.ngrams.model import ContextModel

KIND = "domain"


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


class Style(NamedTuple):
    """How a domain writes its capitals, commas and whole lines. ext/check/lines.pxi reads it."""

    capitals: bytes | memoryview  # a byte for each word and place, and then those for any other word
    tight_commas: float  # the share of commas that run straight into a word
    lines: bytes | memoryview  # their sorted 64-bit hashes


class Domain(NamedTuple):
    model: ContextModel
    style: Style
    new_words: Sequence[str]  # that the general lexicon lacks
    left_out: Sequence[str] = ()  # as typos
    expected: Mapping[str, Expected] = {}  # by method
    network: bytes | None = None  # of the "seq2seq" method

    @property
    def tokens(self) -> float:
        """The length of the training text, as Kneser-Ney's frequencies imply."""
        return 0.5 / min(self.model.frequencies)

    def to_bytes(self) -> memoryview:
        sections = {
            "model": self.model.to_bytes(),
            "capitals": self.style.capitals,
            "lines": self.style.lines,
            "network": self.network or b"",
        }
        meta = {
            "new words": self.new_words,
            "left out": self.left_out,
            "expected": dict(self.expected),
            "commas": self.style.tight_commas,
        }
        return storage.pack(KIND, meta, sections)

    @classmethod
    def from_bytes(cls, data: bytes | memoryview, name: str = KIND) -> Domain:
        _, meta, sections, _ = storage.unpack(data, KIND, name)
        with storage.parsing(name):
            model = ContextModel.from_bytes(sections["model"], name)
            if len(sections["capitals"]) != PLACES * (len(model.scorer) + 1) or len(sections["lines"]) % 8:
                raise ValueError("its style does not fit its model")
            if not min(model.frequencies) > 0:
                raise ValueError("a word has no frequency")
            return cls(
                model,
                Style(sections["capitals"], abs(float(meta["commas"])), sections["lines"]),
                list(meta["new words"]),
                list(meta.get("left out", ())),
                {method: _expected(fields) for method, fields in meta["expected"].items()},
                bytes(sections["network"]) or None,
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Domain.from_bytes, (bytes(self.to_bytes()),)


def _expected(fields: Iterable[float]) -> Expected:
    threshold, precision, recall, lines = map(float, fields)
    return Expected(threshold, precision, recall, int(lines))
