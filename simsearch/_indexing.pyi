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
def spell_themselves(
    letters: Strings,
    text: NDArray[np.uint8],
    text_starts: NDArray[np.int64],
    text_lengths: NDArray[np.int64],
    alphabet: NDArray[np.uint32],
) -> NDArray[np.bool_]: ...
def count_slots(
    letters: Strings, codes: Strings, start: int, end: int, charges: NDArray[np.int8]
) -> tuple[NDArray[np.int64], NDArray[np.int32]]: ...
def count_lanes(bits: NDArray[np.uint8]) -> NDArray[np.uint16]: ...
def shared_rows() -> NDArray[np.uint8]: ...
def make_rows(
    letters: Strings, codes: Strings, features: NDArray[np.uint16], start: int, end: int, merging: bool
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint8]]: ...
