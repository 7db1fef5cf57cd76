"""Which encoder made an index. Codes change between releases, and a user's function can be anything."""

import functools
import importlib.metadata
from collections.abc import Callable

import xxhash

from simsearch.languages.base import Encoder

SAMPLE = 1000

_version = functools.cache(importlib.metadata.version)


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
