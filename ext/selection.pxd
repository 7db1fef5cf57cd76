from libc.stdint cimport uint64_t
from libc.string cimport memcpy


cdef inline size_t keep_best(uint64_t* keys, size_t count, size_t wanted, uint64_t* spare) noexcept nogil:
    """Move the `wanted` highest keys to the front, in falling order. `spare` has room for `count`."""
    cdef size_t i, j
    cdef uint64_t key
    if wanted >= count:
        wanted = count
    if wanted > 32:
        sort_falling(keys, count, spare)
        return wanted
    for i in range(1, count):
        key = keys[i]
        if i < wanted:
            j = i
        elif key > keys[wanted - 1]:
            j = wanted - 1
        else:
            continue
        while j and keys[j - 1] < key:
            keys[j] = keys[j - 1]
            j -= 1
        keys[j] = key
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
