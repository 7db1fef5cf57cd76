"""Turns evidence into probabilities, with small fitted networks. evaluation/calibration.py fits them."""

import functools
import json
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from simsearch.files import storage
from simsearch.files.resources import shipped
from simsearch.ngrams.tables import Array, runs

SHIPPED = "en.confidence.json"
MOST_PRODUCTS = 170_000  # in one matrix product; OpenBLAS shares out those above 2 ** 18


class Network(NamedTuple):
    """Logistic regression with one hidden layer beside it, and the balanced threshold for its output.

    Each option gets two odds against the text being right: that the option is the correction, and that
    the word is wrong though no option is. The options of a site compete.
    """

    hidden: Array
    hidden_bias: Array
    output: Array
    direct: Array
    bias: Array
    threshold: float

    def layers(self, features: Array) -> tuple[Array, Array]:
        """The hidden units and the two log odds of each row."""
        units = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return units, units @ self.output + features @ self.direct + self.bias

    def probabilities(self, features: Array, sites: Array) -> Array:
        # Given a larger product, BLAS starts threads that then spin on every core. Slices of one
        # shape also round alike, so a text gets the same figures alone and in a batch.
        rows = max(MOST_PRODUCTS // max(self.hidden.size, 1), 1)
        slices = np.zeros((math.ceil(len(features) / rows), rows, features.shape[1]), np.float32)
        slices.reshape(-1, features.shape[1])[: len(features)] = features
        return compete(self.layers(slices)[1].reshape(-1, 2)[: len(features)], runs(sites)[1])


class Calibration(NamedTuple):
    """The networks by name, and how sure `correct` must be of a change, and of a risky one."""

    networks: Mapping[str, Network]
    sure: float
    surer: float

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Calibration":
        networks = {}
        for name, fields in data["networks"].items():
            network = Network._make(np.array(fields[field], np.float32) for field in Network._fields)
            networks[name] = network._replace(threshold=float(fields["threshold"]))
            network.layers(np.zeros((1, len(network.hidden))))[1].reshape(1, 2)  # the shapes must agree
        return cls(networks, float(data["sure"]), float(data["surer"]))

    def to_json(self) -> dict[str, Any]:
        networks = {
            name: {
                field: np.round(np.array(value, float), 5).tolist()
                for field, value in network._asdict().items()
            }
            for name, network in self.networks.items()
        }
        return {"sure": self.sure, "surer": self.surer, "networks": networks}

    def save(self, path: storage.StrPath) -> None:
        storage.write(path, json.dumps(self.to_json(), separators=(",", ":")).encode() + b"\n")


def compete(log_odds: Array, groups: Array) -> Array:
    """A softmax over the rows of each group and the choice to change nothing."""
    odds = np.exp(np.clip(log_odds, -60, 60), dtype=float)
    probabilities: Array = odds / (1 + np.bincount(groups, odds.sum(axis=1)))[groups, None]
    return probabilities


@functools.cache
def default_calibration(name: str = SHIPPED) -> Calibration:
    """One of those that are shipped, by the name of its file."""
    path = shipped(name)
    with storage.reporting(path), storage.parsing(path), open(path, encoding="utf-8") as file:
        return Calibration.from_json(json.load(file))
