# The overlap of a query's features with those of 512 words, or groups, at a time.

cdef enum:
    PLANES = 8  # bits of a sum
    SUMS = PLANES * 8  # 64-bit words that hold a block's sums
    AT_ONCE = 4  # blocks summed in one loop, whose loads overlap


ctypedef struct Plan:  # a query's features, sorted by the bits of their weights
    int planes
    int near  # the overlap that is left after one wrong letter
    int ends[PLANES]  # of each plane's stretch of `features`, which has an even length
    size_t features[MOST_FEATURES + PLANES]
    uint8_t bonus[64]
    uint8_t penalty[64]  # by the word's length
    uint8_t ideal  # the length with the least penalty


cdef int weigh_features(const Lexicon* lexicon, const Spelling* spelling, int first, const uint8_t* kinds,
                        uint16_t* features, uint8_t* weights, int count) noexcept nogil:
    """Append a spelling's distinct features that some word has."""
    cdef uint16_t slots[2 * LONGEST + 1]
    cdef int n = spelling.length, start = count, i, j
    cdef uint16_t feature
    cdef bint fresh
    for i in range(list_slots(spelling, first, slots)):
        feature = lexicon.features[slots[i]]
        fresh = feature != 0
        for j in range(start, count):
            fresh &= features[j] != feature
        features[count] = feature
        weights[count] = kinds[(i >= n) + (i > n) + (i == 2 * n)]
        count += fresh & (weights[count] != 0)
    return count


cdef void make_plan(const Lexicon* lexicon, const Weights* given, const Query* query, Plan* plan) noexcept nogil:
    cdef uint16_t features[4 * LONGEST + 3]
    cdef uint8_t weights[4 * LONGEST + 3]
    cdef int length = min(query.letters.length, 63), count, total = 0, halvings = 0, used = 0, plane, i
    count = weigh_features(lexicon, &query.letters, 0, given.letters, features, weights, 0)
    count = weigh_features(lexicon, &query.code, SPELLING_SLOTS, given.code, features, weights, count)
    count = min(count, MOST_FEATURES)
    for i in range(count):
        total += weights[i]
    # A long query's score would not fit in a byte.
    while total > MOST_FEATURES:
        halvings += 1
        total = 0
        for i in range(count):
            weights[i] = (weights[i] + 1) >> 1
            total += weights[i]
    for i in range(64):
        plan.bonus[i] = given.bonus[i] >> halvings
        plan.penalty[i] = given.penalty[64 - length + i] >> halvings
    plan.ideal = min(max(length + given.ideal - 64, 0), 63)

    plan.near = total - ((given.letters[0] + 2 * given.letters[2] + 2 * given.code[2]) >> halvings)

    plan.planes = 0
    while total >> plan.planes:
        plane = plan.planes
        for i in range(count if plane < 4 else 0):
            plan.features[used] = features[i]
            used += weights[i] >> plane & 1
        plan.features[used] = 0
        used += used & 1
        plan.ends[plane] = used
        plan.planes += 1


cdef void add_features(const Level* level, const Plan* plan, const uint32_t* blocks, uint64_t* sums) noexcept nogil:
    """Sum the weights for the lanes of AT_ONCE blocks with carry-save adders. Row p of a block's sums is bit p."""
    cdef const uint8_t* rows = level.rows
    cdef const uint32_t* one
    cdef const uint32_t* other
    cdef vec carries[MOST_FEATURES][AT_ONCE]
    cdef vec totals[AT_ONCE]
    cdef size_t at[AT_ONCE]
    cdef vec a, b
    cdef int plane, i = 0, j, k, pending = 0, made
    for k in range(AT_ONCE):
        at[k] = blocks[k]
    for plane in range(plan.planes):
        for k in range(AT_ONCE):
            totals[k] = carries[pending - 1][k] if pending & 1 else v_splat(0)
        made = pending >> 1
        for j in range(made):
            for k in range(AT_ONCE):
                a = carries[2 * j][k]
                b = carries[2 * j + 1][k]
                carries[j][k] = v_majority(totals[k], a, b)
                totals[k] = v_parity(totals[k], a, b)
        while i < plan.ends[plane]:
            one = level.places + plan.features[i] * level.blocks
            other = level.places + plan.features[i + 1] * level.blocks
            for k in range(AT_ONCE):
                a = v_load(rows + <size_t>one[at[k]] * 64)
                b = v_load(rows + <size_t>other[at[k]] * 64)
                carries[made][k] = v_majority(totals[k], a, b)
                totals[k] = v_parity(totals[k], a, b)
            made += 1
            i += 2
        for k in range(AT_ONCE):
            v_store(<uint8_t*>(sums + k * SUMS + plane * 8), totals[k])
        pending = made


cdef inline vec overlaps(const uint64_t* sums, int part) noexcept nogil:
    """The sums of one eighth of a block, as bytes."""
    cdef vec total = v_splat(0)
    cdef int plane
    for plane in range(PLANES):
        total = v_or_where(total, sums[plane * 8 + part], v_splat(1 << plane))
    return total


cdef inline vec look_up(const uint8_t* table, vec indices) noexcept nogil:
    # The indices come from the file, so they are capped.
    return v_lookup(table, v_min(indices, v_splat(63)))


cdef inline void fetch_rows(const Level* level, const Plan* plan, size_t block) noexcept nogil:
    """Start loading a block's rows, so that waiting for them overlaps with other work."""
    cdef int i
    for i in range(plan.ends[plan.planes - 1] if plan.planes else 0):
        prefetch(level.rows + <size_t>level.places[plan.features[i] * level.blocks + block] * 64)


cdef inline uint64_t parts_with(const uint64_t* sums, int needed) noexcept nogil:
    """One bit for each eighth of a block in which some sum is at least `needed`, compared bit by bit."""
    cdef vec enough = v_splat(255)
    cdef int plane
    for plane in range(PLANES):
        enough = v_majority(enough, v_load(<const uint8_t*>(sums + plane * 8)), v_splat((needed >> plane & 1) - 1))
    return v_nonzero_words(enough)
