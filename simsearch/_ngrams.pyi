from collections.abc import Collection
from typing import Any

CLASS_UNIT: float
LAYOUT: int

def lay_out(
    sections: dict[str, memoryview], meta: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]: ...

class Scorer:
    words: str
    capsule: object
    def __init__(self, meta: dict[str, Any], sections: dict[str, Any]) -> None: ...
    def __len__(self) -> int: ...
    def word_logs(self, ids: Collection[int]) -> list[float]: ...
