import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]

SIZE: int

def learn(vectors: NDArray[np.float32], ids: _Ints, rate: float, state: int) -> None: ...
