"""What counts as a token, for training and checking alike. The loop itself is ext/text/tokens.pyx.

A token is a word (each part of a hyphenated compound is one), one of a few punctuation marks, or a
placeholder: `<num>`, `<unk>` for code, identifiers and addresses, `</s>` for the end of a sentence,
and `<s>` for a break that may not be one, such as the end of a heading.
"""

import functools
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simsearch._tokens import scan
from simsearch.errors import InputTypeError
from simsearch.text.syntax.plain import Span, code_spans, may_have_code

BLOCK = 1 << 17  # characters handled at once
SEPARATOR = "\n\n"

# Where a block may end, best first, and how much of each mark it keeps. A blank line goes to the next block,
# where it shows that indented lines are code.
_BREAKS = (
    ("\n\n", 0), ("\n\r\n", 0), (".\n", 2), ("\n", 1), ("\r", 1), (". ", 2), (" ", 1), ("\t", 1), (",", 1),
)  # fmt: skip


class Block(NamedTuple):
    """A piece of one text, with its offset there and the spans of its code."""

    text: str
    offset: int
    code: list[Span]


# Several times as fast as a named tuple's own constructor.
_block: Callable[[tuple[str, int, list[Span]]], Block] = functools.partial(tuple.__new__, Block)


class Tokens(NamedTuple):
    """Parallel arrays. `forms` numbers each token's spelling, and `flags` holds bits from `_tokens`."""

    forms: NDArray[np.int32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    flags: NDArray[np.int32]


def key_of(form: str) -> str:
    """The spelling under which the model knows a token."""
    if form.isascii():
        return form.lower()
    return unicodedata.normalize("NFC", form).lower().replace("’", "'").replace("ʼ", "'")


def stand_in(key: str) -> str:
    """The token that takes the place of one outside the vocabulary."""
    return "<unk>'s" if key.endswith("'s") else "<unk>"


def blocks(chunks: Iterable[str]) -> Iterator[Block]:
    """Cut a text into blocks of bounded size, at the same places however it arrives."""
    rest, offset, fence = "", 0, ""
    for chunk in chunks:
        if not isinstance(chunk, str):
            raise InputTypeError(f"text must be a str, not {type(chunk).__name__}")
        rest += chunk
        start = 0
        while len(rest) - start > BLOCK:
            text = rest[start : _cut(rest, start)]
            code, fence = code_spans(text, fence)
            yield Block(text, offset, code)
            start += len(text)
            offset += len(text)
        rest = rest[start:]
    yield Block(rest, offset, code_spans(rest, fence)[0])


def batches(texts: Iterable[str]) -> Iterator[list[Block]]:
    """The blocks of many texts, gathered into lists of about one block's size."""
    batch: list[Block] = []
    size = 0
    for text in texts:
        # Most short texts hold no sign of markup, and are a block as they are.
        plain = type(text) is str and len(text) <= BLOCK and not may_have_code(text)
        for block in (_block((text, 0, [])),) if plain else blocks([text]):
            batch.append(block)
            size += len(block.text) + len(SEPARATOR)
            if size >= BLOCK // 2:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def tokenize(batch: Sequence[Block], numbers: dict[str, int], forms: list[str]) -> Tokens:
    """The tokens of the blocks joined by SEPARATOR. New spellings are added to `numbers` and `forms`."""
    code: list[Span] = []
    offset = 0
    for block in batch:
        if block.code:
            code += [(offset + start, offset + end) for start, end in block.code]
        offset += len(block.text) + len(SEPARATOR)
    rows = scan(SEPARATOR.join([block.text for block in batch]), code, numbers, forms)
    return Tokens(*np.ascontiguousarray(rows.T))


def _cut(text: str, start: int) -> int:
    """Where the block from `start` ends: in its second half, and never inside a CRLF."""
    for mark, kept in _BREAKS:
        found = text.rfind(mark, start + BLOCK // 2, start + BLOCK)
        if found >= 0:
            cut = found + kept
            return cut - 1 if text.startswith("\r\n", cut - 1) else cut
    return start + BLOCK * 3 // 4
