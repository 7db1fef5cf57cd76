"""Cuts a text into blocks of bounded size, each with its markup."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from simsearch.errors import InputError, InputTypeError
from simsearch.text.markup import HIDDEN, Mark, Markup, Span
from simsearch.text.patterns import seeker
from simsearch.text.syntax import check_syntax, parse
from simsearch.text.syntax.ignores import Ignores

BLOCK = 1 << 18  # characters handled at once
LONGEST_FENCE = 4 * BLOCK  # in plain text, how far past its block a fence may close
LONGEST_PARSED = 32_000_000  # characters in a text of any other syntax, which is read whole

# Plain text in which this finds nothing has no markup. A colon counts only after another, or in an order.
_SIGNS = "`~<>]\n\r{$\\=&:"
_may_have_markup = seeker(_SIGNS, r"(?s:.)(?:(?<![^:]:)|(?= ?(?:ignore|disable|off|word)))").search

# Where a block may end, best first, and how much of each mark it keeps. A blank line goes to the next block,
# where it shows that indented lines are code.
_BREAKS = (
    ("\n\n", 0), ("\n\r\n", 0), (".\n", 2), ("\n", 1), ("\r", 1), (". ", 2), (" ", 1), ("\t", 1), (",", 1),
)  # fmt: skip


class Block(NamedTuple):
    """A piece of one text, and its offset there. The markup's offsets count from the block's start."""

    text: str
    offset: int
    markup: Markup


def is_bare(text: str, syntax: str | None) -> bool:
    """A quick test, which most short texts pass, that a text is one block with no markup."""
    return (
        (syntax is None or (type(syntax) is str and syntax == "plain"))
        and type(text) is str
        and len(text) <= BLOCK
        and not _may_have_markup(text)
    )


def blocks(chunks: Iterable[str], syntax: str | None = None) -> Iterator[Block]:
    """Cut a text into blocks, at the same places however it arrives. Plain text needs constant memory."""
    check_syntax(syntax)
    return _streamed(_Buffer(chunks)) if syntax in (None, "plain") else _parsed(_Buffer(chunks), str(syntax))


class _Buffer:
    """Of the text read so far, `text[start:]` is not yet in a block."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.chunks = iter(chunks)
        self.text, self.start = "", 0

    def has_more_than(self, size: int) -> bool:
        """Read until that many characters are waiting, and one more, or until the text ends."""
        waiting = len(self.text) - self.start
        if waiting <= size:
            pieces = [self.text[self.start :]]
            for chunk in self.chunks:
                if not isinstance(chunk, str):
                    raise InputTypeError(f"text must be a str, not {type(chunk).__name__}")
                pieces.append(chunk)
                waiting += len(chunk)
                if waiting > size:
                    break
            self.text, self.start = "".join(filter(None, pieces)), 0
        return waiting > size

    def take_block(self) -> tuple[str, bool]:
        """The next block's text, and whether more follows."""
        more = self.has_more_than(BLOCK)
        start, self.start = self.start, _cut(self.text, self.start) if more else len(self.text)
        return self.text[start : self.start], more

    def look_ahead(self) -> str:
        self.has_more_than(LONGEST_FENCE)
        return self.text[self.start : self.start + LONGEST_FENCE]


def _streamed(buffer: _Buffer) -> Iterator[Block]:
    offset, code, more = 0, 0, True
    ignores = Ignores()
    while more:
        text, more = buffer.take_block()
        markup = Markup()
        if code or ignores.in_force or _may_have_markup(text):
            from simsearch.text.syntax.plain import parse_block  # its patterns take a while to compile

            markup, code = parse_block(text, code, buffer.look_ahead, ignores)
        yield Block(text, offset, markup)
        offset += len(text)


def _parsed(buffer: _Buffer, syntax: str) -> Iterator[Block]:
    if buffer.has_more_than(LONGEST_PARSED):
        raise InputError(
            f"a text read as {syntax} may have {LONGEST_PARSED:,} characters at most; "
            "split it, or read it with the syntax plain"
        )
    markup = parse(buffer.text, syntax)
    if len(buffer.text) <= BLOCK:
        yield Block(buffer.text, 0, markup)
        return
    offset, more = 0, True
    while more:
        text, more = buffer.take_block()
        end = offset + len(text)
        marks, frozen = _marks_within(markup.marks, offset, end), _spans_within(markup.frozen, offset, end)
        yield Block(text, offset, Markup(marks, frozen, markup.flowed))
        offset = end


def _marks_within(marks: Sequence[Mark], start: int, end: int) -> list[Mark]:
    """A mark that the block's edge cuts is split. The character that it stands for is read once."""
    near = marks[bisect_left(marks, start, key=itemgetter(1)) : bisect_left(marks, end, key=itemgetter(0))]
    return [
        (
            max(first, start) - start,
            min(last, end) - start,
            HIDDEN if first < start and reading >= 0 else reading,
        )
        for first, last, reading in near
        if first >= start or last > start
    ]


def _spans_within(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    near = spans[bisect_right(spans, start, key=itemgetter(1)) : bisect_left(spans, end, key=itemgetter(0))]
    return [(max(first, start) - start, min(last, end) - start) for first, last in near]


def _cut(text: str, start: int) -> int:
    """Where the block from `start` ends: in its second half, and never inside a CRLF."""
    for mark, kept in _BREAKS:
        found = text.rfind(mark, start + BLOCK // 2, start + BLOCK)
        if found >= 0:
            cut = found + kept
            return cut - 1 if text.startswith("\r\n", cut - 1) else cut
    return start + BLOCK * 3 // 4
