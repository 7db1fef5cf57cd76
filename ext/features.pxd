# What the bitmaps record of a spelling. Indexing and search both read this definition.

from libc.stdint cimport uint16_t, uint32_t

from layout cimport CLASSES, Spelling


cdef enum:
    REPEATS = 4  # occurrences of a letter that count
    SHARED = 512  # slots that the rare symbols of a large alphabet are hashed into
    LETTER_SLOTS = CLASSES * REPEATS + SHARED
    SPELLING_SLOTS = LETTER_SLOTS + CLASSES * CLASSES + SHARED
    SLOTS = 2 * SPELLING_SLOTS  # the letters', then the code's
    NO_SLOT = 0  # the edge is never a letter, so this slot is free


cdef inline int shared_slot(uint32_t a, uint32_t b) noexcept nogil:
    return <uint32_t>((a * 65599U + b) * 2654435761U) >> 23


cdef inline int list_slots(const Spelling* spelling, int first, uint16_t* slots) noexcept nogil:
    """Write a slot for each letter, then one for each padded bigram, and return how many there are."""
    cdef int n = spelling.length, i, j, repeat, a = 0, b
    if n == 0:
        return 0
    for i in range(n):
        b = spelling.symbols[i]
        repeat = 0
        for j in range(i):
            repeat += spelling.symbols[j] == b
        if b == 0 or repeat >= REPEATS:
            slots[i] = NO_SLOT
        else:
            slots[i] = first + (b * REPEATS + repeat if b < CLASSES else CLASSES * REPEATS + shared_slot(b, repeat))
    for i in range(n + 1):
        b = spelling.symbols[i] if i < n else 0
        if (a == 0 and i > 0) or (b == 0 and i < n):
            slots[n + i] = NO_SLOT
        elif (a | b) < CLASSES:
            slots[n + i] = first + LETTER_SLOTS + a * CLASSES + b
        else:
            slots[n + i] = first + LETTER_SLOTS + CLASSES * CLASSES + shared_slot(a, b)
        a = b
    return 2 * n + 1


cdef inline uint32_t hash_of(const Spelling* letters) noexcept nogil:
    """FNV-1a, for the table that finds entries by their letters."""
    cdef uint32_t value = 2166136261U
    cdef int i
    for i in range(letters.length):
        value = (value ^ letters.symbols[i]) * 16777619U
    return value ^ value >> 15
