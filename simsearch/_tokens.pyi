from array import array
from collections.abc import Iterable

from simsearch.text.markup import Markup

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

def scan(
    blocks: Iterable[tuple[str, int, Markup]],
    titles: tuple[str, ...],
    numbers: dict[str, int],
    forms: list[str],
) -> array[int]: ...
