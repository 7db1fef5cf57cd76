"""Corrects a file in place, or leaves it as it is and says why."""

import itertools
import os
from collections.abc import Iterable, Iterator

import xxhash

from simsearch.errors import FileError
from simsearch.files import storage, textfiles

READ = 1 << 20  # bytes


def rewrite(path: str, pieces: Iterable[tuple[bytes, bytes]]) -> None:
    """Replace a file, given all of it in pieces before and after. One with no change is not touched."""
    pieces, seen, same = iter(pieces), xxhash.xxh3_128(), 0
    for first in pieces:
        if first[0] != first[1]:
            break
        seen.update(first[0])
        same += len(first[0])
    else:
        return

    def approve(lost: list[str]) -> None:
        if lost:
            raise _refusal(path, f"a new file here cannot be given its {' and '.join(lost)}")
        _check_replaceable(path)
        if not _holds(path, seen.digest()):
            raise FileError(f"{path}: changed during the run, so it was left as it is; run again")

    _check_replaceable(path)
    with storage.replacing(path, approve) as draft:
        draft.writelines(_bytes(path, same))
        for before, after in itertools.chain([first], pieces):
            seen.update(before)
            draft.write(after)


def _check_replaceable(path: str) -> None:
    with storage.reporting(path):
        links = os.stat(path).st_nlink
    if storage.is_special(path):
        raise _refusal(path, "is not a regular file")
    storage.refuse_read_only(path)
    if textfiles.is_packed(path):
        raise FileError(f"{path}: a compressed file cannot be corrected in place")
    if links > 1:
        raise _refusal(path, f"has {links} hard links, and the others would keep the old text")


def _refusal(path: str, cause: str) -> FileError:
    return FileError(f"{path}: {cause}, so it was left as it is; send the corrected text to another file")


def _holds(path: str, digest: bytes) -> bool:
    """Whether the file is what was read. Dates alone are too coarse, and only cover this last look."""
    stamp, found = _stamp(path), xxhash.xxh3_128()
    for data in _bytes(path, os.path.getsize(path)):
        found.update(data)
    return found.digest() == digest and _stamp(path) == stamp


def _stamp(path: str) -> tuple[int, ...]:
    status = os.stat(path)
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _bytes(path: str, size: int) -> Iterator[bytes]:
    with open(path, "rb") as file:
        while data := file.read(min(size, READ)):
            size -= len(data)
            yield data
