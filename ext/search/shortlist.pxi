# The shortlist: the words whose features overlap the query's most. Start reading at `shortlist`.
#
# A word's score is its bias plus the weights of the features that it shares with the query. A group has all
# its words' features, and a block is as good as its best group. The best blocks are found first, and then the
# best words in them. In a large lexicon, crowds are to groups what groups are to words.

cdef enum:
    COMMON_BLOCKS = BLOCK // GROUPS  # of groups. They hold the commonest words, and are always scanned

cdef uint8_t FIRST_LANES[64]  # one of each block's groups
FIRST_LANES[:] = [1, 0, 0, 0] * 16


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
    cdef uint16_t slots[MOST_FEATURES]
    cdef int slot_count = list_slots(query, True, slots)
    cdef size_t blocks, count = 0, i
    cdef Plan plan
    cdef Scan scan
    lay_out(lexicon, scope, <size_t>scratch, &scan)
    if is_whole(lexicon, scope):
        blocks = every_block(&lexicon.words, &scan)
    else:
        if lexicon.crowds.blocks and 2 * scope.blocks + COMMON_BLOCKS < lexicon.groups.blocks:
            make_plan(lexicon, &lexicon.crowds, scope.scheme, slots, slot_count, &plan)
            blocks = best_crowds(lexicon, &plan, 2 * scope.blocks, &scan)
        else:
            blocks = every_block(&lexicon.groups, &scan)
        make_plan(lexicon, &lexicon.groups, scope.scheme, slots, slot_count, &plan)
        blocks = blocks_below(&lexicon.words, best_blocks(&plan, blocks, scope.blocks, &scan), 0, &scan)
    make_plan(lexicon, &lexicon.words, scope.scheme, slots, slot_count, &plan)
    score_blocks(&plan, blocks, &scan)
    for i in range(best_lanes(blocks * PIECES, plan.planes, v_splat(255), scope.words, &scan)):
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
    """Whether so many blocks are wanted that choosing them would save nothing."""
    return 4 * scope.blocks >= 3 * lexicon.words.blocks


cdef size_t lay_out(const Lexicon* lexicon, const Scope* scope, size_t start, Scan* scan) noexcept nogil:
    """Place the arrays of a scan at an address, and return where they end."""
    cdef size_t blocks = max(min(scope.blocks, lexicon.words.blocks), lexicon.groups.blocks) + 2 * AT_ONCE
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
    """List the common blocks of groups, which the first block of crowds stands for, and the best of the rest."""
    cdef size_t i
    for i in range(1, lexicon.crowds.blocks):
        scan.blocks[i - 1] = i
    cdef size_t parts = best_blocks(plan, lexicon.crowds.blocks - 1, wanted, scan)
    for i in range(<size_t>COMMON_BLOCKS):
        scan.blocks[i] = i
    return blocks_below(&lexicon.groups, parts, COMMON_BLOCKS, scan)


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


cdef void score_blocks(const Plan* plan, size_t blocks, Scan* scan) noexcept nogil:
    """Fill in the sums of the listed blocks."""
    cdef size_t first = 0
    cdef size_t opening[AT_ONCE]
    cdef Rows* rows = scan.rows
    cdef Rows* next_rows = rows + MOST_ROWS
    cdef int k
    if not blocks:
        return
    for k in range(2 * AT_ONCE):
        scan.blocks[blocks + k] = 0
    fetch_places(plan, scan.blocks, blocks)
    for k in range(AT_ONCE):
        opening[k] = scan.blocks[k]
    for k in range(plan.bias_planes):
        fetch_biases(plan, k, opening)
    for k in range(plan.count):
        fetch_rows(plan.level, plan.features[k], opening, rows + k)
    while first < blocks:
        add_rows(
            plan, scan.blocks + first, rows, next_rows if first + AT_ONCE // PIECES < blocks else NULL, scan.carries,
            scan.sums + first * PIECES * plan.planes
        )
        rows, next_rows = next_rows, rows
        first += AT_ONCE // PIECES


cdef size_t best_blocks(const Plan* plan, size_t blocks, size_t wanted, Scan* scan) noexcept nogil:
    """Like `best_lanes` in the listed blocks of groups, with a lane for each block of words."""
    cdef vec leading, higher, none
    cdef vec* sums = scan.sums
    cdef int planes = plan.planes, plane
    cdef size_t _
    score_blocks(plan, blocks, scan)
    # Each 32 lanes all take the highest of their scores, from the highest bit down.
    for _ in range(blocks * PIECES):
        leading = v_splat(255)
        for plane in reversed(range(planes)):
            higher = v_and(leading, sums[plane])
            none = v_zero_quads(higher)
            leading, sums[plane] = v_or(higher, v_and(leading, none)), v_xor(none, v_splat(255))
        sums += planes
    return best_lanes(blocks * PIECES, planes, v_load(FIRST_LANES), wanted, scan)


cdef size_t best_lanes(size_t vectors, int planes, vec eligible, size_t wanted, Scan* scan) noexcept nogil:
    """List the parts that hold the `wanted` lanes of highest sum, and return how many there are."""
    return list_parts(vectors, split_at_threshold(vectors, planes, eligible, wanted, scan), scan)


cdef inline size_t split_at_threshold(size_t vectors, int planes, vec eligible, size_t wanted,
                                      Scan* scan) noexcept nogil:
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
        tied[i], above[i] = eligible, v_splat(0)
        tally = v_tally(tally, v_and(eligible, scan.sums[i * planes + planes - 1]))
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
