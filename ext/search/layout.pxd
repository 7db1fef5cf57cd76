# The structs that the core's modules share. docs/internals.md explains them.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from vector cimport prefetch


cdef enum:
    LANES = 64  # words that are rescored at once
    BLOCK = 512  # words that are scanned at once
    GROUPS = 32  # groups in a block; each is scored as one word
    LONGEST = 250  # symbols compared; lengths and distances must fit in a byte
    PADDING = 272  # readable bytes after the last record, for loads that run over

    # Symbol 0 is a word's edge. Symbols below CLASSES - 1 have their own costs; the rest share the last class.
    CLASSES = 64
    UNKNOWN = 254  # a query's letter that no word has
    FILLER = 255  # past a word's edge

    DIGRAPH_ROUNDS = 8  # digraphs that may end in one letter
    SCHEMES = 2  # ways to score the shortlist: one for the fitted ranker, and one for the product
    BIAS_PLANES = 8  # at most


# The tables of edit costs at one position of a query, each looked up by the word's letter or digraph.
cdef enum Edit:
    REPLACE  # one typed letter for one of the word's
    EXTRA  # a typed letter for none
    MISSING  # none for one
    TWO_FOR_ONE
    ONE_FOR_TWO
    TWO_FOR_TWO
    NONE_FOR_TWO
    SINGLES  # not a table: holds the costs of KEEP and SWAP
    KEEP
    SWAP

cdef enum:
    TABLES = 8
    COST_ROW = TABLES * CLASSES
    CONTEXTS = 3  # the letter before, the letter after, and the place in the word


cdef enum:  # an entry's marks
    CAPITAL = 1  # its text has one
    WOUNDING = 2  # it is offered only when it is very close


ctypedef struct Entry:
    uint32_t start  # of the record: letters, code, then UTF-8 text up to the next entry's start, or
    # no text if it is the letters
    uint8_t letters  # at most LONGEST
    uint8_t code  # at most LONGEST
    uint8_t prior  # 32 times the Zipf frequency
    uint8_t marks


ctypedef struct Level:  # bitmaps over words, groups of words, or crowds of groups
    size_t blocks
    const uint32_t* places  # [feature][block]: the number of its row
    const uint8_t* rows  # 64 bytes each: one bit a lane
    const uint8_t* weights[SCHEMES]  # by slot
    const uint8_t* biases[SCHEMES]  # [plane][block]: rows that hold one bit of each lane's bias
    int bias_planes[SCHEMES]


ctypedef struct Lexicon:
    uint32_t size
    uint32_t offered  # entries from here on are words, but are not in the bitmaps
    int width  # bytes a symbol: 1 or 2
    const Entry* entries  # size + 1
    const uint8_t* records
    const uint16_t* features  # slot to feature; no word has feature 0
    Level words
    Level groups  # lane GROUPS * b + g is group g of block b
    Level crowds  # the same for the blocks of `groups`; it has no blocks in a small lexicon


ctypedef struct Scope:  # of one shortlist
    int scheme
    size_t words
    size_t blocks  # that are scanned at each level below the highest


ctypedef struct Costs:  # in eighths of a nat
    const int8_t* rows  # COST_ROW each; row c is for class c alone, and row CLASSES is empty
    const uint16_t* contexts  # [CONTEXTS][CLASSES * CLASSES]: the row to add for each key
    const uint8_t* digraphs  # [DIGRAPH_ROUNDS][2][CLASSES]: by second letter, a first letter and their number


ctypedef struct Spelling:
    int length  # at most LONGEST
    uint16_t symbols[LONGEST]  # 0 for a letter that no word has


ctypedef struct Query:
    Spelling letters
    Spelling code


ctypedef struct Comparison:
    int ngram  # 2 to 4
    int code_length  # codes are cut to this
    Costs costs  # rows is NULL for none


ctypedef struct Counts:  # of one query against LANES words
    uint8_t letters[LANES]
    uint8_t ngrams[LANES]
    uint8_t distance[LANES]
    uint8_t code_distance[LANES]
    uint8_t cost[LANES]


ctypedef struct Kernel:  # one instruction set's version of the search
    size_t (*scratch_size)(const Lexicon*, const Scope*) noexcept nogil
    # Writes the ids of the words of highest overlap, and returns how many there are.
    size_t (*shortlist)(const Lexicon*, const Scope*, const Query*, uint32_t* ids, uint8_t* scratch) noexcept nogil
    # `trace`, if not NULL, gets the last Edit of each cheapest alignment, for at most LANES words.
    void (*compare)(const Lexicon*, const Comparison*, const Query*, const uint32_t* ids, size_t count,
                    Counts* counts, uint8_t* trace, uint8_t* scratch) noexcept nogil
    size_t (*keep_best)(uint64_t* keys, size_t count, size_t wanted, uint64_t* spare) noexcept nogil
    void (*add_scaled)(const float* scales, const float** rows, int count, int width, float* sums) noexcept nogil


cdef inline uint16_t symbol_at(const uint8_t* record, int width, int i) noexcept nogil:
    return record[i] if width == 1 else record[2 * i] | record[2 * i + 1] << 8


cdef inline int class_of(int symbol) noexcept nogil:
    return symbol if 0 < symbol < CLASSES else CLASSES - 1


cdef inline int class_at(const Spelling* spelling, int position) noexcept nogil:
    """Positions count from 1; the edges are class 0."""
    return class_of(spelling.symbols[position - 1]) if 0 < position <= spelling.length else 0


cdef inline void context_keys(const Spelling* typed, int position, int* keys) noexcept nogil:
    cdef int here = class_at(typed, position)
    keys[0] = class_at(typed, position - 1) * CLASSES + here
    keys[1] = (CLASSES + here) * CLASSES + class_at(typed, position + 1)
    keys[2] = (2 * CLASSES + min(position, 5)) * CLASSES + min(typed.length - position, 5)


cdef inline void cost_rows(const Costs* costs, const Spelling* typed, int position, int* rows) noexcept nogil:
    """The CONTEXTS + 1 rows that add up to the costs at a position of the query."""
    cdef int k
    context_keys(typed, position, rows)
    for k in range(CONTEXTS):
        rows[k] = costs.contexts[rows[k]]
    rows[CONTEXTS] = class_at(typed, position)


cdef inline void fetch_costs(const Costs* costs, const Spelling* typed) noexcept nogil:
    """Start loading the rows that go by two letters. The others are few, and stay in the cache."""
    cdef int rows[CONTEXTS + 1]
    cdef int position, k, line
    for position in range(min(typed.length + 1, 16) if costs.rows else 0):
        cost_rows(costs, typed, position, rows)
        for k in range(2):
            for line in range(COST_ROW // 64):
                prefetch(costs.rows + <size_t>rows[k] * COST_ROW + 64 * line)


cdef inline size_t trace_cell(int i, int j, int typed_length) noexcept nogil:
    """Where a trace keeps a cell: LANES edits, then LANES numbers of the digraph that ends at j."""
    return (<size_t>j * (typed_length + 1) + i) * 2 * LANES
