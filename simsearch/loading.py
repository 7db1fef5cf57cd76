"""Getting a Suggester: from a word list, from a saved file, or by a language's name."""

import contextlib
import functools
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from simsearch import languages
from simsearch.dictionaries import judged
from simsearch.dictionaries.judges import KeptCase
from simsearch.errors import FileError, InputError, InputTypeError, NotInstalledError
from simsearch.files import cache, storage
from simsearch.files.arguments import expect
from simsearch.files.resources import shipped, user_folder
from simsearch.index import identity
from simsearch.index.engine import Engine
from simsearch.index.index import KIND
from simsearch.index.results import Suggestion
from simsearch.languages import codes, encoders, packages, regions
from simsearch.ranking.model import Model
from simsearch.suggester import RankerChoice, Suggester, check_encoder, opened

if TYPE_CHECKING:
    from simsearch.lexicon.entries import WordList

Source = storage.StrPath | Iterable[str] | Mapping[str, float]
DEFAULT = "en"
_SHIPPED: dict[str, Suggester] = {}  # those that have been opened


def suggest(word: str, k: int = 10, ranker: RankerChoice = None) -> list[Suggestion]:
    """The k best English suggestions for a word."""
    return _shipped(DEFAULT).suggest(word, k, ranker)


def load(name: storage.StrPath = DEFAULT, encoder: encoders.Choice = None) -> Suggester:
    """Open a language whose words ship ("en", "en-GB"), an installed one ("fr"), or a saved file.

    `encoder` is needed only for a file that was built with your own function.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputTypeError(f"expected a language or a path, not {name!r}")
    check_encoder(encoder)
    if languages.is_code(name):
        code = _available(codes.normal(str(name)))
        if codes.is_shipped(code):
            suggester = _shipped(code)
            return suggester if encoder is None else Suggester.from_bytes(suggester.to_bytes(), encoder)
        name = codes.installed_path(code)
    elif not os.path.exists(name):
        raise FileError(f"{os.fspath(name)}: no such file, and not a language's code, such as en or pt-BR")
    return opened(storage.read(name, KIND), encoder)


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
    from simsearch.lexicon.wordlists import read_with_case

    languages.get(expect(language, str | None, "language", "a str or None"))
    check_encoder(encoder)
    if isinstance(source, str | os.PathLike):
        words, kept = read_with_case(source, layout, skip, columns)
    elif isinstance(source, Iterable):
        expect(layout, str | None, "layout", "a str")
        words, kept = WordList(*entries_of(source), set()), set()
    else:
        raise InputTypeError(f"expected a path, words, or a mapping of word to count, not {source!r}")
    suggester = _index(words, language, encoder, progress)
    return judged.JudgedSuggester(suggester.engine, KeptCase(kept)) if kept else suggester


def install(
    language: storage.StrPath, progress: bool = False, *, dictionary: storage.StrPath | None = None
) -> str:
    """Build a language from packages on this machine, so that `load` finds it. Returns the file's path.

    `dictionary` is a Hunspell .dic file to use in place of the system's. One that is named for its language,
    such as fr_FR.dic, can be given as `language`.
    """
    language = os.fspath(expect(language, str | os.PathLike, "language", "a code or a path"))
    expect(dictionary, str | os.PathLike | None, "dictionary", "a path")
    if dictionary is None and language.lower().endswith((".dic", ".aff")):
        dictionary, language = language, os.path.basename(language)[: -len(".dic")]
        language = codes.base(language) if packages.is_usual_region(codes.normal(language)) else language
    if not codes.is_well_formed(language):
        raise InputError(f"{language!r} is not a language's code: give one such as fr or pt-BR")
    if codes.is_shipped(code := codes.normal(language)):
        raise InputError(f"{code!r} ships with simsearch, and needs no installing")
    suggester, path = _installable(code, dictionary, progress), codes.installed_path(code)
    with storage.reporting(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
    suggester.save(path)
    return path


def _installable(code: str, dictionary: storage.StrPath | None, progress: bool) -> Suggester:
    """From a dictionary, from the language's own source of words, or best from both."""
    from simsearch.dictionaries import finding, installing
    from simsearch.lexicon.entries import WordList

    language = languages.get(code if languages.is_known(code) else None)
    is_usual = dictionary is None and packages.is_usual_region(code)
    listed: list[str] = []
    lacking = None
    try:
        listed = language.source() if language.source and is_usual else []
    except NotInstalledError as error:
        lacking = error
    try:
        vocabulary, judge = installing.read(
            code, language, dictionary or finding.find(code), listed, progress
        )
    except NotInstalledError as error:
        if listed:
            return _index(WordList(listed, None, set()), language.name, None, progress)
        raise NotInstalledError(f"{error}. Or: {lacking}") if lacking else error from None
    engine = Engine.build(vocabulary, language, language.encoder, Model.shipped(language.name), progress)
    return judged.JudgedSuggester(engine, judge)


def _available(code: str) -> str:
    """The code under which a language ships or is installed. fr serves for fr-FR."""
    for own in (code, codes.base(code)) if packages.is_usual_region(code) else (code,):
        if codes.is_shipped(own) or os.path.exists(codes.installed_path(own)):
            return own
    usual = codes.normal(packages.dictionary_names(code)[0])
    if os.path.exists(codes.installed_path(usual)):
        return usual
    raise NotInstalledError(
        f"the {code!r} lexicon is not installed: run simsearch install {code}, or for a word list of your "
        f"own, simsearch build WORDS -l {code} -o {codes.installed_path(code)}"
    )


def _index(words: WordList, name: str | None, encoder: encoders.Choice, progress: bool) -> Suggester:
    from simsearch.index.vocabulary import collect

    language, name = languages.get(name), name and codes.base(name)
    chosen = encoders.choose(encoder, language)
    vocabulary = collect(words.words, words.counts, name, words.unoffered)
    if not vocabulary.words:
        raise InputError("there are no words to index")
    return Suggester(Engine.build(vocabulary, language, chosen, Model.shipped(name), progress))


def shipped_code(suggester: Suggester) -> str | None:
    """The code for which `load` gives this very Suggester, if its words ship."""
    return next((code for code, own in list(_SHIPPED.items()) if own is suggester), None)


def _shipped(code: str) -> Suggester:
    if code not in _SHIPPED:
        _SHIPPED[code] = _cached(code)
    return _SHIPPED[code]


@functools.cache
def shipped_digest(code: str) -> str:
    """A hash of all that a shipped lexicon's index is made from."""
    language = codes.base(code)
    parts = ("words.xz", "unoffered.txt", "wounding.txt", "frequencies", "ranker")
    files = [*(shipped(f"{language}.{part}") for part in parts), codes.others_path(code)]
    return cache.digest(files, storage.VERSION, identity.release(languages.get(language).encoder))


def _cached(code: str) -> Suggester:
    """A shipped lexicon, indexed on first use and kept in the user's cache if that can be written."""
    language = codes.base(code)
    path = os.path.join(user_folder("cache"), f"{code}-{shipped_digest(code)}.simsearch")
    with contextlib.suppress(FileError):
        return load(path)
    from simsearch.lexicon.wordlists import read_words

    others = regions.others(code)
    words = read_words(shipped(f"{language}.words.xz"), "words").words
    suggester = build([word for word in words if word not in others], language)
    with contextlib.suppress(FileError, OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        suggester.save(path)
    return suggester
