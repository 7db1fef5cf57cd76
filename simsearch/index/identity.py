"""Which encoder made an index. Codes change between releases, and a user's function can be anything."""

import functools
import importlib.util
import os
from collections.abc import Callable

import xxhash

from simsearch.languages.base import Encoder

SAMPLE = 1000


def of(encoder: Encoder, word: Callable[[int], str], size: int) -> dict[str, str | None]:
    """The encoder's name and release, and a digest of its codes for words spread over the lexicon."""
    codes = [encoder.encode(word(i).lower()) for i in range(0, size, size // SAMPLE + 1)]
    return {
        "name": encoder.name,
        "release": release(encoder),
        "digest": xxhash.xxh3_64_hexdigest("\0".join(codes).encode(errors="surrogatepass")),
    }


def release(encoder: Encoder) -> str | None:
    return encoder.package and _version(encoder.package)


@functools.cache
def _version(package: str) -> str:
    """Read from the name of the package's .dist-info folder, since importlib.metadata is slow to import."""
    spec = importlib.util.find_spec(package)
    folder = os.path.dirname(os.path.dirname(spec.origin or "")) if spec else ""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    found = [name for name in names if name.startswith(f"{package}-") and name.endswith(".dist-info")]
    if len(found) == 1:
        return found[0].removeprefix(f"{package}-").removesuffix(".dist-info")
    from importlib.metadata import version

    return version(package)
