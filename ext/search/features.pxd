# What the bitmaps record of a word. Indexing and search both read this definition.
#
# Each feature that a word could have is a slot. The slots of one kind lie together: for the letters and then
# for the code, single symbols, first symbols, inner bigrams and last symbols; after those, the lengths.

from libc.stdint cimport uint16_t, uint32_t

from layout cimport CLASSES, LONGEST, Query, Spelling


cdef enum:
    REPEATS = 4  # occurrences of a letter that count
    SHARED = 512  # slots of each kind that the rare symbols of a large alphabet are hashed into
    SINGLE_SLOTS = CLASSES * REPEATS + SHARED
    END_SLOTS = CLASSES + SHARED
    INNER_SLOTS = CLASSES * CLASSES + SHARED
    SPELLING_SLOTS = SINGLE_SLOTS + 2 * END_SLOTS + INNER_SLOTS
    LENGTH_SLOTS = 32  # slot n is for having more than n letters
    SLOTS = 2 * SPELLING_SLOTS + LENGTH_SLOTS
    NO_SLOT = 0  # the edge is never a letter, so this slot is free
    MOST_FEATURES = 4 * LONGEST + 2 + LENGTH_SLOTS  # of one word


cdef inline int shared_slot(uint32_t a, uint32_t b) noexcept nogil:
    return <uint32_t>((a * 65599U + b) * 2654435761U) >> 23


cdef inline int end_slot(int symbol) noexcept nogil:
    return symbol if symbol < CLASSES else CLASSES + shared_slot(symbol, 0)


cdef inline int spelling_slots(const Spelling* spelling, int first, uint16_t* slots) noexcept nogil:
    """Symbol 0, a letter that no word has, gives slots that no word has."""
    cdef const uint16_t* symbols = &spelling.symbols[0]
    cdef int n = spelling.length, i, j, repeat, a, b
    if n <= 0:
        return 0
    for i in range(n):
        b = symbols[i]
        repeat = 0
        for j in range(i):
            repeat += symbols[j] == b
        if repeat >= REPEATS:
            slots[i] = NO_SLOT
        else:
            slots[i] = first + (b * REPEATS + repeat if b < CLASSES else CLASSES * REPEATS + shared_slot(b, repeat))
    first += SINGLE_SLOTS
    slots[n] = first + end_slot(symbols[0])
    first += END_SLOTS
    for i in range(1, n):
        a, b = symbols[i - 1], symbols[i]
        slots[n + i] = first + (a * CLASSES + b if (a | b) < CLASSES else CLASSES * CLASSES + shared_slot(a, b))
    slots[2 * n] = first + INNER_SLOTS + end_slot(symbols[n - 1])
    return 2 * n + 1


cdef inline int list_slots(const Query* word, bint typed, uint16_t* slots) noexcept nogil:
    """Write the slots of a listed word, or of a typed one, and return how many there are."""
    cdef int count = spelling_slots(&word.letters, 0, slots), n = min(word.letters.length, LENGTH_SLOTS), i
    count += spelling_slots(&word.code, SPELLING_SLOTS, slots + count)
    # A typed word asks only for its own length and the one below: shorter words already share little with it.
    for i in range(max(n - 2, 0) if typed else 0, n):
        slots[count] = 2 * SPELLING_SLOTS + i
        count += 1
    return count


cdef inline uint32_t hash_of(const uint16_t* symbols, int length) noexcept nogil:
    """FNV-1a, for the table that finds entries by their letters."""
    cdef uint32_t value = 2166136261U
    cdef int i
    for i in range(length):
        value = (value ^ symbols[i]) * 16777619U
    return value ^ value >> 15
