# The shortlist: the words whose features overlap the query's most. Start reading at `shortlist`.
#
# A word's score is its bias plus the weights of the features that it shares with the query. A group has all
# its words' features, and a block is as good as its best group. The best blocks are found first, and then the
# best words in them. In a large lexicon, crowds are to groups what groups are to words.

cdef enum:
    BELOW = BLOCK // GROUPS  # blocks that one block of the level above stands for
    COMMON_BLOCKS = BELOW  # of groups. They hold the commonest words, and are always scanned


ctypedef struct Scan:
    Rows* rows  # two lists of MOST_ROWS: one is added up while the other loads
    Batch* carries
    vec* sums  # the planes of each vector that is scanned
    vec* bests  # the same with one lane for each block below
    Sieve sieve
    uint32_t* blocks  # to scan, in rising order
    uint32_t* chosen


cdef size_t shortlist(const Lexicon* lexicon, const Scope* scope, const Query* query, uint32_t* ids,
                      uint8_t* scratch) noexcept nogil:
    cdef uint16_t slots[MOST_FEATURES]
    cdef int slot_count = list_slots(query, True, slots)
    cdef size_t blocks, count, i
    cdef Plan plan
    cdef Scan scan
    lay_out(lexicon, scope, <size_t>scratch, &scan)
    if is_whole(lexicon, scope):
        blocks = list_blocks(0, lexicon.words.blocks, &scan)
    else:
        if lexicon.crowds.blocks and 2 * scope.blocks + COMMON_BLOCKS < lexicon.groups.blocks:
            # A crowd says less of its words than a group does, so twice as many blocks are tried.
            make_plan(lexicon, &lexicon.crowds, scope.scheme, slots, slot_count, &plan)
            blocks = list_blocks(1, lexicon.crowds.blocks, &scan)
            blocks = best_blocks(&plan, blocks, 2 * scope.blocks, &lexicon.groups, COMMON_BLOCKS, &scan)
        else:
            blocks = list_blocks(0, lexicon.groups.blocks, &scan)
        make_plan(lexicon, &lexicon.groups, scope.scheme, slots, slot_count, &plan)
        blocks = best_blocks(&plan, blocks, scope.blocks, &lexicon.words, 0, &scan)
    make_plan(lexicon, &lexicon.words, scope.scheme, slots, slot_count, &plan)
    score_blocks(&plan, blocks, &scan)
    count = highest_lanes(scan.sums, blocks * PIECES, plan.planes, scope.words, scan.sieve, ids)
    for i in range(count):
        ids[i] = scan.blocks[ids[i] // BLOCK] * BLOCK + ids[i] % BLOCK
        prefetch(lexicon.entries + min(ids[i], lexicon.size))
    while count and ids[count - 1] >= lexicon.offered:  # the last block has lanes to spare
        count -= 1
    return count


cdef inline bint is_whole(const Lexicon* lexicon, const Scope* scope) noexcept nogil:
    """Whether so many blocks are wanted that choosing them would save nothing."""
    return 4 * scope.blocks >= 3 * lexicon.words.blocks


cdef size_t lay_out(const Lexicon* lexicon, const Scope* scope, size_t start, Scan* scan) noexcept nogil:
    """Place the arrays of a scan at an address, and return where they end."""
    cdef size_t blocks = max(min(scope.blocks, lexicon.words.blocks), lexicon.groups.blocks) + 2 * AT_ONCE
    scan.rows = <Rows*>start
    scan.carries = <Batch*>(scan.rows + 2 * MOST_ROWS)
    scan.sieve.tied = <vec*>(scan.carries + MOST_FEATURES + WEIGHT_BITS)
    scan.sieve.above = scan.sieve.tied + blocks * PIECES
    scan.sums = scan.sieve.above + blocks * PIECES
    scan.bests = scan.sums + blocks * PIECES * MOST_PLANES
    scan.blocks = <uint32_t*>(scan.bests + (blocks * BELOW // BLOCK + 1) * PIECES * MOST_PLANES)
    scan.chosen = scan.blocks + blocks
    return <size_t>(scan.chosen + blocks)


cdef inline size_t list_blocks(size_t first, size_t end, Scan* scan) noexcept nogil:
    cdef size_t i
    for i in range(first, end):
        scan.blocks[i - first] = i
    return end - first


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


cdef size_t best_blocks(const Plan* plan, size_t blocks, size_t wanted, const Level* below, size_t fixed,
                        Scan* scan) noexcept nogil:
    """Replace the listed blocks by the first `fixed` of the level below, and the `wanted` best that they stand for."""
    cdef size_t vectors = (blocks * BELOW + 8 * WIDTH - 1) // (8 * WIDTH), count, kept = 0, i
    cdef int planes = plan.planes
    score_blocks(plan, blocks, scan)
    memset(scan.bests, 0, vectors * planes * WIDTH)
    for i in range(blocks):
        write_bests(scan.sums + i * PIECES * planes, planes,
                    <uint8_t*>(scan.bests + 2 * i // WIDTH * planes) + 2 * i % WIDTH)
    count = highest_lanes(scan.bests, vectors, planes, min(wanted, blocks * BELOW), scan.sieve, scan.chosen)
    for i in range(count):
        scan.chosen[kept] = scan.blocks[scan.chosen[i] // BELOW] * BELOW + scan.chosen[i] % BELOW
        kept += scan.chosen[kept] < below.blocks
    memcpy(scan.blocks + list_blocks(0, fixed, scan), scan.chosen, kept * sizeof(uint32_t))
    return fixed + kept


cdef inline void write_bests(const vec* sums, int planes, uint8_t* out) noexcept nogil:
    """The highest score of each 32 lanes of a block, from the highest bit down: two bytes in each plane."""
    cdef vec leading[PIECES]
    cdef vec higher, none
    cdef uint16_t bits
    cdef int plane, k
    for k in range(PIECES):
        leading[k] = v_splat(255)
    for plane in reversed(range(planes)):
        bits = 0xFFFF
        for k in range(PIECES):
            higher = v_and(leading[k], sums[k * planes + plane])
            none = v_zero_quads(higher)
            leading[k] = v_or(higher, v_and(leading[k], none))
            bits ^= v_full_quads(none) << WIDTH // 4 * k
        memcpy(out + plane * WIDTH, &bits, 2)
