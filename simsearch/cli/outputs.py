"""A command's outputs, and the checks of their paths that are made before its long work."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable
from typing import BinaryIO, TextIO

from simsearch.errors import InputError
from simsearch.files import storage, textfiles
from simsearch.files.streams import STDIN

STDOUT = STDIN

Identity = tuple[int, int]  # names are not enough: there are links, and some file systems ignore case


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse an output that cannot be written, or that would land on an input or another output.

    "-" is stdin or stdout. Listed or not, stdout may not lead to an input.
    """
    taken: dict[Identity | str | None, str] = {
        identity(sys.stdin if path == STDIN else path): path for path in inputs if path
    }
    taken.pop(None, None)
    if (stdout := identity(sys.stdout)) in taken:
        name = "the file on stdin" if taken[stdout] == STDIN else taken[stdout]
        raise InputError(f"{name} is both an input and stdout: send the output to another file")
    for path in filter(None, outputs):
        place = (stdout if path == STDOUT else identity(path)) or os.path.realpath(path)
        if place in taken:
            name = taken[place] if path == STDOUT else path
            raise InputError(f"{name} would be overwritten: choose another output")
        if path != STDOUT:
            _check_writable(path)
        taken[place] = path


def identity(file: str | TextIO) -> Identity | None:
    """What tells a regular file from all others. Anything else has none."""
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno())
    except AttributeError, OSError, ValueError:  # a stream need not have a descriptor
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def writing(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    return contextlib.nullcontext(sys.stdout.buffer) if path == STDOUT else textfiles.replacing(path)


def _check_writable(path: str) -> None:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder: name a file to write")
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise InputError(f"{path}: there is no such folder")
    storage.refuse_read_only(path)
