# Choosing the best keys.

cdef enum:
    FEW = 24  # up to this many keys are chosen without sorting


cdef inline size_t keep_best(uint64_t* keys, size_t count, size_t wanted, uint64_t* spare) noexcept nogil:
    """Move the `wanted` highest of these distinct keys to the front, in falling order. `spare` is as long."""
    cdef size_t kept = 0, place, i, j
    cdef uint64_t floor = ~0ULL, best
    wanted = min(wanted, count)
    if wanted > FEW:
        sort_falling(keys, count, spare)
        return wanted
    # Mispredicted branches would cost more than all these comparisons. Of `wanted` piles, each has
    # a best key, so no key below all those is needed.
    for i in range(wanted):
        best, j = 0, i
        while j < count:
            best = max(best, keys[j])
            j += wanted
        floor = min(floor, best)
    for i in range(count):
        spare[kept] = keys[i]
        kept += keys[i] >= floor
    for i in range(kept):
        place = 0
        for j in range(kept):
            place += spare[j] > spare[i]
        keys[place] = spare[i]
    return wanted


cdef inline void sort_falling(uint64_t* keys, size_t count, uint64_t* spare) noexcept nogil:
    """A merge sort without branches on the keys, several times as fast as qsort."""
    cdef size_t half = count // 2, i = 0, j = half
    cdef bint left
    if count < 2:
        return
    sort_falling(keys, half, spare)
    sort_falling(keys + half, count - half, spare)
    memcpy(spare, keys, half * sizeof(uint64_t))
    while i < half and j < count:
        left = spare[i] > keys[j]
        keys[i + j - half] = spare[i] if left else keys[j]
        i += left
        j += 1 - left
    memcpy(keys + i + j - half, spare + i, (half - i) * sizeof(uint64_t))
