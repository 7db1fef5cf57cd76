"""Cuts a text into blocks of bounded size, each with its markup."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simsearch.errors import InputTypeError
from simsearch.text.markup import CODE, Markup
from simsearch.text.syntax.plain import code_spans, may_have_code

BLOCK = 1 << 18  # characters handled at once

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
    return syntax is None and type(text) is str and len(text) <= BLOCK and not may_have_code(text)


def blocks(chunks: Iterable[str], syntax: str | None = None) -> Iterator[Block]:
    """Cut a text into blocks, at the same places however it arrives."""
    rest, offset, fence = "", 0, ""
    for chunk in chunks:
        if not isinstance(chunk, str):
            raise InputTypeError(f"text must be a str, not {type(chunk).__name__}")
        rest += chunk
        start = 0
        while len(rest) - start > BLOCK:
            text = rest[start : _cut(rest, start)]
            code, fence = code_spans(text, fence)
            yield Block(text, offset, Markup([(*span, CODE) for span in code]))
            start += len(text)
            offset += len(text)
        rest = rest[start:]
    yield Block(rest, offset, Markup([(*span, CODE) for span in code_spans(rest, fence)[0]]))


def _cut(text: str, start: int) -> int:
    """Where the block from `start` ends: in its second half, and never inside a CRLF."""
    for mark, kept in _BREAKS:
        found = text.rfind(mark, start + BLOCK // 2, start + BLOCK)
        if found >= 0:
            cut = found + kept
            return cut - 1 if text.startswith("\r\n", cut - 1) else cut
    return start + BLOCK * 3 // 4
