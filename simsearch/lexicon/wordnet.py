"""Finds and reads a WordNet database folder."""

import contextlib
import io
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from simsearch.errors import Error, FileError, NotInstalledError
from simsearch.files.resources import require
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import read_text

FOLDER = "/usr/share/wordnet"
# WordNet's rules for the base form of a noun: an ending, and what it becomes.
PLURALS = {"s": "", "ses": "s", "xes": "x", "zes": "z", "ches": "ch", "shes": "sh", "men": "man", "ies": "y"}
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def locate(folder: StrPath | None = None) -> str:
    """`folder`, or else the one in WNSEARCHDIR, or else Debian's."""
    folder = os.fspath(folder or os.environ.get("WNSEARCHDIR") or FOLDER)
    if not os.path.isfile(os.path.join(folder, "index.noun")):
        raise NotInstalledError(
            f"WordNet is not in {folder}: install it (Debian's wordnet-base), or set WNSEARCHDIR"
        )
    return folder


def inflected(base: str, rules: Iterable[tuple[str, str]]) -> list[str]:
    """The spellings that WordNet's rules would reduce to `base`. Not all are words."""
    return [base.removesuffix(plain) + ending for ending, plain in rules if base.endswith(plain)]


def exceptions(folder: str, part: str) -> dict[str, list[str]]:
    """The bases of each irregular form of one part of speech."""
    return {form: bases for form, *bases in _rows(folder, f"{PARTS[part]}.exc")}


def nouns(folder: StrPath | None = None) -> set[str]:
    """The nouns, with their plurals. This needs no extra."""
    folder = locate(folder)
    bases = {row[0] for row in _rows(folder, "index.noun")}
    plurals = {form for base in bases for form in inflected(base, PLURALS.items())}
    return bases | plurals | set(exceptions(folder, "n"))


def reader(folder: str) -> Any:
    """NLTK's reader of the whole database."""
    nltk = require("nltk", "cohesion")

    class Reader(require("nltk.corpus.reader.wordnet", "cohesion").WordNetCorpusReader):  # type: ignore[misc]
        def open(self, file: str) -> io.StringIO:
            if file == "lexnames":  # Debian leaves out these names of subjects, and we use none
                return io.StringIO("".join(f"{number} unnamed 0\n" for number in range(100)))
            with super().open(file) as stream:
                return io.StringIO(stream.read())  # which seeks much faster

        def map_wn(self, version: str = "") -> None:
            """Only translations need this map, which would ask for NLTK's own copy of WordNet."""

    if folder not in nltk.data.path:
        nltk.data.path.append(folder)  # NLTK reads only from the folders on its path
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Reader(folder, None)


@contextlib.contextmanager
def reading(folder: str) -> Iterator[None]:
    """Report a damaged database, which NLTK does in many ways, as ours."""
    try:
        yield
    except Error, MemoryError:
        raise
    except Exception as error:
        raise FileError(f"{folder}: not a usable WordNet database ({error!r}); install it again") from error


def _rows(folder: str, name: str) -> list[list[str]]:
    lines = read_text(os.path.join(folder, name)).splitlines()
    return [line.split() for line in lines if line[:1].strip()]  # the licence is indented
