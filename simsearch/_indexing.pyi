import numpy as np
from numpy.typing import NDArray

ENTRY: np.dtype[np.void]
CAPITAL_MARK: int
WOUNDING_MARK: int
BLOCK_LANES: int
GROUP_WORDS: int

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
def count_slots(
    letters: Strings, codes: Strings, offered: int, charges: NDArray[np.int8]
) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
def make_level(
    letters: Strings, codes: Strings, features: NDArray[np.uint16], offered: int, members: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]: ...
