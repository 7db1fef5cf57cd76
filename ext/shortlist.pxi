# The shortlist: the words whose features overlap the query's most. Start reading at `shortlist`.
#
# A word's score is the weight of the features that it shares with the query, plus a bonus for being
# common, minus a penalty for its length. Ties go to the lower id, so the result does not depend on
# the order of the scan, or on what is pruned.

cdef enum:
    PLANES = 8  # bits of a score
    BAND = 6  # blocks whose bounds are this close are scanned together
    SLACK = 2048  # keys collected beyond those wanted before the worst are dropped


ctypedef struct Plan:  # a query's features, sorted by the bits of their weights
    int planes
    int ends[PLANES]  # of each plane's stretch of `features`, which has an even length
    uint16_t features[MOST_FEATURES + PLANES]
    uint8_t bonus[64]
    uint8_t penalty[64]  # by the word's length
    uint8_t ideal  # the length with the least penalty


ctypedef struct Best:  # the words that may still be among the best
    size_t wanted
    size_t count
    uint64_t* keys  # score, then inverted id
    uint64_t* spare
    int threshold  # 0, or a score that `wanted` words reach
    size_t reached  # words seen with at least that score
    uint32_t histogram[256]


cdef size_t shortlist(const Lexicon* lexicon, const Weights* weights, const Query* query, size_t wanted,
                      uint32_t* ids, uint8_t* scratch) noexcept nogil:
    cdef size_t blocks = lexicon.words.blocks, padded = padded_blocks(lexicon), i, count
    cdef uint8_t* bounds = scratch
    cdef uint8_t* bonuses = bounds + padded
    cdef uint8_t* penalties = bonuses + padded
    cdef uint32_t* queue = <uint32_t*>(penalties + padded)
    cdef uint32_t block
    cdef int floor, ceiling = 256
    cdef Plan plan
    cdef Best best
    memset(&best, 0, sizeof(Best))
    best.wanted = wanted
    best.keys = <uint64_t*>(queue + padded)
    best.spare = best.keys + wanted + SLACK + BLOCK

    make_plan(lexicon, weights, query, &plan)
    floor = bound_blocks(lexicon, &plan, bounds, bonuses, penalties) + 1
    # The most promising blocks come first, so that the threshold rises early and rules out the rest.
    while ceiling > best.threshold:
        floor = max(floor - BAND, best.threshold)
        count = list_blocks(bounds, blocks, floor, ceiling, queue)
        for i in range(count):
            block = queue[i]
            if bounds[block] >= best.threshold:
                scan_block(lexicon, &plan, block, penalties[block] - bonuses[block], &best)
        ceiling = floor
    drop_worst(&best)
    for i in range(best.count):
        ids[i] = ~<uint32_t>best.keys[i]
    return best.count


cdef inline size_t padded_blocks(const Lexicon* lexicon) noexcept nogil:
    return (lexicon.words.blocks + LANES - 1) // LANES * LANES


cdef size_t shortlist_scratch(const Lexicon* lexicon, size_t wanted) noexcept nogil:
    return padded_blocks(lexicon) * (3 + sizeof(uint32_t)) + 2 * (wanted + SLACK + BLOCK) * sizeof(uint64_t)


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


cdef inline void add_features(const Level* level, const Plan* plan, size_t block, uint8_t* sums) noexcept nogil:
    """Sum the weights for a block's 512 lanes with carry-save adders. Row p of `sums` gets bit p of each."""
    cdef const uint8_t* rows = level.rows + <size_t>level.starts[block] * 64
    cdef const uint16_t* places = level.places + block
    cdef size_t blocks = level.blocks
    cdef vec carries[MOST_FEATURES]
    cdef vec total, a, b
    cdef int plane, i = 0, j, pending = 0, made
    for plane in range(plan.planes):
        total = carries[pending - 1] if pending & 1 else v_splat(0)
        made = pending >> 1
        for j in range(made):
            a = carries[2 * j]
            b = carries[2 * j + 1]
            carries[j] = v_majority(total, a, b)
            total = v_parity(total, a, b)
        while i < plan.ends[plane]:
            a = v_load(rows + <size_t>places[plan.features[i] * blocks] * 64)
            b = v_load(rows + <size_t>places[plan.features[i + 1] * blocks] * 64)
            carries[made] = v_majority(total, a, b)
            total = v_parity(total, a, b)
            made += 1
            i += 2
        v_store(sums + plane * 64, total)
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


cdef int bound_blocks(const Lexicon* lexicon, const Plan* plan, uint8_t* bounds, uint8_t* bonuses,
                      uint8_t* penalties) noexcept nogil:
    """Score each group as one word with all its members' features; return the highest such bound."""
    cdef const Level* level = &lexicon.groups
    cdef uint64_t sums[PLANES * 8]
    cdef size_t first, lane = 0, i
    cdef int group
    cdef uint8_t highest = 0
    cdef vec bound, most_bonus, least_penalty, bonus, penalty, length
    memset(sums, 0, sizeof(sums))
    for i in range(padded_blocks(lexicon) // LANES):
        bound = most_bonus = v_splat(0)
        least_penalty = v_splat(255)
        for group in range(GROUPS):
            if group % 8 == 0:
                add_features(level, plan, lane // BLOCK, <uint8_t*>sums)
            length = v_min(v_max(v_splat(plan.ideal), v_load(level.shortest + lane)), v_load(level.longest + lane))
            bonus = look_up(plan.bonus, v_load(level.tiers + lane))
            penalty = look_up(plan.penalty, length)
            bound = v_max(bound, v_subtract(v_add(overlaps(sums, group % 8), bonus), penalty))
            most_bonus = v_max(most_bonus, bonus)
            least_penalty = v_min(least_penalty, penalty)
            lane += LANES
        first = i * LANES
        v_store(bounds + first, bound)
        v_store(bonuses + first, most_bonus)
        v_store(penalties + first, least_penalty)
    for i in range(padded_blocks(lexicon)):
        highest = max(highest, bounds[i])
    return highest


cdef size_t list_blocks(const uint8_t* bounds, size_t blocks, int floor, int ceiling, uint32_t* queue) noexcept nogil:
    """The blocks whose bound is at least `floor` and below `ceiling`."""
    cdef size_t count = 0, first = 0
    cdef uint64_t lanes
    cdef vec bound
    while first < blocks:
        bound = v_load(bounds + first)
        lanes = v_at_least(bound, v_splat(floor)) & v_at_least(v_splat(ceiling - 1), bound)
        lanes &= first_lanes(blocks - first)
        while lanes:
            queue[count] = first + lowest_bit(lanes)
            count += 1
            lanes &= lanes - 1
        first += LANES
    return count


cdef inline uint64_t first_lanes(Py_ssize_t count) noexcept nogil:
    return ~0ULL if count >= LANES else (1ULL << max(count, 0)) - 1


cdef inline void scan_block(const Lexicon* lexicon, const Plan* plan, size_t block, int handicap,
                            Best* best) noexcept nogil:
    """Collect a block's words that reach the threshold. None loses less than `handicap` from its overlap."""
    cdef const Level* level = &lexicon.words
    cdef uint64_t sums[PLANES * 8]
    cdef uint8_t scores[LANES]
    cdef int needed = max(best.threshold + handicap, 0) if best.threshold else 0, plane, part, lane
    cdef size_t first, count = best.count
    cdef unsigned parts
    cdef uint64_t lanes
    cdef vec enough = v_splat(255), score
    for plane in range(4, PLANES):
        v_store(<uint8_t*>sums + plane * 64, v_splat(0))
    if plan.planes < 4:
        memset(sums, 0, sizeof(sums))
    add_features(level, plan, block, <uint8_t*>sums)
    # Compare all 512 sums with `needed` bit by bit, so that few of them are turned into bytes.
    for plane in range(PLANES):
        enough = v_majority(enough, v_load(<uint8_t*>sums + plane * 64), v_splat((needed >> plane & 1) - 1))
    parts = v_nonzero_words(enough)
    if not parts:
        return
    while parts:
        part = lowest_bit(parts)
        parts &= parts - 1
        first = block * BLOCK + part * LANES
        score = v_add(overlaps(sums, part), look_up(plan.bonus, v_load(level.tiers + first)))
        score = v_subtract(score, look_up(plan.penalty, v_load(level.shortest + first)))
        v_store(scores, score)
        lanes = v_at_least(score, v_splat(best.threshold)) & first_lanes(<Py_ssize_t>lexicon.offered - first)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            best.keys[count] = <uint64_t>scores[lane] << 32 | <uint32_t>~(first + lane)
            best.histogram[scores[lane]] += 1
            count += 1
    best.reached += count - best.count
    best.count = count
    while best.reached - best.histogram[best.threshold] >= best.wanted:
        best.reached -= best.histogram[best.threshold]
        best.threshold += 1
    if count > best.wanted + SLACK:
        drop_worst(best)


cdef void drop_worst(Best* best) noexcept nogil:
    """Keep the words above the threshold, and fill up with the lowest ids that meet it."""
    cdef size_t above = 0, ties = 0, i
    cdef uint64_t key, threshold = best.threshold
    for i in range(best.count):
        key = best.keys[i]
        best.keys[above] = key
        best.spare[ties] = key
        above += key >> 32 > threshold
        ties += key >> 32 == threshold
    memcpy(best.keys + above, best.spare, ties * sizeof(uint64_t))
    best.count = above + keep_best(best.keys + above, ties, best.wanted - above, best.spare)
