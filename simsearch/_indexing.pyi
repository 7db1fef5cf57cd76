from typing import Any

import numpy as np
from numpy.typing import NDArray

ENTRY: np.dtype[np.void]

class Strings:
    def __init__(
        self, symbols: NDArray[np.uint16], starts: NDArray[np.int64], lengths: NDArray[np.uint8]
    ) -> None: ...

def make_records(
    letters: Strings,
    codes: Strings,
    text: NDArray[np.uint8],
    text_starts: NDArray[np.int64],
    text_lengths: NDArray[np.int64],
    width: int,
    size: int,
) -> NDArray[np.uint8]: ...
def make_table(letters: Strings) -> NDArray[np.uint32]: ...
def number_features(letters: Strings, codes: Strings, offered: int) -> NDArray[np.uint16]: ...
def make_level(
    letters: Strings,
    codes: Strings,
    priors: NDArray[np.uint8],
    features: NDArray[np.uint16],
    offered: int,
    grouped: bool,
) -> dict[str, NDArray[Any]]: ...
