"""Regular expressions that are compiled when first used, since most runs need few of them."""

import re
from typing import Any, cast

from simsearch._tokens import Seeker


class _Later:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def later(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Later(source, flags))


def seeker(starts: str, source: str) -> Seeker:
    """The same, for searching a long text, where every match starts with one of a few rare characters."""
    return Seeker(later(source), starts)
