import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]

SIZE: int

def learn(vectors: NDArray[np.float32], ids: _Ints, rate: float, state: int) -> None: ...
def affinities(
    vectors: NDArray[np.int8], ids: _Ints, weights: NDArray[np.float32], windows: _Ints, words: _Ints
) -> NDArray[np.float32]: ...
