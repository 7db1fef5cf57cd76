# Scores word ids with a back-off trigram trie and a word-class trigram table.
#
# simsearch/ngrams/model.py lays out the arrays. Offsets read from them are clamped, so a damaged
# model gives a wrong score and never a read out of bounds.

from libc.math cimport expf, logf
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t

cdef extern from "Python.h":
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil

cdef enum:
    UNLISTED = 0  # <unk>
    START = 1  # <s>; inside a text, a break that is not known to end a sentence
    END = 2
    DIMENSIONS = 48  # of a word's vector


ctypedef struct Packing:  # an entry is `index << bits | level`, and its value is `low + level * step`
    int bits
    float low, step


ctypedef struct Model:
    int32_t size, groups, bigram_count, trigram_count
    const float* logs
    const float* backoffs
    const float* emissions
    const float* frequencies
    const uint32_t* firsts
    const uint32_t* bigrams
    const uint32_t* links
    const uint32_t* trigrams
    const uint8_t* classes
    const uint8_t* table
    Packing bigram, link, trigram
    int32_t vector_count  # the words with the lowest ids have vectors
    const int8_t* vectors  # [word][as context, as target][DIMENSIONS]
    float unit
    int width  # of the characters of `words`, which has one word a line
    const void* words
    const uint32_t* word_starts  # size + 1
    const uint32_t* slots  # by a word's hash: the hash's high bits above id + 1, or 0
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


cdef inline uint32_t hash_of(const uint32_t* letters, int size) noexcept nogil:
    cdef uint32_t value = 0
    cdef int i
    for i in range(size):
        value = hashed(value, letters[i])
    return value


cdef inline int32_t id_of(const Model* model, const uint32_t* letters, int size, uint32_t code) noexcept nogil:
    """The id of the word whose hash is `code`, or -1."""
    cdef uint32_t place = code, slot, start
    cdef int32_t id
    cdef int i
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


cdef inline float value(uint32_t entry, Packing packing) noexcept nogil:
    return packing.low + (entry & ((1u << packing.bits) - 1)) * packing.step


cdef inline Py_ssize_t find(
    const uint32_t* entries, Py_ssize_t low, Py_ssize_t high, uint32_t word, int bits
) noexcept nogil:
    """Branch-free binary search for a word among sorted entries; -1 if it is absent."""
    cdef Py_ssize_t size = high - low, half
    if size <= 0:
        return -1
    while size > 1:
        half = size >> 1
        low += half if entries[low + half] >> bits <= word else 0
        size -= half
    return low if entries[low] >> bits == word else -1


cdef inline Py_ssize_t node(const Model* model, int32_t u, int32_t v) noexcept nogil:
    """The place of a bigram, or -1."""
    cdef Py_ssize_t high = min(model.firsts[u + 1], <uint32_t>model.bigram_count)
    return find(model.bigrams, model.firsts[u], high, v, model.bigram.bits)


cdef inline float word_log(
    const Model* model, Py_ssize_t context, int32_t v, int32_t w, Py_ssize_t pair, float* order
) noexcept nogil:
    """log p(w | u v), given the nodes of the bigrams (u, v) and (v, w)."""
    cdef float backoff = 0
    cdef Py_ssize_t found, high
    if context >= 0:
        high = min(model.links[context + 1] >> model.link.bits, <uint32_t>model.trigram_count)
        found = find(model.trigrams, model.links[context] >> model.link.bits, high, w, model.trigram.bits)
        if found >= 0:
            order[0] = 3
            return value(model.trigrams[found], model.trigram)
        backoff = value(model.links[context], model.link)
    if pair >= 0:
        order[0] = 2
        return backoff + value(model.bigrams[pair], model.bigram)
    order[0] = 1
    return backoff + model.backoffs[v] + model.logs[w]


cdef inline void word_logs(const Model* model, const int32_t* ids, int count, float* logs) noexcept nogil:
    """The word model's log probability of each id after the first."""
    cdef Py_ssize_t pair, context = -1
    cdef int32_t v
    cdef float order
    cdef int i
    for i in range(1, count):
        v = START if ids[i - 1] == END else ids[i - 1]
        pair = node(model, v, ids[i])
        logs[i] = word_log(model, context, v, ids[i], pair, &order)
        context = -1 if ids[i] == END else pair


cdef inline float class_log(const Model* model, int32_t u, int32_t v, int32_t w) noexcept nogil:
    if v == START or v == END:
        u = v = START
    elif u == END:
        u = START
    return model.emissions[w] + class_step() * model.table[
        (model.classes[u] * model.groups + model.classes[v]) * model.groups + model.classes[w]
    ]


cdef inline Py_ssize_t context_of(const Model* model, const int32_t* words) noexcept nogil:
    if words[1] == START or words[1] == END:
        return -1
    return node(model, START if words[0] == END else words[0], words[1])


cdef inline float walk(const Model* model, const int32_t* words, int parts, Py_ssize_t context, Fit* fits) noexcept nogil:
    """Score `parts` words between two on each side; return the mixture's total.

    fits[0] sums the words themselves, and fits[1] and fits[2] are the two that follow.
    """
    cdef float class_share = 0.3, word, group, order
    cdef int i
    cdef int32_t v, w
    cdef Py_ssize_t pair
    cdef Fit* fit
    for i in range(3):
        fits[i] = Fit(0, 0, 0, 0)
    for i in range(parts + 2):
        v, w = START if words[i + 1] == END else words[i + 1], words[i + 2]
        if w == START:
            break
        pair = node(model, v, w)
        word = word_log(model, context, v, w, pair, &order)
        group = class_log(model, words[i], v, w)
        fit = &fits[max(0, i - parts + 1)]
        fit.word += word
        fit.group += group
        fit.mixed += logf((1 - class_share) * expf(word) + class_share * expf(group) + <float>1e-30)
        fit.order = min(order, fit.order) if fit.order else order
        if w == END:
            break
        context = pair
    return fits[0].mixed + fits[1].mixed + fits[2].mixed


cdef inline float glance(const Model* model, const int32_t* words, int parts) noexcept nogil:
    """The class model's total alone, which needs no search."""
    cdef int i
    cdef float total = 0
    for i in range(parts + 2):
        if words[i + 2] == START:
            break
        total += class_log(model, words[i], words[i + 1], words[i + 2])
        if words[i + 2] == END:
            break
    return total
