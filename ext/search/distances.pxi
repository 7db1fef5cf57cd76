# Exact comparison of a query with a vector of words at once, one word to a lane. Start reading at `compare`.
#
# Strings are at most LONGEST symbols, so every count fits in a byte. Position 0 and position
# length + 1 of a string hold its edges.

cdef enum:
    POSITIONS = LONGEST + 22  # both edges, and room for whole 16-column tiles


ctypedef struct Typed:  # a Spelling in the bytes that the lanes use
    int length
    uint8_t bytes[POSITIONS]


ctypedef struct Strings:  # the letters, or the codes, of WIDTH words
    const uint8_t* starts[WIDTH]
    uint8_t lengths[WIDTH]


ctypedef struct Columns:  # WIDTH words: column j holds the j-th symbol of each
    vec at[POSITIONS]
    vec lengths
    int longest


ctypedef struct Bench:  # the scratch memory of `compare`
    Columns words
    vec cells[3][POSITIONS]  # the last three columns of an edit table
    uint8_t costs[POSITIONS][TABLES][CLASSES]  # at each position of the query
    uint8_t narrowed[WIDTH][POSITIONS]


cdef void compare(const Lexicon* lexicon, const Comparison* how, const Query* query, const uint32_t* ids,
                  size_t count, Counts* counts, uint8_t* trace, uint8_t* scratch) noexcept nogil:
    cdef Bench* bench = <Bench*>scratch
    cdef Typed letters, code
    cdef Strings spellings, codes
    cdef size_t first = 0, lane, i
    cdef int half = (query.letters.length + 1) // 2
    cdef Counts* out
    type_out(lexicon, &query.letters, LONGEST, &letters)
    type_out(lexicon, &query.code, how.code_length, &code)
    # Half of the costs are added up while the entries load, and half while their records do.
    add_up_costs(&how.costs, &query.letters, 0, half, bench)
    for i in range(count):
        prefetch(lexicon.records + lexicon.entries[ids[i]].start)
    add_up_costs(&how.costs, &query.letters, half, query.letters.length + 1, bench)
    while first < count:
        out, lane = counts + first // LANES, first % LANES
        locate(lexicon, ids + first, count - first, &spellings, &codes)
        gather(lexicon, &spellings, LONGEST, &query.letters, bench)
        v_store(out.letters + lane, common_ngrams(&letters, &bench.words, 1, 0))
        if how.ngram == 2:  # a constant lets the compiler unroll the commonest case
            v_store(out.ngrams + lane, common_ngrams(&letters, &bench.words, 2, 1))
        else:
            v_store(out.ngrams + lane, common_ngrams(&letters, &bench.words, how.ngram, 1))
        v_store(out.distance + lane, edit_distance(&letters, bench))
        if not how.costs.rows:
            v_store(out.cost + lane, v_splat(0))
        elif trace:
            v_store(out.cost + lane, edit_cost(&letters, &how.costs, bench, trace + lane))
        else:
            v_store(out.cost + lane, edit_cost(&letters, &how.costs, bench, NULL))
        gather(lexicon, &codes, how.code_length, &query.code, bench)
        v_store(out.code_distance + lane, edit_distance(&code, bench))
        first += WIDTH


cdef inline uint8_t narrow(uint16_t symbol, const Spelling* typed, uint8_t otherwise) noexcept nogil:
    """A byte for a symbol of a large alphabet. Rare symbols need only be told apart if they were typed."""
    cdef int i
    if symbol < CLASSES - 1:
        return symbol
    for i in range(min(typed.length, UNKNOWN - CLASSES)):
        if typed.symbols[i] == symbol:
            return CLASSES + i
    return otherwise


cdef void type_out(const Lexicon* lexicon, const Spelling* spelling, int limit, Typed* typed) noexcept nogil:
    cdef int i
    cdef uint16_t symbol
    typed.length = min(spelling.length, limit)
    typed.bytes[0] = typed.bytes[typed.length + 1] = 0
    for i in range(typed.length):
        symbol = spelling.symbols[i]
        if symbol == 0:
            symbol = UNKNOWN
        elif lexicon.width == 2:
            symbol = narrow(symbol, spelling, UNKNOWN)
        typed.bytes[i + 1] = symbol


cdef inline void locate(const Lexicon* lexicon, const uint32_t* ids, size_t count, Strings* letters,
                        Strings* codes) noexcept nogil:
    """Lanes past `count` repeat the last word."""
    cdef const Entry* entries = lexicon.entries
    cdef const uint8_t* records = lexicon.records
    cdef size_t width = lexicon.width, lane
    cdef Entry entry
    for lane in range(<size_t>WIDTH):
        entry = entries[ids[min(lane, count - 1)]]
        letters.starts[lane], letters.lengths[lane] = records + entry.start, entry.letters
        codes.starts[lane], codes.lengths[lane] = records + entry.start + entry.letters * width, entry.code


cdef void gather(const Lexicon* lexicon, Strings* strings, int limit, const Spelling* typed,
                 Bench* bench) noexcept nogil:
    """Turn strings into columns."""
    cdef Columns* words = &bench.words
    cdef const uint8_t** starts = strings.starts
    cdef uint8_t longest = 0
    cdef int lane, j
    cdef vec beyond, lengths = v_min(v_load(strings.lengths), v_splat(limit))
    for lane in range(WIDTH):
        longest = strings.lengths[lane] if strings.lengths[lane] > longest else longest
    longest = min(longest, limit)
    if lexicon.width == 2:
        for lane in range(WIDTH):
            for j in range(strings.lengths[lane]):
                bench.narrowed[lane][j] = narrow(symbol_at(starts[lane], 2, j), typed, CLASSES - 1)
            starts[lane] = bench.narrowed[lane]
    for j in range((longest + 15) // 16):
        transpose(starts, 16 * j, words.at + 1 + 16 * j)
    words.longest = longest
    words.lengths = lengths
    words.at[0] = v_splat(0)
    for j in range(1, longest + 2):
        beyond = v_subtract(v_splat(j), lengths)
        words.at[j] = v_if_equal(
            beyond, v_splat(0), words.at[j], v_if_equal(beyond, v_splat(1), v_splat(0), v_splat(FILLER))
        )


cdef inline void transpose(const uint8_t** starts, int offset, vec* columns) noexcept nogil:
    """Sixteen symbols of each word. Four perfect shuffles transpose each 16 by 16 tile."""
    cdef vec a[16]
    cdef vec b[16]
    cdef int i
    for i in range(16):
        a[i] = v_tiles(starts + i, offset)
    shuffle(a, b)
    shuffle(b, a)
    shuffle(a, b)
    shuffle(b, columns)


cdef inline void shuffle(const vec* rows, vec* result) noexcept nogil:
    cdef int i
    for i in range(8):
        result[2 * i] = v_zip_low(rows[i], rows[i + 8])
        result[2 * i + 1] = v_zip_high(rows[i], rows[i + 8])


cdef inline vec common_ngrams(const Typed* typed, const Columns* words, int n, int edge) noexcept nogil:
    """The size of the intersection of two multisets of n-grams, with or without an edge at each end."""
    cdef int first = 1 - edge, i, j, k, earlier
    cdef int last = typed.length + edge - n + 1, last_column = words.longest + edge - n + 1
    cdef vec common = v_splat(0), one = v_splat(1), found, difference, head, tail
    cdef bint same
    for i in range(first, last + 1):
        earlier = 0
        for j in range(first, i):
            same = True
            for k in range(n):
                same &= typed.bytes[i + k] == typed.bytes[j + k]
            earlier += same
        found = v_splat(0)
        head = v_splat(typed.bytes[i])
        tail = v_splat(typed.bytes[i + n - 1])
        for j in range(first, last_column + 1):
            difference = v_or(v_xor(words.at[j], head), v_xor(words.at[j + n - 1], tail))
            for k in range(1, n - 1):
                difference = v_or(difference, v_xor(words.at[j + k], v_splat(typed.bytes[i + k])))
            found = v_add(found, v_subtract(one, difference))
        common = v_add(common, v_min(v_subtract(found, v_splat(earlier)), one))
    return common


cdef vec edit_distance(const Typed* typed, Bench* bench) noexcept nogil:
    """Optimal string alignment: Levenshtein's edits, and swaps of neighbours (Damerau, 1964)."""
    cdef const Columns* words = &bench.words
    cdef vec* now = bench.cells[0] + 1
    cdef vec* last = bench.cells[1] + 1
    cdef vec* older = bench.cells[2] + 1
    cdef int m = typed.length, i, j
    cdef vec one = v_splat(1), result = v_splat(m), letter, before, key, differs, differed, cell, best
    for i in range(-1, m + 1):
        now[i] = v_splat(i)
        last[i] = v_splat(255)
    bench.cells[2][0] = v_splat(255)
    for j in range(1, words.longest + 1):
        now, last, older = older, now, last
        letter = words.at[j]
        before = words.at[j - 1]
        cell = now[0] = v_splat(j)
        differed = one
        for i in range(1, m + 1):
            key = v_splat(typed.bytes[i])
            differs = v_xor(key, letter)
            best = v_if_equal(v_or(differed, v_xor(key, before)), v_splat(0), v_min(older[i - 2], last[i]), last[i])
            best = v_min(v_add(best, one), v_add(last[i - 1], v_min(differs, one)))
            cell = now[i] = v_min(best, v_add(cell, one))
            differed = differs
        result = v_if_equal(words.lengths, v_splat(j), cell, result)
    return result


cdef void add_up_costs(const Costs* costs, const Spelling* typed, int start, int end, Bench* bench) noexcept nogil:
    cdef int rows[CONTEXTS + 1]
    cdef const uint8_t* starts[CONTEXTS + 1]
    cdef vec total
    cdef int i, k, row
    for i in range(start, end if costs.rows else 0):
        cost_rows(costs, typed, i, rows)
        for row in range(CONTEXTS + 1):
            starts[row] = <const uint8_t*>costs.rows + <size_t>rows[row] * COST_ROW
        for k in range(COST_ROW // WIDTH):
            total = v_load(starts[0] + k * WIDTH)
            for row in range(1, CONTEXTS + 1):
                total = v_add_signed(total, v_load(starts[row] + k * WIDTH))
            v_store(<uint8_t*>bench.costs[i] + k * WIDTH, v_max_signed(total, v_splat(0)))


cdef inline int table_size(vec values) noexcept nogil:
    """How much of a table these indices read. Most alphabets need only half, which narrow vectors read faster."""
    return 64 if v_nonzero_words(v_subtract(values, v_splat(31))) else 32


cdef inline vec find_digraphs(const Costs* costs, vec first, const indices* second, int size) noexcept nogil:
    """The number of each pair of classes, or 0 if the pair has no costs of its own."""
    cdef vec number = v_splat(0)
    cdef const uint8_t* table = costs.digraphs
    cdef int _
    for _ in range(DIGRAPH_ROUNDS):
        number = v_if_equal(v_lookup(table, second, size), first, v_lookup(table + CLASSES, second, size), number)
        table += 2 * CLASSES
    return v_min(number, v_splat(CLASSES - 1))


cdef inline vec edit_cost(const Typed* typed, const Costs* costs, Bench* bench, uint8_t* trace) noexcept nogil:
    """The cheapest way to type each word as the query, by substring edits (Brill and Moore, 2000).

    An edit has up to two letters a side, and its cost also depends on the typed letters around it.
    """
    cdef const Columns* words = &bench.words
    cdef vec* now = bench.cells[0] + 2
    cdef vec* last = bench.cells[1] + 2
    cdef vec* older = bench.cells[2] + 2
    cdef int m = typed.length, size, i, j
    cdef const uint8_t* table
    cdef indices kinds, digraphs
    cdef vec zero = v_splat(0), never = v_splat(255), result = never, kind = zero
    cdef vec letter, before, digraph, kind_before, key, differs, differed, cell, above
    cdef vec keep, replace, swap, extra, missing, two_for_one, one_for_two, two_for_two, none_for_two, edit
    for i in range(-2, m + 1):
        now[i] = last[i] = older[i] = never
    for j in range(words.longest + 1):
        now, last, older = older, now, last
        letter = words.at[j]
        before = words.at[j - 1] if j else never
        kind_before = kind
        kind = v_if_equal(letter, v_splat(FILLER), zero, v_min(letter, v_splat(CLASSES - 1)))
        kinds, size = v_indices(kind), table_size(kind)
        digraph = find_digraphs(costs, kind_before, &kinds, size)
        digraphs = v_indices(digraph)
        above = differed = never
        for i in range(m + 1):
            table = bench.costs[i][0]
            key = v_splat(typed.bytes[i])
            differs = v_xor(key, letter)
            keep = v_splat(table[SINGLES * CLASSES])
            replace = v_lookup(table + REPLACE * CLASSES, &kinds, size)
            replace = v_add(last[i - 1], v_if_equal(differs, zero, keep, replace))
            swap = v_add(older[i - 2], v_splat(table[SINGLES * CLASSES + 1]))
            swap = v_if_equal(v_or(differed, v_xor(key, before)), zero, swap, never)
            extra = v_add(above, v_lookup(table + EXTRA * CLASSES, &kinds, size))
            missing = v_add(last[i], v_lookup(table + MISSING * CLASSES, &kinds, size))
            two_for_one = v_add(last[i - 2], v_lookup(table + TWO_FOR_ONE * CLASSES, &kinds, size))
            one_for_two = v_add(older[i - 1], v_lookup(table + ONE_FOR_TWO * CLASSES, &digraphs, CLASSES))
            two_for_two = v_add(older[i - 2], v_lookup(table + TWO_FOR_TWO * CLASSES, &digraphs, CLASSES))
            none_for_two = v_add(older[i], v_lookup(table + NONE_FOR_TWO * CLASSES, &digraphs, CLASSES))
            cell = v_min(v_min(replace, swap), v_min(missing, two_for_one))
            cell = v_min(v_min(cell, v_min(one_for_two, v_min(two_for_two, none_for_two))), extra)
            if i == 0 and j == 0:
                cell = zero
            above = now[i] = cell
            differed = differs
            if trace:
                edit = v_if_equal(cell, two_for_two, v_splat(TWO_FOR_TWO), v_splat(NONE_FOR_TWO))
                edit = v_if_equal(cell, one_for_two, v_splat(ONE_FOR_TWO), edit)
                edit = v_if_equal(cell, two_for_one, v_splat(TWO_FOR_ONE), edit)
                edit = v_if_equal(cell, swap, v_splat(SWAP), edit)
                edit = v_if_equal(cell, replace, v_if_equal(differs, zero, v_splat(KEEP), v_splat(REPLACE)), edit)
                edit = v_if_equal(cell, missing, v_splat(MISSING), edit)
                edit = v_if_equal(cell, extra, v_splat(EXTRA), edit)
                v_store(trace + trace_cell(i, j, m), edit)
                v_store(trace + trace_cell(i, j, m) + LANES, digraph)
        result = v_if_equal(words.lengths, v_splat(j), above, result)
    return result
