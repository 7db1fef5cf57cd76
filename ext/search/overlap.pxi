# The shortlist scores of 512 words, or groups, at a time. They are bit-sliced: plane p holds bit p of each.

cdef enum:
    WEIGHT_BITS = 3
    MOST_PLANES = 13  # enough for the heaviest weight on every feature of the longest query
    AT_ONCE = 8  # blocks summed in one loop
    MOST_ROWS = WEIGHT_BITS * (MOST_FEATURES + 2) + BIAS_PLANES  # that one block's scores are the sum of


ctypedef struct Plan:  # a query's features, listed under each bit of their weights
    int scheme
    int planes
    int counts[WEIGHT_BITS]  # even
    uint16_t features[WEIGHT_BITS][MOST_FEATURES + 2]


ctypedef struct Batch:
    vec blocks[AT_ONCE]


ctypedef struct Rows:  # one feature's, or one plane of the biases
    const uint8_t* blocks[AT_ONCE]


cdef void make_plan(const Lexicon* lexicon, int scheme, const Query* query, Plan* plan) noexcept nogil:
    cdef uint16_t slots[MOST_FEATURES]
    cdef int counts[WEIGHT_BITS]
    cdef int total = (1 << lexicon.bias_planes[scheme]) - 1, weight, bit, i
    cdef uint16_t feature
    memset(counts, 0, sizeof(counts))
    for i in range(list_slots(query, True, slots)):
        feature = lexicon.features[slots[i]]
        weight = lexicon.weights[scheme][slots[i]] & ((1 << WEIGHT_BITS) - 1) & -(feature != 0)
        total += weight
        for bit in range(WEIGHT_BITS):
            plan.features[bit][counts[bit]] = feature
            counts[bit] += weight >> bit & 1
    for bit in range(WEIGHT_BITS):
        plan.features[bit][counts[bit]] = 0
        plan.counts[bit] = counts[bit] + (counts[bit] & 1)
    plan.scheme = scheme
    plan.planes = 1
    while total >> plan.planes:
        plan.planes += 1


cdef inline void fetch_rows(const Lexicon* lexicon, const Level* level, const Plan* plan, const uint32_t* blocks,
                            Rows* rows) noexcept nogil:
    """List what `add_rows` will read, and start loading it. Far more prefetches than loads can be under way."""
    cdef Level own = level[0]  # a copy stays in registers, whatever is stored
    cdef size_t at[AT_ONCE]
    cdef const uint32_t* places
    cdef int plane, j, k
    for k in range(AT_ONCE):
        at[k] = blocks[k]
    for plane in range(lexicon.bias_planes[plan.scheme]):
        for k in range(AT_ONCE):
            rows.blocks[k] = own.biases[plan.scheme] + 64 * (plane * own.blocks + at[k])
            prefetch(rows.blocks[k])
        rows += 1
    for plane in range(WEIGHT_BITS):
        for j in range(plan.counts[plane]):
            places = own.places + plan.features[plane][j] * own.blocks
            for k in range(AT_ONCE):
                rows.blocks[k] = own.rows + 64 * <size_t>places[at[k]]
                prefetch(rows.blocks[k])
            rows += 1


cdef void add_rows(const Lexicon* lexicon, const Plan* plan, const Rows* biases, Batch* carries,
                   vec* sums) noexcept nogil:
    """Add the weights of the shared features to the biases of AT_ONCE blocks, with carry-save adders."""
    cdef vec totals[AT_ONCE]
    cdef int planes = plan.planes, bias_planes = lexicon.bias_planes[plan.scheme], plane, j, k, pending = 0
    cdef const Rows* rows = biases + bias_planes
    for plane in range(planes):
        for k in range(AT_ONCE):
            totals[k] = v_splat(0)
        if plane < bias_planes:
            for k in range(AT_ONCE):
                totals[k] = v_load(biases[plane].blocks[k])
        for j in range(pending >> 1):
            for k in range(AT_ONCE):
                carries[j].blocks[k] = add_two(totals + k, carries[2 * j].blocks[k], carries[2 * j + 1].blocks[k])
        if pending & 1:
            for k in range(AT_ONCE):
                carries[pending >> 1].blocks[k] = add_two(totals + k, carries[pending - 1].blocks[k], v_splat(0))
        pending = (pending + 1) >> 1
        for j in range(plan.counts[plane] >> 1 if plane < WEIGHT_BITS else 0):
            for k in range(AT_ONCE):
                carries[pending].blocks[k] = add_two(totals + k, v_load(rows[0].blocks[k]), v_load(rows[1].blocks[k]))
            rows += 2
            pending += 1
        for k in range(AT_ONCE):
            sums[k * planes + plane] = totals[k]


cdef inline vec add_two(vec* total, vec a, vec b) noexcept nogil:
    """A full adder, which returns the carry."""
    cdef vec carry = v_majority(total[0], a, b)
    total[0] = v_parity(total[0], a, b)
    return carry
