"""The loops that fill an index's sections. simsearch.lexicon.building prepares their input."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from features cimport NO_SLOT, SLOTS, SPELLING_SLOTS, hash_of, list_slots
from layout cimport *

import numpy as np

ENTRY = np.dtype([("start", "u4"), ("letters", "u1"), ("code", "u1"), ("prior", "u1"), ("capital", "u1")])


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
    """An open-addressing table of id + 1, by the hash of the letters."""
    cdef size_t count = letters.lengths.shape[0], mask = (1 << int(count * 3 // 2).bit_length()) - 1, i, slot
    table = np.zeros(mask + 1, np.uint32)
    cdef uint32_t[::1] view = table
    cdef Spelling spelling
    for i in range(count):
        letters.read(i, &spelling)
        slot = hash_of(&spelling) & mask
        while view[slot]:
            slot = (slot + 1) & mask
        view[slot] = i + 1
    return table


cdef int word_slots(Strings letters, Strings codes, size_t i, uint16_t* slots) noexcept:
    cdef Spelling spelling
    letters.read(i, &spelling)
    cdef int count = list_slots(&spelling, 0, slots)
    codes.read(i, &spelling)
    return count + list_slots(&spelling, SPELLING_SLOTS, slots + count)


def number_features(Strings letters, Strings codes, size_t offered):
    """Number the slots in use from 1, commonest first, so that the busy rows lie together."""
    uses = np.zeros(SLOTS, np.int64)
    cdef int64_t[::1] view = uses
    cdef uint16_t slots[4 * LONGEST + 2]
    cdef size_t i
    cdef int k
    for i in range(offered):
        for k in range(word_slots(letters, codes, i, slots)):
            view[slots[k]] += 1
    uses[NO_SLOT] = 0
    used = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    features = np.zeros(SLOTS, np.uint16)
    features[used] = np.arange(1, len(used) + 1)
    return features


def make_level(Strings letters, Strings codes, const uint8_t[::1] priors, const uint16_t[::1] features,
               size_t offered, bint grouped):
    """The sections of a Level, whose lanes are words, or groups of them."""
    cdef size_t blocks = (offered + BLOCK - 1) // BLOCK, members = BLOCK // GROUPS if grouped else 1
    if grouped:
        blocks = (blocks + LANES - 1) // LANES * (GROUPS * LANES // BLOCK)
    cdef size_t count = int(np.max(features)) + 1, block, lane, first, i
    dense = np.zeros((count, BLOCK // 8), np.uint8)
    places = np.zeros((count, blocks), np.uint32)
    ranges = np.zeros((3, blocks * BLOCK), np.uint8)
    ranges[1] = 63
    cdef uint8_t[:, ::1] bits = dense, limits = ranges
    cdef uint16_t slots[4 * LONGEST + 2]
    cdef int k
    # Each distinct row is stored once: those of rare features, with a bit or two, recur often.
    pool = {bytes(64): 0}
    for block in range(blocks):
        PyErr_CheckSignals()
        for lane in range(block * BLOCK, (block + 1) * BLOCK):
            first = first_of_group(lane) if grouped else lane
            for i in range(first, min(first + members, offered)):
                for k in range(word_slots(letters, codes, i, slots)):
                    bits[features[slots[k]], lane % BLOCK // 8] |= 1 << lane % 8
                limits[0, lane] = max(limits[0, lane], priors[i] >> 2)
                limits[1, lane] = min(limits[1, lane], letters.lengths[i])
                limits[2, lane] = max(limits[2, lane], min(letters.lengths[i], 63))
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
    return {
        "places": np.argsort(order).astype(np.uint32)[places],
        "rows": rows[order].view(np.uint8),
        "ranges": ranges if grouped else ranges[:2],
    }


cdef inline size_t first_of_group(size_t lane) noexcept:
    cdef size_t block = lane // (GROUPS * LANES) * LANES + lane % LANES
    return block * BLOCK + lane // LANES % GROUPS * (BLOCK // GROUPS)
