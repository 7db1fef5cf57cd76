"""Checks of the types of users' arguments, so that a wrong one is a simsearch.Error."""

import os
from collections.abc import Iterable
from typing import Any

from simsearch.errors import InputTypeError


def expect[T](value: T, kind: Any, name: str, wanted: str) -> T:
    """`value`, if it is of the type `kind`, which `wanted` puts in words. True is not a number."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise InputTypeError(f"{name} must be {wanted}, not {type(value).__name__}")
    return value


def expect_path[T](path: T) -> T:
    return expect(path, str | os.PathLike, "path", "a str or a Path")


def expect_each[T](values: Iterable[T], kind: Any, name: str, wanted: str) -> list[T]:
    """The items of an iterable, each of the type `kind`. One str is not taken for its characters."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InputTypeError(f"{name} must be a list of {name}, not a single {type(values).__name__}")
    return [expect(value, kind, f"each of the {name}", wanted) for value in values]
