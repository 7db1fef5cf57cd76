import numpy as np
from numpy.typing import NDArray

REPLACED: int
EXTRA: int
MISSING: int
SWAPPED: int
MOVED: int
RUN_ON: int
RUN_ON_LETTER: int
RUN_ON_EDIT: int
RUN_ON_THREE: int
SPLIT: int
SPLIT_LETTER: int
SHIFTED: int
STRAY: int
KINDS: int
AT_START: int
AT_END: int
DOUBLED: int
VOWEL: int
VARIANT: int
BARRED: int
ALONE: int
PART: int
OWN: int

class Slips:
    def __init__(self, words: list[str], grades: NDArray[np.uint8]) -> None: ...
    def likelihoods(self, keys: list[str]) -> NDArray[np.float32]: ...
    def of_words(self, keys: list[str], known: NDArray[np.uint8]) -> NDArray[np.int32]: ...
    def of_pairs(self, firsts: list[str], seconds: list[str]) -> NDArray[np.int32]: ...
