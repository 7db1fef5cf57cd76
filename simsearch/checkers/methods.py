"""Finding a method by its name."""

import importlib

from simsearch.checkers.confidence import Calibration
from simsearch.checkers.finding import Method
from simsearch.errors import InputError, InputTypeError
from simsearch.ngrams.model import ContextModel

# Each is a module of this package with `create(model, calibration)`, imported only when chosen.
METHODS = ("nonword", "trigram", "masked", "cohesion")


def resolve(method: str | Method, model: ContextModel, calibration: Calibration) -> Method:
    if isinstance(method, Method):
        return method
    if not isinstance(method, str):
        raise InputTypeError("a method is a name, or an object with name, threshold and find")
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    made: Method = importlib.import_module(f"simsearch.checkers.{method}").create(model, calibration)
    return made
