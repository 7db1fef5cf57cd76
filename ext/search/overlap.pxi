# The shortlist scores of 512 words, or groups, at a time. They are bit-sliced: plane p holds bit p of each.

cdef enum:
    WEIGHT_BITS = 3
    MOST_PLANES = 13  # enough for the heaviest weight on every feature of the longest query
    AT_ONCE = 8  # vectors that are summed in one loop: a batch
    PLACES_A_LINE = 8  # half of a cache line, since a feature's places may start anywhere in one
    MOST_ROWS = 1 + MOST_FEATURES


ctypedef struct Plan:  # a query's features, as one level weighs them
    const Level* level
    const uint8_t* biases
    int bias_planes
    int planes
    int count
    uint16_t features[MOST_FEATURES + 1]  # those with a weight, after feature 0
    int counts[WEIGHT_BITS]  # even
    uint16_t having[WEIGHT_BITS][MOST_FEATURES + 2]  # for each bit of the weights, the places in `features` with it


ctypedef struct Batch:
    vec vectors[AT_ONCE]


ctypedef struct Rows:  # one feature's, for the blocks of a batch
    const uint8_t* blocks[AT_ONCE]


cdef void make_plan(const Lexicon* lexicon, const Level* level, int scheme, const uint16_t* slots, int slot_count,
                    Plan* plan) noexcept nogil:
    cdef int counts[WEIGHT_BITS]
    cdef int total = (1 << level.bias_planes[scheme]) - 1, count = 1, weight, bit, i
    cdef uint16_t feature
    memset(counts, 0, sizeof(counts))
    plan.features[0] = 0
    for i in range(slot_count):
        feature = plan.features[count] = lexicon.features[slots[i]]
        weight = level.weights[scheme][slots[i]] & ((1 << WEIGHT_BITS) - 1) & -(feature != 0)
        total += weight
        for bit in range(WEIGHT_BITS):
            plan.having[bit][counts[bit]] = count
            counts[bit] += weight >> bit & 1
        count += weight != 0
    for bit in range(WEIGHT_BITS):
        plan.having[bit][counts[bit]] = 0
        plan.counts[bit] = counts[bit] + (counts[bit] & 1)
    plan.level, plan.biases, plan.bias_planes, plan.count = level, level.biases[scheme], level.bias_planes[scheme], count
    plan.planes = 1
    while total >> plan.planes:
        plan.planes += 1


cdef inline void fetch_places(const Plan* plan, const uint32_t* blocks, size_t count) noexcept nogil:
    """Start loading the places that `fetch_rows` will need, which it would otherwise wait for one by one."""
    cdef const Level* level = plan.level
    cdef size_t i
    cdef int j
    for i in range(count):
        if i == 0 or blocks[i] // PLACES_A_LINE != blocks[i - 1] // PLACES_A_LINE:
            for j in range(1, plan.count):
                prefetch(level.places + plan.features[j] * level.blocks + blocks[i])


cdef inline void fetch_rows(const Level* level, size_t feature, const size_t* blocks, Rows* rows) noexcept nogil:
    """List a feature's rows for a batch, and start loading them. Far more prefetches than loads can be under way."""
    cdef const uint32_t* places = level.places + feature * level.blocks
    cdef const uint8_t* row
    cdef int k
    for k in range(AT_ONCE // PIECES):
        row = rows.blocks[k] = level.rows + 64 * <size_t>places[blocks[k]]
        prefetch(row)


cdef inline void fetch_biases(const Plan* plan, int plane, const size_t* blocks) noexcept nogil:
    cdef int k
    for k in range(AT_ONCE // PIECES):
        prefetch(plan.biases + 64 * (plane * plan.level.blocks + blocks[k]))


cdef inline vec piece_of(const Rows* rows, int k) noexcept nogil:
    return v_load(rows.blocks[k // PIECES] + k % PIECES * WIDTH)


cdef inline void add_rows(const Plan* plan, const uint32_t* blocks, const Rows* rows, Rows* next_rows, Batch* carries,
                          vec* sums) noexcept nogil:
    """Add the weights of the shared features to the biases of a batch, with carry-save adders.

    Meanwhile fetch the next batch's rows, unless `next_rows` is NULL, so that adding and loading overlap.
    """
    cdef Level level = plan.level[0]  # a copy stays in registers, whatever is stored
    cdef vec totals[AT_ONCE]
    cdef size_t following[AT_ONCE]
    cdef int planes = plan.planes, plane, j, k, a, b, pending = 0
    cdef const uint8_t* biases
    for k in range(AT_ONCE // PIECES):
        following[k] = blocks[AT_ONCE // PIECES + k]
    for plane in range(planes):
        for k in range(AT_ONCE):
            totals[k] = v_splat(0)
        if plane < plan.bias_planes:
            biases = plan.biases + 64 * plane * level.blocks
            for k in range(AT_ONCE):
                totals[k] = v_load(biases + 64 * <size_t>blocks[k // PIECES] + k % PIECES * WIDTH)
            fetch_biases(plan, plane, following)
        for j in range(pending >> 1):
            for k in range(AT_ONCE):
                carries[j].vectors[k] = add_two(totals + k, carries[2 * j].vectors[k], carries[2 * j + 1].vectors[k])
        if pending & 1:
            for k in range(AT_ONCE):
                carries[pending >> 1].vectors[k] = add_two(totals + k, carries[pending - 1].vectors[k], v_splat(0))
        pending = (pending + 1) >> 1
        for j in range(plan.counts[plane] >> 1 if plane < WEIGHT_BITS else 0):
            a, b = plan.having[plane][2 * j], plan.having[plane][2 * j + 1]
            if next_rows:
                fetch_rows(&level, plan.features[a], following, next_rows + a)
                fetch_rows(&level, plan.features[b], following, next_rows + b)
            for k in range(AT_ONCE):
                carries[pending].vectors[k] = add_two(totals + k, piece_of(rows + a, k), piece_of(rows + b, k))
            pending += 1
        for k in range(AT_ONCE):
            sums[k * planes + plane] = totals[k]


cdef inline vec add_two(vec* total, vec a, vec b) noexcept nogil:
    """A full adder, which returns the carry."""
    cdef vec carry = v_majority(total[0], a, b)
    total[0] = v_parity(total[0], a, b)
    return carry
