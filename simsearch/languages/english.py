"""English: accents are ignored (cafe, café), and Metaphone is the phonetic code."""

import functools
import re

import jellyfish

from simsearch.languages import english_forms, generic
from simsearch.languages.base import Encoder, Language

PREFIXES = """
    un re de non pre sub post multi auto mis over under inter co anti semi super meta bi in dis hyper mono
    poly micro mini pseudo ultra
"""
# What follows a colon is what the suffix takes the place of.
SUFFIXES = """
    s ed ing es ies:y d ied:y ing:e er er:e ers ers:e or or:e ors ors:e able able:e ability ability:e ably
    ly ily:y ness iness:y less ful ish y ie ize ize:e ize:y ized izes izing izer ization ise ised isation
    ify ify:e ified ifying ation ation:e ations:e ion:e ic ic:e ic:y al al:e ally ity ity:e ism ist ive
    ive:e ment ee wise like hood ship
"""

# Each takes a British spelling to the American. Most want a syllable before, which spares four and filled.
_STEM = r"([aeiouy][^aeiou]+"
_REGIONAL = (
    (_STEM + r"i?)our", r"\1or"),
    (_STEM + r"[iy])s(?=e|ing|a[bt])", r"\1z"),
    (r"([aeiou]\w*[bgtv])re(s?)$", r"\1er\2"),
    (_STEM + r"en)c(?=e)", r"\1s"),
    (_STEM + r"[aeiu]+l)l(?=ed|ing|er|or|ous|ment|ful|s?$)", r"\1"),
    (_STEM + r"og)ue", r"\1"),
    (r"[ao]e(?=[^aeiou]\w\w)", "e"),
    (r"(?<=gram)me|(?<=..g)h(?=ur)|(?<=chil)l(?=i(?:es)?$)", ""),
)
_MAY_BE_REGIONAL = re.compile(
    r"our|[iy]s[eia]|res?$|ence|ll|ogue|[ao]e|mme|ghur"
).search  # a quick first test

# A vowel letter that sounds as a consonant, a silent h, and what may be either.
_TAKES_A = re.compile(
    r"eu|ewe|once$|one$|u[bfkrstv][aeiou]|uni(?![dmn])|unan|[bcdfgjklmnpqrstvwyz][aeiouy]|h[aiuy]"
)
_TAKES_AN = re.compile(r"[aei]|o(?!n[ce]|ui)|u(?:[lmprst][^aeiou]|n(?![ai]))|h(?:eir|onest|ono|our)")
_CLUSTER = re.compile(r"(?:[bcfgp][lr]|[dtw]r|[cpstw]h|s[cklmnptw])[a-z]*[aeiouy]")


def neutral(word: str) -> str:
    for pattern, replacement in _compiled() if _MAY_BE_REGIONAL(word) else ():
        word = pattern.sub(replacement, word) if pattern.search(word) else word
    return word


@functools.cache
def _compiled() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in _REGIONAL]


def article_before(word: str) -> str | None:
    """By spelling, for a word that is not read letter by letter."""
    if len(word) < 3 or not word[1:].islower():
        return None
    word = word.lower()
    if _TAKES_A.match(word) or _CLUSTER.match(word):
        return None if word.startswith("histor") else "a"
    return "an" if _TAKES_AN.match(word) else None


LANGUAGE = Language(
    "en",
    generic.unaccented,
    Encoder("metaphone", jellyfish.metaphone, "jellyfish"),
    regularised=english_forms.regularised,
    has_wordnet=True,
    capitalized=("I",),
    titles=("Mrs", "Prof", "Rev", "Gen"),
    possessive="'s",
    plural="s",
    accents="",
    lookalikes=("0o", "1l", "1i", "3e", "4a", "5s", "7t"),
    prefixes=tuple(PREFIXES.split()),
    suffixes=tuple((suffix, old) for suffix, _, old in (rule.partition(":") for rule in SUFFIXES.split())),
    neutral=neutral,
    articles=("a", "an"),
    article_before=article_before,
)
