# Finding the lanes of highest score among bit-sliced sums, without turning any into a number.

ctypedef struct Sieve:
    vec* tied  # for each vector, the lanes that equal the lowest chosen score in the bits seen so far
    vec* above  # and the lanes that beat it


cdef size_t highest_lanes(const vec* sums, size_t vectors, int planes, size_t wanted, Sieve sieve,
                          uint32_t* lanes) noexcept nogil:
    """List the `wanted` highest in rising order, and return how many there are. Ties go to the lower lane."""
    cdef size_t room = split_at_threshold(sums, vectors, planes, wanted, sieve), count = 0, first = 0, i
    cdef uint64_t parts, ties  # a part is 64 lanes
    while first < vectors:
        parts = 0
        for i in range(first, min(first + 8 * PIECES, vectors)):
            parts |= <uint64_t>v_nonzero_words(v_or(sieve.above[i], sieve.tied[i])) << WIDTH // 8 * (i - first)
        while parts:
            i = WIDTH // 8 * first + lowest_bit(parts)
            parts &= parts - 1
            ties = v_word(sieve.tied, i) & -<uint64_t>(room != 0)
            if <size_t>count_bits(ties) > room:
                ties = lowest_bits(ties, room)
            room -= count_bits(ties)
            count += list_lanes(v_word(sieve.above, i) | ties, 64 * i, lanes + count)
        first += 8 * PIECES
    return count


cdef inline size_t split_at_threshold(const vec* sums, size_t vectors, int planes, size_t wanted,
                                      Sieve sieve) noexcept nogil:
    """Radix selection, from the highest bit down. Returns how many of the tied lanes are wanted."""
    cdef vec* tied = sieve.tied
    cdef vec* above = sieve.above
    cdef const vec* bits
    cdef const vec* next_bits
    cdef vec tally = v_splat(0), higher, passed, rest
    cdef size_t count, i
    cdef bint too_few
    cdef int plane
    for i in range(vectors):
        tied[i], above[i] = v_splat(255), v_splat(0)
        tally = v_tally(tally, sums[i * planes + planes - 1])
    for plane in reversed(range(planes)):
        # If too few of the tied lanes have this bit, they are all chosen, and the others stay tied.
        count = v_total(tally)
        too_few = count < wanted
        wanted -= count * too_few
        bits, passed, tally = sums + plane, v_splat(255 * too_few), v_splat(0)
        next_bits = bits - (plane > 0)
        for i in range(vectors):
            higher = v_and(tied[i], bits[i * planes])
            rest = tied[i] = v_xor(higher, v_and(tied[i], passed))
            above[i] = v_or(above[i], v_and(higher, passed))
            tally = v_tally(tally, v_and(rest, next_bits[i * planes]))
    return wanted


cdef inline int list_lanes(uint64_t lanes, uint32_t first, uint32_t* ids) noexcept nogil:
    """Write the number of each set bit. Going four at a time overruns by up to four, but seldom mispredicts."""
    cdef int count = count_bits(lanes), k
    while True:
        for k in range(4):
            ids[k] = first + lowest_bit(lanes | 1ULL << 63)
            lanes &= lanes - 1
        ids += 4
        if not lanes:
            return count


cdef inline uint64_t lowest_bits(uint64_t bits, size_t count) noexcept nogil:
    cdef uint64_t rest = bits
    cdef size_t _
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest
