"""What tells a change of wording from a change of spelling, in the languages whose wikis can be mined."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from simsearch.languages import english, generic

_NUMBER = re.compile(
    r"(zero|one|two|three|four|five|six|seven|eight?|nine?|ten|eleven|twel[vf]e?|twen|thir|for(?=t[iy])|fif"
    r"|hundred|thousand|[mb]illion|trillion|first|second|third)(teen|ty|tie)?(th)?s?"
)
# One word of a group in place of another changes the sense or the grammar, not the spelling.
_GROUPS = (
    "i we you he she it they me us him her them my our your his its their ours yours hers theirs",
    "a an the this that these those his her its their any all some no such each",
    "in on at of to by for from into onto upon up off out over as with within",
    "and or nor but as if so",
    "can could will would shall should may might must",
    "am is are was were be been has have had do does did",
    "no not now nor none never ever",
    "who whom whose what which when where why how that",
    "here there where",
    "less least more most",
)
_OPPOSED = re.compile(
    r"^(un|in|im|il|ir|non|dis|de|re|a(?=[^aeiou][aeiouy]\w{3})|ex|hyper|hypo|m[ia]cro|int(er|ra))"
)


class Revisions(NamedTuple):
    are_variants: Callable[[str, str, bool], bool]  # of two keys, given whether the first is a word
    names_a_number: Callable[[str], object] = lambda word: False
    groups: Sequence[frozenset[str]] = ()
    unopposed: Callable[[str], str] | None = None  # a word without the prefix that reverses it
    derived: Callable[[str], Sequence[str]] = lambda word: ()  # the adverbs that a word may give


def _english_variants(old: str, new: str, is_word: bool) -> bool:
    return (
        generic.unaccented(old) == generic.unaccented(new)
        or is_word
        and english.neutral(old) == english.neutral(new)
    )


def _german_variants(old: str, new: str, is_word: bool) -> bool:
    """Swiss spellings, and those from before the reform of 1996."""
    return old.casefold().replace("ph", "f") == new.casefold().replace("ph", "f")


REVISIONS = {
    "en": Revisions(
        _english_variants,
        _NUMBER.fullmatch,
        [frozenset(group.split()) for group in _GROUPS],
        lambda word: _OPPOSED.sub("", word),
        lambda word: (word + "ly", word + "ally", word[:-1] + "ily", word.removesuffix("le") + "ly"),
    ),
    "de": Revisions(_german_variants),
}
