# A search's answer as rows of arrays, for Suggester.candidates.

ctypedef struct Own:  # a right word's entry, which goes first, and the one that it is offered as; or NO_ID
    uint32_t first
    uint32_t dropped


ctypedef struct Table:  # the arrays of Suggester.candidates
    size_t k
    int32_t* ids
    double* scores
    double* factors


cdef int tabulate(Searcher searcher, Ranker ranker, const Request* requests, const Own* own, size_t count,
                  const Table* table) except -1:
    """Fill a row of the table for each request."""
    cdef size_t k = table.k, found, cell, i, j
    cdef Work work
    cdef Measures measures
    memory = searcher.begin(ranker, k, &work)
    with nogil:
        for i in range(count if k else 0):
            found, cell = searcher.rank(ranker, requests + i, k, &work), i * k
            if own[i].first != NO_ID:
                put_even(table, cell, own[i].first, 1)
                cell += 1
            for j in range(found):
                searcher.describe(ranker, requests + i, &work, key_place(work.keys[j]), &measures)
                if <uint32_t>measures.id != own[i].dropped and cell < (i + 1) * k:
                    put_measures(table, cell, &measures)
                    cell += 1
            for j in range(cell, (i + 1) * k):
                put_even(table, j, -1, 0)
    searcher.idle = memory
    return 0


cdef inline void put_measures(const Table* table, size_t cell, const Measures* measures) noexcept nogil:
    cdef int i
    table.ids[cell], table.scores[cell] = measures.id, exp(measures.score)
    for i in range(FACTORS):
        table.factors[cell * FACTORS + i] = exp(measures.factors[i])


cdef inline void put_even(const Table* table, size_t cell, int32_t id, double value) noexcept nogil:
    """Give a cell the same score and factors: 1 for a right word, and 0 for padding."""
    cdef int i
    table.ids[cell], table.scores[cell] = id, value
    for i in range(FACTORS):
        table.factors[cell * FACTORS + i] = value
