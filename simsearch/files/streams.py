"""Reads text of any size a piece at a time, without changing a byte of it."""

import contextlib
import io
import sys
from collections.abc import Iterator
from typing import TextIO

from simsearch.errors import FileError
from simsearch.files import textfiles
from simsearch.files.storage import StrPath

STDIN = "-"
CHUNK = 1 << 17  # characters


def chunks(path: StrPath) -> Iterator[str]:
    """Pieces of a UTF-8 file. Other bytes become surrogates, which `encode` turns back."""
    with _opened(path, "utf-8", "surrogateescape") as file:
        while chunk := file.read(CHUNK):
            yield _text(path, chunk)


def lines(path: StrPath, longest: int = -1) -> Iterator[str]:
    """The lines of a UTF-8 file, without their ends. One past `longest` characters comes in pieces."""
    with _opened(path, "utf-8-sig", "strict") as file:
        while line := file.readline(longest):
            yield _text(path, line).rstrip("\r\n")


def whole_lines(path: StrPath, longest: int) -> Iterator[str]:
    """The lines with their ends, and with other bytes as in `chunks`. A line past `longest` is refused."""
    with _opened(path, "utf-8", "surrogateescape") as file:
        while line := file.readline(longest + 1):
            if len(line) > longest:
                raise FileError(f"{path}: a line has more than the limit of {longest:,} characters")
            yield _text(path, line)


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


@contextlib.contextmanager
def _opened(path: StrPath, encoding: str, errors: str) -> Iterator[TextIO]:
    with textfiles.opened(path, sys.stdin.buffer if path == STDIN else None) as raw:
        file = io.TextIOWrapper(raw, encoding, errors, newline="")
        try:
            yield file
        except UnicodeDecodeError as error:
            byte = error.object[error.start]
            raise FileError(f"{path}: byte 0x{byte:02X} is not UTF-8; save it as UTF-8") from error
        finally:
            file.detach()


def _text(path: StrPath, text: str) -> str:
    if "\0" in text:
        raise FileError(f"{path}: holds a NUL byte, as UTF-16 and binary files do; save it as UTF-8")
    return text
