import numpy as np
from numpy.typing import NDArray

INITIAL: int
HYPHENATED: int
GUARDED: int
SPACED: int
QUOTED: int

def scan(
    text: str, code: list[tuple[int, int]], numbers: dict[str, int], forms: list[str]
) -> NDArray[np.int32]: ...
