"""Regions that ship, such as en-GB. lexicons/regions.py makes their files."""

import functools
import os

from simsearch.files import textfiles
from simsearch.languages import codes


@functools.cache
def others(code: str) -> dict[str, str]:
    """The spellings of the language's other regions, each with this one's own, or "" if that is unknown."""
    path = codes.others_path(code)
    lines = textfiles.read_text(path).splitlines() if os.path.exists(path) else []
    return {other: own for other, _, own in (line.partition("\t") for line in lines)}
