"""What a syntax tells the tokenizer about a text. All that no mark covers is prose."""

from collections.abc import Sequence
from typing import NamedTuple

# How a mark is read. A reading from 0 up is the code point that it stands for, as `&eacute;` does for é.
CODE = -1  # one opaque token, such as code, maths or a reference. A word that touches it is not checked
HIDDEN = -2  # nothing, so the letters on both sides are one word: `**`, `<b>`, a link's target
BREAK = -3  # the end of a run of prose, such as a heading or a cell. It may be empty, or a whole code block
SPACE = ord(" ")

Mark = tuple[int, int, int]  # start, end, reading
Span = tuple[int, int]


class Markup(NamedTuple):
    """Each list is in order, and has no overlaps. Offsets count characters."""

    marks: Sequence[Mark] = ()
    frozen: Sequence[Span] = ()  # prose that is checked, but that no change may touch
    flowed: bool = (
        False  # whether a line end is only a space, so that just a blank line or a BREAK ends prose
    )
