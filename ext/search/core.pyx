# cython: boundscheck=True
# Lists from a file's header are indexed here. The hot loops use pointers, which are not checked.
"""The search, as Python sees it: shortlist, compare, score, select. Start reading at `Searcher.rank`.

The core knows no language. A query reaches it as (letters, code, whether it has capitals).
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from features cimport *
from layout cimport *
from measures cimport *
from selection cimport keep_best
from vector cimport prefetch, widest_path

cdef extern from "Python.h":
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)
    void PyObject_GC_UnTrack(void*)

PATHS = ("portable", "avx2", "avx512")[: widest_path() + 1]
MOST_SYMBOLS = LONGEST
CONTEXT_KEYS = CONTEXTS * CLASSES * CLASSES
COST_SHAPE = (TABLES, CLASSES)
DIGRAPHS_A_LETTER = DIGRAPH_ROUNDS
SLOTS_BY_KIND = (SINGLE_SLOTS, END_SLOTS, INNER_SLOTS, END_SLOTS) * 2 + (LENGTH_SLOTS,)

include "memory.pxi"
include "requests.pxi"
include "segment.pxi"
include "scoring.pxi"
include "alignment.pxi"


ctypedef struct Work:  # one thread's memory for one query at a time
    uint8_t* scratch
    uint64_t* keys
    uint64_t* spare
    uint32_t* ids
    uint32_t* slips  # places in `keys`
    Counts* counts
    float leaders  # the third best score, once `rank` has run


ctypedef struct Part:
    PyObject* segment
    uint32_t first  # added to the segment's ids


@cython.final
cdef class Searcher:
    """Searches a segment and, if there is one, a second of added words, whose ids follow the first's."""

    cdef const Kernel* kernel
    cdef Segment main, added
    cdef Part parts[2]
    cdef int part_count
    cdef const uint8_t* replaced  # NULL, or a byte for each id of `main`: 1 if an added word stands for it
    cdef type result
    cdef list buffers
    cdef Memory idle  # handed from call to call under the GIL

    def __cinit__(self, kernel, type result not None, Segment main not None, Segment added=None, replaced=None):
        """`result` is the tuple type, of word and score, that `suggest` makes."""
        self.kernel = <const Kernel*>PyCapsule_GetPointer(kernel, "simsearch.kernel")
        require(issubclass(result, tuple), "results must be tuples")
        self.result, self.main, self.added, self.buffers = result, main, added, []
        self.parts[0] = Part(<PyObject*>main, 0)
        self.parts[1] = Part(<PyObject*>added, main.lexicon.size)
        self.part_count = 1 if added is None else 2
        if replaced is not None:
            self.replaced = hold(self.buffers, replaced, main.lexicon.size)

    def __len__(self):
        return self.size()

    cdef inline size_t size(self) noexcept:
        return self.main.lexicon.size + (0 if self.added is None else self.added.lexicon.size)

    cdef inline str text(self, uint32_t id):
        return self.main.text(id) if id < self.parts[1].first else self.added.text(id - self.parts[1].first)

    def word(self, Py_ssize_t id):
        if not 0 <= id < <Py_ssize_t>self.size():
            raise IndexError(id)
        return self.text(id)

    def entry(self, Py_ssize_t id):
        """An entry's text, its prior, and whether it is offered."""
        word = self.word(id)
        cdef const Lexicon* lexicon = &self.main.lexicon
        if id >= lexicon.size:
            id -= lexicon.size
            lexicon = &self.added.lexicon
        return word, lexicon.entries[id].prior, id < lexicon.offered

    def find(self, str letters not None):
        """The ids of the entries with exactly these letters, added ones first."""
        cdef Text text
        cdef list ids = []
        borrow(letters, &text)
        if self.added is not None:
            self.added.find(&text, self.parts[1].first, ids)
        self.main.find(&text, 0, ids)
        return ids

    cdef size_t rank(self, Ranker ranker, const Request* request, size_t k, Work* work) noexcept nogil:
        """Leave the keys of the best k words in `work.keys`, best first, and return how many there are."""
        cdef size_t found = 0, slips = 0, count, i
        cdef int part
        cdef Scope scope
        cdef const Lexicon* lexicon
        cdef const Entry* entry
        cdef const Counts* counts
        cdef const Scoring* scoring = ranker.scoring(request)
        cdef Query query
        cdef uint32_t id
        cdef uint64_t* key
        cdef float score, first = -INFINITY, second = -INFINITY, third = -INFINITY
        cdef bint kept
        work.leaders = third
        if not request.letters.length or not k:
            return 0
        for part in range(self.part_count):
            lexicon = self.spell(part, request, &query)
            scope = ranker.scope(<Segment>self.parts[part].segment, query.letters.length, k)
            count = self.kernel.shortlist(lexicon, &scope, &query, work.ids, work.scratch)
            self.kernel.compare(lexicon, &ranker.comparison, &query, work.ids, count, work.counts, NULL, work.scratch)
            for i in range(count):
                id = work.ids[i]
                entry = lexicon.entries + id
                counts = work.counts + i // LANES
                score = score_word(ranker, scoring, &query, request.capitals, entry, counts, i % LANES, NULL)
                work.keys[found] = make_key(score, self.parts[part].first + id)
                kept = related(&ranker.comparison, &query, entry, counts, i % LANES)
                if kept and not (self.replaced and part == 0 and self.replaced[id]):
                    work.slips[slips] = found
                    slips += is_slip(ranker.common, entry, counts, i % LANES)
                    found += 1
                    third = max(third, min(second, score))
                    second = max(second, min(first, score))
                    first = max(first, score)
        work.leaders = third
        for i in range(slips):
            key = work.keys + work.slips[i]
            key[0] = make_key(lifted(key_score(key[0]), third), ~<uint32_t>key[0])
        return keep_best(work.keys, found, k, work.spare)

    cdef inline const Lexicon* spell(self, int part, const Request* request, Query* query) noexcept nogil:
        (<Segment>self.parts[part].segment).spell(request, query)
        return &(<Segment>self.parts[part].segment).lexicon

    cdef Memory begin(self, Ranker ranker, size_t k, Work* work):
        """Lay out memory for lists of k words. Put it back in `idle` when done."""
        cdef Scope scope = ranker.scope(self.main, 0, k)
        cdef size_t scratch = self.kernel.scratch_size(&self.main.lexicon, &scope)
        if self.added is not None:
            scope = ranker.scope(self.added, 0, k)
            scratch = max(scratch, self.kernel.scratch_size(&self.added.lexicon, &scope))
        scratch = (scratch + 63) // 64 * 64
        cdef size_t room = (scope.words // LANES + 2) * LANES
        cdef size_t size = scratch + room * (4 * sizeof(uint64_t) + 3 * sizeof(uint32_t) + sizeof(Counts) // LANES)
        cdef Memory memory = self.idle
        self.idle = None
        if memory is None or not size <= memory.size <= 8 * size:
            memory = Memory(size)
        work.scratch = memory.start
        work.keys = <uint64_t*>(memory.start + scratch)
        work.spare = work.keys + 2 * room
        work.ids = <uint32_t*>(work.spare + 2 * room)
        work.slips = work.ids + room
        work.counts = <Counts*>(work.slips + 2 * room)
        return memory

    cdef inline pair(self, str word, object score):
        pair = PyType_GenericAlloc(<PyTypeObject*>self.result, 2)
        Py_INCREF(word)
        PyTuple_SET_ITEM(pair, 0, word)
        Py_INCREF(score)
        PyTuple_SET_ITEM(pair, 1, score)
        # A str and a float make no cycle, and millions of tracked pairs would slow the collector.
        PyObject_GC_UnTrack(<void*>pair)
        return pair

    cdef list results(self, const uint64_t* keys, size_t count):
        cdef list found = PyList_New(count)
        cdef size_t i
        for i in range(count):
            pair = self.pair(self.text(~<uint32_t>keys[i]), exp(key_score(keys[i])))
            Py_INCREF(pair)
            PyList_SET_ITEM(found, i, pair)
        return found

    def restyle(self, list found not None, style):
        """Rewrite each result's word. Of two that come out alike, the first stays."""
        cdef dict kept = {}
        for pair in found:
            word = style(pair[0])
            if word not in kept:
                kept[word] = self.pair(word, pair[1])
        return list(kept.values())

    def suggest(self, Ranker ranker not None, tuple query not None, size_t k):
        cdef Request request
        cdef Work work
        cdef size_t count
        read_request(query, &request)
        k = min(k, self.size())
        memory = self.begin(ranker, k, &work)
        with nogil:
            count = self.rank(ranker, &request, k, &work)
        found = self.results(work.keys, count)
        self.idle = memory
        return found

    def suggest_many(self, Ranker ranker not None, tuple queries not None, size_t k):
        """Like `suggest` for each query, giving up the GIL once for them all."""
        cdef size_t count = len(queries), i
        cdef Work work
        k = min(k, self.size())
        cdef Memory requests = read_requests(queries), rows = Memory(count * (k + 1) * sizeof(uint64_t))
        cdef uint64_t* sizes = <uint64_t*>rows.start
        cdef uint64_t* keys = sizes + count
        memory = self.begin(ranker, k, &work)
        with nogil:
            for i in range(count):
                sizes[i] = self.rank(ranker, <Request*>requests.start + i, k, &work)
                memcpy(keys + i * k, work.keys, sizes[i] * sizeof(uint64_t))
        self.idle = memory
        return [self.results(keys + i * k, sizes[i]) for i in range(count)]

    def choose(self, Ranker ranker not None, tuple queries not None, int32_t[:, ::1] ids not None,
               float[::1] leaders not None):
        """Fill each row with the ids of the query's best words, then -1. `leaders` is for `measure`."""
        cdef size_t k = min(<size_t>ids.shape[1], self.size()), found, i, j
        cdef Work work
        require(ids.shape[0] == leaders.shape[0] == len(queries), "one row a query")
        cdef Memory requests = read_requests(queries)
        memory = self.begin(ranker, k, &work)
        with nogil:
            for i in range(<size_t>ids.shape[0]):
                found = self.rank(ranker, <Request*>requests.start + i, k, &work)
                leaders[i] = work.leaders
                for j in range(<size_t>ids.shape[1]):
                    ids[i, j] = <int32_t>~<uint32_t>work.keys[j] if j < found else -1
        self.idle = memory

    cdef void fill(self, Ranker ranker, const Request* request, Measures* row, size_t k, float leaders,
                   Work* work) noexcept nogil:
        """Fill in each of k records whose id is set."""
        cdef size_t count, j
        cdef const Lexicon* lexicon
        cdef Query query
        cdef int part
        cdef const Entry* entry
        cdef const Counts* counts
        cdef Measures* out
        cdef float score
        for part in range(self.part_count):
            lexicon = self.spell(part, request, &query)
            count = 0
            for j in range(k):
                work.ids[count] = <uint32_t>row[j].id - self.parts[part].first
                work.keys[count] = j
                count += work.ids[count] < lexicon.size
            self.kernel.compare(lexicon, &ranker.comparison, &query, work.ids, count, work.counts, NULL, work.scratch)
            for j in range(count):
                entry, counts, out = lexicon.entries + work.ids[j], work.counts + j // LANES, row + work.keys[j]
                score = score_word(ranker, ranker.scoring(request), &query, request.capitals, entry, counts, j % LANES, out)
                if is_slip(ranker.common, entry, counts, j % LANES):
                    out.score = lifted(score, leaders)
                    out.factors[2] += out.score - score

    def measure(self, Ranker ranker not None, tuple queries not None, Measures[:, ::1] rows not None,
                const float[::1] leaders not None):
        """Fill in each record whose id is set."""
        cdef size_t k = rows.shape[1], i
        cdef Work work
        require(rows.shape[0] == leaders.shape[0] == len(queries), "one row a query")
        cdef Memory requests = read_requests(queries)
        memory = self.begin(ranker, k, &work)
        with nogil:
            for i in range(<size_t>rows.shape[0] if k else 0):
                self.fill(ranker, <Request*>requests.start + i, &rows[i, 0], k, leaders[i], &work)
        self.idle = memory

    def best(self, Ranker ranker not None, tuple query not None, size_t k):
        """The Measures of the k best words, as bytes."""
        cdef Request request
        cdef Work work
        cdef size_t count, i
        read_request(query, &request)
        k = min(k, self.size())
        cdef Memory memory = self.begin(ranker, k, &work)
        cdef bytes records = PyBytes_FromStringAndSize(NULL, k * sizeof(Measures))
        cdef Measures* row = <Measures*><char*>records
        with nogil:
            count = self.rank(ranker, &request, k, &work)
            for i in range(count):
                row[i].id = <int32_t>~<uint32_t>work.keys[i]
            self.fill(ranker, &request, row, count, work.leaders, &work)
        self.idle = memory
        return records[: count * sizeof(Measures)]

    def shortlist(self, Ranker ranker not None, tuple query not None):
        """The ids of the words that would be rescored, as 32-bit numbers. Added words are skipped."""
        cdef Request request
        cdef Query word
        cdef Work work
        read_request(query, &request)
        cdef Scope scope = ranker.scope(self.main, request.letters.length, 1)
        memory = self.begin(ranker, 1, &work)
        count = self.kernel.shortlist(self.spell(0, &request, &word), &scope, &word, work.ids, work.scratch)
        self.idle = memory
        return (<char*>work.ids)[:4 * count]

    def count_contexts(self, tuple queries not None, uint32_t[::1] uses not None):
        """Count the key of each context at each position of the queries."""
        cdef Request request
        cdef Query query
        cdef int keys[CONTEXTS]
        cdef int position, k
        require(uses.shape[0] == CONTEXT_KEYS, "one count a key")
        for item in queries:
            read_request(<tuple?>item, &request)
            self.spell(0, &request, &query)
            for position in range(query.letters.length + 1):
                context_keys(&query.letters, position, keys)
                for k in range(CONTEXTS):
                    uses[keys[k]] += 1

    def credit(self, Ranker ranker not None, tuple queries not None, const int32_t[:, ::1] ids not None,
               const float[:, ::1] amounts not None, float[:, ::1] gradient not None):
        """Add each candidate's amount to the cost rows' cells that its alignment uses. Added words are skipped."""
        cdef const Lexicon* lexicon = &self.main.lexicon
        cdef const Costs* costs = &ranker.comparison.costs
        cdef size_t count, i, j
        cdef Query query
        cdef Work work
        require(ids.shape[0] == amounts.shape[0] == len(queries), "one row a query")
        require(ids.shape[1] == amounts.shape[1] <= LANES, "too many candidates")
        require(costs.rows != NULL and gradient.shape[1] == COST_ROW, "no costs to credit")
        require(<size_t>gradient.shape[0] == ranker.cost_rows, "one row of gradient for each of costs")
        cdef Memory requests = read_requests(queries), trace = Memory(trace_cell(0, LONGEST + 1, LONGEST))
        memory = self.begin(ranker, LANES, &work)
        with nogil:
            for i in range(<size_t>ids.shape[0]):
                self.spell(0, <Request*>requests.start + i, &query)
                count = 0
                for j in range(<size_t>ids.shape[1]):
                    work.ids[count] = ids[i, j]
                    work.keys[count] = j
                    count += work.ids[count] < lexicon.size and amounts[i, j] != 0
                self.kernel.compare(
                    lexicon, &ranker.comparison, &query, work.ids, count, work.counts, trace.start, work.scratch
                )
                for j in range(count):
                    credit_edits(costs, &query.letters, lexicon, work.ids[j], trace.start + j,
                                 amounts[i, work.keys[j]], &gradient[0, 0])
        self.idle = memory
