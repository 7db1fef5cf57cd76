"""Checks of a command's output paths, made before its long work."""

import os
from collections.abc import Iterable

from simsearch.errors import InputError


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse an output that has no folder, or that would replace an input or another output."""
    taken = {os.path.realpath(path) for path in inputs if path and os.path.isfile(path)}
    for path in map(os.path.realpath, filter(None, outputs)):
        if path in taken:
            raise InputError(f"{path} would be overwritten: choose another output")
        if not os.path.isdir(os.path.dirname(path)):
            raise InputError(f"{path}: there is no such folder")
        taken.add(path)
