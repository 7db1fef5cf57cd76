"""Columns of text from any source: lists, generators, numpy, pandas and Arrow."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from simsearch.errors import InputTypeError

SLICE = 1 << 14


def texts_of(column: Any) -> Iterator[Any]:
    """The column's values: each a str, or a missing value as the column gives it (None, NaN or NA)."""
    if type(column) is list and set(map(type, column)) <= {str}:
        return iter(column)
    _check_column(column)
    return (value if isinstance(value, str) else _other(value) for value in _values(column))


def entries_of(source: Any) -> tuple[list[Any], list[Any] | None]:
    """The words of a mapping or a column, and their counts if it has any."""
    if isinstance(source, Mapping):
        return list(source), list(source.values())
    _check_column(source)
    values = list(_values(source))
    # A pandas Series of numbers, as value_counts gives, has its words in its index.
    if hasattr(source, "items") and values and not any(isinstance(value, str) for value in values):
        return [word for word, _ in source.items()], values
    return values, None


def _check_column(column: Any) -> None:
    is_table = getattr(column, "ndim", 1) != 1 or hasattr(type(column), "columns")
    if is_table or isinstance(column, str | bytes | os.PathLike) or not isinstance(column, Iterable):
        raise InputTypeError(f"expected an iterable of str, such as one column, not {type(column).__name__}")


def _values(column: Any) -> Iterable[Any]:
    if not hasattr(column, "to_pylist"):
        return column  # type: ignore[no-any-return]
    slices = (column.slice(start, SLICE).to_pylist() for start in range(0, len(column), SLICE))
    return (value for values in slices for value in values)


def _other(value: Any) -> Any:
    if hasattr(value, "as_py"):
        value = value.as_py()
    if value is None or isinstance(value, str) or type(value).__name__ in ("NAType", "NaTType"):
        return value
    if hasattr(value, "is_integer") and value != value:
        return value
    raise InputTypeError(f"a text must be a str or missing, not {type(value).__name__}")
