"""Hunspell's own verdict on a word, from its library."""

import contextlib
import functools
import os
import tempfile
from collections.abc import Callable
from types import ModuleType

from simsearch.files import storage
from simsearch.files.resources import require
from simsearch.lexicon import encodings

EXTRA = "languages"
SHARED_LIBRARY = "libhunspell-1.7.so.0"


class Verdict:
    """Holds a dictionary's two files, and opens them when first asked.

    The library keeps the GIL and no open file, so threads and forked workers can share one.
    """

    def __init__(self, aff: bytes | memoryview, dic: bytes | memoryview) -> None:
        self.aff, self.dic = aff, dic
        self._library = _library()

    def accepts(self, word: str) -> bool:
        try:
            return "\0" not in word and self._spell(word)
        except UnicodeEncodeError:
            return False

    @functools.cached_property
    def _spell(self) -> Callable[[str], bool]:
        # The library reads only from files.
        with storage.reporting("the folder for temporary files"), tempfile.TemporaryDirectory() as folder:
            for suffix, data in (("aff", self.aff), ("dic", self.dic)):
                with open(os.path.join(folder, f"words.{suffix}"), "wb") as file:
                    file.write(data)
            speller = self._library.Hunspell("words", folder)
        # The library would take an encoding that Python knows by another name for ASCII.
        speller._dic_encoding = encodings.of_affixes("the dictionary", self.aff)
        spell: Callable[[str], bool] = speller.spell
        return spell


def _library() -> ModuleType:
    """chunspell binds to the system's Hunspell if that is loaded first.

    Its own copy is three times slower, and runs into Hunspell's time limit on some Dutch compounds.
    """
    import ctypes

    with contextlib.suppress(OSError):
        ctypes.CDLL(SHARED_LIBRARY)
    return require("hunspell", EXTRA)
