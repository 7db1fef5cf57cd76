# How word-like a run of letters is: hashed counts of the lexicon's letter n-grams.

cdef enum:
    GRAM_BITS = 18
    GRAM_ORDER = 4
    GRAM_BYTES = 4 << GRAM_BITS

cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15


cdef inline void gram_cells(Letters word, int i, size_t* contexts, size_t* grams) noexcept nogil:
    """Where each context of a letter is counted, shortest first, and where it is counted with the letter."""
    cdef uint64_t context = GOLDEN
    cdef int back
    for back in range(GRAM_ORDER):
        contexts[back] = context >> (64 - GRAM_BITS)
        grams[back] = (context + letter(word, i) + 0x200000) * GOLDEN >> (64 - GRAM_BITS)
        context = (context + letter(word, i - back - 1)) * GOLDEN


def count_letters(keys):
    """The table that `spell` reads."""
    cdef bytearray table = bytearray(GRAM_BYTES)
    cdef uint32_t* counts = <uint32_t*><char*>table
    cdef Arena arena = Arena()
    cdef size_t contexts[GRAM_ORDER]
    cdef size_t grams[GRAM_ORDER]
    cdef int i, back
    for text in keys:
        arena.clear()
        word = kept(arena, <str?>text)
        for i in range(word.size + 1):
            gram_cells(word, i, contexts, grams)
            for back in range(GRAM_ORDER):
                counts[contexts[back]] += 1
                counts[grams[back]] += 1
    return bytes(table)


cdef void spell(const uint32_t* counts, Letters word, Build* build) noexcept nogil:
    cdef size_t contexts[GRAM_ORDER]
    cdef size_t grams[GRAM_ORDER]
    cdef float chance, seen, least = 1
    cdef double product = 1
    cdef int i, back
    for i in range(word.size + 1):
        gram_cells(word, i, contexts, grams)
        chance = 1.0 / 40
        for back in range(GRAM_ORDER):
            seen = counts[contexts[back]]
            chance = (min(<float>counts[grams[back]], seen) + 12 * chance) / (seen + 12)
        product, least = product * chance, min(least, chance)
    build.letters, build.least_letter = log(product + 1e-300) / (word.size + 1), logf(least)
