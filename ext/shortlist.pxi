# The shortlist: the words whose features overlap the query's most. Start reading at `shortlist`.
#
# A word's score is the weight of the features that it shares with the query, plus a bonus for being
# common, minus a penalty for its length. Ties go to the lower id. Mispredicted branches cost more
# here than arithmetic, so scores stay in vectors until the threshold is final.

cdef enum:
    BAND = 6  # blocks whose bounds are this close are scanned in the order of their ids
    THOROUGH = 64  # blocks that are scanned before the pruning grows bolder
    HASTY = 16  # the same, for blocks that hold no near match


ctypedef struct Scan:  # a "part" is 64 words, an eighth of a block
    size_t wanted
    int threshold  # 0, or a score that `wanted` words reach
    size_t depth
    vec* highest  # each lane's `depth` highest scores so far, from which the threshold is read
    size_t kept
    vec* scores  # of the parts that may hold a wanted word
    uint32_t* places  # by part: where its scores are
    uint64_t* marks  # one bit a part: whether it is among them
    uint64_t* lanes  # at the end, for each part that has any: its chosen words
    uint32_t* firsts  # and its first id
    uint64_t* sums  # of the last AT_ONCE blocks
    uint32_t* queue  # of blocks
    uint8_t* bounds  # by block: no word scores more
    uint8_t* bonuses  # the highest bonus
    uint8_t* penalties  # and the lowest penalty


cdef size_t shortlist(const Lexicon* lexicon, const Weights* weights, const Query* query, size_t wanted,
                      uint32_t* ids, uint8_t* scratch) noexcept nogil:
    cdef size_t queued = 0, done = 0, size
    cdef int floor, least = 0
    cdef Plan plan
    cdef Scan scan
    lay_out(lexicon, wanted, <size_t>scratch, &scan)
    memset(scan.highest, 0, scan.depth * sizeof(vec))
    memset(scan.sums, 0, AT_ONCE * SUMS * sizeof(uint64_t))
    memset(scan.marks, 0, padded_blocks(lexicon))
    make_plan(lexicon, weights, query, &plan)
    floor = bound_blocks(lexicon, &plan, scan.sums, scan.bounds, scan.bonuses, scan.penalties) + 1
    # The most promising blocks come first, so that the threshold rises early and rules out the rest.
    while True:
        while queued < done + 2 * AT_ONCE and floor > least:
            queued += list_blocks(scan.bounds, lexicon.words.blocks, max(floor - BAND, least), floor, scan.queue + queued)
            floor = max(floor - BAND, least)
        size = min(queued - done, AT_ONCE)
        if not size:
            return pick(lexicon, &scan, ids)
        scan_blocks(lexicon, &plan, scan.queue + done, size, min(queued - done - size, AT_ONCE), &scan)
        done += size
        if scan.threshold:
            # A bound is well above its block's best score, so late blocks that barely pass seldom give a word.
            least = scan.threshold + max(<Py_ssize_t>done - THOROUGH, 0) // weights.patience
            # Where the prior is strong, late blocks hold rare words, which can win only if they are near.
            if weights.hasty:
                least = max(least, min(scan.threshold + <Py_ssize_t>done - HASTY, plan.near))
        if floor < least:
            queued = done + still_promising(scan.queue + done, queued - done, scan.bounds, least)
            floor = least


cdef inline size_t padded_blocks(const Lexicon* lexicon) noexcept nogil:
    return (lexicon.words.blocks + LANES - 1) // LANES * LANES


cdef size_t lay_out(const Lexicon* lexicon, size_t wanted, size_t start, Scan* scan) noexcept nogil:
    """Place the arrays of a new scan at an address, and return where they end."""
    cdef size_t blocks = padded_blocks(lexicon)
    scan.wanted, scan.threshold, scan.kept = wanted, 0, 0
    # For a very long list, tracking the threshold would cost more than scanning everything.
    scan.depth = wanted // LANES + 2 if wanted <= 128 * LANES else 0
    scan.highest = <vec*>start
    scan.sums = <uint64_t*>(scan.highest + scan.depth)
    scan.bounds = <uint8_t*>(scan.sums + AT_ONCE * SUMS)
    scan.bonuses = scan.bounds + blocks
    scan.penalties = scan.bonuses + blocks
    scan.marks = <uint64_t*>(scan.penalties + blocks)
    scan.queue = <uint32_t*>(scan.marks + blocks // 8)
    scan.places = scan.queue + blocks
    scan.scores = <vec*>(scan.places + 8 * blocks)
    scan.lanes = <uint64_t*>(scan.scores + 8 * blocks + 1)
    scan.firsts = <uint32_t*>(scan.lanes + wanted + 1)
    return <size_t>(scan.firsts + wanted + 1)


cdef int bound_blocks(const Lexicon* lexicon, const Plan* plan, uint64_t* sums, uint8_t* bounds,
                      uint8_t* bonuses, uint8_t* penalties) noexcept nogil:
    """Score each group as one word with all its members' features; return the highest such bound."""
    cdef const Level* level = &lexicon.groups
    cdef uint32_t batch[AT_ONCE]
    cdef size_t first, lane = 0, i
    cdef int group
    cdef uint8_t highest = 0
    cdef vec bound, most_bonus, least_penalty, bonus, penalty, length
    for i in range(padded_blocks(lexicon) // LANES):
        # The groups of 64 blocks fill AT_ONCE blocks of their own.
        for group in range(AT_ONCE):
            batch[group] = i * AT_ONCE + group
        add_features(level, plan, batch, sums)
        bound = most_bonus = v_splat(0)
        least_penalty = v_splat(255)
        for group in range(GROUPS):
            length = v_min(v_max(v_splat(plan.ideal), v_load(level.shortest + lane)), v_load(level.longest + lane))
            bonus = look_up(plan.bonus, v_load(level.tiers + lane))
            penalty = look_up(plan.penalty, length)
            bound = v_max(bound, v_subtract(v_add(overlaps(sums + (group >> 3) * SUMS, group & 7), bonus), penalty))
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


cdef inline size_t still_promising(uint32_t* queue, size_t count, const uint8_t* bounds, int least) noexcept nogil:
    cdef size_t kept = 0, i
    for i in range(count):
        queue[kept] = queue[i]
        kept += bounds[queue[i]] >= least
    return kept


cdef inline void scan_blocks(const Lexicon* lexicon, const Plan* plan, const uint32_t* queue, size_t size,
                             size_t coming, Scan* scan) noexcept nogil:
    """Keep the scores of those parts of the next `size` blocks that reach the threshold, and raise it."""
    cdef const Level* level = &lexicon.words
    cdef uint32_t batch[AT_ONCE]
    cdef uint64_t parts = 0
    cdef size_t k, part, kept = scan.kept, depth = scan.depth
    cdef int bit, handicap
    cdef bint reaches
    cdef vec* highest = scan.highest
    cdef vec score, lower, threshold = v_splat(scan.threshold)
    for k in range(AT_ONCE):
        batch[k] = queue[k if k < size else 0]
    add_features(level, plan, batch, scan.sums)
    for k in range(size):
        if k < coming:
            fetch_rows(level, plan, queue[size + k])
        handicap = scan.penalties[batch[k]] - scan.bonuses[batch[k]]
        parts |= parts_with(scan.sums + k * SUMS, max(scan.threshold + handicap, 0) if scan.threshold else 0) << 8 * k
    if not parts:
        return
    while parts:
        bit = lowest_bit(parts)
        parts &= parts - 1
        part = <size_t>batch[bit >> 3] * 8 + (bit & 7)
        score = overlaps(scan.sums + (bit >> 3) * SUMS, bit & 7)
        score = v_add(score, look_up(plan.bonus, v_load(level.tiers + part * LANES)))
        score = v_subtract(score, look_up(plan.penalty, v_load(level.shortest + part * LANES)))
        reaches = v_at_least(score, threshold) != 0
        scan.scores[kept] = score
        scan.places[part] = kept
        scan.marks[part // 64] |= <uint64_t>reaches << part % 64
        kept += reaches
        for k in range(depth):
            lower = v_min(score, highest[k])
            highest[k] = v_max(score, highest[k])
            score = lower
    scan.kept = kept
    while scan.threshold < 247 and count_above(highest, depth, scan.threshold + 7) >= scan.wanted:
        scan.threshold += 8
    while count_above(highest, depth, scan.threshold) >= scan.wanted:
        scan.threshold += 1


cdef inline size_t count_above(const vec* scores, size_t count, int threshold) noexcept nogil:
    cdef size_t above = 0, i
    for i in range(count):
        above += count_bits(~v_at_least(v_splat(threshold), scores[i]))
    return above


cdef inline uint64_t lowest_bits(uint64_t bits, size_t count) noexcept nogil:
    cdef uint64_t rest = bits
    cdef size_t _
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest


cdef size_t pick(const Lexicon* lexicon, Scan* scan, uint32_t* ids) noexcept nogil:
    """The words above the final threshold, and as many of those that meet it as there is room for."""
    cdef size_t count = 0, found = 0, word, part, above = count_above(scan.scores, scan.kept, scan.threshold)
    cdef uint64_t parts, lanes, ties
    cdef int threshold = scan.threshold
    cdef vec score
    while above >= scan.wanted:
        threshold += 1
        above = count_above(scan.scores, scan.kept, threshold)
    cdef size_t room = scan.wanted - above
    for word in range(padded_blocks(lexicon) // 8):
        parts = scan.marks[word]
        while parts:
            part = word * 64 + lowest_bit(parts)
            parts &= parts - 1
            score = scan.scores[scan.places[part]]
            lanes = v_at_least(score, v_splat(threshold)) & first_lanes(<Py_ssize_t>lexicon.offered - part * LANES)
            ties = lanes & v_at_least(v_splat(threshold), score)
            lanes ^= ties
            ties &= -<uint64_t>(room != 0)
            if <size_t>count_bits(ties) > room:
                ties = lowest_bits(ties, room)
            room -= count_bits(ties)
            scan.lanes[found] = lanes | ties
            scan.firsts[found] = part * LANES
            found += (lanes | ties) != 0
    for part in range(found):
        lanes = scan.lanes[part]
        while lanes:
            ids[count] = scan.firsts[part] + lowest_bit(lanes)
            prefetch(lexicon.entries + ids[count])
            lanes &= lanes - 1
            count += 1
    return count
