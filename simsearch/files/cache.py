"""Files in the user's cache: what is worked out from shipped data once, and then only mapped."""

import contextlib
import os
from collections.abc import Callable

from simsearch.errors import FileError
from simsearch.files import storage
from simsearch.files.resources import user_folder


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
    except (FileError, OSError):
        return None
