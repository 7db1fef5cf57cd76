"""A context model's arrays, checked once so that the scoring in trigrams.pxd can trust them."""

cimport cython
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from trigrams cimport *

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)

include "memory.pxi"

CLASS_UNIT = class_step()


@cython.final
cdef class Scorer:
    """`capsule` points to its Model for as long as it lives."""

    cdef Model model
    cdef list buffers
    cdef readonly str words
    cdef readonly object capsule
    cdef Memory starts, slots

    def __init__(self, dict sections, packings, float unit):
        cdef Model* model = &self.model
        cdef size_t size = len(sections["logs"]) // 4, i
        self.buffers = []
        require(END < size < 1 << 24 and len(sections["bigrams"]) + len(sections["trigrams"]) < 1 << 30, "bad sizes")
        model.size, model.groups = size, round(len(sections["table"]) ** (1.0 / 3))
        model.bigram_count, model.trigram_count = len(sections["bigrams"]) // 4, len(sections["trigrams"]) // 4
        model.logs = <const float*>hold(self.buffers, sections["logs"], 4 * size)
        model.backoffs = <const float*>hold(self.buffers, sections["backoffs"], 4 * size)
        model.emissions = <const float*>hold(self.buffers, sections["emissions"], 4 * size)
        model.frequencies = <const float*>hold(self.buffers, sections["frequencies"], 4 * size)
        model.firsts = <const uint32_t*>hold(self.buffers, sections["firsts"], 4 * size + 4)
        model.bigrams = <const uint32_t*>hold(self.buffers, sections["bigrams"], 4 * model.bigram_count)
        model.links = <const uint32_t*>hold(self.buffers, sections["links"], 4 * model.bigram_count + 4)
        model.trigrams = <const uint32_t*>hold(self.buffers, sections["trigrams"], 4 * model.trigram_count)
        model.classes = hold(self.buffers, sections["classes"], size)
        model.table = hold(self.buffers, sections["table"], <size_t>model.groups * model.groups * model.groups)
        model.vector_count, model.unit = len(sections["vectors"]) // (2 * DIMENSIONS), unit
        model.vectors = <const int8_t*>hold(
            self.buffers, sections["vectors"], <size_t>model.vector_count * 2 * DIMENSIONS
        )
        model.bigram, model.link, model.trigram = packings["bigrams"], packings["links"], packings["trigrams"]
        require(all([0 < packing["bits"] < 32 for packing in packings.values()]), "bad packing")
        require(model.links[model.bigram_count] >> model.link.bits == <uint32_t>model.trigram_count, "bad links")
        for i in range(size):
            require(model.classes[i] < model.groups, "a word has no class")
        self.index_words(str(sections["words"], "utf-8"))
        self.capsule = PyCapsule_New(model, "simsearch.model", NULL)

    cdef index_words(self, str words):
        cdef Model* model = &self.model
        cdef uint32_t count = 0, code = 0, place, letter
        cdef Py_ssize_t i, length = len(words)
        require(words.count("\n") + 1 == model.size and length < 1 << 31, "its vocabulary does not fit its arrays")
        self.words, model.width, model.words = words, PyUnicode_KIND(words), PyUnicode_DATA(words)
        model.id_mask = (1 << (<object>model.size).bit_length()) - 1
        model.mask = 2 * model.id_mask + 1
        self.starts, self.slots = Memory(4 * <size_t>model.size + 4), Memory(4 * <size_t>model.mask + 4)
        cdef uint32_t* starts = <uint32_t*>self.starts.start
        cdef uint32_t* slots = <uint32_t*>memset(self.slots.start, 0, self.slots.size)
        model.word_starts, model.slots, starts[0] = starts, slots, 0
        for i in range(length + 1):
            letter = PyUnicode_READ(model.width, model.words, i) if i < length else 10
            if letter != 10:
                code = hashed(code, letter)
                continue
            count += 1
            starts[count], place = i + 1, code
            while slots[place & model.mask]:
                place += 1
            slots[place & model.mask], code = code & ~model.id_mask | count, 0

    def __len__(self):
        return self.model.size

    def word_logs(self, ids):
        """The word model's natural log probability of each id after the first."""
        cdef int count = len(ids), i
        cdef Memory memory = Memory(8 * <size_t>count)
        cdef int32_t* numbers = <int32_t*>memory.start
        cdef float* logs = <float*>(numbers + count)
        for i in range(count):
            numbers[i] = ids[i]
            require(0 <= numbers[i] < self.model.size, "a word id lies outside the model")
        word_logs(&self.model, numbers, count, logs)
        return [logs[i] for i in range(1, count)]
