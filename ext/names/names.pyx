"""Finds the entries that a name may stand for, and the evidence for each. Start at `Catalogue.evidence`.

simsearch/matching/__init__.py defines the words key and term.
"""

cimport cython
from libc.math cimport log1pf, logf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, qsort
from libc.string cimport memcmp, memcpy, memset

import numpy as np

include "memory.pxi"
include "name_structs.pxi"
include "name_distances.pxi"
include "name_surprise.pxi"
include "name_candidates.pxi"
include "name_features.pxi"

LONGEST_KEY = LONGEST


@cython.final
cdef class Catalogue:
    """A list's entries and terms. It trusts the arrays, which simsearch.matching.tables makes and describes."""

    cdef Tables tables
    cdef list buffers
    cdef object find, search

    def __cinit__(self, tables, find, search):
        """`find(text)` lists a term's id, if it has one. `search(texts, n)` gives a row of n near terms for each."""
        cdef Tables* t = &self.tables
        cdef size_t entries = len(tables.entries), terms = len(tables.terms) - 1
        self.buffers, self.find, self.search = [], find, search
        t.entries = <const Entry*>hold(self.buffers, tables.entries.view(np.uint8), entries * sizeof(Entry))
        t.terms = <Term*>hold(self.buffers, tables.terms.view(np.uint8), (terms + 1) * sizeof(Term))
        t.letters = <const uint32_t*>hold(self.buffers, tables.letters, 4 * <size_t>t.terms[terms].start)
        t.holders = <const int32_t*>hold(self.buffers, tables.holders, 4 * <size_t>t.terms[terms].holders + 4)
        t.words = <const int32_t*>hold(self.buffers, tables.words, tables.words.nbytes)
        t.texts = <const uint32_t*>hold(self.buffers, tables.texts, tables.texts.nbytes)
        t.size = entries
        t.grams.mask = (1 << min(max(len(tables.letters).bit_length(), 12), 24)) - 1
        cdef Memory counts = Memory(4 * (<size_t>t.grams.mask + 1))
        self.buffers.append(counts)
        t.grams.counts = <uint32_t*>memset(counts.start, 0, counts.size)
        with nogil:
            learn_words(t, terms)

    cdef int read(self, tuple forms, Name* name, list sought) except -1:
        """Fill in a name, and add to `sought` the texts whose near terms it needs."""
        cdef str key, text
        key, text, name.accents, name.caseless, name.bare = forms
        cdef list texts = key.split(" ") if key else []
        cdef Word* word
        cdef int start = 0, i
        require(max(len(key), len(text)) <= LONGEST and len(texts) <= MOST_WORDS, "the name is too long")
        name.length, name.count, name.row = len(key), len(texts), len(sought)
        name.text_length = len(text)
        for i in range(name.text_length):
            name.text[i] = text[i]
        for i in range(name.length):
            name.letters[i] = key[i]
        name.key = self.term(key)
        sought.append(key)
        for i, text in enumerate(texts):
            word = name.words + i
            word.start, word.length = start, len(text)
            start += word.length + 1
            if name.count == 1:
                word.term, word.row = name.key, name.row
                break
            word.term, word.row = self.term(text), NONE
            if word.term == NONE and word.length > 2 and len(sought) - name.row <= MOST_SOUGHT:
                word.row = len(sought)
                sought.append(text)
        return 0

    cdef int32_t term(self, str text) except -2:
        cdef list found = self.find(text)
        return found[0] if found else NONE

    def evidence(self, list names not None, size_t k):
        """For the forms of some names: their candidates' features, ids and groups, and where each name's end.

        A group is the place of a name among those that have candidates.
        """
        cdef size_t count = len(names), width = min(max(k, <size_t>USUAL_K), self.tables.size), i, j
        cdef Memory memory = Memory(count * sizeof(Name))
        cdef Name* read = <Name*>memory.start
        cdef list sought = []
        for i in range(count):
            self.read(names[i], read + i, sought)
        cdef const int32_t[:, ::1] near = self.search(sought, width + SPARE_TERMS)
        require(near.shape[0] == len(sought) and <size_t>near.shape[1] == width + SPARE_TERMS, "one row a text")

        cdef size_t room = most_candidates(width), found = 0, first
        cdef Memory work = Memory(8 * (room + count))
        cdef uint64_t* candidates = <uint64_t*>work.start
        cdef uint64_t* ends = candidates + room
        features, numbers = np.empty((count * room, FEATURE_COUNT), np.float32), np.empty((2, count * room), np.int32)
        cdef float[:, ::1] rows = features
        cdef int32_t[:, ::1] places = numbers
        cdef int32_t group = 0
        with nogil:
            for i in range(count):
                first = found
                found += gather(&self.tables, read + i, &near[0, 0], width, candidates)
                for j in range(first, found):
                    places[0, j], places[1, j] = <int32_t>candidates[j - first], group
                if found > first:
                    describe(&self.tables, read + i, &places[0, first], found - first, <Features*>&rows[first, 0])
                    group += 1
                ends[i] = found
        return features[:found], numbers[0, :found], numbers[1, :found], [ends[i] for i in range(count)]


def ranked(const float[:, ::1] rows not None, const int32_t[::1] ids not None, list ends not None,
           bytearray chances not None, size_t k, word, type result not None):
    """The k best results for each name, from its evidence and the network's two probabilities a candidate.

    An entry with the name's own text goes first, then those that differ in case, in accents and in punctuation.
    The probabilities are dealt out in falling order, so they agree with that rule even if the network does not.
    """
    cdef size_t count = ids.shape[0], first = 0, end, i
    require(<size_t>rows.shape[0] == count and rows.shape[1] == FEATURE_COUNT, "one row a candidate")
    require(<size_t>len(chances) == 16 * count, "two probabilities a candidate")
    cdef const double* pairs = <const double*><char*>chances
    cdef Memory memory = Memory(16 * count)
    cdef uint64_t* order = <uint64_t*>memory.start
    cdef uint64_t* falling = order + count
    cdef const Features* row
    cdef uint64_t likeness
    cdef int32_t id
    cdef list lists = [], found
    make = tuple.__new__  # a NamedTuple's own constructor is written in Python
    for i in range(count):
        row = <const Features*>&rows[i, 0]
        likeness = <uint64_t>(row.same_text + row.same_but_case + row.same_but_accents + row.same_key)
        falling[i] = scored(pairs[2 * i], ids[i])
        order[i] = likeness << 61 | falling[i] >> 33 << 32 | <uint32_t>falling[i]  # it drops a bit to make room
    for end in ends:
        require(first <= end <= count, "the ends do not rise")
        sort_falling(order + first, end - first)
        sort_falling(falling + first, end - first)
        found = []
        for i in range(first, min(end, first + k)):
            id = id_of(order[i])
            found.append(make(result, (word(id), id, score_of(falling[i]))))
        lists.append(found)
        first = end
    return lists
