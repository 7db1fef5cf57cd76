"""Files in the user's cache: what is worked out from shipped data once, and then only mapped."""

import contextlib
import mmap
import os
from collections.abc import Callable, Iterable

import xxhash

from simsearch.errors import FileError
from simsearch.files import storage
from simsearch.files.resources import user_folder


def digest(paths: Iterable[str], *more: object) -> str:
    """What names a cached file: a hash of the files that it is made from, where they exist, and of `more`."""
    hashed = xxhash.xxh3_64(repr(more).encode())
    for path in paths:
        with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
            hashed.update(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return hashed.hexdigest()


def kept(name: str, kind: str, make: Callable[[], memoryview]) -> storage.Contents | None:
    """The cached container of this name, made if it is absent or damaged. None if it cannot be kept."""
    path = os.path.join(user_folder("cache"), name)
    with contextlib.suppress(FileError):
        return storage.read(path, kind)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with storage.replacing(path) as file:
            file.write(make())
        return storage.read(path, kind)
    except FileError, OSError:
        return None
