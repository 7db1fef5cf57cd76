# Which edit costs a candidate's score came from, for fitting them.

cdef void credit_edits(const Costs* costs, const Spelling* typed, const Lexicon* lexicon, uint32_t id,
                       const uint8_t* trace, float amount, float* gradient) noexcept nogil:
    """Walk a lane's cheapest alignment backwards, adding `amount` to every cost that it used."""
    cdef const uint8_t* record = lexicon.records + lexicon.entries[id].start
    cdef int i = typed.length, j = lexicon.entries[id].letters, edit, slot, cost, k
    cdef const uint8_t* cell
    cdef int rows[CONTEXTS + 1]
    while i >= 0 and j >= 0 and i + j:
        cell = trace + trace_cell(i, j, typed.length)
        edit = cell[0]
        if edit >= KEEP:
            slot = SINGLES * CLASSES + edit - KEEP
        elif edit >= ONE_FOR_TWO:
            slot = edit * CLASSES + cell[LANES]
        else:
            slot = edit * CLASSES + (class_of(symbol_at(record, lexicon.width, j - 1)) if j else 0)
        cost_rows(costs, typed, i, rows)
        cost = 0
        for k in range(CONTEXTS + 1):
            cost += costs.rows[rows[k] * COST_ROW + slot]
        # A cost cannot fall below zero, so it gets no push that way.
        if cost > 0 or amount < 0:
            for k in range(CONTEXTS + 1):
                gradient[rows[k] * COST_ROW + slot] += amount
        i -= TYPED_LETTERS[edit]
        j -= WORD_LETTERS[edit]


# The letters that each Edit consumes.
cdef int[10] TYPED_LETTERS = [1, 1, 0, 2, 1, 2, 0, 0, 1, 2]
cdef int[10] WORD_LETTERS = [1, 0, 1, 1, 2, 2, 2, 0, 1, 2]
