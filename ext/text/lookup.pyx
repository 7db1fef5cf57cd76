"""From words to small numbers, at one memory access a word. It keeps only their hashes, so it cannot list them."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from vector cimport prefetch

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil

include "memory.pxi"

LAYOUT = 1  # raise it with any change to the slots, since they are cached

cdef enum:
    AHEAD = 16  # words whose slots are loading while one is read


ctypedef struct Slot:
    uint32_t check  # half of a word's hash, and never 0; the other half says where it lies
    uint32_t value


cdef inline uint64_t code_of(str word) noexcept:
    cdef const void* data = PyUnicode_DATA(word)
    cdef int kind = PyUnicode_KIND(word)
    cdef uint64_t code = 0
    cdef Py_ssize_t i
    for i in range(len(word)):
        code = (code + <uint32_t>PyUnicode_READ(kind, data, i) + 1) * 0x9E3779B97F4A7C15ULL
        code ^= code >> 32
    return code * 0xBF58476D1CE4E5B9ULL | 1


cdef inline size_t home_of(size_t size, uint64_t code) noexcept:
    return (code >> 32) * size >> 32


cdef inline size_t place_of(const Slot* slots, size_t size, uint64_t code) noexcept:
    """Where a word is, or would be. Some slot is empty."""
    cdef size_t place = home_of(size, code)
    while slots[place].check and slots[place].check != <uint32_t>code:
        place = place + 1 if place + 1 < size else 0
    return place


def tabulate(list items):
    """The buffer for a Lookup, from pairs of a word and up to four bytes."""
    cdef size_t size = len(items) * 3 // 2 + 2, place
    cdef bytearray table = bytearray(size * sizeof(Slot))
    cdef Slot* slots = <Slot*><char*>table
    cdef uint64_t code
    for word, value in items:
        code = code_of(<str?>word)
        slots[place_of(slots, size, code)] = Slot(<uint32_t>code, int.from_bytes(value, "little"))
    return table


@cython.final
cdef class Lookup:
    cdef const Slot* slots
    cdef size_t size
    cdef list buffers

    def __cinit__(self, table):
        cdef size_t empty = 0
        self.size, self.buffers = len(table) // sizeof(Slot), []
        self.slots = <const Slot*>hold(self.buffers, table, self.size * sizeof(Slot))
        while empty < self.size and self.slots[empty].check:
            empty += 1
        require(empty < self.size < 1 << 31, "the table is full")

    def get(self, str word not None):
        """A word's number, or 0. About one absent word in a billion gets another's."""
        return self.slots[place_of(self.slots, self.size, code_of(word))].value

    def get_bytes(self, list words not None, otherwise):
        """The low byte of each plain word's number. With more than a to z and ', `otherwise` is asked."""
        cdef bytearray found = bytearray(len(words))
        cdef uint64_t codes[AHEAD]
        cdef Py_ssize_t count = len(words), i
        cdef uint64_t code
        for i in range(count + AHEAD):
            if i >= AHEAD and (code := codes[i % AHEAD]):
                found[i - AHEAD] = self.slots[place_of(self.slots, self.size, code)].value & 255
            if i < min(count, len(words)):
                codes[i % AHEAD] = code_of(words[i]) if is_plain(<str?>words[i]) else 0
                prefetch(self.slots + home_of(self.size, codes[i % AHEAD]))
                if not codes[i % AHEAD]:
                    found[i] = otherwise(words[i])
        return found


cdef inline bint is_plain(str word) noexcept:
    cdef Py_UCS4 letter
    for letter in word:
        if not ("a" <= letter <= "z" or letter == "'"):
            return False
    return True
