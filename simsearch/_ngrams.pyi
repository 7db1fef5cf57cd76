from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]
_Floats = NDArray[np.float32]

CLASS_UNIT: float

class Scorer:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], packings: dict[str, dict[str, float]]) -> None: ...
    def has_bigram(self, u: int, v: int) -> bool: ...
    def word_logs(self, ids: _Ints) -> _Floats: ...
    def fits(self, ids: _Ints, firsts: _Ints, widths: _Ints, parts: _Ints) -> _Floats: ...
    def suspects(
        self,
        ids: _Ints,
        sites: _Ints,
        bars: _Floats,
        ranges: _Ints,
        pairs: _Ints,
        priors: _Floats,
        slack: float,
    ) -> _Ints: ...

def joins(forms: _Ints, seconds: _Ints, keys: list[str], ids: dict[str, int]) -> list[int]: ...
