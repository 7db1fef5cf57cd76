import numpy as np
from numpy.typing import NDArray

ONE_EDIT: int
FINAL_S: int
APOSTROPHE: int
SAME: int
SAME_START: int
SAME_END: int
SWAP: int

def relations(typed: list[str], candidates: list[str]) -> NDArray[np.uint8]: ...
