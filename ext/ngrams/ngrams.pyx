"""Scores word ids with a back-off trigram trie and a word-class trigram table.

simsearch/ngrams/model.py lays out the arrays. Offsets read from them are clamped, so a damaged
model gives a wrong score and never a read out of bounds.
"""

from libc.math cimport expf, logf
from libc.stdint cimport int32_t, uint8_t, uint32_t

import numpy as np

cdef enum:
    START = 1  # <s>; inside a text, a break that is not known to end a sentence
    END = 2
    MOST_PARTS = 8

cdef float CLASS_STEP = -0.08  # nats in one unit of the class table
cdef float CLASS_SHARE = 0.3  # weight of the class model in the mixture

CLASS_UNIT = CLASS_STEP


cdef struct Packing:
    # An entry is `index << bits | level`, and its value is `low + level * step`.
    int bits
    float low, step


cdef struct Fit:
    float word, group, mixed  # log probability by the word model, the class model and their mixture
    float order  # length of the n-gram that was found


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


cdef class Scorer:
    cdef const float[::1] logs, backoffs, emissions
    cdef const uint32_t[::1] firsts, bigrams, links, trigrams
    cdef const uint8_t[::1] classes, table
    cdef Packing bigram, link, trigram
    cdef Py_ssize_t size, groups

    def __init__(self, arrays, packings):
        self.logs, self.backoffs, self.emissions = arrays["logs"], arrays["backoffs"], arrays["emissions"]
        self.firsts, self.bigrams = arrays["firsts"], arrays["bigrams"]
        self.links, self.trigrams = arrays["links"], arrays["trigrams"]
        self.classes, self.table = arrays["classes"], arrays["table"]
        self.bigram, self.link, self.trigram = packings["bigrams"], packings["links"], packings["trigrams"]
        self.size = len(self.logs)
        self.groups = round(len(self.table) ** (1.0 / 3))
        if not (
            END < self.size == len(self.backoffs) == len(self.emissions) == len(self.classes)
            and len(self.firsts) == self.size + 1
            and len(self.links) == len(self.bigrams) + 1
            and len(self.table) == self.groups * self.groups * self.groups
            and np.max(self.classes) < self.groups
            and all([0 < packing["bits"] < 32 for packing in packings.values()])
            and self.links[len(self.bigrams)] >> self.link.bits == len(self.trigrams)
        ):
            raise ValueError("its arrays do not agree")

    cdef inline Py_ssize_t node(self, int32_t u, int32_t v) noexcept nogil:
        cdef Py_ssize_t high = min(<Py_ssize_t>self.firsts[u + 1], self.bigrams.shape[0])
        return find(&self.bigrams[0], self.firsts[u], high, v, self.bigram.bits) if high else -1

    cdef inline float word_log(
        self, Py_ssize_t context, int32_t v, int32_t w, Py_ssize_t pair, float* order
    ) noexcept nogil:
        """log p(w | u v), given the nodes of the bigrams (u, v) and (v, w)."""
        cdef float backoff = 0
        cdef Py_ssize_t found, low, high
        if context >= 0:
            high = min(<Py_ssize_t>(self.links[context + 1] >> self.link.bits), self.trigrams.shape[0])
            low = self.links[context] >> self.link.bits
            found = find(&self.trigrams[0], low, high, w, self.trigram.bits) if high else -1
            if found >= 0:
                order[0] = 3
                return value(self.trigrams[found], self.trigram)
            backoff = value(self.links[context], self.link)
        if pair >= 0:
            order[0] = 2
            return backoff + value(self.bigrams[pair], self.bigram)
        order[0] = 1
        return backoff + self.backoffs[v] + self.logs[w]

    cdef inline float class_log(self, int32_t u, int32_t v, int32_t w) noexcept nogil:
        if v == START or v == END:
            u = v = START
        elif u == END:
            u = START
        return self.emissions[w] + CLASS_STEP * self.table[
            (self.classes[u] * self.groups + self.classes[v]) * self.groups + self.classes[w]
        ]

    cdef inline Py_ssize_t context_of(self, const int32_t* words) noexcept nogil:
        if words[1] == START or words[1] == END:
            return -1
        return self.node(START if words[0] == END else words[0], words[1])

    cdef float walk(self, const int32_t* words, int parts, Py_ssize_t context, Fit* fits) noexcept nogil:
        """Score `parts` words between two on each side; return the mixture's total.

        fits[0] sums the words themselves, and fits[1] and fits[2] are the two that follow.
        """
        cdef int i
        cdef int32_t v, w
        cdef Py_ssize_t pair
        cdef float word, group, order
        cdef Fit* fit
        for i in range(3):
            fits[i] = Fit(0, 0, 0, 0)
        for i in range(parts + 2):
            v, w = START if words[i + 1] == END else words[i + 1], words[i + 2]
            if w == START:
                break
            pair = self.node(v, w)
            word = self.word_log(context, v, w, pair, &order)
            group = self.class_log(words[i], v, w)
            fit = &fits[max(0, i - parts + 1)]
            fit.word += word
            fit.group += group
            fit.mixed += logf((1 - CLASS_SHARE) * expf(word) + CLASS_SHARE * expf(group) + 1e-30)
            fit.order = min(order, fit.order) if fit.order else order
            if w == END:
                break
            context = pair
        return fits[0].mixed + fits[1].mixed + fits[2].mixed

    cdef inline float glance(self, const int32_t* words, int parts) noexcept nogil:
        """The class model's total alone, which needs no search."""
        cdef int i
        cdef float total = 0
        for i in range(parts + 2):
            if words[i + 2] == START:
                break
            total += self.class_log(words[i], words[i + 1], words[i + 2])
            if words[i + 2] == END:
                break
        return total

    cdef int check(self, ids, int lowest) except -1:
        ids = np.asarray(ids)
        if ids.size and not lowest <= ids.min() <= ids.max() < self.size:
            raise ValueError("a word id lies outside the model")
        return 0

    def has_bigram(self, int32_t u, int32_t v):
        return 0 <= u < self.size and 0 <= v < self.size and self.node(u, v) >= 0

    def word_logs(self, const int32_t[::1] ids):
        """The word model's natural log probability of each id after the first."""
        self.check(ids, 0)
        cdef float[::1] logs = np.zeros(max(len(ids) - 1, 0), np.float32)
        cdef Py_ssize_t i, pair, context = -1
        cdef int32_t v
        cdef float order
        for i in range(logs.shape[0]):
            v = START if ids[i] == END else ids[i]
            pair = self.node(v, ids[i + 1])
            logs[i] = self.word_log(context, v, ids[i + 1], pair, &order)
            context = -1 if ids[i + 1] == END else pair
        return np.asarray(logs)

    def fits(
        self, const int32_t[::1] ids, const int32_t[::1] firsts, const int32_t[::1] widths,
        const int32_t[:, ::1] parts,
    ):
        """How well each row of `parts` (padded with -1) fits in place of `widths` ids from `firsts`.

        The result is [row, (the words, the next, the one after), (word, class, mixed, order)].
        """
        self.check(ids, 0)
        self.check(parts, -1)
        if not len(firsts) == len(widths) == len(parts) or parts.shape[1] > MOST_PARTS:
            raise ValueError("one first, width and short row of parts is needed for each replacement")
        result = np.zeros((len(firsts), 3, 4), np.float32)
        cdef float[:, :, ::1] fits = result
        cdef int32_t words[MOST_PARTS + 4]
        cdef Py_ssize_t row
        cdef int count
        with nogil:
            for row in range(firsts.shape[0]):
                count = 0
                while count < parts.shape[1] and parts[row, count] >= 0:
                    words[count + 2] = parts[row, count]
                    count += 1
                surround(words, count, ids, firsts[row], widths[row])
                self.walk(words, count, self.context_of(words), <Fit*>&fits[row, 0, 0])
        return result

    def suspects(
        self, const int32_t[::1] ids, const int32_t[::1] sites, const float[::1] bars,
        const int32_t[:, ::1] ranges, const int32_t[:, ::1] pairs, const float[::1] priors, float slack,
    ):
        """The (index in `sites`, entry) of each confusion that fits better than the word by its bar.

        Site i may stand for the entries `ranges[i]`, each one or two ids in `pairs` with a log prior.
        The class model alone rules out those that miss the bar by more than `slack`.
        """
        self.check(ids, 0)
        if not len(sites) == len(bars) == len(ranges) or len(pairs) != len(priors):
            raise ValueError("the arrays do not agree")
        cdef int32_t words[6]
        cdef int32_t typed[5]
        cdef Fit fits[3]
        cdef Py_ssize_t i, entry, context = -1
        cdef int count
        cdef bint walked
        cdef float rough, exact = 0
        cdef list found = []
        for i in range(sites.shape[0]):
            typed[2] = id_at(ids, sites[i])
            surround(typed, 1, ids, sites[i], 1)
            rough = self.glance(typed, 1) + bars[i] - slack
            words[0], words[1] = typed[0], typed[1]
            walked = False
            for entry in range(max(ranges[i, 0], 0), min(ranges[i, 1], pairs.shape[0])):
                if not (0 <= pairs[entry, 0] < self.size and pairs[entry, 1] < self.size):
                    continue
                count = 1 if pairs[entry, 1] < 0 else 2
                words[2], words[3] = pairs[entry, 0], pairs[entry, 1]
                words[count + 2], words[count + 3] = typed[3], typed[4]
                if self.glance(words, count) + priors[entry] < rough:
                    continue
                if not walked:
                    context = self.context_of(typed)
                    exact = self.walk(typed, 1, context, fits) + bars[i]
                    walked = True
                if self.walk(words, count, context, fits) + priors[entry] >= exact:
                    found.append(i)
                    found.append(entry)
        return np.array(found, np.int32).reshape(-1, 2)


cdef inline int32_t id_at(const int32_t[::1] ids, Py_ssize_t i) noexcept nogil:
    return ids[i] if 0 <= i < ids.shape[0] else START


cdef inline void surround(
    int32_t* words, int count, const int32_t[::1] ids, Py_ssize_t first, Py_ssize_t width
) noexcept nogil:
    words[0], words[1] = id_at(ids, first - 2), id_at(ids, first - 1)
    words[count + 2], words[count + 3] = id_at(ids, first + width), id_at(ids, first + width + 1)


def joins(const int32_t[::1] forms, const int32_t[::1] seconds, list keys not None, dict ids not None):
    """Those of `seconds` whose key, written straight after the key of the token before, is in `ids`."""
    cdef Py_ssize_t i
    cdef int32_t second
    cdef list found = []
    for i in range(seconds.shape[0]):
        second = seconds[i]
        if not (
            0 < second < forms.shape[0] and 0 <= forms[second] < len(keys) and 0 <= forms[second - 1] < len(keys)
        ):
            raise ValueError("a token lies outside the text")
        if <str?>keys[forms[second - 1]] + <str?>keys[forms[second]] in ids:
            found.append(second)
    return found
