"""Other spelling engines, in this process. Each function sets one up and returns `word -> ten suggestions`.

The wrappers do as little as they can, so that a timing measures the engine.
On Debian: apt-get install aspell-en libaspell15 libhunspell-1.7-0 hunspell-en-us hunspell-de-de hunspell-ko
"""

import ctypes
import ctypes.util
import importlib.resources
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_char_p, c_int, c_void_p
from pathlib import Path
from typing import Any

from simsearch.errors import NotInstalledError
from simsearch.files.resources import require

Suggest = Callable[[str], list[str]]

K = 10
ASPELL_MODES = ("ultra", "normal", "slow")
HUNSPELL_FOLDER = Path("/usr/share/hunspell")


def _library(name: str, package: str) -> Callable[..., Any]:
    """A binder for the library's functions, which takes a name, a result type and argument types."""
    found = ctypes.util.find_library(name)
    if not found:
        raise NotInstalledError(f"this needs lib{name}: run apt-get install {package}")
    library = ctypes.CDLL(found)

    def bind(function: str, result: Any, *arguments: Any) -> Any:
        return ctypes.CFUNCTYPE(result, *arguments)((function, library))

    return bind


def _aspell_speller(mode: str, language: str) -> tuple[Callable[..., Any], c_void_p]:
    bind = _library("aspell", "libaspell15")
    config = bind("new_aspell_config", c_void_p)()
    replace = bind("aspell_config_replace", c_int, c_void_p, c_char_p, c_char_p)
    for key, value in {
        "lang": language,
        "sug-mode": mode,
        "encoding": "utf-8",
        "use-other-dicts": "false",
    }.items():
        replace(config, key.encode(), value.encode())
    made = bind("new_aspell_speller", c_void_p, c_void_p)(config)
    if bind("aspell_error_number", c_int, c_void_p)(made):
        message = bind("aspell_error_message", c_char_p, c_void_p)(made).decode()
        raise NotInstalledError(f"Aspell did not start: {message} Run apt-get install aspell-{language[:2]}")
    return bind, c_void_p(bind("to_aspell_speller", c_void_p, c_void_p)(made))


def aspell(mode: str = "normal", language: str = "en") -> Suggest:
    """Aspell in one of ASPELL_MODES. "en" holds American and British spellings, as our lexicon does."""
    bind, speller = _aspell_speller(mode, language)
    search = bind("aspell_speller_suggest", c_void_p, c_void_p, c_char_p, c_int)
    elements = bind("aspell_word_list_elements", c_void_p, c_void_p)
    following = bind("aspell_string_enumeration_next", c_char_p, c_void_p)
    delete = bind("delete_aspell_string_enumeration", None, c_void_p)

    def suggest(word: str) -> list[str]:
        found = search(speller, word.encode(), -1)
        if not found:
            return []
        cursor = elements(found)
        words: list[str] = []
        while len(words) < K and (suggestion := following(cursor)) is not None:
            words.append(suggestion.decode())
        delete(cursor)
        return words

    return suggest


def aspell_search_only(mode: str = "normal", language: str = "en") -> Callable[[str], object]:
    """For timing: Aspell's search alone, without the ctypes calls that fetch its strings."""
    bind, speller = _aspell_speller(mode, language)
    search = bind("aspell_speller_suggest", c_void_p, c_void_p, c_char_p, c_int)
    return lambda word: search(speller, word.encode(), -1)


def _hunspell_handle(dictionary: str) -> tuple[Callable[..., Any], c_void_p, str]:
    bind = _library("hunspell-1.7", "libhunspell-1.7-0")
    aff, dic = (HUNSPELL_FOLDER / f"{dictionary}.{suffix}" for suffix in ("aff", "dic"))
    if not (aff.exists() and dic.exists()):
        package = "hunspell-" + Path(dictionary).name.lower().replace("_", "-")
        raise NotInstalledError(f"this needs {dic}: run apt-get install {package}")
    handle = c_void_p(bind("Hunspell_create", c_void_p, c_char_p, c_char_p)(bytes(aff), bytes(dic)))
    return bind, handle, bind("Hunspell_get_dic_encoding", c_char_p, c_void_p)(handle).decode()


def hunspell(dictionary: str = "en_US") -> Suggest:
    """Hunspell on an installed dictionary (en_US, de_DE, ko), or on an absolute path without its suffix."""
    bind, handle, encoding = _hunspell_handle(dictionary)
    strings = POINTER(c_char_p)
    search = bind("Hunspell_suggest", c_int, c_void_p, POINTER(strings), c_char_p)
    free = bind("Hunspell_free_list", None, c_void_p, POINTER(strings), c_int)
    found = strings()
    reference = ctypes.byref(found)

    def suggest(word: str) -> list[str]:
        count = search(handle, reference, word.encode(encoding, "replace"))
        words = [found[index].decode(encoding) for index in range(min(count, K))]
        free(handle, reference, count)
        return words

    return suggest


def hunspell_accepts(dictionary: str = "en_US") -> Callable[[str], bool]:
    """Whether Hunspell takes a word for correct."""
    bind, handle, encoding = _hunspell_handle(dictionary)
    spell = bind("Hunspell_spell", c_int, c_void_p, c_char_p)
    return lambda word: bool(spell(handle, word.encode(encoding, "replace")))


def symspell(words: Sequence[str] | None = None, counts: Sequence[float] | None = None) -> Suggest:
    """symspellpy at two edits, on its own English dictionary or on `words`, which it gets in lower case."""
    symspellpy = require("symspellpy", "bench")
    engine = symspellpy.SymSpell(max_dictionary_edit_distance=2)
    if words is None:
        own = importlib.resources.files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        engine.load_dictionary(str(own), term_index=0, count_index=1, encoding="utf-8")
    else:
        for word, count in zip(words, [1] * len(words) if counts is None else counts, strict=True):
            engine.create_dictionary_entry(word.lower(), max(1, round(count)))  # it drops a count below 1
    lookup, every = engine.lookup, symspellpy.Verbosity.ALL
    return lambda word: [item.term for item in lookup(word, every, 2)[:K]]


def rapidfuzz_scan(words: Sequence[str]) -> Suggest:
    """Plain edit distance, with swaps, to each of `words` in lower case. Ties go to the earlier word."""
    extract = require("rapidfuzz.process", "bench").extract
    distance = require("rapidfuzz.distance", "bench").OSA.distance
    choices = list(dict.fromkeys(map(str.lower, words)))
    return lambda word: [match[0] for match in extract(word, choices, scorer=distance, limit=K)]
