# The steps of a search one by one, for fitting a ranker and for explaining its scores.

def choose(
    Searcher searcher not None, Ranker ranker not None, tuple queries not None, int32_t[:, ::1] ids not None,
    float[::1] leaders not None
):
    """Fill each row with the ids of the query's best words, then -1. `leaders` is for `measure`."""
    cdef size_t k = min(<size_t>ids.shape[1], searcher.size()), found, i, j
    cdef Work work
    require(ids.shape[0] == leaders.shape[0] == len(queries), "one row a query")
    cdef Memory requests = searcher.read_all(ranker, queries)
    memory = searcher.begin(ranker, k, &work)
    with nogil:
        for i in range(<size_t>ids.shape[0]):
            found = searcher.rank(ranker, <Request*>requests.start + i, k, &work)
            leaders[i] = work.leaders
            for j in range(<size_t>ids.shape[1]):
                ids[i, j] = <int32_t>work.ids[key_place(work.keys[j])] if j < found else -1
    searcher.idle = memory


cdef void fill(
    Searcher searcher, Ranker ranker, const Request* request, Measures* row, size_t k, Work* work
) noexcept nogil:
    """Fill in each of k records whose id is set."""
    cdef size_t count, j
    cdef const Lexicon* lexicon
    cdef Query query
    cdef int part
    for part in range(searcher.part_count):
        lexicon = searcher.spell(part, request, &query)
        count = 0
        for j in range(k):
            work.ids[count] = <uint32_t>row[j].id - searcher.parts[part].first
            work.keys[count] = j
            count += work.ids[count] < lexicon.size
        searcher.kernel.compare(lexicon, &ranker.comparison, &query, work.ids, count, work.counts, NULL, work.scratch)
        for j in range(count):
            work.ids[j] += searcher.parts[part].first
            searcher.describe(ranker, request, work, j, row + work.keys[j])


def measure(
    Searcher searcher not None, Ranker ranker not None, tuple queries not None, Measures[:, ::1] rows not None,
    const float[::1] leaders not None
):
    """Fill in each record whose id is set."""
    cdef size_t k = rows.shape[1], i
    cdef Work work
    require(rows.shape[0] == leaders.shape[0] == len(queries), "one row a query")
    cdef Memory requests = searcher.read_all(ranker, queries)
    memory = searcher.begin(ranker, k, &work)
    with nogil:
        for i in range(<size_t>rows.shape[0] if k else 0):
            work.leaders = leaders[i]
            fill(searcher, ranker, <Request*>requests.start + i, &rows[i, 0], k, &work)
    searcher.idle = memory


def shortlist(Searcher searcher not None, Ranker ranker not None, tuple query not None):
    """The ids of the words that would be rescored, as 32-bit numbers. Added words are skipped."""
    cdef Request request
    cdef Query word
    cdef Work work
    read_request(query, &request)
    cdef Scope scope = ranker.scope(searcher.main, request.letters.length, 1)
    memory = searcher.begin(ranker, 1, &work)
    count = searcher.kernel.shortlist(searcher.spell(0, &request, &word), &scope, &word, work.ids, work.scratch)
    searcher.idle = memory
    return (<char*>work.ids)[:4 * count]


def count_contexts(Searcher searcher not None, tuple queries not None, uint32_t[::1] uses not None):
    """Count the key of each context at each position of the queries."""
    cdef Request request
    cdef Query query
    cdef int keys[CONTEXTS]
    cdef int position, k
    require(uses.shape[0] == CONTEXT_KEYS, "one count a key")
    for item in queries:
        read_request(<tuple?>item, &request)
        searcher.spell(0, &request, &query)
        for position in range(query.letters.length + 1):
            context_keys(&query.letters, position, keys)
            for k in range(CONTEXTS):
                uses[keys[k]] += 1


def credit(
    Searcher searcher not None, Ranker ranker not None, tuple queries not None, const int32_t[:, ::1] ids not None,
    const float[:, ::1] amounts not None, float[:, ::1] gradient not None
):
    """Add each candidate's amount to the cost rows' cells that its alignment uses. Added words are skipped."""
    cdef const Lexicon* lexicon = &searcher.main.lexicon
    cdef const Costs* costs = &ranker.comparison.costs
    cdef size_t count, i, j
    cdef Query query
    cdef Work work
    require(ids.shape[0] == amounts.shape[0] == len(queries), "one row a query")
    require(ids.shape[1] == amounts.shape[1] <= LANES, "too many candidates")
    require(costs.rows != NULL and gradient.shape[1] == COST_ROW, "no costs to credit")
    require(<size_t>gradient.shape[0] == ranker.cost_rows, "one row of gradient for each of costs")
    cdef Memory requests = searcher.read_all(ranker, queries), trace = Memory(trace_cell(0, LONGEST + 1, LONGEST))
    memory = searcher.begin(ranker, LANES, &work)
    with nogil:
        for i in range(<size_t>ids.shape[0]):
            searcher.spell(0, <Request*>requests.start + i, &query)
            count = 0
            for j in range(<size_t>ids.shape[1]):
                work.ids[count] = ids[i, j]
                work.keys[count] = j
                count += work.ids[count] < lexicon.size and amounts[i, j] != 0
            searcher.kernel.compare(
                lexicon, &ranker.comparison, &query, work.ids, count, work.counts, trace.start, work.scratch
            )
            for j in range(count):
                credit_edits(costs, &query.letters, lexicon, work.ids[j], trace.start + j,
                             amounts[i, work.keys[j]], &gradient[0, 0])
    searcher.idle = memory
