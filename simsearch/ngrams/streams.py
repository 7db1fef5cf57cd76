"""Reads text of any size a piece at a time, without changing a byte of it."""

import bz2
import contextlib
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from simsearch.errors import FileError
from simsearch.ngrams.tokens import BLOCK
from simsearch.storage import StrPath

STDIN = "-"
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def compressor(path: StrPath) -> Callable[..., Any] | None:
    """The function that opens the file, if its name says that it is compressed."""
    return OPENERS.get(os.path.splitext(path)[1].lower())


def chunks(path: StrPath) -> Iterator[str]:
    """Pieces of a UTF-8 file. Other bytes become surrogates, which `encode` turns back."""
    with _opened(path, "utf-8", "surrogateescape") as file:
        while chunk := file.read(BLOCK):
            yield _text(path, chunk)


def lines(path: StrPath, longest: int = -1) -> Iterator[str]:
    """The lines of a UTF-8 file, without their ends. One past `longest` characters comes in pieces."""
    with _opened(path, "utf-8-sig", "strict") as file:
        while line := file.readline(longest):
            yield _text(path, line).rstrip("\r\n")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


@contextlib.contextmanager
def _opened(path: StrPath, encoding: str, errors: str) -> Iterator[TextIO]:
    opener = compressor(path) or open
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == STDIN else opener(path, "rb") as raw:
            file = io.TextIOWrapper(raw, encoding, errors, newline="")
            try:
                yield file
            finally:
                file.detach()
    except UnicodeDecodeError as error:
        raise FileError(
            f"{path}: byte 0x{error.object[error.start]:02X} is not UTF-8; save it as UTF-8"
        ) from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise FileError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from error


def _text(path: StrPath, text: str) -> str:
    if "\0" in text:
        raise FileError(f"{path}: holds a NUL byte, as UTF-16 and binary files do; save it as UTF-8")
    return text
