"""Trains and scores word vectors: CBOW with negative sampling (Mikolov and others, 2013)."""

from libc.math cimport expf
from libc.stdint cimport int8_t, int32_t, uint64_t
from libc.string cimport memset

import numpy as np

cpdef enum:
    SIZE = 48

cdef enum:
    REACH = 10  # words on each side, at most, that predict a word in training
    NEGATIVES = 5


cdef inline float dot(const float* a, const float* b) noexcept nogil:
    # Eight running sums let the compiler use vectors.
    cdef float sums[8]
    cdef int i, j
    memset(sums, 0, sizeof(sums))
    for i in range(SIZE // 8):
        for j in range(8):
            sums[j] += a[8 * i + j] * b[8 * i + j]
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]


cdef inline void add(float* to, const float* row, float weight) noexcept nogil:
    cdef int i
    for i in range(SIZE):
        to[i] += weight * row[i]


def learn(float[:, :, ::1] vectors, const int32_t[::1] ids, float rate, uint64_t state):
    """One pass over `ids`. `vectors` is [word, (as context, as target), SIZE]."""
    if vectors.shape[1] != 2 or vectors.shape[2] != SIZE:
        raise ValueError("the vectors have the wrong shape")
    if len(ids) < 2:
        return
    if not 0 <= np.min(ids) <= np.max(ids) < len(vectors):
        raise ValueError("a word has no vector")
    cdef float mean[SIZE]
    cdef float change[SIZE]
    cdef float* target
    cdef float error
    cdef Py_ssize_t i, j, first, last, reach, count = len(ids)
    with nogil:
        for i in range(count):
            state = state * 6364136223846793005ULL + 1
            reach = 1 + (state >> 33) % REACH
            first, last = max(i - reach, 0), min(i + reach + 1, count)
            memset(mean, 0, sizeof(mean))
            memset(change, 0, sizeof(change))
            for j in range(first, last):
                if j != i:
                    add(mean, &vectors[ids[j], 0, 0], 1.0 / (last - first - 1))
            for j in range(NEGATIVES + 1):
                state = state * 6364136223846793005ULL + 1
                target = &vectors[ids[(state >> 33) % count if j else i], 1, 0]
                error = rate * ((j == 0) - 1 / (1 + expf(-dot(mean, target))))
                add(change, target, error)
                add(target, mean, error)
            for j in range(first, last):
                if j != i:
                    add(&vectors[ids[j], 0, 0], change, 1)


def affinities(
    const int8_t[:, :, ::1] vectors, const int32_t[::1] ids, const float[::1] weights,
    const int32_t[:, ::1] windows, const int32_t[:, ::1] words,
):
    """How well each row's words go with the weighted mean of its window: (first, site, end) in `ids`.

    The site itself is left out. A word without a vector scores zero.
    """
    if vectors.shape[1] != 2 or vectors.shape[2] != SIZE or windows.shape[1] != 3:
        raise ValueError("an array has the wrong shape")
    if len(ids) != len(weights) or len(windows) != len(words):
        raise ValueError("the arrays do not agree")
    cdef float[:, ::1] scores = np.zeros((len(words), words.shape[1]), np.float32)
    cdef float mean[SIZE]
    cdef float row[SIZE]
    cdef float total = 1
    cdef Py_ssize_t i, j
    with nogil:
        for i in range(words.shape[0]):
            if i == 0 or windows[i, 1] != windows[i - 1, 1]:
                memset(mean, 0, sizeof(mean))
                total = 1  # a few words say little, so their mean is shrunk
                for j in range(max(windows[i, 0], 0), min(windows[i, 2], ids.shape[0])):
                    if j != windows[i, 1] and 0 <= ids[j] < vectors.shape[0]:
                        add(mean, widened(&vectors[ids[j], 0, 0], row), weights[j])
                        total += weights[j]
            for j in range(words.shape[1]):
                if 0 <= words[i, j] < vectors.shape[0]:
                    scores[i, j] = dot(mean, widened(&vectors[words[i, j], 1, 0], row)) / total
    return np.asarray(scores)


cdef inline const float* widened(const int8_t* levels, float* row) noexcept nogil:
    cdef int i
    for i in range(SIZE):
        row[i] = levels[i]
    return row
