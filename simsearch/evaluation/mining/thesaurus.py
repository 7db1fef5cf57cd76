"""What the filters ask of WordNet."""

import functools
from typing import Any

from simsearch.files.resources import require
from simsearch.lexicon import wordnet

MAIN_SENSES = 2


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
