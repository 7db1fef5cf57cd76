"""The loops that fill an index's sections. simsearch.index.building prepares their input.

They run without the GIL, so that threads can share the work.
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from features cimport MOST_FEATURES, NO_SLOT, SLOTS, hash_of, list_slots
from layout cimport *
from vector cimport count_bits, lowest_bit, prefetch

import numpy as np

ENTRY = np.dtype([("start", "u4"), ("letters", "u1"), ("code", "u1"), ("prior", "u1"), ("marks", "u1")])
CAPITAL_MARK, WOUNDING_MARK = CAPITAL, WOUNDING
BLOCK_LANES = BLOCK
GROUP_WORDS = BLOCK // GROUPS

cdef enum:
    ROW = BLOCK // 64  # the 64-bit words of a row
    FULL = BLOCK + 1  # every block shares rows 0 to this: the empty one, those with one bit, and the full one
    SPARSE = 40  # rows with at most this many bits may be merged
    MERGED = 80  # until they have this many


@cython.final
cdef class Strings:
    """Strings of 16-bit symbols, end to end, with where each starts and how much of it is used."""

    cdef const uint16_t[::1] symbols
    cdef const int64_t[::1] starts
    cdef const uint8_t[::1] lengths

    def __init__(self, symbols, starts, lengths):
        self.symbols, self.starts, self.lengths = symbols, starts, lengths

    cdef inline void read(self, size_t i, Spelling* spelling) noexcept nogil:
        if i + 16 < <size_t>self.starts.shape[0]:  # they are read in order, but lie in another
            prefetch(&self.symbols[self.starts[i + 16]])
        spelling.length = self.lengths[i]
        memcpy(spelling.symbols, &self.symbols[self.starts[i]], spelling.length * sizeof(uint16_t))


def spell_themselves(Strings letters, const uint8_t[::1] text, const int64_t[::1] text_starts,
                     const int64_t[::1] text_lengths, const uint32_t[::1] alphabet):
    """Whether each word is ASCII and is its own letters, so that its record needs no text."""
    same = np.zeros(text_starts.shape[0], np.uint8)
    cdef uint8_t[::1] view = same
    cdef Py_ssize_t i, j
    cdef uint32_t letter
    with nogil:
        for i in range(view.shape[0]):
            view[i] = letters.lengths[i] == text_lengths[i]
            for j in range(letters.lengths[i] * view[i]):
                letter = alphabet[letters.symbols[letters.starts[i] + j]]
                view[i] &= (letter == text[text_starts[i] + j]) & (letter < 128)
    return same.view(bool)


def make_records(Strings letters, Strings codes, const uint8_t[::1] text, const int64_t[::1] text_starts,
                 const int64_t[::1] text_lengths, int width, size_t size):
    records = np.zeros(size + PADDING, np.uint8)
    cdef uint8_t[::1] view = records
    cdef uint8_t* out = &view[0]
    cdef Spelling spelling
    cdef Py_ssize_t i
    with nogil:
        for i in range(text_starts.shape[0]):
            letters.read(i, &spelling)
            out = put_symbols(&spelling, width, out)
            codes.read(i, &spelling)
            out = put_symbols(&spelling, width, out)
            memcpy(out, &text[text_starts[i]], text_lengths[i])
            out += text_lengths[i]
    return records


cdef uint8_t* put_symbols(const Spelling* spelling, int width, uint8_t* out) noexcept nogil:
    cdef int i
    for i in range(spelling.length):
        out[i * width + width - 1] = spelling.symbols[i] >> 8
        out[i * width] = spelling.symbols[i] & 255
    return out + spelling.length * width


def make_table(Strings letters):
    """An open-addressing table of id + 1, by the hash of the letters. Its spare high bits are the hash's."""
    cdef size_t count = letters.lengths.shape[0], mask = (1 << int(count * 3 // 2).bit_length()) - 1, i, slot
    table = np.zeros(mask + 1, np.uint32)
    cdef uint32_t[::1] view = table
    cdef uint32_t value
    cdef Spelling spelling
    with nogil:
        for i in range(count):
            letters.read(i, &spelling)
            value = hash_of(spelling.symbols, spelling.length)
            slot = value & mask
            while view[slot]:
                slot = (slot + 1) & mask
            view[slot] = value & ~mask | i + 1
    return table


cdef int word_slots(Strings letters, Strings codes, size_t i, uint16_t* slots) noexcept nogil:
    cdef Query word
    letters.read(i, &word.letters)
    codes.read(i, &word.code)
    return list_slots(&word, False, slots)


def count_slots(Strings letters, Strings codes, size_t start, size_t end, const int8_t[:, ::1] charges):
    """For some words: how often each slot is used, and for each row of `charges`, its sum over each word's slots."""
    uses, sums = np.zeros(SLOTS, np.int64), np.zeros((SCHEMES, end - start), np.int32)
    cdef int64_t[::1] counts = uses
    cdef int32_t[:, ::1] totals = sums
    cdef uint16_t slots[MOST_FEATURES]
    cdef size_t i
    cdef int k, scheme, count, total
    with nogil:
        for i in range(start, end):
            count = word_slots(letters, codes, i, slots)
            for k in range(count):
                counts[slots[k]] += 1
            for scheme in range(SCHEMES):
                total = 0
                for k in range(count):
                    total += charges[scheme, slots[k]]
                totals[scheme, i - start] = total
    uses[NO_SLOT] = 0
    return uses, sums


def count_lanes(const uint8_t[:, ::1] bits):
    """How many rows have each bit set."""
    counts = np.zeros((8, bits.shape[1]), np.uint16)
    cdef uint16_t[:, ::1] view = counts
    cdef Py_ssize_t row, i
    cdef int bit
    with nogil:
        for row in range(bits.shape[0]):
            for bit in range(8):
                for i in range(bits.shape[1]):
                    view[bit, i] += bits[row, i] >> bit & 1
    return counts.T.ravel()


def shared_rows():
    return np.packbits(np.vstack([np.zeros(BLOCK, bool), np.eye(BLOCK, dtype=bool), np.ones(BLOCK, bool)]), 1, "little")


def make_rows(Strings letters, Strings codes, const uint16_t[::1] features, size_t start, size_t end, bint merging):
    """The bitmaps of the blocks that hold some words: places and groups by [feature][block], and rows.

    The rows are numbered on from the shared ones. `groups` has a bit for each group that has the feature.
    With `merging`, sparse rows of one block share a row, so that a few words seem to have features that they lack.
    """
    cdef size_t blocks = (end - start + BLOCK - 1) // BLOCK, count = int(np.max(features)) + 1, block, lane, i
    places, groups = np.zeros((count, blocks), np.uint32), np.zeros((count, blocks), np.uint32)
    rows = np.empty((count * blocks + 1, ROW), np.uint64)
    cdef uint32_t[:, ::1] place = places, group = groups
    cdef uint64_t[:, ::1] bits = np.zeros((count, ROW), np.uint64), kept = rows
    cdef uint16_t slots[MOST_FEATURES]
    cdef Pile pile = Pile(&kept[0, 0], 0, 0, 0)
    cdef uint16_t feature
    cdef int k
    with nogil:
        for block in range(blocks):
            for lane in range(min(<size_t>BLOCK, end - start - block * BLOCK)):
                for k in range(word_slots(letters, codes, start + block * BLOCK + lane, slots)):
                    feature = features[slots[k]]
                    bits[feature, lane // 64] |= 1ULL << lane % 64
                    group[feature, block] |= 1U << lane // (BLOCK // GROUPS)
            group[0, block], pile.room = 0, 0
            for i in range(1, count):
                if group[i, block]:
                    place[i, block] = keep_row(&pile, &bits[i, 0], merging)
                    memset(&bits[i, 0], 0, 8 * ROW)
    return places, groups, rows[: pile.count].view(np.uint8).copy()


ctypedef struct Pile:  # of rows
    uint64_t* rows
    size_t count
    size_t merged  # the one that takes sparse rows
    int room  # the bits that it may yet take


cdef uint32_t keep_row(Pile* pile, const uint64_t* row, bint merging) noexcept nogil:
    """Store a row that is not empty, unless it is a shared one, and return its number."""
    cdef int bits = 0, last = 0, w
    for w in range(ROW):
        bits += count_bits(row[w])
        last = w if row[w] else last
    if bits == 1 or bits == BLOCK:
        return FULL if bits == BLOCK else 1 + 64 * last + lowest_bit(row[last])
    if merging and bits <= min(<int>SPARSE, pile.room):
        pile.room -= bits
        for w in range(ROW):
            pile.rows[pile.merged * ROW + w] |= row[w]
        return FULL + 1 + pile.merged
    if bits <= SPARSE:
        pile.merged, pile.room = pile.count, MERGED - bits
    memcpy(pile.rows + pile.count * ROW, row, 8 * ROW)
    pile.count += 1
    return FULL + pile.count
