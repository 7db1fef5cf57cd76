# From features to probabilities. simsearch/checkers/confidence.py describes the network.

cdef enum:
    MOST_UNITS = 256
    MOST_INPUTS = 1024
    MOST_EVIDENCE = 16  # times as much as the prior, that a text's own words can count
    ROUNDS = 4  # of estimating a text's rate of errors


ctypedef struct Inputs:  # the last row that was weighed, and what it adds up to
    float values[MOST_INPUTS]
    float sums[MOST_UNITS]


@cython.final
cdef class Weights:
    cdef const Kernel* kernel
    cdef Memory memory
    cdef int count, units, width  # features, hidden units, and those with the two outputs, rounded up
    cdef int* columns  # of each feature, in a row of evidence
    cdef float* inputs  # [feature][width]: to the hidden units, then straight to the outputs
    cdef float* biases  # [width]
    cdef float* outputs  # [2][width]
    cdef float rate, prior_errors, prior_words
    cdef Groups groups
    cdef readonly float threshold

    def __cinit__(self, network, bint named):
        """With `named`, it reads the pass's own features; else the columns that it is given, in order."""
        cdef int i, j
        self.count, self.units = len(network.hidden), len(network.hidden_bias)
        self.width = (self.units + 2 + 15) // 16 * 16
        self.kernel = <const Kernel*>PyCapsule_GetPointer(kernels.kernel(), "simsearch.kernel")
        require(self.units + 2 <= MOST_UNITS and len(network.direct) == self.count < MOST_INPUTS, "its shapes do not agree")
        require(len(network.output) == self.units and len(network.bias) == 2, "its shapes do not agree")
        self.memory = Memory(4 * (<size_t>(self.count + 3) * self.width + self.count))
        self.inputs = <float*>memset(self.memory.start, 0, self.memory.size)
        self.biases = self.inputs + self.count * self.width
        self.outputs, self.columns = self.biases + self.width, <int*>(self.biases + 3 * self.width)
        names = network.features or FEATURES[: self.count]
        require(
            not named or len(names) == self.count and all([name in COLUMNS for name in names]),
            "it names an unknown feature"
        )
        for i in range(self.count):
            require(len(network.hidden[i]) == self.units and len(network.direct[i]) == 2, "its shapes do not agree")
            self.columns[i] = COLUMNS[names[i]] if named else i
            copy_floats([*network.hidden[i], *network.direct[i]], self.inputs + i * self.width)
        copy_floats([*network.hidden_bias, *network.bias], self.biases)
        for j in range(self.units):
            self.outputs[j], self.outputs[self.width + j] = network.output[j]
        self.threshold, self.groups = network.threshold, groups_of(names if named else ())
        self.rate, self.prior_errors, self.prior_words = network.rates or (0, 0, 0)
        require(self.rate >= 0 and self.prior_errors >= 0 and self.prior_words >= 0, "a rate is negative")

    cdef void odds(self, const float* row, Inputs* last, bint afresh, double* out) noexcept nogil:
        """Many features are zero, and a site's options share many more, so only the changes are added."""
        cdef float changes[MOST_INPUTS]
        cdef const float* weights[MOST_INPUTS]
        cdef float lanes[2][8]  # running sums, which let the compiler use vectors
        cdef float value
        cdef int used = 0, i, j
        if afresh:
            memset(last.values, 0, 4 * self.count)
            memcpy(last.sums, self.biases, 4 * self.width)
        for i in range(self.count):
            value = row[self.columns[i]]
            changes[used], weights[used], last.values[i] = value - last.values[i], self.inputs + i * self.width, value
            used += changes[used] != 0
        self.kernel.add_scaled(changes, weights, used, self.width, last.sums)
        for i in range(self.width):
            changes[i] = last.sums[i] if last.sums[i] > 0 else 0
        memset(lanes, 0, sizeof(lanes))
        for i in range(self.width // 8):
            for j in range(8):
                lanes[0][j] += changes[8 * i + j] * self.outputs[8 * i + j]
            for j in range(8):
                lanes[1][j] += changes[8 * i + j] * (self.outputs + self.width)[8 * i + j]
        for i in range(2):
            value = last.sums[self.units + i]
            for j in range(8):
                value += lanes[i][j]
            out[i] = expf(clipped(value, -60, 60)) if not isnan(value) else 0

    cdef void compete(self, double* odds, const int* groups, int count, double* totals, int words) noexcept nogil:
        """Turn odds into probabilities: a softmax over each group's and the choice to change nothing.

        With rates, each group's odds are first scaled to the rate of errors that the other groups suggest.
        `totals` has room for two numbers a group.
        """
        cdef int size = groups[count - 1] + 1 if count else 0, i, _
        cdef double* scales = totals + size
        cdef double errors, chance
        for i in range(size):
            totals[i], scales[i] = 0, 1
        for i in range(count):
            totals[groups[i]] += odds[2 * i] + odds[2 * i + 1]
        if self.rate:
            for i in range(size):
                scales[i] = self.scale(0, words)
            for _ in range(ROUNDS if size > 1 else 0):
                errors = 0
                for i in range(size):
                    errors += 1 - 1 / (1 + totals[i] * scales[i])
                for i in range(size):
                    chance = 1 - 1 / (1 + totals[i] * scales[i])
                    scales[i] = self.scale(errors - chance, words)
        for i in range(2 * count):
            odds[i] *= scales[groups[i // 2]] / (1 + totals[groups[i // 2]] * scales[groups[i // 2]])

    cdef inline double scale(self, double errors, int words) noexcept nogil:
        # However long a clean text is, its next word may be a slip.
        cdef double weight = min(MOST_EVIDENCE * self.prior_words / max(words, 1), 1)
        return (self.prior_errors + weight * max(errors, 0)) / (self.prior_words + weight * words + 1e-9) / self.rate

    def probabilities(self, const float[:, ::1] rows not None, const int[::1] groups not None, int words):
        """Two doubles a row. `groups` rise from 0 without gaps."""
        cdef int count = rows.shape[0], i
        require(rows.shape[1] == self.count and groups.shape[0] == count, "the features do not fit the network")
        for i in range(count):
            require(0 <= groups[i] - (groups[i - 1] if i else 0) <= (i > 0), "the groups do not rise")
            require(
                self.count == 0 or self.columns[self.count - 1] == self.count - 1, "the network reads named features"
            )
        cdef bytearray result = bytearray(16 * <size_t>count)
        cdef double* odds = <double*><char*>result
        cdef Inputs last
        cdef Memory totals = Memory(16 * <size_t>count)
        with nogil:
            for i in range(count):
                self.odds(&rows[i, 0], &last, i == 0 or groups[i] != groups[i - 1], odds + 2 * i)
            if count:
                self.compete(odds, &groups[0], count, <double*>totals.start, words)
        return result


cdef int copy_floats(list numbers, float* to) except -1:
    cdef Py_ssize_t i
    for i in range(len(numbers)):
        to[i] = numbers[i]
    return 0
