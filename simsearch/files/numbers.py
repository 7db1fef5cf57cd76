"""Numbers as people and spreadsheets write them."""

import math
import re
from collections.abc import Sequence

_NUMBER = re.compile(r"[+-]?\.?\d[\d.,'’_ \xa0\u202f]*(?:[eE][+-]?\d+)?")
_GROUPED = r"[1-9]\d{0,2}(?:[%s]\d{3})+"
_GAPS = "'’ \xa0\u202f"
_WHOLE = re.compile(r"\d{1,3}|" + _GROUPED % ".")
_WITH_POINT = re.compile(rf"(?:\d*|{_GROUPED % (',' + _GAPS)})(?:\.\d+)?(?:[eE][+-]?\d+)?")
_WITH_COMMA = re.compile(rf"(?:\d+|{_GROUPED % ('.' + _GAPS)})(?:,\d+)?(?:[eE][+-]?\d+)?")


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def parse_counts(column: Sequence[str]) -> list[float]:
    """The column as numbers, read by one convention (1,234.5 or 1.234,5). Anything else becomes NaN."""
    # Beside plain 987, the point in 12.345 groups thousands. Alone, either reading keeps the proportions.
    dotted = "." in "".join(column)
    if dotted and all(map(_WHOLE.fullmatch, column)) and any(cell.count(".") != 1 for cell in column):
        return [float(cell.replace(".", "")) for cell in column]
    try:
        return list(map(float, column))
    except ValueError:
        pass
    form = max(_WITH_POINT, _WITH_COMMA, key=lambda form: sum(map(bool, map(form.fullmatch, column))))
    if form is _WITH_POINT:
        plain = str.maketrans("", "", "," + _GAPS)
    else:
        plain = str.maketrans(",", ".", "." + _GAPS)
    return [
        float(cell.translate(plain)) if is_number(cell) and form.fullmatch(cell) else math.nan
        for cell in column
    ]
