# The search of one lexicon, with its added words. Start reading at `rank`.

cdef enum:
    MOST_PARTS = 32
    WIDEST = 64  # times the usual shortlist


ctypedef struct Work:  # one thread's memory for one query at a time
    uint8_t* scratch
    uint32_t* ids  # of the words that were compared, in rising order; each segment's start at a multiple of LANES
    Counts* counts  # and what was found, in the same places
    uint64_t* keys  # each holds a score and such a place
    uint64_t* spare
    uint32_t* slips  # places in `keys`
    float leaders  # the third best score, once `rank` has run


ctypedef struct Part:
    PyObject* segment
    uint32_t first  # added to the segment's ids


@cython.final
cdef class Searcher:
    """Searches a segment and any more of added words. Each one's ids follow those of the one before."""

    cdef const Kernel* kernel
    cdef Segment main
    cdef tuple added
    cdef Part parts[MOST_PARTS]
    cdef int part_count
    cdef size_t id_count
    cdef const uint8_t* hidden  # a bit for each id: 1 if its entry is neither found nor offered
    cdef size_t hidden_size  # in bytes; no later id is hidden
    cdef size_t widening  # hidden entries take places in a shortlist, so it grows with their share
    cdef type result
    cdef list buffers
    cdef Memory idle  # handed from call to call under the GIL

    def __cinit__(self, kernel, type result not None, Segment main not None, tuple added not None=(),
                  bytes hidden not None=b"", size_t hidden_count=0):
        """`result` is the tuple type, of word and score, that `suggest` makes."""
        cdef Segment segment
        self.kernel = <const Kernel*>PyCapsule_GetPointer(kernel, "simsearch.kernel")
        require(issubclass(result, tuple) and result.__basicsize__ == tuple.__basicsize__, "results must be tuples")
        require(not result.__dictoffset__, "results must have no attributes")
        require(len(added) < MOST_PARTS and None not in added, "bad segments")
        self.result, self.main, self.added, self.buffers = result, main, added, [hidden]
        require(main.lexicon.features != NULL, "the main segment has no bitmaps")
        for segment in (main, *added):
            self.parts[self.part_count] = Part(<PyObject*>segment, self.id_count)
            self.part_count += 1
            self.id_count += segment.lexicon.size
        require(hidden_count <= self.id_count < 1 << 31, "impossible sizes")
        self.hidden, self.hidden_size = hidden, len(hidden)
        self.widening = max(min(round(self.id_count / max(<double>(self.id_count - hidden_count), 1)), WIDEST), 1)

    def __len__(self):
        return self.size()

    cdef inline size_t size(self) noexcept nogil:
        return self.id_count

    cdef inline const Part* part_of(self, uint32_t id) noexcept nogil:
        cdef int part = self.part_count - 1
        while id < self.parts[part].first:
            part -= 1
        return &self.parts[part]

    def hides(self, uint32_t id):
        return self.is_hidden(id)

    cdef inline bint is_hidden(self, uint32_t id) noexcept nogil:
        return id // 8 < self.hidden_size and self.hidden[id // 8] >> id % 8 & 1

    cdef inline str text(self, uint32_t id):
        cdef const Part* part = self.part_of(id)
        return (<Segment>part.segment).text(id - part.first)

    def word(self, Py_ssize_t id):
        if not 0 <= id < <Py_ssize_t>self.size():
            raise IndexError(id)
        return self.text(id)

    cdef inline const Entry* entry_at(self, uint32_t id) noexcept nogil:
        cdef const Part* part = self.part_of(id)
        return (<Segment>part.segment).lexicon.entries + (id - part.first)

    cdef inline bint is_offered(self, uint32_t id) noexcept nogil:
        cdef const Part* part = self.part_of(id)
        return id - part.first < (<Segment>part.segment).lexicon.offered and not self.is_hidden(id)

    cdef inline bint has_text(self, uint32_t id, str word) noexcept:
        """Whether an entry is this word. The answer is no for a word that is not ASCII."""
        cdef const Part* part = self.part_of(id)
        return (<Segment>part.segment).has_text(id - part.first, word)

    def entry(self, Py_ssize_t id):
        """An entry's text, its prior, and whether it is offered."""
        return self.word(id), self.entry_at(id).prior, self.is_offered(id)

    cpdef list find(self, str letters, bint hidden=False):
        """The ids of the entries, or else the hidden entries, with exactly these letters, added ones first."""
        cdef Text text
        cdef Probe probe
        cdef list ids = []
        cdef int part
        borrow(letters, &text)
        for part in reversed(range(self.part_count)):
            (<Segment>self.parts[part].segment).look_for(&text, &probe)
            while (<Segment>self.parts[part].segment).finds(&probe):
                if self.is_hidden(self.parts[part].first + probe.id) == hidden:
                    ids.append(self.parts[part].first + probe.id)
        return ids

    cdef inline bint lists(self, str word) except -1:
        """Whether an entry is this ASCII word, which is its own letters."""
        cdef Text text
        cdef Probe probe
        cdef int part
        cdef PyObject* segment
        borrow(word, &text)
        for part in range(self.part_count):
            segment = self.parts[part].segment
            (<Segment>segment).look_for(&text, &probe)
            while (<Segment>segment).finds(&probe):
                if self.is_hidden(self.parts[part].first + probe.id):
                    continue
                if not (<Segment>segment).own_text(probe.id).size or (<Segment>segment).has_text(probe.id, word):
                    return True
        return False

    cdef inline uint32_t offered_id(self, const Text* letters) noexcept nogil:
        """The commonest offered entry with these letters, or NO_ID. An added one wins a tie."""
        cdef Probe probe
        cdef uint32_t best = NO_ID, id
        cdef int part
        for part in range(self.part_count):
            (<Segment>self.parts[part].segment).look_for(letters, &probe)
            while (<Segment>self.parts[part].segment).finds(&probe):
                id = self.parts[part].first + probe.id
                if self.is_offered(id) and (best == NO_ID or self.entry_at(id).prior >= self.entry_at(best).prior):
                    best = id
        return best

    cdef inline int read(self, Ranker ranker, tuple query, Request* request) except -1:
        """A query, with the entries that its other readings spell."""
        cdef Text text
        read_request(query, request)
        if ranker.readings is not None and (found := ranker.readings.of(query[0])) is not None:
            others, request.phrase = found
            for letters in others:
                borrow(letters, &text)
                request.readings[request.reading_count] = self.offered_id(&text)
                request.reading_count += request.readings[request.reading_count] != NO_ID
                if request.reading_count == MOST_READINGS:
                    break
        return 0

    cdef Memory read_all(self, Ranker ranker, tuple queries):
        cdef Memory requests = Memory(len(queries) * sizeof(Request))
        cdef Py_ssize_t i
        PyErr_CheckSignals()
        for i in range(len(queries)):
            self.read(ranker, <tuple?>queries[i], <Request*>requests.start + i)
        return requests

    cdef inline Scope scope(self, Ranker ranker, int part, int length, size_t k) noexcept nogil:
        cdef Scope scope = ranker.scope(<Segment>self.parts[part].segment, length, k)
        scope.words *= self.widening
        scope.blocks *= self.widening
        return scope

    cdef size_t compare(self, Ranker ranker, const Request* request, int part, size_t k, size_t start,
                        Work* work) noexcept nogil:
        """Shortlist a segment's words and compare them, from a place in `work` on. Returns how many there are."""
        cdef Query query
        cdef const Lexicon* lexicon = self.spell(part, request, &query)
        cdef Scope scope = self.scope(ranker, part, query.letters.length, k)
        cdef uint32_t* ids = work.ids + start
        cdef size_t count = lexicon.offered
        cdef int i
        if lexicon.features:
            fetch_costs(&ranker.comparison.costs, &query.letters)
            count = self.kernel.shortlist(lexicon, &scope, &query, ids, work.scratch)
        else:
            for i in range(<int>count):
                ids[i] = i
        for i in range(request.reading_count):
            if request.readings[i] - self.parts[part].first < lexicon.size:
                count = insert_id(ids, count, request.readings[i] - self.parts[part].first)
        self.kernel.compare(
            lexicon, &ranker.comparison, &query, ids, count, work.counts + start // LANES, NULL, work.scratch
        )
        return count

    cdef size_t rank(self, Ranker ranker, const Request* asked, size_t k, Work* work) noexcept nogil:
        """Leave the keys of the best k words in `work.keys`, best first, and return how many there are."""
        cdef Request request = asked[0]  # copies stay in registers, whatever is stored
        cdef Work own = work[0]
        cdef size_t found = 0, slips = 0, start = 0, count, i
        cdef int part, common = ranker.common
        cdef const Entry* entries
        cdef Entry entry
        cdef const Counts* counts
        cdef const Scoring* scoring = ranker.scoring(asked)
        cdef uint32_t id, first_id
        cdef uint64_t* key
        cdef float score, first = -INFINITY, second = -INFINITY, third = -INFINITY
        cdef bint kept, is_usual = not request.reading_count and not self.hidden_size
        work.leaders = third
        if not request.letters.length or not k:
            return 0
        for part in range(self.part_count):
            count = self.compare(ranker, asked, part, k, start, work)
            entries, first_id = (<Segment>self.parts[part].segment).lexicon.entries, self.parts[part].first
            for i in range(start, start + count):
                entry, counts = entries[own.ids[i]], own.counts + i // LANES
                id = own.ids[i] = own.ids[i] + first_id
                score = score_word(ranker, scoring, &request, &entry, counts, i % LANES, NULL)
                kept = may_offer(&ranker.comparison, &request, &entry, counts, i % LANES)
                if not is_usual:
                    if is_reading(asked, id):
                        score, kept = max(score, reading_score(ranker, asked, entries + (id - first_id))), True
                    kept &= not self.is_hidden(id)
                if kept:
                    own.keys[found], own.slips[slips] = make_key(score, i), found
                    slips += is_slip(common, &entry, counts, i % LANES)
                    found += 1
                    third = max(third, min(second, score))
                    second = max(second, min(first, score))
                    first = max(first, score)
            start += (count + LANES - 1) // LANES * LANES
        work.leaders = third
        for i in range(slips):
            key = own.keys + own.slips[i]
            score = lifted(key_score(key[0]), third, self.entry_at(own.ids[key_place(key[0])]))
            key[0] = make_key(score, key_place(key[0]))
        return self.kernel.keep_best(own.keys, found, k, own.spare)

    cdef inline void describe(self, Ranker ranker, const Request* request, const Work* work, size_t place,
                              Measures* out) noexcept nogil:
        """All that is known of the word at a place in `work`."""
        cdef uint32_t id = work.ids[place]
        cdef const Entry* entry = self.entry_at(id)
        cdef const Counts* counts = work.counts + place // LANES
        cdef float own = score_word(ranker, ranker.scoring(request), request, entry, counts, place % LANES, out)
        out.id = id
        if is_reading(request, id):
            out.score = max(own, reading_score(ranker, request, entry))
        if is_slip(ranker.common, entry, counts, place % LANES):
            out.score = lifted(out.score, work.leaders, entry)
        out.factors[2] += out.score - own

    cdef inline size_t choose_words(self, Ranker ranker, const Request* request, size_t k, bint may_split, Work* work,
                                    Split* split) noexcept nogil:
        """Like `rank`, but the keys hold ids, and `split` is set."""
        cdef size_t count = self.rank(ranker, request, k, work), i
        cdef bint full
        for i in range(count):
            work.keys[i] = make_key(key_score(work.keys[i]), work.ids[key_place(work.keys[i])])
        split.score = -INFINITY
        if may_split and count:
            full = count == k < self.size()
            best_split(self, ranker, request, key_score(work.keys[k - 1]) if full else -INFINITY, split)
        return count

    cdef inline const Lexicon* spell(self, int part, const Request* request, Query* query) noexcept nogil:
        (<Segment>self.parts[part].segment).spell(request, query)
        return &(<Segment>self.parts[part].segment).lexicon

    cdef Memory begin(self, Ranker ranker, size_t k, Work* work):
        """Lay out memory for lists of k words. Put it back in `idle` when done."""
        cdef Scope scope
        cdef size_t scratch = 0, room = 0
        cdef int part
        for part in range(self.part_count):
            scope = self.scope(ranker, part, 0, k)
            scratch = max(scratch, self.kernel.scratch_size(&(<Segment>self.parts[part].segment).lexicon, &scope))
            room += (scope.words // LANES + 2) * LANES
        scratch = (scratch + 63) // 64 * 64
        cdef size_t size = scratch + room * (2 * sizeof(uint64_t) + 2 * sizeof(uint32_t) + sizeof(Counts) // LANES)
        cdef Memory memory = self.idle
        self.idle = None
        if memory is None or not size <= memory.size <= 8 * size:
            memory = Memory(size)
        work.scratch = memory.start
        work.keys = <uint64_t*>(memory.start + scratch)
        work.spare = work.keys + room
        work.ids = <uint32_t*>(work.spare + room)
        work.slips = work.ids + room
        work.counts = <Counts*>(work.slips + room)
        return memory

    cdef inline str split_text(self, const Split* split):
        return f"{self.text(split.ids[0])} {self.text(split.ids[1])}"

    def split(self, Ranker ranker not None, tuple query not None):
        """The query as two words, with the logarithms of their score and of its prior; or None."""
        cdef Request request
        cdef Split split
        self.read(ranker, query, &request)
        best_split(self, ranker, &request, -INFINITY, &split)
        return (self.split_text(&split), split.score, split.prior) if split.score > -INFINITY else None

    cpdef bytes best(self, Ranker ranker, tuple query, size_t k):
        """The Measures of the k best words, as bytes."""
        cdef Request request
        cdef Work work
        cdef size_t count, i
        require(ranker is not None and query is not None, "no ranker or no query")
        self.read(ranker, query, &request)
        k = min(k, self.size())
        cdef Memory memory = self.begin(ranker, k, &work)
        cdef bytes records = PyBytes_FromStringAndSize(NULL, k * sizeof(Measures))
        cdef Measures* row = <Measures*><char*>records
        with nogil:
            count = self.rank(ranker, &request, k, &work)
            for i in range(count):
                self.describe(ranker, &request, &work, key_place(work.keys[i]), row + i)
        self.idle = memory
        return records[: count * sizeof(Measures)]
