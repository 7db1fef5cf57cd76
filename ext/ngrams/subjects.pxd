# Arithmetic on word vectors, for training and scoring alike.

from trigrams cimport DIMENSIONS

ctypedef fused Level:
    float
    signed char


cdef inline float dot(const float* a, const Level* b) noexcept nogil:
    # Eight running sums let the compiler use vectors.
    cdef float sums[8]
    cdef int i, j
    for j in range(8):
        sums[j] = 0
    for i in range(DIMENSIONS // 8):
        for j in range(8):
            sums[j] += a[8 * i + j] * b[8 * i + j]
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7]


cdef inline void add(float* to, const Level* row, float weight) noexcept nogil:
    cdef int i
    for i in range(DIMENSIONS):
        to[i] += weight * row[i]
