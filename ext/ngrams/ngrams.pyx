"""A context model's arrays, checked once so that the scoring in trigrams.pxd can trust them."""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from trigrams cimport *
from vector cimport prefetch

import mmap

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)

include "memory.pxi"
include "arrays.pxi"

CLASS_UNIT = class_step()


@cython.final
cdef class Scorer:
    """`capsule` points to its Model for as long as it lives."""

    cdef Model model
    cdef list buffers
    cdef readonly str words
    cdef readonly object capsule

    def __init__(self, meta, dict sections):
        """The arguments come from `lay_out`."""
        cdef Model* model = &self.model
        cdef size_t size = len(sections["frequencies"]) // 4, cube, i
        cdef uint32_t highest = 0
        self.buffers = []
        require(END < size < 1 << 24 and 0 < len(sections["buckets"]) // sizeof(Bucket) < 1 << 30, "bad sizes")
        model.size, model.groups = size, round((len(sections["tables"]) / 3) ** (1.0 / 3))
        model.unigrams = <const Word*>hold(self.buffers, sections["unigrams"], size * sizeof(Word))
        model.frequencies = <const float*>hold(self.buffers, sections["frequencies"], 4 * size)
        model.bucket_count = len(sections["buckets"]) // sizeof(Bucket)
        model.buckets = <const Bucket*>hold(self.buffers, sections["buckets"], model.bucket_count * sizeof(Bucket))
        model.bigram, model.backoff, model.trigram = [meta["scales"][name] for name in ("bigrams", "links", "trigrams")]
        model.shift = meta["shift"]
        require(0 <= model.shift < 31, "bad packing")
        model.log_mask = (1u << (model.shift or 31)) - 1
        cube = <size_t>model.groups * model.groups * model.groups
        model.tables[0] = hold(self.buffers, sections["tables"], 3 * cube)
        model.tables[1], model.tables[2] = model.tables[0] + cube, model.tables[0] + 2 * cube
        model.vector_count, model.unit = len(sections["vectors"]) // (2 * DIMENSIONS), meta["unit"]
        model.vectors = <const int8_t*>hold(
            self.buffers, sections["vectors"], <size_t>model.vector_count * 2 * DIMENSIONS
        )
        for i in range(size):
            highest = max(highest, <uint32_t>model.unigrams[i].group)
        require(highest < <uint32_t>model.groups, "a word has no class")
        self.open_words(sections)
        self.capsule = PyCapsule_New(model, "simsearch.model", NULL)

    cdef open_words(self, dict sections):
        cdef Model* model = &self.model
        cdef uint32_t highest = 0, used = 0, i
        cdef bint rising = True
        self.words = str(sections["words"], "utf-8")
        model.width, model.words = PyUnicode_KIND(self.words), PyUnicode_DATA(self.words)
        model.id_mask = id_mask_of(model.size)
        model.mask = 2 * model.id_mask + 1
        model.word_starts = <const uint32_t*>hold(self.buffers, sections["starts"], 4 * <size_t>model.size + 4)
        model.slots = <const uint32_t*>hold(self.buffers, sections["slots"], 4 * <size_t>model.mask + 4)
        model.sieve = <const uint32_t*>hold(self.buffers, sections["sieve"], 4 * <size_t>(model.mask >> 3) + 4)
        for i in range(<uint32_t>model.size):
            rising &= model.word_starts[i] < model.word_starts[i + 1]
        for i in range(model.mask + 1):
            used += model.slots[i] != 0
            highest = max(highest, ((model.slots[i] & model.id_mask) - 1) * (model.slots[i] != 0))
        require(
            rising and model.word_starts[model.size] == len(self.words) + 1 and highest < used == <uint32_t>model.size,
            "its vocabulary does not fit its arrays"
        )

    def __len__(self):
        return self.model.size

    def word_logs(self, ids):
        """The word model's natural log probability of each id after the first."""
        cdef int count = len(ids), i
        cdef Memory memory = Memory(8 * <size_t>count + 4)
        cdef int32_t* numbers = <int32_t*>memory.start + 1
        cdef float* logs = <float*>(numbers + count)
        (numbers - 1)[0] = START
        for i in range(count):
            numbers[i] = ids[i]
            require(0 <= numbers[i] < self.model.size, "a word id lies outside the model")
        word_logs(&self.model, numbers, count, logs)
        return [logs[i] for i in range(1, count)]
