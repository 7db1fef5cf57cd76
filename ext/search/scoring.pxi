# From the counts of a comparison to a score. In logarithms, the product of the factors is a sum.

cdef enum:
    SAME_SHORTLIST = 24  # up to this k the shortlist is the same, so a short list starts a longer one
    MOST_BANDS = 8
    TABULATED = 24  # factors are computed in advance for words shorter than this
    TABULATED_CODES = 14


# A similarity is (a * count + b * longer + c * shorter + d) over another such sum.
ctypedef struct Ratio:
    int top[4]
    int bottom[4]


ctypedef struct Scoring:
    Ratio ratios[4]
    double exponents[4]
    double curves[CURVES][256]  # added to the log score
    double capital  # added for a word with a capital, if the query has none
    double slip  # no word that is one edit away scores less than this, before its prior
    double sounds[TABULATED_CODES][TABULATED_CODES][TABULATED_CODES]  # log S by both lengths and the count


ctypedef double Spellings[TABULATED][3][TABULATED + 1]  # log C, N and E by the word's length and the count


cdef extern from *:
    const uint32_t SIGN "0x80000000u"

cdef double[2] UNLESS = [-INFINITY, 0]  # a table, since a branch would be mispredicted
cdef double LOGS[2048]
for _i in range(1, 2048):
    LOGS[_i] = log(_i)


@cython.final
cdef class Ranker:
    """Everything that decides an order. simsearch.ranking makes the arguments."""

    cdef int scheme
    cdef size_t shortlists[2]  # for queries of up to `short` letters, and for the rest
    cdef int short
    cdef size_t blocks  # that are scanned in a lexicon of ordinary size
    cdef int common  # a word with this prior that is one edit away may be what a slip of the hand came from
    cdef Readings readings  # or None
    cdef double reading  # the score of one of those, before its prior
    cdef double space  # the same for two words that were run together
    cdef double phrase  # and for two that belong together
    cdef Comparison comparison
    cdef Scoring scorings[MOST_BANDS]
    cdef uint8_t bands[LONGEST + 1]  # the scoring for each length of query
    cdef Spellings spellings[TABULATED]  # by the query's length
    cdef size_t cost_rows
    cdef list buffers

    def __cinit__(self, *, int scheme, shortlist, ratios, bands, int ngram, int code_length, curves=None, costs=None,
                  int common=256, Readings readings=None, double reading=-INFINITY, double space=-INFINITY,
                  double phrase=-INFINITY):
        cdef size_t size = sizeof(self.scorings[0].curves)
        cdef int i
        self.buffers = []
        self.common, self.readings = common, readings
        self.reading, self.space, self.phrase = reading, space, phrase
        self.scheme = scheme
        self.shortlists, self.short, self.blocks = shortlist["sizes"], shortlist["short"], shortlist["blocks"]
        require(0 <= scheme < SCHEMES, "no such scheme")
        require(32 <= self.shortlists[1] <= self.shortlists[0] <= 4096 and 0 < self.blocks < 1 << 24, "bad shortlist")
        require(0 < len(bands) <= MOST_BANDS, "bad number of bands")
        for i, band in enumerate(bands):
            read_scoring(band, ratios, &self.scorings[i])
            for length in range(max(band["shortest"], 0), LONGEST + 1):
                self.bands[length] = i
            if curves is not None:
                memcpy(self.scorings[i].curves, hold(self.buffers, curves, len(bands) * size) + i * size, size)
        require(2 <= ngram <= 4 and code_length > 0, "bad comparison")
        self.comparison.ngram = ngram
        self.comparison.code_length = min(code_length, LONGEST)
        if costs is not None:
            self.open_costs(costs[0], costs[1], costs[2])
        self.tabulate(len(bands))

    cdef void tabulate(self, int bands) noexcept:
        cdef int m, n, count, i
        for m in range(TABULATED):
            for n in range(TABULATED):
                for i in range(3):
                    for count in range(max(m, n) + 2):
                        self.spellings[m][n][i][count] = factor(&self.scorings[self.bands[m]], &self.comparison, i, count, m, n)
        for i in range(bands):
            for m in range(TABULATED_CODES):
                for n in range(TABULATED_CODES):
                    for count in range(max(m, n) + 1):
                        self.scorings[i].sounds[m][n][count] = factor(&self.scorings[i], &self.comparison, 3, count, m, n)

    cdef inline const Scoring* scoring(self, const Request* request) noexcept nogil:
        return &self.scorings[self.bands[request.letters.length]]

    cdef inline Scope scope(self, Segment segment, int length, size_t k) noexcept nogil:
        """How widely to look for the k best words for a query of this length."""
        cdef size_t words = self.shortlists[length > self.short], blocks = self.blocks
        if k > SAME_SHORTLIST:
            words = max(words, (2 * k + LANES - 1) // LANES * LANES)
            blocks = max(blocks, words // 2)
        return Scope(self.scheme, words, <size_t>(blocks * segment.breadth))

    cdef open_costs(self, rows, contexts, digraphs):
        cdef Costs* costs = &self.comparison.costs
        cdef size_t count = memoryview(rows).nbytes // COST_ROW, i
        require(count > CLASSES, "too few cost rows")
        self.cost_rows = count
        costs.rows = <const int8_t*>hold(self.buffers, rows, count * COST_ROW)
        costs.contexts = <const uint16_t*>hold(self.buffers, contexts, 2 * CONTEXTS * CLASSES * CLASSES)
        costs.digraphs = hold(self.buffers, digraphs, DIGRAPH_ROUNDS * 2 * CLASSES)
        for i in range(<size_t>CONTEXTS * CLASSES * CLASSES):
            require(costs.contexts[i] < count, "a context has no cost row")


cdef read_scoring(band, ratios, Scoring* scoring):
    cdef int i
    for i in range(4):
        scoring.ratios[i].top = ratios[i][0]
        scoring.ratios[i].bottom = ratios[i][1]
    scoring.exponents = band["exponents"]
    scoring.capital = band["capital"]
    scoring.slip = band.get("slip", -INFINITY)


cdef inline double similarity(const Scoring* scoring, const Comparison* how, int which, int count, int m,
                              int n) noexcept nogil:
    """The logarithm of C, N, E or S (`which` is 0 to 3), from its count and the lengths of the two strings."""
    cdef const Ratio* ratio = &scoring.ratios[which]
    cdef int edges = 3 - how.ngram if which == 1 else 0, cut = how.code_length if which == 3 else LONGEST
    cdef int longer = min(max(m, n), cut) + edges, shorter = min(m, n, cut) + edges
    cdef int top = ratio.top[0] * count + ratio.top[1] * longer + ratio.top[2] * shorter + ratio.top[3]
    cdef int bottom = ratio.bottom[0] * count + ratio.bottom[1] * longer + ratio.bottom[2] * shorter + ratio.bottom[3]
    return LOGS[top & 2047] - LOGS[bottom & 2047]


cdef inline uint8_t unshared(int common, int m, int n) noexcept nogil:
    return min(m + n - 2 * common, 255)


cdef double factor(const Scoring* scoring, const Comparison* how, int which, int count, int m, int n) noexcept nogil:
    """The same with its exponent and its curve."""
    cdef double value = scoring.exponents[which] * similarity(scoring, how, which, count, m, n)
    if which == 0:
        return value + scoring.curves[4][unshared(count, m, n)]
    return value if which == 1 else value + scoring.curves[which - 1][count]


cdef inline bint is_name(const Entry* entry, const Request* request) noexcept nogil:
    """Whether the word has a capital and the query has none."""
    return (entry.marks & CAPITAL) & (not request.capitals)


cdef inline double prior_factor(const Scoring* scoring, const Request* request, const Entry* entry) noexcept nogil:
    return scoring.curves[3][entry.prior] + scoring.capital * is_name(entry, request)


cdef inline float reading_score(Ranker ranker, const Request* request, const Entry* entry) noexcept nogil:
    return ranker.reading + prior_factor(ranker.scoring(request), request, entry)


cdef inline float score_word(Ranker ranker, const Scoring* scoring, const Request* query, const Entry* entry,
                             const Counts* counts, int lane, Measures* out) noexcept nogil:
    """The logarithm of the score. `out`, if not NULL, gets its parts."""
    cdef const Comparison* how = &ranker.comparison
    cdef int m = query.letters.length, n = entry.letters, i
    cdef int found[4]
    cdef double factors[FACTORS]
    found[0], found[1] = counts.letters[lane], counts.ngrams[lane]
    found[2], found[3] = counts.distance[lane], counts.code_distance[lane]
    if max(m, n) < TABULATED and max(query.code.length, entry.code) < TABULATED_CODES:
        for i in range(3):
            factors[i] = ranker.spellings[m][n][i][found[i]]
        factors[3] = scoring.sounds[query.code.length][entry.code][found[3]]
    else:
        for i in range(3):
            factors[i] = factor(scoring, how, i, found[i], m, n)
        factors[3] = factor(scoring, how, 3, found[3], query.code.length, entry.code)
    factors[2] += scoring.curves[0][counts.cost[lane]]
    factors[4] = prior_factor(scoring, query, entry)
    cdef double likeness = (factors[0] + factors[1]) + (factors[2] + factors[3])
    cdef double floor = scoring.slip + UNLESS[(found[2] == 1) & (not entry.marks & WOUNDING)]
    # Rounding to a float makes equal products tie, however they were summed.
    cdef float score = max(likeness, floor) + factors[4]
    if out:
        out.score, out.slipped, out.unused = score, floor > likeness, 0
        factors[2] += max(floor - likeness, 0)
        for i in range(FACTORS):
            out.factors[i] = factors[i]
        for i in range(3):
            out.similarities[i] = similarity(scoring, how, i, found[i], m, n)
        out.similarities[3] = similarity(scoring, how, 3, found[3], query.code.length, entry.code)
        out.counts[0], out.counts[1], out.counts[2] = counts.cost[lane], found[2], found[3]
        out.counts[3], out.counts[4] = entry.prior, unshared(found[0], m, n)
        out.capital = is_name(entry, query)
    return score


cdef inline bint is_slip(int common, const Entry* entry, const Counts* counts, int lane) noexcept nogil:
    return (counts.distance[lane] == 1) & (entry.prior >= common) & (not entry.marks & WOUNDING)


cdef inline float lifted(float score, float leaders, const Entry* entry) noexcept nogil:
    """A slip's score, raised to just behind the third best, `leaders`. The commonest words go first there."""
    if score >= leaders:
        return score
    return max(score, leaders + (<double>score - leaders) / 64 + (entry.prior - 256) / 256.0)


cdef inline bint may_offer(const Comparison* how, const Request* query, const Entry* entry, const Counts* counts,
                           int lane) noexcept nogil:
    """A word must share a letter or a sound with the query. One that wounds must be very close to it."""
    if entry.marks & WOUNDING:
        if counts.code_distance[lane]:
            return counts.distance[lane] <= (entry.letters > 4)
        return counts.distance[lane] <= max(entry.letters // 3, 1)
    return counts.letters[lane] != 0 or (
        counts.code_distance[lane] < min(max(query.code.length, entry.code), how.code_length)
    )


cdef inline uint64_t make_key(float score, uint32_t place) noexcept nogil:
    """An integer that sorts by score, then by lower place."""
    cdef uint32_t bits
    score = score + <float>0  # one zero, not two
    memcpy(&bits, &score, 4)
    return <uint64_t>(bits ^ (-(bits >> 31) | SIGN)) << 32 | <uint32_t>~place


cdef inline uint32_t key_place(uint64_t key) noexcept nogil:
    return ~<uint32_t>key


cdef inline float key_score(uint64_t key) noexcept nogil:
    cdef uint32_t bits = key >> 32
    cdef float score
    bits = bits ^ SIGN if bits >> 31 else ~bits
    memcpy(&score, &bits, 4)
    return score
