"""The description of a language, and the normal form that all of them share."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

LONGEST_WORD = 200

Query = tuple[str, str, bool]  # a word for the core: letters, phonetic code, and whether it has capitals


class Encoder(NamedTuple):
    """A phonetic code. `encode` takes a word in lower case and normal form."""

    name: str
    encode: Callable[[str], str]
    package: str | None = None  # whose releases may change the codes


class Particles(NamedTuple):
    """Endings that any noun can take."""

    split: Callable[[str], list[tuple[str, str]]]  # each way to read a word as a stem and one of them
    attach: Callable[[str, str], str]  # a stem and an ending, in the form that this stem gives it


class Language(NamedTuple):
    name: str | None
    # From a word in lower case and normal form to the string that is compared, one character a letter.
    letters: Callable[[str], str]
    encoder: Encoder
    # Whether an unlisted word is well formed, given each listed word's Zipf frequency (None if unlisted).
    compound: Callable[[str, Callable[[str], float | None]], bool] | None = None
    regularised: Callable[[], dict[str, tuple[str, ...]]] | None = None  # gives teached: (taught,)
    source: Callable[[], list[str]] | None = None  # reads its words from a package, for `simsearch.install`
    needs_dictionary: bool = False  # whether it has too many forms for a word list to judge running text
    capitals: tuple[tuple[str, str], ...] = ()  # letters whose capital is not Unicode's, each with its own
    elisions: tuple[str, ...] = ()  # words that lose their vowel and join the next, with their apostrophe
    links: str = "s"  # letters that may stand between the parts of a compound
    particles: Particles | None = None

    # The rest is for running text, and all of it is optional.
    capitalizes_nouns: bool = False  # if so, a capital is no sign of a name
    has_wordnet: bool = False  # whether Princeton's WordNet has its words
    capitalized: tuple[str, ...] = ()  # common words that always have a capital
    titles: tuple[str, ...] = ()  # abbreviations of three or four letters, whose full stop ends no sentence
    possessive: str | None = None  # an ending that any noun or name can take
    plural: str = ""  # letters, one of which at the end makes a plural
    alphabet: str = "abcdefghijklmnopqrstuvwxyz"  # of the typos that are made for tests
    vowels: str = "aeiouy"
    accents: str | None = None  # the combining marks of its own words; None for any
    lookalikes: tuple[str, ...] = ()  # a digit, and a letter that it is put for
    prefixes: tuple[str, ...] = ()  # that make new words freely
    suffixes: tuple[
        tuple[str, str], ...
    ] = ()  # the same, each with what it replaces; the commonest three first
    neutral: Callable[[str], str] = str  # gives a word's regional spellings the same result
    articles: tuple[str, ...] = ()  # two forms of one, of which the next word decides
    article_before: Callable[[str], str | None] | None = None  # which, if that is certain


def normal_form(text: str) -> str:
    """Composed characters and straight apostrophes."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("ʼ", "'")


def cores(word: str, language: Language) -> list[str]:
    """What may be left of a word without an elided word or a particle, the longest first."""
    if not language.elisions and not language.particles:
        return []
    word = normal_form(word)
    head, joint, tail = word.partition("'")
    if (head + joint).lower() in language.elisions:
        return [tail]
    return [stem for stem, _ in reversed(language.particles.split(word))] if language.particles else []
