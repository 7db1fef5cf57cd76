"""The small fitted networks that turn evidence into probabilities. evaluation/calibration.py fits them."""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simsearch._checking import Weights
from simsearch.files import storage
from simsearch.files.resources import shipped

SHIPPED = "en.confidence.json"
FOR_DICTIONARIES = "dictionary.confidence.json"
Matrix = Sequence[Sequence[float]]


class Rates(NamedTuple):
    """How a network's odds follow a text's own rate of errors, which is estimated with a gamma prior."""

    fitted: float  # errors a word, as the network's odds assume
    errors: float  # before any of a text is read, it is taken to have had this many errors
    words: float  # in this many words


class Network(NamedTuple):
    """Logistic regression with one hidden layer beside it, and the balanced threshold for its output.

    Each option gets two odds against the text being right: that the option is the correction, and that
    the word is wrong though no option is. Options that overlap compete.
    """

    hidden: Matrix  # [feature][unit]
    hidden_bias: Sequence[float]
    output: Matrix  # [unit][2]
    direct: Matrix  # [feature][2]
    bias: Sequence[float]
    threshold: float
    features: Sequence[str] = ()  # their names
    rates: Rates | None = None  # a network without them takes every unknown word for a likely error


class Calibration(NamedTuple):
    """The networks by name, and how sure `correct` must be of a change, and of a risky one."""

    networks: Mapping[str, Network]
    sure: float
    surer: float
    surest: float | None = None  # for the real words that "trigram" doubts; by default, `surer`

    @classmethod
    def from_json(cls, data: Mapping[str, Any], named: bool = False) -> Calibration:
        """With `named`, the networks are checked against the pass's features."""
        networks = {}
        for name, fields in data["networks"].items():
            rates = fields.get("rates") and Rates(*map(float, fields["rates"]))
            networks[name] = Network(**fields | {"threshold": float(fields["threshold"]), "rates": rates})
            if named:
                Weights(networks[name], named)
        return cls(
            networks, float(data["sure"]), float(data["surer"]), float(data.get("surest") or 0) or None
        )

    def to_json(self) -> dict[str, Any]:
        networks = {name: network._asdict() for name, network in self.networks.items()}
        return {"sure": self.sure, "surer": self.surer, "surest": self.surest, "networks": networks}

    def save(self, path: storage.StrPath) -> None:
        storage.write(path, json.dumps(self.to_json(), separators=(",", ":")).encode() + b"\n")


@functools.cache
def default_calibration(name: str = SHIPPED) -> Calibration:
    """One of those that are shipped, by the name of its file."""
    path = shipped(name)
    with storage.reporting(path), storage.parsing(path), open(path, encoding="utf-8") as file:
        return Calibration.from_json(json.load(file))
