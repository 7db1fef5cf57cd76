# A name's candidates: the entries whose keys are near its key, and those that hold most of its words.

cdef enum:
    USUAL_K = 10  # a smaller k searches as widely, so that it gives the same probabilities
    SPARE_TERMS = 6
    MOST_SOUGHT = 3  # unknown words of a name whose near terms are searched for
    VARIANTS = 4  # terms that one word may stand for
    RAREST_READ = 1024  # holders that are read of a name's rarest word
    OTHERS_READ = 32  # and of each other word
    AHEAD = 8  # holders


cdef struct Variants:
    int count
    int32_t terms[VARIANTS]
    float worth[VARIANTS]
    size_t holders


cdef inline uint64_t scored(float score, int32_t id) noexcept nogil:
    """A number that sorts by a score of zero or more, and then puts the lower id higher."""
    cdef uint32_t bits
    memcpy(&bits, &score, 4)
    return <uint64_t>bits << 32 | ~<uint32_t>id


cdef inline int32_t id_of(uint64_t number) noexcept nogil:
    return ~<uint32_t>number


cdef inline float score_of(uint64_t number) noexcept nogil:
    cdef uint32_t bits = number >> 32
    cdef float score
    memcpy(&score, &bits, 4)
    return score


cdef void replace_least(uint64_t* heap, size_t size, uint64_t number) noexcept nogil:
    cdef size_t place = 0, child = 1
    while child < size:
        child += child + 1 < size and heap[child + 1] < heap[child]
        if number <= heap[child]:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = number


cdef int by_falling(const void* left, const void* right) noexcept nogil:
    cdef uint64_t a = (<const uint64_t*>left)[0], b = (<const uint64_t*>right)[0]
    return (a < b) - (a > b)


cdef inline void sort_falling(uint64_t* numbers, size_t count) noexcept nogil:
    cdef size_t i, j
    cdef uint64_t number
    if count > 64:
        qsort(numbers, count, 8, by_falling)
        return
    for i in range(1, count):
        number, j = numbers[i], i
        while j and numbers[j - 1] < number:
            numbers[j] = numbers[j - 1]
            j -= 1
        numbers[j] = number


cdef inline size_t most_candidates(size_t width) noexcept nogil:
    return 3 * width + SPARE_TERMS


cdef size_t gather(const Tables* tables, const Name* name, const int32_t* near, size_t width, uint64_t* ids) noexcept nogil:
    """Leave the distinct candidates in `ids`, and return how many there are."""
    cdef size_t terms = width + SPARE_TERMS, room = most_candidates(width), count, kept = 0, i
    cdef const int32_t* row = near + name.row * terms
    if not name.length:
        return 0
    # Nearly every read here misses the cache, so each step is begun for all terms before any needs it.
    for i in range(terms):
        prefetch(tables.terms + max(row[i], 0))
    for i in range(terms):
        prefetch(tables.holders + tables.terms[max(row[i], 0)].holders)
        prefetch(letters_of(tables, max(row[i], 0)))
    for i in range(terms):
        prefetch(tables.entries + tables.holders[tables.terms[max(row[i], 0)].holders])
    count = by_words(tables, name, near, terms, width, ids)
    count = by_key(tables, name, name.key, ids, count, room)
    for i in range(terms):
        if row[i] != name.key:
            count = by_key(tables, name, row[i], ids, count, room)
    sort_falling(ids, count)
    for i in range(count):
        if (not kept or ids[i] != ids[kept - 1]) and (not tables.entries[ids[i]].hidden or tables.entries[ids[i]].key == name.key):
            ids[kept] = ids[i]
            kept += 1
            prefetch(tables.words + tables.entries[ids[i]].words)
            prefetch(tables.terms + tables.entries[ids[i]].key)
    return kept


cdef size_t by_key(const Tables* tables, const Name* name, int32_t term, uint64_t* ids, size_t count,
                   size_t room) noexcept nogil:
    """Add the entries with this key. If there is no room for them all, the name's own text still gets in."""
    cdef size_t i
    cdef int32_t id
    if term == NONE:
        return count
    for i in range(tables.terms[term].holders, tables.terms[term + 1].holders):
        id = tables.holders[i]
        if tables.entries[id].key != term:
            break
        if count < room:
            ids[count] = id
            count += 1
        elif term != name.key:
            break
        elif is_same_text(tables, name, tables.entries + id):
            ids[count - 1] = id
    return count


cdef size_t by_words(const Tables* tables, const Name* name, const int32_t* near, size_t terms, size_t width,
                     uint64_t* heap) noexcept nogil:
    """Leave the ids of up to `width` entries that hold the rarest of the name's words, or terms near them."""
    cdef Variants words[MOST_WORDS]
    cdef int count = 0, word, variant
    cdef size_t most, first, end, kept = 0, i
    cdef int32_t term, id
    cdef uint64_t number
    for word in range(name.count):
        count = add_variants(tables, name.words + word, near, terms, words, count)
    memset(heap, 0, 8 * width)
    cdef int done = 0  # words whose holders have all been read
    for word in range(count):
        # The holders of a name's only word are best first already.
        most = width if name.count == 1 else max(width, <size_t>(OTHERS_READ if word else RAREST_READ))
        for variant in range(words[word].count):
            term = words[word].terms[variant]
            first = tables.terms[term].holders
            end = first + min(holder_count(tables, term), most)
            for i in range(first, min(first + 2 * AHEAD, end)):
                prefetch(tables.entries + tables.holders[i])
            for i in range(first, end):
                prefetch(tables.entries + tables.holders[min(i + 2 * AHEAD, end - 1)])
                prefetch(tables.words + tables.entries[tables.holders[min(i + AHEAD, end - 1)]].words)
                id = tables.holders[i]
                number = scored(promise(tables, tables.entries + id, words, count, done), id)
                if number > heap[0] and score_of(number):
                    replace_least(heap, width, number)
        done += done == word and words[word].holders <= most
    for i in range(width):
        if heap[i]:
            heap[kept] = id_of(heap[i])
            kept += 1
    return kept


cdef int add_variants(const Tables* tables, const Word* word, const int32_t* near, size_t terms, Variants* words,
                      int count) noexcept nogil:
    """Put the terms that a word may stand for among `words`, which have the fewest holders first."""
    cdef Variants new
    cdef int32_t term
    cdef int i
    new.count = new.holders = 0
    for i in range(-1, 0 if word.row == NONE else VARIANTS + 2):
        if new.count >= VARIANTS:
            break
        term = word.term if i < 0 else near[word.row * terms + i]
        if term != NONE and (i < 0 or term != word.term) and tables.terms[term].surprise:
            new.terms[new.count] = term
            new.worth[new.count] = (0.3 + tables.terms[term].rarity) * (1 if i < 0 else 0.6 - 0.06 * i)
            new.holders += holder_count(tables, term)
            new.count += 1
    if not new.count:
        return count
    i = count
    while i and words[i - 1].holders > new.holders:
        words[i] = words[i - 1]
        i -= 1
    words[i] = new
    return count + 1


cdef inline float promise(const Tables* tables, const Entry* entry, const Variants* words, int count,
                          int done) noexcept nogil:
    """A rough score of the words that an entry shares, or 0 if it holds one of the first `done`."""
    cdef const int32_t* own = tables.words + entry.words
    cdef float total = 16 - 0.1 * entry.count + 0.01 * entry.prior, best
    cdef int word, variant, i
    for word in range(count):
        best = 0
        for variant in range(words[word].count):
            for i in range(entry.count):
                if own[i] == words[word].terms[variant]:
                    best = max(best, words[word].worth[variant])
        if best and word < done:
            return 0
        total += best
    return total
