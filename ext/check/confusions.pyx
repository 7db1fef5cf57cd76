"""How a candidate differs from the typed word, as bits that the checkers weigh."""

from libc.stdint cimport uint8_t

import numpy as np

cpdef enum:
    ONE_EDIT = 1  # one insertion, deletion, substitution or swap
    FINAL_S = 2  # they differ by a final s
    APOSTROPHE = 4  # they differ only by an apostrophe
    SAME = 8  # they differ at most in case
    SAME_START = 16
    SAME_END = 32
    SWAP = 64


cdef int relation(str a, str b) except -1:
    cdef Py_ssize_t start = 0, i = len(a), j = len(b)
    cdef int bits
    cdef Py_UCS4 extra
    while start < i and start < j and a[start] == b[start]:
        start += 1
    while start < i and start < j and a[i - 1] == b[j - 1]:
        i -= 1
        j -= 1
    bits = (SAME_START if start else 0) | (SAME_END if i < len(a) else 0)
    if i == start and j == start:
        return SAME | SAME_START | SAME_END
    if i - start == 2 and j - start == 2 and a[start] == b[start + 1] and a[start + 1] == b[start]:
        return bits | ONE_EDIT | SWAP
    if max(i, j) - start > 1:
        return bits
    if i != j:
        extra = a[start] if i > j else b[start]
        if extra == "'":
            bits |= APOSTROPHE
        elif extra == "s" and i == len(a):
            bits |= FINAL_S
    return bits | ONE_EDIT


def relations(list typed not None, list candidates not None):
    """The bits of each pair of lower-case words."""
    if len(typed) != len(candidates):
        raise ValueError("the lists differ in length")
    cdef uint8_t[::1] bits = np.zeros(len(typed), np.uint8)
    cdef Py_ssize_t i
    for i in range(len(typed)):
        bits[i] = relation(typed[i] or "", candidates[i] or "")
    return np.asarray(bits)
