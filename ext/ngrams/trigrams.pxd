# Scores word ids with a back-off trigram model and a word-class trigram table.
#
# arrays.pxi lays out the arrays. Each address that a score needs follows from the ids alone, so `foresee`
# can start all the loads at once: waiting for memory is most of the cost.

from libc.math cimport expf, logf
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from vector cimport prefetch

cdef extern from "Python.h":
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil

cdef enum:
    UNLISTED = 0  # <unk>
    START = 1  # <s>; inside a text, a break that is not known to end a sentence
    END = 2
    DIMENSIONS = 48  # of a word's vector
    NO_ID = -1  # in place of a bigram's third word
    BACKOFF = -2  # the same, for its back-off weight, where that needs an entry of its own
    BUCKET = 8  # n-grams in a cache line
    AHEAD = 12  # ids whose n-grams are loading while one is scored


ctypedef struct Scale:  # a level stands for `low + level * step`
    float low, step


ctypedef struct Word:
    float log, backoff
    float emission  # its log probability in its class
    int32_t group  # that class


ctypedef struct Bucket:
    uint32_t checks[BUCKET]  # 31 bits of an n-gram's hash. The low bit is set if one like it went on to the next bucket
    uint32_t levels[BUCKET]  # 0, or a set bit and its log probability; for a bigram, mostly its back-off weight too


ctypedef struct Model:
    int32_t size, groups
    const Word* unigrams
    const float* frequencies
    const Bucket* buckets
    uint32_t bucket_count
    Scale bigram, backoff, trigram
    int shift  # the bits of a bigram's log probability, below its back-off weight; 0 if the two lie apart
    int32_t log_mask
    const uint8_t* tables[3]  # the class trigrams, turned so that the last, the middle or the first class varies fastest
    int32_t vector_count  # the words with the lowest ids have vectors
    const int8_t* vectors  # [word][as context, as target][DIMENSIONS]
    float unit
    int width  # of the characters of `words`, which has one word a line
    const void* words
    const uint32_t* word_starts  # size + 1
    const uint32_t* slots  # by a word's hash: the hash's high bits above id + 1, or 0
    const uint32_t* sieve  # a Bloom filter of those hashes, an eighth the size
    uint32_t mask, id_mask


ctypedef struct Fit:
    float word, group, mixed  # log probability by the word model, the class model and their mixture
    float order  # length of the n-gram that was found


cdef inline float class_step() noexcept nogil:
    """Nats in one unit of the class table."""
    return -0.08


cdef inline uint32_t hashed(uint32_t so_far, uint32_t letter) noexcept nogil:
    so_far = (so_far + letter + 1) * 2654435761U
    return so_far ^ so_far >> 15


cdef inline uint32_t hash_on(uint32_t so_far, const uint32_t* letters, int size) noexcept nogil:
    cdef int i
    for i in range(size):
        so_far = hashed(so_far, letters[i])
    return so_far


cdef inline uint32_t hash_of(const uint32_t* letters, int size) noexcept nogil:
    return hash_on(0, letters, size)


cdef inline uint32_t sieve_bits(uint32_t code) noexcept nogil:
    return 1u << (code >> 27) | 1u << (code >> 22 & 31) | 1u << (code >> 17 & 31)


cdef inline bint may_list(const Model* model, uint32_t code) noexcept nogil:
    """No, for nearly all the hashes that no word has."""
    return not sieve_bits(code) & ~model.sieve[code & model.mask >> 3]


cdef inline int32_t id_of(const Model* model, const uint32_t* letters, int size, uint32_t code) noexcept nogil:
    """The id of the word whose hash is `code`, or -1."""
    cdef uint32_t place = code, slot, start
    cdef int32_t id
    cdef int i
    if not may_list(model, code):
        return -1
    while slot := model.slots[place & model.mask]:
        place += 1
        if (slot ^ code) & ~model.id_mask:
            continue
        id = (slot & model.id_mask) - 1
        start, i = model.word_starts[id], 0
        if model.word_starts[id + 1] - start == <uint32_t>size + 1:
            while i < size and <uint32_t>PyUnicode_READ(model.width, model.words, start + i) == letters[i]:
                i += 1
            if i == size:
                return id
    return -1


cdef inline uint64_t gram_code(int32_t u, int32_t v, int32_t w) noexcept nogil:
    cdef uint64_t code = u * 0x9E3779B97F4A7C15ULL + v * 0xC2B2AE3D27D4EB4FULL + w * 0x94D049BB133111EBULL
    return (code ^ code >> 32) * 0xBF58476D1CE4E5B9ULL


cdef inline uint32_t bucket_of(uint64_t code, uint32_t count) noexcept nogil:
    return (code >> 32) * count >> 32


cdef inline uint32_t check_of(uint64_t code) noexcept nogil:
    return <uint32_t>code | 1


cdef inline int spill_of(uint64_t code) noexcept nogil:
    """Which of a full bucket's checks says that this n-gram may lie in the next."""
    return <uint32_t>code >> 29


cdef inline uint32_t levels_of(const Model* model, int32_t u, int32_t v, int32_t w) noexcept nogil:
    """An n-gram's levels, or 0 if it is absent. Three absent ones in a billion pass for another."""
    cdef uint64_t code = gram_code(u, v, w)
    cdef uint32_t place = bucket_of(code, model.bucket_count), check = check_of(code), found = 0, _
    cdef const Bucket* bucket
    cdef int i
    for _ in range(model.bucket_count):
        bucket = model.buckets + place
        for i in range(BUCKET):
            found |= bucket.levels[i] & -<uint32_t>(bucket.checks[i] | 1 == check)
        if not bucket.checks[spill_of(code)] & (found == 0):
            break
        place = (place + 1) % model.bucket_count
    return found


cdef inline int32_t level_in(uint32_t levels) noexcept nogil:
    return levels & 0x7FFFFFFF


cdef inline bint has_bigram(const Model* model, int32_t u, int32_t v) noexcept nogil:
    return levels_of(model, u, v, NO_ID) != 0


cdef inline int32_t opening(int32_t id) noexcept nogil:
    """A word as context: what follows a sentence's end starts the next."""
    return id - (id == END)


cdef inline void fetch_gram(const Model* model, int32_t u, int32_t v, int32_t w) noexcept nogil:
    prefetch(model.buckets + bucket_of(gram_code(u, v, w), model.bucket_count))


cdef inline void fetch_next(const Model* model, const int32_t* ids) noexcept nogil:
    """Start loading what `next_log` will read."""
    fetch_gram(model, opening(ids[1]), ids[2], NO_ID)
    fetch_gram(model, opening(ids[0]), ids[1], ids[2])
    prefetch(model.unigrams + ids[2])


cdef inline uint32_t context_of(const Model* model, const int32_t* ids) noexcept nogil:
    """The levels that hold the back-off weight of the first two ids."""
    if opening(ids[1]) == START:
        return 0
    return levels_of(model, opening(ids[0]), ids[1], NO_ID if model.shift else BACKOFF)


cdef inline float next_log(const Model* model, const int32_t* ids, uint32_t* context, float* order) noexcept nogil:
    """The word model's log probability of the third id. `context` moves on by one id."""
    cdef int32_t v = opening(ids[1]), w = ids[2]
    cdef uint32_t before = context[0], pair = levels_of(model, v, w, NO_ID)
    cdef uint32_t triple = levels_of(model, opening(ids[0]), v, w) & -<uint32_t>(before != 0)
    cdef float backoff = (model.backoff.low + (level_in(before) >> model.shift) * model.backoff.step) * (before != 0)
    cdef float logs[3]  # by order, since a branch would be mispredicted
    cdef int longest = 2 if triple else <int>(pair != 0)
    logs[0] = backoff + model.unigrams[v].backoff + model.unigrams[w].log
    logs[1] = backoff + (model.bigram.low + (level_in(pair) & model.log_mask) * model.bigram.step)
    logs[2] = model.trigram.low + level_in(triple) * model.trigram.step
    if not model.shift:
        pair = levels_of(model, v, w, BACKOFF)
    context[0], order[0] = pair & -<uint32_t>(w != END), longest + 1
    return logs[longest]


cdef inline void word_logs(const Model* model, const int32_t* ids, int count, float* logs) noexcept nogil:
    """The same for each of `count` ids but the first. One more id must lie before them."""
    cdef uint32_t context = 0
    cdef float order
    cdef int i
    for i in range(1, min(count, <int>AHEAD + 1)):
        fetch_next(model, ids + i - 2)
    for i in range(1, count):
        if i + AHEAD < count:
            fetch_next(model, ids + i + AHEAD - 2)
        logs[i] = next_log(model, ids + i - 2, &context, &order)


cdef inline const uint8_t* class_row(const Model* model, int turn, int first, int second) noexcept nogil:
    return model.tables[turn] + (first * model.groups + second) * model.groups


cdef inline const uint8_t* row_after(const Model* model, int32_t u, int32_t v) noexcept nogil:
    """The level of each class after two words."""
    v = opening(v)
    return class_row(model, 0, model.unigrams[v if v == START else opening(u)].group, model.unigrams[v].group)


cdef inline float class_log(const Model* model, int32_t u, int32_t v, int32_t w) noexcept nogil:
    return model.unigrams[w].emission + class_step() * row_after(model, u, v)[model.unigrams[w].group]


cdef inline void foresee(const Model* model, const int32_t* words, int parts) noexcept nogil:
    """Start loading what `walk` will read."""
    cdef int i
    fetch_gram(model, opening(words[0]), words[1], NO_ID)
    for i in range(parts + 2):
        fetch_next(model, words + i)
    for i in range(parts + 2):
        prefetch(row_after(model, words[i], words[i + 1]) + model.unigrams[words[i + 2]].group)


cdef inline float walk(const Model* model, const int32_t* words, int parts, Fit* fits) noexcept nogil:
    """Score `parts` words between two on each side; return the mixture's total.

    fits[0] sums the words themselves, and fits[1] and fits[2] are the two that follow.
    """
    cdef float class_share = 0.3, word, group, order
    cdef uint32_t context = context_of(model, words)
    cdef Fit* fit
    cdef int i
    for i in range(3):
        fits[i] = Fit(0, 0, 0, 0)
    for i in range(scored(words, parts)):
        word, group = next_log(model, words + i, &context, &order), class_log(model, words[i], words[i + 1], words[i + 2])
        fit = &fits[max(0, i - parts + 1)]
        fit.word += word
        fit.group += group
        fit.mixed += logf((1 - class_share) * expf(word) + class_share * expf(group) + <float>1e-30)
        fit.order = min(order, fit.order) if fit.order else order
    return fits[0].mixed + fits[1].mixed + fits[2].mixed


cdef inline int scored(const int32_t* words, int parts) noexcept nogil:
    """How many of `parts` words, and the two after them, come before a break."""
    cdef int i
    for i in range(parts + 2):
        if words[i + 2] == START or words[i + 2] == END:
            return i + (words[i + 2] == END)
    return parts + 2


cdef inline float glance(const Model* model, const int32_t* words, int parts) noexcept nogil:
    """The class model's total alone, which needs no search."""
    cdef int i
    cdef float total = 0
    for i in range(scored(words, parts)):
        total += class_log(model, words[i], words[i + 1], words[i + 2])
    return total


ctypedef struct Gap:  # `glance` for one word between fixed neighbours, by the word's class
    const uint8_t* rows[3]
    int counted[3]  # 0 for a trigram past a break


cdef inline Gap gap_in(const Model* model, const int32_t* words) noexcept nogil:
    cdef int after = model.unigrams[words[3]].group
    cdef Gap gap
    gap.rows[0] = row_after(model, words[0], words[1])
    gap.rows[1] = class_row(model, 1, model.unigrams[opening(words[1])].group, after)
    gap.rows[2] = class_row(model, 2, after, model.unigrams[words[4]].group)
    gap.counted[1] = words[3] != START
    gap.counted[2] = (opening(words[3]) != START) & (words[4] != START)
    return gap


cdef inline void fetch_gap(const Model* model, const int32_t* words) noexcept nogil:
    cdef Gap gap = gap_in(model, words)
    cdef int i
    for i in range(3):
        prefetch(gap.rows[i])
        prefetch(gap.rows[i] + model.groups // 2)
        prefetch(gap.rows[i] + model.groups - 1)


cdef inline float glance_in(const Gap* gap, int group) noexcept nogil:
    """That total for a word of a class, less the emissions, and less what all words there share."""
    return class_step() * (gap.rows[0][group] + gap.rows[1][group] * gap.counted[1] + gap.rows[2][group] * gap.counted[2])
