# The shortlist scores of 512 words, or groups, at a time. They are bit-sliced: plane p holds bit p of each.

cdef enum:
    WEIGHT_BITS = 3
    MOST_PLANES = 13  # enough for the heaviest weight on every feature of the longest query
    AT_ONCE = 8  # blocks that are fetched together, and vectors that are summed in one loop
    PLACES_A_LINE = 8  # half of a cache line, since a feature's places may start anywhere in one
    MOST_ROWS = BIAS_PLANES + 1 + MOST_FEATURES  # that one block's scores are the sum of

cdef uint8_t NO_BITS[64]


ctypedef struct Plan:  # a query's features
    int scheme
    int planes
    int count
    uint16_t features[MOST_FEATURES + 1]  # those with a weight, after feature 0
    int counts[WEIGHT_BITS]  # even
    uint16_t having[WEIGHT_BITS][MOST_FEATURES + 2]  # for each bit of the weights, the places in `features` with it


ctypedef struct Batch:
    vec vectors[AT_ONCE]


ctypedef struct Rows:  # one feature's, or one plane of the biases
    const uint8_t* blocks[AT_ONCE]


cdef void make_plan(const Lexicon* lexicon, int scheme, const Query* query, Plan* plan) noexcept nogil:
    cdef uint16_t slots[MOST_FEATURES]
    cdef int counts[WEIGHT_BITS]
    cdef int total = (1 << lexicon.bias_planes[scheme]) - 1, count = 1, weight, bit, i
    cdef uint16_t feature
    memset(counts, 0, sizeof(counts))
    plan.features[0] = 0
    for i in range(list_slots(query, True, slots)):
        feature = plan.features[count] = lexicon.features[slots[i]]
        weight = lexicon.weights[scheme][slots[i]] & ((1 << WEIGHT_BITS) - 1) & -(feature != 0)
        total += weight
        for bit in range(WEIGHT_BITS):
            plan.having[bit][counts[bit]] = count
            counts[bit] += weight >> bit & 1
        count += weight != 0
    for bit in range(WEIGHT_BITS):
        plan.having[bit][counts[bit]] = 0
        plan.counts[bit] = counts[bit] + (counts[bit] & 1)
    plan.scheme, plan.count = scheme, count
    plan.planes = 1
    while total >> plan.planes:
        plan.planes += 1


cdef inline void fetch_places(const Level* level, const Plan* plan, const uint32_t* blocks,
                              size_t count) noexcept nogil:
    """Start loading the places that `fetch_rows` will need, which it would otherwise wait for one by one."""
    cdef size_t i
    cdef int j
    for i in range(count):
        if i == 0 or blocks[i] // PLACES_A_LINE != blocks[i - 1] // PLACES_A_LINE:
            for j in range(1, plan.count):
                prefetch(level.places + plan.features[j] * level.blocks + blocks[i])


cdef inline void fetch_rows(const Lexicon* lexicon, const Level* level, const Plan* plan, const uint32_t* blocks,
                            Rows* rows) noexcept nogil:
    """List what `add_rows` will read, and start loading it. Far more prefetches than loads can be under way."""
    cdef Level own = level[0]  # a copy stays in registers, whatever is stored
    cdef size_t at[AT_ONCE]
    cdef const uint32_t* places
    cdef const uint8_t* start
    cdef const uint8_t* row
    cdef int plane, j, k
    for k in range(AT_ONCE):
        at[k] = blocks[k]
    for plane in range(lexicon.bias_planes[plan.scheme]):
        start = level.biases[plan.scheme] + 64 * plane * own.blocks
        for k in range(AT_ONCE):
            row = rows[plane].blocks[k] = start + 64 * at[k]
            prefetch(row)
    rows += BIAS_PLANES
    for k in range(AT_ONCE):
        rows.blocks[k] = NO_BITS
    for j in range(1, plan.count):
        places = own.places + plan.features[j] * own.blocks
        for k in range(AT_ONCE):
            row = rows[j].blocks[k] = own.rows + 64 * <size_t>places[at[k]]
            prefetch(row)


cdef inline vec piece_of(const Rows* rows, int first, int k) noexcept nogil:
    """The k-th vector of the rows from the `first` block's on."""
    return v_load(rows.blocks[first + k // PIECES] + k % PIECES * WIDTH)


cdef void add_rows(const Lexicon* lexicon, const Plan* plan, const Rows* biases, int first, Batch* carries,
                   vec* sums) noexcept nogil:
    """Add the weights of the shared features to the biases of AT_ONCE vectors, with carry-save adders."""
    cdef vec totals[AT_ONCE]
    cdef int planes = plan.planes, bias_planes = lexicon.bias_planes[plan.scheme], plane, j, k, pending = 0
    cdef const Rows* rows = biases + BIAS_PLANES
    cdef const Rows* a
    cdef const Rows* b
    for plane in range(planes):
        for k in range(AT_ONCE):
            totals[k] = v_splat(0)
        if plane < bias_planes:
            for k in range(AT_ONCE):
                totals[k] = piece_of(biases + plane, first, k)
        for j in range(pending >> 1):
            for k in range(AT_ONCE):
                carries[j].vectors[k] = add_two(totals + k, carries[2 * j].vectors[k], carries[2 * j + 1].vectors[k])
        if pending & 1:
            for k in range(AT_ONCE):
                carries[pending >> 1].vectors[k] = add_two(totals + k, carries[pending - 1].vectors[k], v_splat(0))
        pending = (pending + 1) >> 1
        for j in range(plan.counts[plane] >> 1 if plane < WEIGHT_BITS else 0):
            a, b = rows + plan.having[plane][2 * j], rows + plan.having[plane][2 * j + 1]
            for k in range(AT_ONCE):
                carries[pending].vectors[k] = add_two(totals + k, piece_of(a, first, k), piece_of(b, first, k))
            pending += 1
        for k in range(AT_ONCE):
            sums[k * planes + plane] = totals[k]


cdef inline vec add_two(vec* total, vec a, vec b) noexcept nogil:
    """A full adder, which returns the carry."""
    cdef vec carry = v_majority(total[0], a, b)
    total[0] = v_parity(total[0], a, b)
    return carry
