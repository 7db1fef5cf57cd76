"""Hunspell's own verdict on a word, from its library."""

import contextlib
import functools
import os
from collections.abc import Callable, Sequence
from types import ModuleType

from simsearch.errors import NotInstalledError
from simsearch.files import storage
from simsearch.files.resources import require
from simsearch.lexicon import encodings

EXTRA = "languages"
SHARED_LIBRARY = "libhunspell-1.7.so.0"


class Verdict:
    """Holds a dictionary's two files, and opens them when first asked.

    The library keeps the GIL and no open file, so threads and forked workers can share one.
    """

    def __init__(self, aff: bytes | memoryview, dic: bytes | memoryview, samples: Sequence[str]) -> None:
        """`samples` are some of its stems. The library says nothing of a file that it cannot read."""
        self.aff, self.dic, self.samples = aff, dic, samples
        self._library = _library()

    def accepts(self, word: str) -> bool:
        try:
            return "\0" not in word and self._spell(word)
        except UnicodeEncodeError:
            return False

    @functools.cached_property
    def _spell(self) -> Callable[[str], bool]:
        import tempfile

        # The library reads only from files.
        with storage.reporting("the folder for temporary files"), tempfile.TemporaryDirectory() as folder:
            for suffix, data in (("aff", self.aff), ("dic", self.dic)):
                with open(os.path.join(folder, f"words.{suffix}"), "wb") as file:
                    file.write(data)
            speller = self._library.Hunspell("words", folder)
        # The library would take an encoding that Python knows by another name for ASCII.
        speller._dic_encoding = encodings.of_affixes("the dictionary", self.aff)
        spell: Callable[[str], bool] = speller.spell
        if self.samples and not any(map(spell, self.samples)):
            raise NotInstalledError(
                "this release of Hunspell's library refuses the dictionary's own words. On Debian or Ubuntu, "
                "run apt-get install libhunspell-1.7-0"
            )
        return spell


def _library() -> ModuleType:
    """chunspell binds to the system's Hunspell if that is loaded first.

    Its own copy is slower, stalls on some Dutch compounds, and cannot read Debian's Korean dictionary.
    """
    import ctypes

    with contextlib.suppress(OSError):
        ctypes.CDLL(SHARED_LIBRARY)
    return require("hunspell", EXTRA)
