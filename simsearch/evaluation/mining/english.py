"""What the filters know of English: regional spellings, small words that alternate, and WordNet."""

import functools
import re
from typing import Any

from simsearch.files.resources import require
from simsearch.lexicon import wordnet

# Each takes a British spelling to the American. Most want a syllable before, which spares four and filled.
_STEM = r"([aeiouy][^aeiou]+"
_REGIONAL = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (_STEM + r"i?)our", r"\1or"),
        (_STEM + r"[iy])s(?=e|ing|a[bt])", r"\1z"),
        (r"([aeiou]\w*[bgtv])re(s?)$", r"\1er\2"),
        (_STEM + r"en)c(?=e)", r"\1s"),
        (_STEM + r"[aeiu]+l)l(?=ed|ing|er|or|ous|ment|ful|s?$)", r"\1"),
        (_STEM + r"og)ue", r"\1"),
        (r"[ao]e(?=[^aeiou]\w\w)", "e"),
        (r"(?<=gram)me", ""),
    )
]
NUMBER = re.compile(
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
GROUPS = [frozenset(group.split()) for group in _GROUPS]
OPPOSED = re.compile(
    r"^(un|in|im|il|ir|non|dis|de|re|a(?=[^aeiou][aeiouy]\w{3})|ex|hyper|hypo|m[ia]cro|int(er|ra))"
)
MAIN_SENSES = 2


def american(word: str) -> str:
    for pattern, replacement in _REGIONAL:
        word = pattern.sub(replacement, word)
    return word


class Thesaurus:
    """WordNet's view of a pair of lower-case words. It is read when the first pair comes."""

    def __init__(self) -> None:
        self._folder = wordnet.locate()
        require("nltk", "mine")

    @functools.cached_property
    def _reader(self) -> Any:
        with wordnet.reading(self._folder):
            return wordnet.reader(self._folder)

    def are_synonyms(self, first: str, second: str) -> bool:
        """Whether one synset lists both spellings, which makes near ones variants."""
        return any(second in lemma.synset().lemma_names() for lemma in self._reader.lemmas(first))

    def share_a_base(self, first: str, second: str) -> bool:
        bases = [{self._reader.morphy(word, part) for part in wordnet.PARTS} for word in (first, second)]
        return bool(bases[0] & bases[1] - {None})

    def are_related(self, first: str, second: str) -> bool:
        """Whether they are opposites, or their main senses are the same, parent and child, or siblings."""
        senses = [self._reader.synsets(word) for word in (first, second)]
        opposites = {other.synset() for s in senses[0] for lemma in s.lemmas() for other in lemma.antonyms()}
        near = [
            {other for synset in found[:MAIN_SENSES] for other in (synset, *synset.hypernyms())}
            for found in senses
        ]
        return bool(opposites.intersection(senses[1]) or near[0] & near[1])
