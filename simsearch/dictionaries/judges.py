"""What decides whether a word is right, where being in the index does not. Each is saved with its index."""

import functools
import json
from collections.abc import Iterable, Mapping
from typing import Any

from simsearch.dictionaries.verdict import Verdict
from simsearch.index.engine import Engine
from simsearch.languages import casing
from simsearch.languages.base import normal_form

PREFIX = "judge."  # of their sections in an index's file


class Dictionary:
    """A Hunspell dictionary. `attested` is a trie of the priors of words in use that it refuses."""

    def __init__(
        self, verdict: Verdict, attested: bytes | memoryview, compounds: bool, removed: Iterable[str] = ()
    ) -> None:
        self.verdict, self.compounds, self._attested = verdict, compounds, attested
        self._removed = frozenset(map(normal_form, removed))

    def accepts(self, word: str, engine: Engine) -> bool:
        if self._removed and not self._removed.isdisjoint((word, word.lower(), word.capitalize())):
            return engine.accepts(word)  # it may be listed in another case, or have been added again
        return self.verdict.accepts(word) or _is_added(word, engine)

    def without(self, words: Iterable[str]) -> Dictionary:
        return Dictionary(self.verdict, self._attested, self.compounds, [*self._removed, *words])

    def prior(self, key: str) -> int:
        found = self._trie.get(key.casefold())
        return int(found[0][0]) if found else 0

    def sections(self) -> dict[str, Any]:
        files = {"aff": self.verdict.aff, "dic": self.verdict.dic}
        facts = {
            "samples": self.verdict.samples,
            "compounds": self.compounds,
            "removed": sorted(self._removed),
        }
        return files | {"attested": self._attested, "facts": json.dumps(facts).encode()}

    @functools.cached_property
    def _trie(self) -> Any:
        import marisa_trie  # type: ignore[import-not-found]

        return marisa_trie.BytesTrie().frombytes(bytes(self._attested))


class KeptCase:
    """The entries that are wrong with a capital or in capitals, as a dictionary's KEEPCASE marks them."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(map(normal_form, words))

    def accepts(self, word: str, engine: Engine) -> bool:
        entries = [engine.searcher.word(number) for number in engine.spellings(word)]
        spelt = [entry for entry in entries if casing.spells(word, entry)]
        if spelt and word not in spelt and self._words.issuperset(spelt):
            return _is_added(word, engine)
        return engine.accepts(word)

    def sections(self) -> dict[str, Any]:
        return {"kept": json.dumps(sorted(self._words)).encode()}


Judge = Dictionary | KeptCase


def from_sections(sections: Mapping[str, memoryview]) -> Judge:
    if "kept" in sections:
        return KeptCase(json.loads(bytes(sections["kept"])))
    facts = json.loads(bytes(sections["facts"]))
    verdict = Verdict(sections["aff"], sections["dic"], list(map(str, facts["samples"])))
    return Dictionary(verdict, sections["attested"], bool(facts["compounds"]), facts.get("removed", ()))


def _is_added(word: str, engine: Engine) -> bool:
    return bool(engine.added) and (engine.find(word) or 0) >= len(engine.index.segment)
