"""Open the text files that users give us: plain or compressed, in UTF-8, with errors that name the line."""

import bz2
import codecs
import contextlib
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, BinaryIO

from simsearch.errors import Error, FileError, InputTypeError
from simsearch.files import storage
from simsearch.files.storage import StrPath

MAX_BYTES = 1 << 30  # after decompression
_CHUNK = 1 << 24
_MAGIC = ((b"\x1f\x8b", gzip), (b"\xfd7zXZ\x00", lzma), *((b"BZh%d1AY" % n, bz2) for n in range(1, 10)))
PACKED = {".gz": gzip, ".xz": lzma, ".bz2": bz2}


def line_error(path: StrPath, line: int, cause: str) -> FileError:
    """The error for a line, counted from 1."""
    return FileError(f"{path}, line {line}: {cause}")


def suffix(path: StrPath) -> str:
    """The file's type by its name: ".csv" for both words.CSV and words.csv.gz."""
    name = PurePath(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in PACKED else name).suffix


@contextlib.contextmanager
def opened(path: StrPath, given: Any = None) -> Iterator[BinaryIO]:
    """A file, or the `given` stream, unpacked if it starts as gzip, xz or bzip2 does, whatever its name."""
    if given and not hasattr(given, "peek"):
        given = io.BufferedReader(given)
    try:
        with contextlib.nullcontext(given) if given else open(path, "rb") as file:
            start = file.peek(8)
            yield next((packer.open(file) for magic, packer in _MAGIC if start.startswith(magic)), file)
    except Error:
        raise
    except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error) as error:
        raise FileError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from error


def has_packed_name(path: StrPath) -> bool:
    """Whether the name shows compression, of a kind that we read or another."""
    return os.fspath(path).lower().endswith((*PACKED, ".lzma", ".zst"))


def is_packed(path: StrPath) -> bool:
    with opened(path) as file:
        return not isinstance(file, io.BufferedReader)


@contextlib.contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """`storage.replacing`, compressed if the name says so."""
    packer = PACKED.get(PurePath(path).suffix.lower())
    with (
        storage.replacing(path) as raw,
        packer.open(raw, "wb") if packer else contextlib.nullcontext(raw) as file,
    ):
        yield file


def read_bytes(path: StrPath) -> bytes:
    """The content of a plain, gzip, xz or bzip2 file."""
    if not isinstance(path, str | os.PathLike):
        raise InputTypeError(f"expected the path of a file, not {type(path).__name__}")
    with opened(path) as file:
        chunks, size, total = [], os.fstat(file.fileno()).st_size, 0
        while max(size, total) <= MAX_BYTES and (chunk := file.read(_CHUNK)):
            chunks.append(chunk)
            total += len(chunk)
    if max(size, total) > MAX_BYTES:
        raise FileError(f"{path}: holds more than the limit of {MAX_BYTES:,} bytes")
    return b"".join(chunks)


def decode(path: StrPath, data: bytes, encoding: str = "UTF-8", errors: str = "strict") -> str:
    """Text with line feeds and no byte-order mark. `encoding` is for the formats that state their own."""
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        cause = f"holds a NUL byte, as UTF-16 and binary files do; save it as {encoding}"
        raise line_error(path, line, cause)
    try:
        text = data.decode(encoding, errors)
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02X} is not {encoding}; save the file as {encoding}"
        raise line_error(path, data.count(b"\n", 0, error.start) + 1, cause) from error
    except (LookupError, ValueError) as error:
        raise FileError(f"{path}: names an unknown encoding, {encoding}") from error
    return with_line_feeds(text)


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: StrPath) -> str:
    """The text of a plain or compressed UTF-8 file."""
    return decode(path, read_bytes(path))
