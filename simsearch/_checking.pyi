from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from simsearch.text.markup import Mark

NO_WORD: int
KNOWN: int
UNKNOWN: int
PERSONAL: int
FOREIGN: int
ODD: int
LOWER: int
CAPITALIZED: int
UPPER: int
MIXED: int
REPLACED: int
SWAPPED: int
NONWORDS: int
REAL_WORDS: int
DOMAIN_WORDS: int
QUERY_WORDS: int
EVERY_RIVAL: int
PLACES: int
COMMONEST: float
FEATURES: tuple[str, ...]

def slip_between(typed: str, meant: str) -> int: ...
def count_letters(keys: Iterable[str]) -> bytes: ...
def prepare(words: Any, with_rivals: int) -> dict[str, Any]: ...

class Weights:
    threshold: float
    def __init__(self, network: Any, named: bool) -> None: ...
    def probabilities(self, rows: Any, groups: Any, words: int) -> bytearray: ...

class Channel:
    name: str
    network: Any
    threshold: float
    def __init__(
        self,
        name: str,
        mode: int,
        network: Any,
        *,
        least_gain: float = ...,
        slack: float = ...,
        lenience: float = ...,
        least_share: float = ...,
    ) -> None: ...
    def find(self, passage: Pass, threshold: float) -> list[Any]: ...

class Pass:
    text: str
    cached_bytes: int
    option_count: int
    word_count: int
    memo: Any
    def read(self, text: str, marks: Sequence[Mark], flowed: bool) -> None: ...
    def find(self, channel: Channel, threshold: float) -> list[Any]: ...
    def list_options(self, channel: Channel) -> array[int]: ...
    def features(self, names: Sequence[str]) -> bytearray: ...
    def chances(self) -> bytearray: ...
    def change(self, row: int) -> tuple[int, int, str]: ...
    def findings(self, chances: Any, threshold: float) -> list[Any]: ...
    def __len__(self) -> int: ...
    def word(self, site: int) -> str: ...
    def zipf(self, site: int) -> float: ...
    def token_rows(self) -> array[int]: ...
    def alternatives(self, site: int) -> list[str]: ...
    def gaps_in(self, letters: str) -> list[int]: ...
    def mendings(self) -> list[tuple[int, int, str]]: ...
    def observe(self, cells: Any, hashes: array[int]) -> tuple[int, int]: ...
