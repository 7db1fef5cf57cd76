"""Getting a Suggester: from a word list, from a saved file, or by a language's name."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import xxhash

from simsearch import languages
from simsearch.errors import FileError, InputError, InputTypeError, NotInstalledError
from simsearch.files import storage
from simsearch.files.arguments import expect
from simsearch.files.resources import shipped, user_folder
from simsearch.index import identity
from simsearch.index.engine import Engine
from simsearch.index.index import KIND
from simsearch.index.results import Suggestion
from simsearch.languages import encoders
from simsearch.ranking.model import Model
from simsearch.suggester import RankerChoice, Suggester, check_encoder

if TYPE_CHECKING:
    from simsearch.lexicon.entries import WordList

Source = storage.StrPath | Iterable[str] | Mapping[str, float]
DEFAULT = "en"
_SHIPPED: dict[str | None, Suggester] = {}  # those that have been opened


def suggest(word: str, k: int = 10, ranker: RankerChoice = None) -> list[Suggestion]:
    """The k best English suggestions for a word."""
    return _shipped(DEFAULT).suggest(word, k, ranker)


def load(name: storage.StrPath = DEFAULT, encoder: encoders.Choice = None) -> Suggester:
    """Open a language whose words ship ("en"), an installed one ("de", "ko"), or a saved file.

    `encoder` is needed only for a file that was built with your own function.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"expected a language or a path, not {name!r}")
    check_encoder(encoder)
    if isinstance(name, str) and name in languages.MODULES:
        if _ships(name):
            suggester = _shipped(name)
            return suggester if encoder is None else Suggester.from_bytes(suggester.to_bytes(), encoder)
        if not os.path.exists(path := _installed(name)):
            how = f"install {name}" if languages.get(name).source else f"build WORDS -l {name} -o {path}"
            raise NotInstalledError(f"the {name!r} lexicon is not installed: run simsearch {how}")
        name = path
    elif not os.path.exists(name):
        codes = ", ".join(filter(None, languages.MODULES))
        raise FileError(f"{os.fspath(name)}: no such file, and not one of the languages {codes}")
    return Suggester(Engine.open(storage.read(name, KIND), encoder))


def build(
    source: Source,
    language: str | None = DEFAULT,
    encoder: encoders.Choice = None,
    layout: str | None = None,
    progress: bool = False,
    *,
    skip: int | None = None,
    columns: str | None = None,
) -> Suggester:
    """Index a word list's file, an iterable of words, or a mapping or pandas Series from word to count.

    Words without counts borrow the language's known frequencies. `layout`, `skip` and `columns` are those
    of `read_words`.
    """
    from simsearch.files.columns import entries_of
    from simsearch.lexicon.entries import WordList
    from simsearch.lexicon.wordlists import read_words

    languages.get(expect(language, str | None, "language", "a str or None"))
    check_encoder(encoder)
    if isinstance(source, str | os.PathLike):
        words = read_words(source, layout, skip=skip, columns=columns)
    elif isinstance(source, Iterable):
        expect(layout, str | None, "layout", "a str")
        words = WordList(*entries_of(source), set())
    else:
        raise InputTypeError(f"expected a path, words, or a mapping of word to count, not {source!r}")
    return _index(words, language, encoder, progress)


def installable() -> list[str]:
    """The languages whose words come from a package on the user's machine."""
    return [code for code in languages.MODULES if code and languages.get(code).source]


def install(language: str, progress: bool = False) -> str:
    """Build a language from packages on this machine, so that `load` finds it. Returns the file's path."""
    from simsearch.lexicon.entries import WordList

    is_known = expect(language, str, "language", "a str") in languages.MODULES
    if not is_known or not (source := languages.get(language).source):
        raise InputError(f"only {' and '.join(installable())} need installing, not {language!r}")
    words = WordList(source(), None, set())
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


def is_shipped(suggester: Suggester) -> bool:
    """Whether this is what `load` gives for a language whose words ship."""
    return suggester is _SHIPPED.get(suggester.language)


def _ships(language: str) -> bool:
    return os.path.exists(shipped(f"{language}.words.xz"))


def _shipped(language: str) -> Suggester:
    if language not in _SHIPPED:
        _SHIPPED[language] = _cached(language)
    return _SHIPPED[language]


def _cached(language: str) -> Suggester:
    """A shipped lexicon, indexed on first use and kept in the user's cache if that can be written."""
    digest = xxhash.xxh3_64(f"{storage.VERSION} {identity.release(languages.get(language).encoder)}".encode())
    for part in ("words.xz", "unoffered.txt", "wounding.txt", "frequencies", "ranker"):
        with contextlib.suppress(FileNotFoundError), open(shipped(f"{language}.{part}"), "rb") as file:
            digest.update(file.read())
    path = os.path.join(user_folder("cache"), f"{language}-{digest.hexdigest()}.simsearch")
    with contextlib.suppress(FileError):
        return load(path)
    suggester = build(shipped(f"{language}.words.xz"), language, layout="words")
    with contextlib.suppress(FileError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        suggester.save(path)
    return suggester


def _installed(language: str) -> str:
    return os.path.join(user_folder("data"), f"{language}.simsearch")
