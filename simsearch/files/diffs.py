"""Unified diffs that both `git apply` and `patch -p0` take. No correction adds or removes a line."""

import itertools
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import BinaryIO

from simsearch.errors import FileError

CONTEXT = 3  # lines

Pair = tuple[bytes, bytes]  # before and after


def base_folder(paths: Iterable[str]) -> str:
    """Where a diff of these files applies. Neither program will touch a file outside its own folder."""
    folders = [os.path.dirname(os.path.realpath(path)) for path in paths]
    try:
        return os.path.commonpath([os.path.realpath(os.curdir), *folders])
    except ValueError:
        raise FileError("a diff can only name files on the drive of the current folder") from None


def header(path: str, base: str) -> bytes:
    """git drops a name's first part and patch keeps it, so that part is a dot. Neither follows links."""
    name = PurePath(os.path.relpath(os.path.realpath(path), base))
    old = new = f"./{name.as_posix()}"
    if len(name.parts) > 1 and name.parts[0] in PurePath(base).parts:
        # In a repository's docs/, git would take ./docs/a for its own a, unless the two names disagree.
        old = name.as_posix()
    return b"--- %s\n+++ %s\n" % (_quoted(old), _quoted(new))


class Diff:
    """The diff of one file that arrives in pieces. Only one hunk is held at a time."""

    def __init__(self, path: str, header: bytes, output: BinaryIO) -> None:
        self._path, self._header, self._output = path, header, output
        self._unfinished: list[Pair] = []  # the line so far, which may span pieces
        self._leading: deque[Pair] = deque(maxlen=CONTEXT)
        self._hunk: list[Pair] = []
        self._number = self._start = self._changed = 0  # the last line; the hunk's first and last changed

    def passing(self, pieces: Iterable[Pair]) -> Iterator[Pair]:
        """Pass the pieces on, and write their diff. To both programs, only the byte 0x0A ends a line."""
        for before, after in pieces:
            olds, news = before.split(b"\n"), after.split(b"\n")
            if len(olds) != len(news):
                raise FileError(f"{self._path}: a diff cannot show a change in this encoding; use --in-place")
            for part in zip(olds[:-1], news[:-1], strict=True):
                self._unfinished.append(part)
                self._end_line(b"\n")
            self._unfinished.append((olds[-1], news[-1]))
            yield before, after
        if any(old for old, _ in self._unfinished):
            self._end_line(b"\n\\ No newline at end of file\n")
        if self._hunk:
            self._end_hunk()

    def _end_line(self, end: bytes) -> None:
        old, new = map(b"".join, zip(*self._unfinished, (end, end), strict=True))
        self._unfinished.clear()
        self._number += 1
        if old != new:
            if not self._hunk:
                self._hunk, self._start = list(self._leading), self._number - len(self._leading)
            self._changed = self._number
        if self._hunk or old != new:
            self._hunk.append((old, new))
            if self._number - self._changed > 2 * CONTEXT:
                self._end_hunk()
        self._leading.append((old, new))

    def _end_hunk(self) -> None:
        lines = self._hunk[: self._changed + CONTEXT - self._start + 1]
        self._output.write(self._header + _shown(self._start, lines))
        self._header, self._hunk = b"", []


def _shown(start: int, lines: list[Pair]) -> bytes:
    shown = [b"@@ -%d,%d +%d,%d @@\n" % ((start, len(lines)) * 2)]
    for same, group in itertools.groupby(lines, lambda line: line[0] == line[1]):
        olds, news = zip(*group, strict=True)
        shown += [(b" " if same else b"-") + old for old in olds]
        shown += [] if same else [b"+" + new for new in news]
    return b"".join(shown)


def _quoted(name: str) -> bytes:
    """As a C string, if any character could be misread or could steer a terminal."""
    if name.isprintable() and not re.search(r'[ "\\]', name):
        return os.fsencode(name)
    return b'"%s"' % b"".join(map(_escaped, name))


def _escaped(char: str) -> bytes:
    data = os.fsencode(char)
    if char in '"\\':
        return b"\\" + data
    return data if char.isprintable() else b"".join([b"\\%03o" % byte for byte in data])
