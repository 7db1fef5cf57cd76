# Scores word ids with a back-off trigram trie and a word-class trigram table.
#
# simsearch/ngrams/model.py lays out the arrays. Offsets read from them are clamped, so a damaged
# model gives a wrong score and never a read out of bounds.

from libc.math cimport expf, logf
from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t
from vector cimport prefetch

cdef extern from "Python.h":
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil

cdef enum:
    UNLISTED = 0  # <unk>
    START = 1  # <s>; inside a text, a break that is not known to end a sentence
    END = 2
    DIMENSIONS = 48  # of a word's vector
    TOGETHER = 16  # n-grams that are looked up at once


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


ctypedef struct Range:
    Py_ssize_t low, high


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


cdef inline void find_all(
    const uint32_t* entries, Range* ranges, const int32_t* words, int count, int bits, Py_ssize_t* places
) noexcept nogil:
    """The place of each word in its range of sorted entries, or -1.

    The binary searches go in step and without branches, so that they wait for memory together.
    """
    cdef Py_ssize_t longest = 0, half
    cdef int i
    for i in range(count):
        # From here on, the size. No word lies further in than its id, which is low if it is common.
        ranges[i].high = max(min(ranges[i].high - ranges[i].low, <Py_ssize_t>words[i] + 1), 0)
        ranges[i].low *= ranges[i].high > 0
        longest = max(longest, ranges[i].high)
    while longest > 1:
        for i in range(count):
            half = ranges[i].high >> 1
            prefetch(entries + ranges[i].low + (half >> 1))  # the next step needs one of these two
            prefetch(entries + ranges[i].low + half + (half >> 1))
            ranges[i].low += half & -<Py_ssize_t>(entries[ranges[i].low + half] >> bits <= <uint32_t>words[i])
            ranges[i].high -= half
        longest -= longest >> 1
    for i in range(count):
        places[i] = ranges[i].low if ranges[i].high and entries[ranges[i].low] >> bits == <uint32_t>words[i] else -1


cdef inline Range bigrams_after(const Model* model, int32_t u) noexcept nogil:
    return Range(model.firsts[u], min(model.firsts[u + 1], <uint32_t>model.bigram_count))


cdef inline Py_ssize_t node(const Model* model, int32_t u, int32_t v) noexcept nogil:
    """The place of a bigram, or -1."""
    cdef Range range = bigrams_after(model, u)
    cdef Py_ssize_t place
    find_all(model.bigrams, &range, &v, 1, model.bigram.bits, &place)
    return place


cdef inline Range trigrams_after(const Model* model, Py_ssize_t context) noexcept nogil:
    if context < 0:
        return Range(0, 0)
    cdef Py_ssize_t high = min(model.links[context + 1] >> model.link.bits, <uint32_t>model.trigram_count)
    return Range(model.links[context] >> model.link.bits, high)


cdef inline float word_log(
    const Model* model, Py_ssize_t context, int32_t v, int32_t w, Py_ssize_t pair, Py_ssize_t triple, float* order
) noexcept nogil:
    """log p(w | u v), given the places of (u, v), (v, w) and (u, v, w), or -1 for those that are absent."""
    if triple >= 0:
        order[0] = 3
        return value(model.trigrams[triple], model.trigram)
    cdef float backoff = value(model.links[context], model.link) if context >= 0 else 0
    if pair >= 0:
        order[0] = 2
        return backoff + value(model.bigrams[pair], model.bigram)
    order[0] = 1
    return backoff + model.backoffs[v] + model.logs[w]


cdef inline void follow(
    const Model* model, const int32_t* ids, int count, Py_ssize_t* context, float* logs, float* orders
) noexcept nogil:
    """The word model's log probability of up to TOGETHER ids after the first. `context` moves along with them."""
    cdef Range ranges[TOGETHER]
    cdef Py_ssize_t pairs[TOGETHER]
    cdef Py_ssize_t contexts[TOGETHER]
    cdef Py_ssize_t triples[TOGETHER]
    cdef int i
    for i in range(count):
        ranges[i] = bigrams_after(model, START if ids[i] == END else ids[i])
    find_all(model.bigrams, ranges, ids + 1, count, model.bigram.bits, pairs)
    for i in range(count):
        contexts[i], context[0] = context[0], -1 if ids[i + 1] == END else pairs[i]
        ranges[i] = trigrams_after(model, contexts[i])
    find_all(model.trigrams, ranges, ids + 1, count, model.trigram.bits, triples)
    for i in range(count):
        logs[i] = word_log(
            model, contexts[i], START if ids[i] == END else ids[i], ids[i + 1], pairs[i], triples[i], orders + i
        )


cdef inline void word_logs(const Model* model, const int32_t* ids, int count, float* logs) noexcept nogil:
    """The same for any number of ids, from the second on."""
    cdef Py_ssize_t context = -1
    cdef float orders[TOGETHER]
    cdef int done = 1
    while done < count:
        follow(model, ids + done - 1, min(count - done, <int>TOGETHER), &context, logs + done, orders)
        done += TOGETHER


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


cdef inline float walk(
    const Model* model, const int32_t* words, int parts, Py_ssize_t context, Fit* fits
) noexcept nogil:
    """Score `parts` words between two on each side; return the mixture's total.

    fits[0] sums the words themselves, and fits[1] and fits[2] are the two that follow.
    """
    cdef float class_share = 0.3, group
    cdef float logs[TOGETHER]
    cdef float orders[TOGETHER]
    cdef int count = scored(words, parts), i
    cdef Fit* fit
    follow(model, words + 1, count, &context, logs, orders)
    for i in range(3):
        fits[i] = Fit(0, 0, 0, 0)
    for i in range(count):
        group = class_log(model, words[i], words[i + 1], words[i + 2])
        fit = &fits[max(0, i - parts + 1)]
        fit.word += logs[i]
        fit.group += group
        fit.mixed += logf((1 - class_share) * expf(logs[i]) + class_share * expf(group) + <float>1e-30)
        fit.order = min(orders[i], fit.order) if fit.order else orders[i]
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
    const uint8_t* tables[3]
    int strides[3]


cdef inline Gap gap_in(const Model* model, const int32_t* words) noexcept nogil:
    cdef int count = scored(words, 1), groups = model.groups
    cdef bint opens = words[1] == START or words[1] == END
    cdef int before = model.classes[START if opens else words[1]]
    cdef int first = model.classes[START if opens or words[0] == END else words[0]]
    cdef int after = model.classes[words[3]]
    cdef Gap gap
    gap.tables[0], gap.strides[0] = model.table + (first * groups + before) * groups, 1
    gap.tables[1], gap.strides[1] = model.table + before * groups * groups + after, groups * (count > 1)
    gap.tables[2] = model.table + after * groups + model.classes[words[4]]
    gap.strides[2] = groups * groups * (count > 2)
    return gap


cdef inline float glance_in(const Gap* gap, int group) noexcept nogil:
    """That total for a word of a class, less the emissions, and less what all words there share."""
    cdef int levels = (
        gap.tables[0][group] + gap.tables[1][group * gap.strides[1]] + gap.tables[2][group * gap.strides[2]]
    )
    return class_step() * levels
