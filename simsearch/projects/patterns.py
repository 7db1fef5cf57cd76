"""Patterns for paths, as in .gitignore."""

import contextlib
import os
import re
import warnings
from collections.abc import Iterable
from typing import Any

from simsearch.errors import InputError


class Patterns:
    """Patterns that count from one folder. All paths are absolute."""

    def __init__(self, folder: str, lines: Iterable[str], strict: bool = True) -> None:
        """Unless `strict`, a malformed pattern matches nothing, as in git."""
        self._prefix = os.path.join(folder, "")
        self._spec: Any = None
        if lines := [line.removeprefix("./") for line in lines] if strict else list(lines):
            from pathspec import GitIgnoreSpec

            patterns: list[Any] = []
            with warnings.catch_warnings(action="ignore"):  # those of `re`, about odd brackets
                for line in lines:
                    try:
                        patterns += GitIgnoreSpec.from_lines([line]).patterns
                    except ValueError, re.error:
                        if strict:
                            raise InputError(f"{line!r:.80} is not a pattern as in .gitignore") from None
                self._spec = GitIgnoreSpec(patterns)

    def verdict(self, path: str, is_folder: bool = False) -> bool | None:
        """True if the path matches, False if a `!` pattern takes it back, and None if none speaks of it."""
        if self._spec is None or not path.startswith(self._prefix):
            return None
        verdict: bool | None = self._spec.check_file(path[len(self._prefix) :] + "/" * is_folder).include
        return verdict


def ignored_by_git(folder: str) -> list[Patterns]:
    """What one folder adds to the patterns of git, weakest first. Git follows no link to them."""
    found = []
    for name in os.path.join(".git", "info", "exclude"), ".gitignore":
        if os.path.isfile(path := os.path.join(folder, name)) and not os.path.islink(path):
            with (
                contextlib.suppress(OSError),
                open(path, encoding="utf-8-sig", errors="surrogateescape") as file,
            ):
                found.append(Patterns(folder, file.read().split("\n"), strict=False))
    return found
