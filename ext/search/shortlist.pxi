# The shortlist: the words whose features overlap the query's most. Start reading at `shortlist`.
#
# A word's score is its bias plus the weights of the features that it shares with the query. A group has all
# its words' features. The best groups are found first, and then the best words in their blocks. In a large
# lexicon, crowds are to groups what groups are to words.

ctypedef struct Scan:  # a "part" is 64 lanes, an eighth of a block
    Rows* rows  # two lists of MOST_ROWS: one is added up while the other loads
    Batch* carries
    vec* sums  # the planes of each vector that is scanned
    vec* tied  # for each of those, the lanes that equal the lowest chosen score in the bits seen so far
    vec* above  # and the lanes that beat it
    uint64_t* lanes  # for each part with chosen lanes, those lanes
    uint32_t* parts  # and its number
    uint32_t* blocks  # to scan, in rising order


cdef size_t shortlist(const Lexicon* lexicon, const Scope* scope, const Query* query, uint32_t* ids,
                      uint8_t* scratch) noexcept nogil:
    cdef size_t blocks, parts, count = 0, i
    cdef Plan plan
    cdef Scan scan
    lay_out(lexicon, scope, <size_t>scratch, &scan)
    make_plan(lexicon, scope.scheme, query, &plan)
    if is_whole(lexicon, scope):
        blocks = every_block(&lexicon.words, &scan)
    else:
        if lexicon.crowds.blocks and scope.groups < 2 * lexicon.groups.blocks:
            blocks = best_crowds(lexicon, &plan, scope.groups, &scan)
        else:
            blocks = every_block(&lexicon.groups, &scan)
        parts = best_lanes(lexicon, &lexicon.groups, &plan, blocks, scope.groups, &scan)
        blocks = blocks_below(&lexicon.words, parts, 0, &scan)
    for i in range(best_lanes(lexicon, &lexicon.words, &plan, blocks, scope.words, &scan)):
        count += list_lanes(scan.lanes[i], scan.parts[i] * LANES, ids + count)
    while count and ids[count - 1] >= lexicon.offered:  # the last block has lanes to spare
        count -= 1
    for i in range(count):
        prefetch(lexicon.entries + ids[i])
    return count


cdef inline int list_lanes(uint64_t lanes, uint32_t first, uint32_t* ids) noexcept nogil:
    """Write the number of each set bit. Going four at a time overruns by up to three, but seldom mispredicts."""
    cdef int count = count_bits(lanes), k
    while lanes:
        for k in range(4):
            ids[k] = first + lowest_bit(lanes | 1ULL << 63)
            lanes &= lanes - 1
        ids += 4
    return count


cdef inline bint is_whole(const Lexicon* lexicon, const Scope* scope) noexcept nogil:
    """Whether so many groups are wanted that choosing them would save nothing."""
    return scope.groups >= 3 * lexicon.words.blocks


cdef size_t lay_out(const Lexicon* lexicon, const Scope* scope, size_t start, Scan* scan) noexcept nogil:
    """Place the arrays of a scan at an address, and return where they end."""
    cdef size_t blocks = max(min(scope.groups, lexicon.words.blocks), lexicon.groups.blocks) + AT_ONCE
    scan.rows = <Rows*>start
    scan.carries = <Batch*>(scan.rows + 2 * MOST_ROWS)
    scan.tied = <vec*>(scan.carries + MOST_FEATURES + WEIGHT_BITS)
    scan.above = scan.tied + blocks * PIECES
    scan.sums = scan.above + blocks * PIECES
    scan.lanes = <uint64_t*>(scan.sums + blocks * PIECES * MOST_PLANES)
    scan.parts = <uint32_t*>(scan.lanes + 8 * blocks)
    scan.blocks = scan.parts + 8 * blocks
    return <size_t>(scan.blocks + blocks)


cdef inline size_t every_block(const Level* level, Scan* scan) noexcept nogil:
    cdef size_t i
    for i in range(level.blocks):
        scan.blocks[i] = i
    return level.blocks


cdef size_t best_crowds(const Lexicon* lexicon, const Plan* plan, size_t wanted, Scan* scan) noexcept nogil:
    """List the blocks of groups that hold the commonest words, which come first, and those of the best crowds."""
    cdef size_t common = min(<size_t>BLOCK // GROUPS, lexicon.groups.blocks), i
    for i in range(1, lexicon.crowds.blocks):
        scan.blocks[i - 1] = i
    cdef size_t parts = best_lanes(lexicon, &lexicon.crowds, plan, lexicon.crowds.blocks - 1, wanted, scan)
    for i in range(common):
        scan.blocks[i] = i
    return blocks_below(&lexicon.groups, parts, common, scan)


cdef size_t blocks_below(const Level* below, size_t parts, size_t count, Scan* scan) noexcept nogil:
    """After the `count` blocks that are listed, list those that the chosen lanes stand for. Returns the total."""
    cdef size_t i
    cdef uint32_t block
    cdef int half
    for i in range(parts):
        for half in range(LANES // GROUPS):
            block = scan.blocks[count] = scan.parts[i] * (LANES // GROUPS) + half
            count += (<uint32_t>(scan.lanes[i] >> GROUPS * half) != 0) & (block < below.blocks)
    return count


cdef size_t best_lanes(const Lexicon* lexicon, const Level* level, const Plan* plan, size_t blocks, size_t wanted,
                       Scan* scan) noexcept nogil:
    """Score the listed blocks, list the parts that hold their `wanted` best lanes, and return how many there are."""
    cdef size_t first = 0
    cdef Rows* rows = scan.rows
    cdef Rows* next_rows = rows + MOST_ROWS
    cdef int k
    if not blocks:
        return 0
    for k in range(AT_ONCE):
        scan.blocks[blocks + k] = 0
    fetch_places(level, plan, scan.blocks, blocks)
    fetch_rows(lexicon, level, plan, scan.blocks, rows)
    while first < blocks:
        if first + AT_ONCE < blocks:
            fetch_rows(lexicon, level, plan, scan.blocks + first + AT_ONCE, next_rows)
        k = 0
        while k < AT_ONCE and first + k < blocks:
            add_rows(lexicon, plan, rows, k, scan.carries, scan.sums + (first + k) * PIECES * plan.planes)
            k += AT_ONCE // PIECES
        rows, next_rows = next_rows, rows
        first += AT_ONCE
    return list_parts(blocks * PIECES, split_at_threshold(blocks * PIECES, plan.planes, wanted, scan), scan)


cdef inline size_t split_at_threshold(size_t vectors, int planes, size_t wanted, Scan* scan) noexcept nogil:
    """Radix selection, from the highest bit down. Returns how many of the tied lanes are wanted."""
    cdef vec* tied = scan.tied
    cdef vec* above = scan.above
    cdef const vec* bits
    cdef const vec* next_bits
    cdef vec tally = v_splat(0), higher, passed, rest
    cdef size_t count, i
    cdef bint too_few
    cdef int plane
    for i in range(vectors):
        tied[i], above[i] = v_splat(255), v_splat(0)
        tally = v_tally(tally, scan.sums[i * planes + planes - 1])
    for plane in reversed(range(planes)):
        # If too few of the tied lanes have this bit, they are all chosen, and the others stay tied.
        count = v_total(tally)
        too_few = count < wanted
        wanted -= count * too_few
        bits, passed, tally = scan.sums + plane, v_splat(255 * too_few), v_splat(0)
        next_bits = bits - (plane > 0)
        for i in range(vectors):
            higher = v_and(tied[i], bits[i * planes])
            rest = tied[i] = v_xor(higher, v_and(tied[i], passed))
            above[i] = v_or(above[i], v_and(higher, passed))
            tally = v_tally(tally, v_and(rest, next_bits[i * planes]))
    return wanted


cdef inline size_t list_parts(size_t vectors, size_t room, Scan* scan) noexcept nogil:
    """Choose the lanes above the threshold, and the first `room` of those that meet it."""
    cdef size_t count = 0, first = 0, i
    cdef uint64_t parts, lanes, ties
    while first < vectors:
        parts = 0
        for i in range(first, min(first + 8 * PIECES, vectors)):
            parts |= <uint64_t>v_nonzero_words(v_or(scan.above[i], scan.tied[i])) << WIDTH // 8 * (i - first)
        while parts:
            i = WIDTH // 8 * first + lowest_bit(parts)
            parts &= parts - 1
            ties = v_word(scan.tied, i) & -<uint64_t>(room != 0)
            if <size_t>count_bits(ties) > room:
                ties = lowest_bits(ties, room)
            room -= count_bits(ties)
            lanes = scan.lanes[count] = v_word(scan.above, i) | ties
            scan.parts[count] = scan.blocks[i // 8] * 8 + i % 8
            count += lanes != 0
        first += 8 * PIECES
    return count


cdef inline uint64_t lowest_bits(uint64_t bits, size_t count) noexcept nogil:
    cdef uint64_t rest = bits
    cdef size_t _
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest
