from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from simsearch.matching.keys import Forms
from simsearch.matching.tables import Tables

FEATURES: tuple[str, ...]
LONGEST_KEY: int

class Catalogue:
    def __init__(
        self,
        tables: Tables,
        find: Callable[[str], list[int]],
        search: Callable[[list[str], int], NDArray[np.int32]],
    ) -> None: ...
    def evidence(
        self, names: list[Forms], k: int
    ) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.int32], list[int]]: ...

def ranked[T](
    rows: NDArray[np.float32],
    ids: NDArray[np.int32],
    ends: list[int],
    chances: bytes | bytearray,
    k: int,
    word: Callable[[int], str],
    result: type[T],
) -> list[list[T]]: ...
