"""Checks of a command's output paths, made before its long work."""

import os
from collections.abc import Iterable

from simsearch.errors import InputError


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse an output that has no folder, or that would replace an input or another output."""
    taken = {_identity(path) for path in inputs if path and os.path.isfile(path)}
    for path in filter(None, outputs):
        if _identity(path) in taken:
            raise InputError(f"{path} would be overwritten: choose another output")
        if os.path.isdir(path):
            raise InputError(f"{path} is a folder: name a file to write")
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise InputError(f"{path}: there is no such folder")
        taken.add(_identity(path))


def _identity(path: str) -> tuple[int, int] | str:
    """Names are not enough, since some file systems ignore their case."""
    if not os.path.isfile(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino
