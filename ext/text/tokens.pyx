"""The tokenizer as Python sees it, and the syntaxes' inner loops. The checker's pass includes the same tokenizer."""

from cpython.pyport cimport PY_SSIZE_T_MAX

from array import array
from operator import itemgetter

include "tokenizer.pxi"
include "overlaps.pxi"
include "seeker.pxi"


def scan(blocks, tuple titles not None, dict numbers not None, list forms not None):
    """Four 32-bit numbers a token: the number of its spelling, its start and end in its text, and its flags.

    New spellings are added to `numbers` and `forms`. Only the first block starts with a break.
    """
    cdef Tokenizer tokenizer = Tokenizer(titles)
    cdef bytearray rows = bytearray()
    cdef int32_t* row
    cdef const Token* token
    cdef int i, first, count, offset
    for text, offset, (marks, _, flowed) in blocks:
        tokenizer.load(<str?>text, marks, flowed)
        tokenizer.split()
        first = len(rows) > 0
        count = tokenizer.count - first
        row = <int32_t*>tokenizer.arena.take(16 * <size_t>count + 16)
        for i in range(count):
            token = tokenizer.tokens + first + i
            form = PLACEHOLDERS[token.kind] or text_of(token.letters, token.size)
            number = numbers.get(form)
            if number is None:
                number = numbers[form] = len(forms)
                forms.append(form)
            row[4 * i], row[4 * i + 3] = number, token.flags
            row[4 * i + 1], row[4 * i + 2] = token.start + offset, token.end + offset
        rows += (<char*>row)[: 16 * <size_t>count]
    return array("i", rows)
