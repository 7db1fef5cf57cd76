from collections.abc import Mapping, Sequence
from typing import Any

from simsearch.results import Suggestion

_Query = tuple[str, str, bool]

PATHS: tuple[str, ...]
MOST_SYMBOLS: int
CONTEXT_KEYS: int
COST_SHAPE: tuple[int, int]
DIGRAPHS_A_LETTER: int
SLOTS_BY_KIND: tuple[int, ...]

def symbol_width(letters: int) -> int: ...

class Segment:
    def __init__(
        self, sections: dict[str, memoryview], letters: str, sounds: str, size: int, offered: int
    ) -> None: ...
    def __len__(self) -> int: ...
    def word(self, id: int) -> str: ...
    def slots(self, query: _Query, typed: bool) -> bytes: ...

class Ranker:
    def __init__(
        self,
        *,
        scheme: int,
        shortlist: Mapping[str, Any],
        ratios: Sequence[tuple[tuple[int, ...], tuple[int, ...]]],
        bands: Sequence[Mapping[str, Any]],
        ngram: int,
        code_length: int,
        curves: Any = ...,
        costs: tuple[Any, Any, bytes] | None = ...,
        common: int = ...,
    ) -> None: ...

class Searcher:
    def __init__(
        self,
        kernel: object,
        result: type[Suggestion],
        main: Segment,
        added: Segment | None = ...,
        replaced: bytearray | None = ...,
    ) -> None: ...
    def __len__(self) -> int: ...
    def word(self, id: int) -> str: ...
    def entry(self, id: int) -> tuple[str, int, bool]: ...
    def find(self, letters: str) -> list[int]: ...
    def suggest(self, ranker: Ranker, query: _Query, k: int) -> list[Suggestion]: ...
    def suggest_many(
        self, ranker: Ranker, queries: tuple[_Query, ...], ks: list[int]
    ) -> list[list[Suggestion]]: ...
    def choose(self, ranker: Ranker, queries: tuple[_Query, ...], ids: Any, leaders: Any) -> None: ...
    def measure(self, ranker: Ranker, queries: tuple[_Query, ...], rows: Any, leaders: Any) -> None: ...
    def shortlist(self, ranker: Ranker, query: _Query) -> bytes: ...
    def count_contexts(self, queries: tuple[_Query, ...], uses: Any) -> None: ...
    def credit(
        self, ranker: Ranker, queries: tuple[_Query, ...], ids: Any, amounts: Any, gradient: Any
    ) -> None: ...
