# A letter 4-gram model of the list's words. A typo makes letters that are strange here, and an unlisted name seldom does.

cdef enum:
    ORDER = 4
    BACKOFF = 8  # the weight of the shorter context, as a count


cdef struct Surprise:  # in nats
    float total
    float worst  # of one letter


cdef inline void advance(uint32_t* hashes, uint32_t letter) noexcept nogil:
    """`hashes[n]` stands for the last n + 1 letters."""
    cdef int n
    for n in reversed(range(ORDER)):
        hashes[n] = ((hashes[n - 1] if n else 0) + letter) * 2654435761U
        hashes[n] ^= hashes[n] >> 15


cdef void count_grams(Grams* grams, const uint32_t* word, int length) noexcept nogil:
    cdef uint32_t hashes[ORDER]
    cdef int i, n
    memset(hashes, 0, sizeof(hashes))
    advance(hashes, SPACE)
    for i in range(length + 1):
        advance(hashes, word[i] if i < length else SPACE)
        for n in range(min(i + 2, ORDER)):
            grams.counts[hashes[n] & grams.mask] += 1


cdef Surprise surprise_of(const Grams* grams, const uint32_t* word, int length) noexcept nogil:
    cdef uint32_t hashes[ORDER]
    cdef float contexts[ORDER + 1]
    cdef float chance, count, context, nats
    cdef Surprise surprise = Surprise(0, 0)
    cdef int i, n
    memset(hashes, 0, sizeof(hashes))
    memset(contexts, 0, sizeof(contexts))
    advance(hashes, SPACE)
    contexts[1] = grams.counts[hashes[0] & grams.mask]
    for i in range(length + 1):
        advance(hashes, word[i] if i < length else SPACE)
        chance, context = 0.02, grams.total
        for n in range(min(i + 2, ORDER)):
            count = min(<float>grams.counts[hashes[n] & grams.mask], context)  # hashes collide
            chance = (count + BACKOFF * chance) / (context + BACKOFF)
            context, contexts[n + 1] = contexts[n + 1], count
        nats = -logf(chance)
        surprise.total += nats
        surprise.worst = max(surprise.worst, nats)
    return surprise


cdef bint is_word(const Tables* tables, int32_t term) noexcept nogil:
    cdef int i
    for i in range(length_of(tables, term)):
        if letters_of(tables, term)[i] == SPACE:
            return False
    return True


cdef void learn_words(Tables* tables, size_t terms) noexcept nogil:
    cdef size_t term, total = 0
    for term in range(terms):
        if is_word(tables, term):
            count_grams(&tables.grams, letters_of(tables, term), length_of(tables, term))
            total += length_of(tables, term) + 1
    tables.grams.total = total
    for term in range(terms):
        if is_word(tables, term):
            tables.terms[term].surprise = surprise_of(&tables.grams, letters_of(tables, term), length_of(tables, term)).total
