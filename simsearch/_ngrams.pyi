from collections.abc import Collection

CLASS_UNIT: float

class Scorer:
    words: str
    capsule: object
    def __init__(
        self, sections: dict[str, memoryview], packings: dict[str, dict[str, float]], unit: float
    ) -> None: ...
    def __len__(self) -> int: ...
    def word_logs(self, ids: Collection[int]) -> list[float]: ...
