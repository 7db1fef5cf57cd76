"""Gathers a text's marks in any order, and settles their overlaps."""

from bisect import bisect_left

from simsearch._tokens import settled
from simsearch.files.textfiles import with_line_feeds
from simsearch.text.markup import HIDDEN, Mark, Markup, Span
from simsearch.text.patterns import later
from simsearch.text.syntax.ignores import Ignores

# A line end inside a paragraph, as a piece of a pattern.
WRAP = r"\n(?![ \t]*+\n)"

_BLANK_LINE = later(r"\n[ \t]*+\n")
_CRLF = later(r"\r\n")


class Marker:
    """`text` is a copy in which every line has a line feed before and after it, and no other line end.

    So patterns start a line with a line feed, which is found several times as fast as `^`.
    All offsets are those of the copy, until `markup` turns them back.
    """

    def __init__(self, text: str) -> None:
        self._shortened: list[int] = []  # the line feeds that were CRLF
        if "\r" in text:
            self._shortened = [found.start() - before for before, found in enumerate(_CRLF.finditer(text))]
            text = with_line_feeds(text)
        self._size = len(text)
        self._shift = 0 if text.startswith("\ufeff") else 1
        self.text = f"\n{text[1 - self._shift :]}\n"
        self.marks: list[Mark] = []
        self.frozen: list[Span] = []
        self.comments: list[Span] = []  # where an order to ignore something counts
        self._missing: dict[str, int] = {}

    def mark(self, start: int, end: int, reading: int) -> None:
        self.marks.append((start, end, reading))

    def freeze(self, start: int, end: int) -> None:
        self.frozen.append((start, end))

    def around(self, outer: Span, inner: Span, reading: int = HIDDEN) -> None:
        """Mark what lies on both sides of some prose."""
        self.marks += (outer[0], inner[0], reading), (inner[1], outer[1], reading)

    def find(self, closer: str, start: int) -> int:
        """Like `str.find`, but many unclosed openers do not each cost a search to the end."""
        # Openers may each name a different closer, so a text that lacks many is not searched further.
        if start >= self._missing.get(closer, len(self.text)) or len(self._missing) > 100:
            return -1
        found = self.text.find(closer, start)
        if found < 0:
            self._missing[closer] = start
        return found

    def line_end(self, at: int) -> int:
        return self.text.find("\n", min(at, len(self.text) - 1))

    def paragraph_end(self, at: int) -> int:
        blank = _BLANK_LINE.search(self.text, at)
        return blank.start() if blank else max(at, len(self.text) - 1)

    def markup(self, flowed: bool = True, ignores: Ignores | None = None) -> Markup:
        shift, limit = self._shift, self._size + self._shift
        self.marks += (ignores or Ignores()).marks(self.text, self.comments)
        frozen: list[Span] = []
        for start, end in sorted(self.frozen):
            start, end = max(start - shift, 0), min(end, limit) - shift
            if frozen and start <= frozen[-1][1]:
                frozen[-1] = frozen[-1][0], max(end, frozen[-1][1])
            elif start < end:
                frozen.append((start, end))
        marks = settled(self.marks, shift, self._size)
        if self._shortened:
            marks = [(self._widened(start), self._widened(end), reading) for start, end, reading in marks]
            frozen = [(self._widened(start), self._widened(end)) for start, end in frozen]
        return Markup(marks, frozen, flowed)

    def _widened(self, at: int) -> int:
        return at + bisect_left(self._shortened, at)


def blanked(text: str, spans: list[Span]) -> str:
    """A copy in which no pattern matches within these spans, which are in order."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start < end:
            pieces += text[done:start], "\0" * (end - start - 1), "\n" if text[end - 1] == "\n" else "\0"
            done = end
    return "".join(pieces) + text[done:]
