# The inner loop of the checkers' networks. It is here so as to be compiled for each instruction set.

cdef void add_scaled(const float* scales, const float** rows, int count, int width, float* sums) noexcept nogil:
    """Add each row times its scale, in order, so that every path gives the same bits."""
    cdef const float* row
    cdef float scale
    cdef int i, j
    for i in range(count):
        row, scale = rows[i], scales[i]
        for j in range(width):
            sums[j] += scale * row[j]
