"""Reads text of any size a piece at a time, without changing a byte of it."""

import contextlib
import io
import sys
from collections.abc import Iterator
from typing import TextIO

from simsearch.errors import FileError
from simsearch.files import encodings, storage, textfiles
from simsearch.files.storage import StrPath

STDIN = "-"
CHUNK = 1 << 17  # characters


def chunks(path: StrPath, encoding: str | None = None) -> Iterator[str]:
    """Pieces of a file. In UTF-8, the default, other bytes become surrogates, which can be written back."""
    codec = codec_of(path, encoding)
    with _opened(path, codec, encodings.errors(codec)) as file:
        while chunk := file.read(CHUNK):
            yield _text(path, chunk)


def lines(path: StrPath, longest: int = -1) -> Iterator[str]:
    """The lines of a UTF-8 file, without their ends. One past `longest` characters comes in pieces."""
    with _opened(path, "utf-8-sig", "strict") as file:
        while line := file.readline(longest):
            yield _text(path, line).rstrip("\r\n")


def whole_lines(path: StrPath, longest: int, encoding: str | None = None) -> Iterator[str]:
    """The lines with their ends, and with other bytes as in `chunks`. A line past `longest` is refused."""
    codec = codec_of(path, encoding)
    with _opened(path, codec, encodings.errors(codec)) as file:
        while line := file.readline(longest + 1):
            if len(line) > longest:
                raise FileError(f"{path}: a line has more than the limit of {longest:,} characters")
            yield _text(path, line)


def codec_of(path: StrPath, encoding: str | None) -> str:
    """The codec that reads a file and writes it back alike. Python's utf-16 would lose the byte order."""
    codec = encodings.named(encoding)
    if codec not in ("utf-16", "utf-32"):
        return codec
    start, orders = _start(path), (f"{codec}-le", f"{codec}-be")
    for order in orders:
        if not start or start.startswith("\ufeff".encode(order)):
            return order
    raise FileError(f"{path}: starts with no byte-order mark; say --encoding {' or '.join(orders)}")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _start(path: StrPath) -> bytes:
    """The first bytes, which are left for the reader."""
    if path == STDIN:
        return sys.stdin.buffer.peek(4)  # type: ignore[union-attr, no-any-return]
    if storage.is_special(path):
        raise FileError(f"{path}: cannot be read twice; name the byte order, as in --encoding utf-16-le")
    with textfiles.opened(path) as file:
        return file.read(4)


@contextlib.contextmanager
def _opened(path: StrPath, encoding: str, errors: str) -> Iterator[TextIO]:
    with textfiles.opened(path, sys.stdin.buffer if path == STDIN else None) as raw:
        file = io.TextIOWrapper(raw, encoding, errors, newline="")
        try:
            yield file
        except UnicodeDecodeError as error:
            byte, name = error.object[error.start], encodings.named(encoding).upper()
            raise FileError(f"{path}: byte 0x{byte:02X} is not {name}; save it as {name}") from error
        finally:
            file.detach()


def _text(path: StrPath, text: str) -> str:
    if "\0" in text:
        raise FileError(
            f"{path}: holds a NUL byte, as UTF-16 and binary files do; "
            "save it as UTF-8, or give check and correct --encoding utf-16"
        )
    return text
