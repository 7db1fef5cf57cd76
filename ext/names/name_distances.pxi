# Compares a part of a name's key with a term, 64 letters at a time. The edit distance, with swaps, is that of
# Hyyrö (2003), and the longest common subsequence that of Hyyrö (2004).

cdef enum:
    SLOTS = 256  # more than a key has letters
    BLOCKS = LONGEST // 64 + 2


cdef struct Pattern:  # a hash table from each letter of a key to its places
    const uint32_t* text
    uint32_t letters[SLOTS]  # 0 in a free slot
    uint8_t rows[SLOTS]  # 0 in a free slot, and that row has no places
    uint64_t places[LONGEST + 1][BLOCKS]


cdef struct Distance:
    int edits
    int common


cdef inline size_t slot_of(const Pattern* pattern, uint32_t letter) noexcept nogil:
    cdef size_t slot = letter % SLOTS
    while pattern.letters[slot] != letter and pattern.letters[slot]:
        slot = (slot + 1) % SLOTS
    return slot


cdef void set_pattern(Pattern* pattern, const uint32_t* text, int length) noexcept nogil:
    cdef int used = 0, i
    cdef size_t slot
    pattern.text = text
    memset(pattern.letters, 0, sizeof(pattern.letters))
    memset(pattern.rows, 0, sizeof(pattern.rows))
    memset(pattern.places, 0, (length + 1) * BLOCKS * 8)
    for i in range(length):
        slot = slot_of(pattern, text[i])
        if not pattern.rows[slot]:
            used += 1
            pattern.letters[slot], pattern.rows[slot] = text[i], used
        pattern.places[pattern.rows[slot]][i // 64] |= <uint64_t>1 << i % 64


cdef inline int bit_count(uint64_t bits) noexcept nogil:
    cdef int count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


cdef Distance distance(const Pattern* pattern, int start, int length, const uint32_t* other, int size) noexcept nogil:
    """If more than 64 letters lie between the first difference and the last, this may overstate it."""
    cdef int same = 0, i
    while length and size and pattern.text[start] == other[0]:
        start, other, length, size, same = start + 1, other + 1, length - 1, size - 1, same + 1
    while length and size and pattern.text[start + length - 1] == other[size - 1]:
        length, size, same = length - 1, size - 1, same + 1
    if not length or not size:
        return Distance(length + size, same)
    cdef Distance left, right
    if length > 64:
        left = distance(pattern, start, length // 2, other, size // 2)
        right = distance(pattern, start + length // 2, length - length // 2, other + size // 2, size - size // 2)
        return Distance(left.edits + right.edits, same + left.common + right.common)

    cdef uint64_t last = <uint64_t>1 << (length - 1), rises = ~<uint64_t>0, falls = 0, level = 0, before = 0
    cdef uint64_t unshared = rises, equal, up, down
    cdef const uint64_t* places
    cdef int edits = length, shift = start % 64
    for i in range(size):
        places = &pattern.places[pattern.rows[slot_of(pattern, other[i])]][start // 64]
        equal = places[0] >> shift | places[1] << 1 << (63 - shift)
        level = (~level & equal) << 1 & before | ((equal & rises) + rises) ^ rises | equal | falls
        up, down = falls | ~(level | rises), level & rises
        edits += (up & last != 0) - (down & last != 0)
        up = up << 1 | 1
        rises, falls, before = down << 1 | ~(level | up), up & level, equal
        unshared = (unshared + (unshared & equal)) | (unshared & ~equal)
    return Distance(edits, same + bit_count(~unshared & (last | last - 1)))


cdef inline bint is_one_edit(const uint32_t* left, int length, const uint32_t* right, int size) noexcept nogil:
    while length and size and left[0] == right[0]:
        left, right, length, size = left + 1, right + 1, length - 1, size - 1
    while length and size and left[length - 1] == right[size - 1]:
        length, size = length - 1, size - 1
    return max(length, size) == 1 or length == size == 2 and left[0] == right[1] and left[1] == right[0]
