"""The container of every saved file: a checked header, then aligned sections that are used in place.

docs/file-formats.md draws the bytes.
"""

import contextlib
import json
import mmap
import os
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

import xxhash

from simsearch.errors import FileError
from simsearch.files import drafts

StrPath = str | os.PathLike[str]

MAGIC = b"\x89SIMSRCH"
VERSION = 1
BYTE_ORDER = 0x01020304
ALIGNMENT = 64
# Magic, byte-order probe, version, file size, length of the JSON header, checksum of all that follows.
PREFIX = struct.Struct("=8sIIQQQ")


class Contents(NamedTuple):
    """An opened container. `data` is all of its bytes, so it can be saved again or nested in another."""

    name: str
    meta: dict[str, Any]
    sections: dict[str, memoryview]
    data: memoryview


def pack(kind: str, meta: Mapping[str, Any], sections: Mapping[str, Any]) -> memoryview:
    """Lay out JSON-ready `meta` and contiguous buffers (bytes, numpy arrays) as a container in memory."""
    views = {name: _bytes_of(section) for name, section in sections.items()}
    places, size = {}, 0
    for name, view in views.items():
        places[name] = (size, len(view))
        size += _aligned(len(view))
    header = json.dumps({"kind": kind, "meta": meta, "sections": places}).encode()
    start = _aligned(PREFIX.size + len(header))
    data = _allocate(start + size)
    data[PREFIX.size : PREFIX.size + len(header)] = header
    for name, (offset, length) in places.items():
        data[start + offset : start + offset + length] = views[name]
    checksum = xxhash.xxh3_64_intdigest(data[PREFIX.size :])
    PREFIX.pack_into(data, 0, MAGIC, BYTE_ORDER, VERSION, len(data), len(header), checksum)
    return data.toreadonly()


def unpack(data: bytes | memoryview, kind: str, name: str) -> Contents:
    """Check a container's bytes and find its sections. `name` is used in error messages."""
    if isinstance(data, bytes):
        copy = _allocate(len(data) or 1)
        copy[: len(data)] = data
        data = copy.toreadonly()
    if data[: len(MAGIC)] != MAGIC:
        raise FileError(f"{name}: not a simsearch {kind} file; if it is a word list, run simsearch build")
    if len(data) < PREFIX.size:
        raise FileError(f"{name}: truncated inside its header; build it again")
    _, order, version, size, header_size, checksum = PREFIX.unpack_from(data)
    if order != BYTE_ORDER:
        raise FileError(f"{name}: damaged, or written with another byte order; build it again here")
    if version != VERSION:
        raise FileError(f"{name}: format version {version}, but this simsearch reads {VERSION}; upgrade it")
    if size != len(data):
        raise FileError(f"{name}: truncated or damaged: expected {size} bytes, found {len(data)}")
    if checksum != xxhash.xxh3_64_intdigest(data[PREFIX.size :]):
        raise FileError(f"{name}: damaged (wrong checksum); build it again")
    with parsing(name):
        header = json.loads(bytes(data[PREFIX.size : PREFIX.size + header_size]))
        if header["kind"] != kind:
            raise FileError(f"{name}: expected a simsearch {kind} file, found kind {header['kind']!r}")
        body = data[_aligned(PREFIX.size + header_size) :]
        sections = {}
        for section, (offset, length) in header["sections"].items():
            if offset % ALIGNMENT or not 0 <= offset <= offset + length <= len(body):
                raise ValueError(f"section {section} lies outside the file")
            sections[section] = body[offset : offset + length]
        return Contents(name, dict(header["meta"]), sections, data)


def read(path: StrPath, kind: str) -> Contents:
    """Map a container into memory and check it."""
    name = os.fspath(path)
    with reporting(name), open(path, "rb") as file:
        if not os.fstat(file.fileno()).st_size:
            raise FileError(f"{name}: empty, not a simsearch {kind} file")
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return unpack(data, kind, name)


def write(path: StrPath, data: bytes | memoryview) -> None:
    with replacing(path) as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: StrPath, approve: Callable[[list[str]], None] | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, with its owner and permissions, only once it is whole.

    At the last moment, `approve` is told what the new file would lack of the old one's, and may raise.
    """
    if is_special(path):
        with reporting(path), open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    with reporting(path), drafts.beside(target) as file:
        yield file
        file.flush()
        lost = drafts.inherit(file, target) if os.path.exists(target) else []
        os.fsync(file.fileno())
        file.close()
        if approve:
            approve(lost)
        os.replace(file.name, target)


def is_special(path: StrPath) -> bool:
    """Whether it is a pipe or device, such as /dev/stdout, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def refuse_read_only(path: StrPath) -> None:
    """A rename would get round the file's permissions, and the system lets root write to anything."""
    if os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise FileError(f"{os.fspath(path)}: is read-only, so it was left as it is")


@contextlib.contextmanager
def reporting(path: StrPath) -> Iterator[None]:
    """Turn the system's errors about a file into ours."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: {error.strerror or error}") from error


@contextlib.contextmanager
def parsing(name: str) -> Iterator[None]:
    """Report missing or malformed fields of a container as damage."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise FileError(f"{name}: damaged ({error}); build it again") from error


def _bytes_of(section: Any) -> memoryview:
    view = memoryview(section)
    return view.cast("B") if view.nbytes else memoryview(b"")


def _aligned(size: int) -> int:
    return -(-size // ALIGNMENT) * ALIGNMENT


def _allocate(size: int) -> memoryview:
    # An anonymous map starts on a page, so sections are aligned as they are in a mapped file.
    return memoryview(mmap.mmap(-1, size))
