"""Sparse matrices with a row for each word, and their place in a saved file."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from simsearch.files import storage
from simsearch.files.resources import require
from simsearch.ngrams.tables import Array

Matrix = Any  # scipy.sparse.csr_array, which is an optional dependency
_PARTS = {"data": np.float32, "indices": np.int32, "indptr": np.int32}


def matrix(*source: Any, shape: tuple[int, int] | None = None) -> Matrix:
    return require("scipy.sparse", "cohesion").csr_array(*source, shape=shape, dtype=np.float32)


def from_rows(rows: Iterable[Mapping[int, float]], width: int) -> Matrix:
    values: list[float] = []
    columns: list[int] = []
    bounds = [0]
    for row in rows:
        columns += row
        values += row.values()
        bounds.append(len(columns))
    return matrix((values, columns, bounds), shape=(len(bounds) - 1, width))


def unit_rows(vectors: Matrix) -> Matrix:
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    return matrix(vectors * (1 / np.maximum(lengths, 1e-12))[:, None])


def rows_of(vectors: Matrix, numbers: Mapping[str, int], keys: Sequence[str]) -> Matrix:
    """The row of each key. Row 0, which is empty, stands for those that `numbers` lacks."""
    return vectors[np.array([numbers.get(key, 0) for key in keys], np.int32)]


def products(vectors: Matrix, others: Matrix) -> Array:
    found: Array = (vectors @ others.T).toarray()
    return found


def pack(kind: str, fields: Mapping[str, Any]) -> memoryview:
    """A container of named strings, lists of words and matrices."""
    plain = {name: value for name, value in fields.items() if isinstance(value, str | list)}
    shapes = {name: value.shape for name, value in fields.items() if name not in plain}
    sections = {
        f"{name}.{part}": getattr(fields[name], part).astype(dtype)
        for name in shapes
        for part, dtype in _PARTS.items()
    }
    return storage.pack(kind, {"plain": plain, "shapes": shapes}, sections)


def unpack(contents: storage.Contents) -> dict[str, Any]:
    name, meta, sections, _ = contents
    with storage.parsing(name):
        fields = dict(meta["plain"])
        for field, (height, width) in meta["shapes"].items():
            parts: list[Any] = [
                np.frombuffer(sections[f"{field}.{part}"], dtype) for part, dtype in _PARTS.items()
            ]
            fields[field] = matrix(tuple(parts), shape=(height, width))
            fields[field].check_format()  # scipy's loops trust the indices
        return fields
