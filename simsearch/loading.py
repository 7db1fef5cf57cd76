"""Getting a Suggester: from a word list, from a saved file, or by a language's name."""

import contextlib
import functools
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import xxhash

from simsearch import languages
from simsearch.errors import FileError, InputError, InputTypeError, NotInstalledError
from simsearch.files import storage
from simsearch.files.resources import shipped, user_folder
from simsearch.index import identity
from simsearch.index.engine import Engine
from simsearch.index.index import KIND
from simsearch.index.results import Suggestion
from simsearch.languages import encoders
from simsearch.ranking.model import Model
from simsearch.suggester import RankerChoice, Suggester

if TYPE_CHECKING:
    from simsearch.lexicon.entries import WordList

Source = storage.StrPath | Iterable[str] | Mapping[str, float]
INSTALLABLE = ("de", "ko")


def suggest(word: str, k: int = 10, ranker: RankerChoice = None) -> list[Suggestion]:
    """The k best English suggestions for a word."""
    return _english().suggest(word, k, ranker)


def load(name: storage.StrPath = "en", encoder: encoders.Choice = None) -> Suggester:
    """Open "en", an installed language ("de", "ko"), or a saved file.

    `encoder` is needed only for a file that was built with your own function.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"expected a language or a path, not {name!r}")
    if name == "en":
        english = _english()
        return english if encoder is None else Suggester.from_bytes(english.to_bytes(), encoder)
    if name in INSTALLABLE:
        path = _installed(str(name))
        if not os.path.exists(path):
            raise NotInstalledError(f"the {name!r} lexicon is not installed: run simsearch install {name}")
        name = path
    elif not os.path.exists(name):
        raise FileError(f"{os.fspath(name)}: no such file, and not one of the languages en, de and ko")
    return Suggester(Engine.open(storage.read(name, KIND), encoder))


def build(
    source: Source,
    language: str | None = "en",
    encoder: encoders.Choice = None,
    layout: str | None = None,
    progress: bool = False,
) -> Suggester:
    """Index a word list's file, an iterable of words, or a mapping from word to count.

    Words without counts borrow the language's known frequencies. `layout` overrides what a file looks like.
    """
    from simsearch.lexicon.entries import WordList
    from simsearch.lexicon.wordlists import read_words

    languages.get(language)
    if isinstance(source, str | os.PathLike):
        words = read_words(source, layout)
    elif isinstance(source, Mapping):
        words = WordList(list(source), list(source.values()), set())
    elif isinstance(source, Iterable):
        words = WordList(list(source), None, set())
    else:
        raise InputTypeError(f"expected a path, words, or a mapping of word to count, not {source!r}")
    return _index(words, language, encoder, progress)


def install(language: str, progress: bool = False) -> str:
    """Build "de" or "ko" from packages on this machine, so that `load` finds it. Returns the file's path."""
    from simsearch.lexicon import sources

    if language not in INSTALLABLE:
        raise InputError(f"only {' and '.join(INSTALLABLE)} need installing, not {language!r}")
    words = sources.german_words() if language == "de" else sources.korean_words()
    path = _installed(language)
    with storage.reporting(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
    _index(words, language, None, progress).save(path)
    return path


def _index(words: "WordList", name: str | None, encoder: encoders.Choice, progress: bool) -> Suggester:
    from simsearch.index.vocabulary import collect

    language = languages.get(name)
    chosen = encoders.choose(encoder, language)
    vocabulary = collect(words.words, words.counts, name, words.unoffered)
    if not vocabulary.words:
        raise InputError("there are no words to index")
    return Suggester(Engine.build(vocabulary, language, chosen, Model.shipped(name), progress))


@functools.cache
def _english() -> Suggester:
    """The shipped lexicon, indexed on first use and kept in the user's cache if that can be written."""
    digest = xxhash.xxh3_64(f"{storage.VERSION} {identity.release(languages.get('en').encoder)}".encode())
    for part in ("words.xz", "unoffered.txt", "frequencies", "ranker"):
        with open(shipped(f"en.{part}"), "rb") as file:
            digest.update(file.read())
    path = os.path.join(user_folder("cache"), f"en-{digest.hexdigest()}.simsearch")
    with contextlib.suppress(FileError):
        return load(path)
    english = build(shipped("en.words.xz"), "en", layout="words")
    with contextlib.suppress(FileError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        english.save(path)
    return english


def _installed(language: str) -> str:
    return os.path.join(user_folder("data"), f"{language}.simsearch")
