import re
from array import array
from collections.abc import Iterable, Iterator

from simsearch.text.markup import Mark, Markup

INITIAL: int
HYPHENATED: int
GUARDED: int
SPACED: int
QUOTED: int
WRAPPED: int
CLIPPED: int
CUT: int
ALPHANUMERIC: int
PLACEHOLDERS: tuple[str | None, ...]

class Seeker:
    pattern: re.Pattern[str]
    def __init__(self, pattern: re.Pattern[str], starts: str) -> None: ...
    def search(self, text: str, at: int = ..., end: int = ...) -> re.Match[str] | None: ...
    def finditer(self, text: str, at: int = ..., end: int = ...) -> Iterator[re.Match[str]]: ...

def settled(gathered: list[Mark], shift: int, size: int) -> list[Mark]: ...
def scan(
    blocks: Iterable[tuple[str, int, Markup]],
    titles: tuple[str, ...],
    numbers: dict[str, int],
    forms: list[str],
) -> array[int]: ...
