"""Trains word vectors: CBOW with negative sampling (Mikolov and others, 2013)."""

from libc.math cimport expf
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

import numpy as np

from subjects cimport add, dot
from trigrams cimport DIMENSIONS

cpdef enum:
    SIZE = DIMENSIONS

cdef enum:
    REACH = 10  # words on each side, at most, that predict a word in training
    NEGATIVES = 5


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
