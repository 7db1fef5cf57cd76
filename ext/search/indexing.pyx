"""The loops that fill an index's sections. simsearch.index.building prepares their input."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from features cimport MOST_FEATURES, NO_SLOT, SLOTS, hash_of, list_slots
from layout cimport *

import numpy as np

ENTRY = np.dtype([("start", "u4"), ("letters", "u1"), ("code", "u1"), ("prior", "u1"), ("marks", "u1")])
CAPITAL_MARK, WOUNDING_MARK = CAPITAL, WOUNDING
BLOCK_LANES = BLOCK
GROUP_WORDS = BLOCK // GROUPS


cdef class Strings:
    """Strings of 16-bit symbols, end to end, with where each starts and how much of it is used."""

    cdef const uint16_t[::1] symbols
    cdef const int64_t[::1] starts
    cdef const uint8_t[::1] lengths

    def __init__(self, symbols, starts, lengths):
        self.symbols, self.starts, self.lengths = symbols, starts, lengths

    cdef inline void read(self, size_t i, Spelling* spelling) noexcept:
        spelling.length = self.lengths[i]
        memcpy(spelling.symbols, &self.symbols[self.starts[i]], spelling.length * sizeof(uint16_t))


def make_records(Strings letters, Strings codes, const uint8_t[::1] text, const int64_t[::1] text_starts,
                 const int64_t[::1] text_lengths, int width, size_t size):
    records = np.zeros(size + PADDING, np.uint8)
    cdef uint8_t[::1] view = records
    cdef uint8_t* out = &view[0]
    cdef Spelling spelling
    cdef Py_ssize_t i
    for i in range(text_starts.shape[0]):
        letters.read(i, &spelling)
        out = put_symbols(&spelling, width, out)
        codes.read(i, &spelling)
        out = put_symbols(&spelling, width, out)
        memcpy(out, &text[text_starts[i]], text_lengths[i])
        out += text_lengths[i]
    return records


cdef uint8_t* put_symbols(const Spelling* spelling, int width, uint8_t* out) noexcept:
    cdef int i, byte
    for i in range(spelling.length):
        for byte in range(width):
            out[i * width + byte] = spelling.symbols[i] >> 8 * byte & 255
    return out + spelling.length * width


def make_table(Strings letters):
    """An open-addressing table of id + 1, by the hash of the letters. Its spare high bits are the hash's."""
    cdef size_t count = letters.lengths.shape[0], mask = (1 << int(count * 3 // 2).bit_length()) - 1, i, slot
    table = np.zeros(mask + 1, np.uint32)
    cdef uint32_t[::1] view = table
    cdef uint32_t value
    cdef Spelling spelling
    for i in range(count):
        letters.read(i, &spelling)
        value = hash_of(&spelling)
        slot = value & mask
        while view[slot]:
            slot = (slot + 1) & mask
        view[slot] = value & ~mask | i + 1
    return table


cdef int word_slots(Strings letters, Strings codes, size_t i, uint16_t* slots) noexcept:
    cdef Query word
    letters.read(i, &word.letters)
    codes.read(i, &word.code)
    return list_slots(&word, False, slots)


def count_slots(Strings letters, Strings codes, size_t offered, const int8_t[:, ::1] charges):
    """How often each slot is used, and for each row of `charges`, its sum over each word's slots."""
    uses, sums = np.zeros(SLOTS, np.int64), np.zeros((SCHEMES, offered), np.int32)
    cdef int64_t[::1] counts = uses
    cdef int32_t[:, ::1] totals = sums
    cdef uint16_t slots[MOST_FEATURES]
    cdef size_t i
    cdef int k, scheme
    for i in range(offered):
        for k in range(word_slots(letters, codes, i, slots)):
            counts[slots[k]] += 1
            for scheme in range(SCHEMES):
                totals[scheme, i] += charges[scheme, slots[k]]
    uses[NO_SLOT] = 0
    return uses, sums


def make_level(Strings letters, Strings codes, const uint16_t[::1] features, size_t offered, size_t members):
    """The places and rows of a Level, each of whose lanes stands for this many words."""
    cdef size_t span = BLOCK * members, blocks = (offered + span - 1) // span
    cdef size_t count = int(np.max(features)) + 1, block, lane, i
    dense = np.zeros((count, BLOCK // 8), np.uint8)
    places = np.zeros((count, blocks), np.uint32)
    cdef uint8_t[:, ::1] bits = dense
    cdef uint16_t slots[MOST_FEATURES]
    cdef int k
    # Each distinct row is stored once: those of rare features, with a bit or two, recur often.
    pool = {bytes(64): 0}
    for block in range(blocks):
        PyErr_CheckSignals()
        for i in range(block * span, min((block + 1) * span, offered)):
            lane = i // members % BLOCK
            for k in range(word_slots(letters, codes, i, slots)):
                bits[features[slots[k]], lane // 8] |= 1 << lane % 8
        dense[0] = 0
        present = dense.view(np.uint64).any(axis=1)
        rows = dense[present].view("V64").ravel().tolist()
        places[present, block] = [pool.setdefault(row, len(pool)) for row in rows]
        dense[present] = 0
    rows = np.array(list(pool), "V64")
    del pool
    # A feature's rows are put side by side, so that a query reads a few stretches of memory.
    used, first_use = np.unique(np.append(np.int64(0), places), return_index=True)
    order = used[np.argsort(first_use)]
    return np.argsort(order).astype(np.uint32)[places], rows[order].view(np.uint8)
