# From a model's file, which is small, to the arrays of trigrams.pxd, which are quick to read.
#
# simsearch/ngrams/packing.py describes the file. Its offsets are clamped, so a damaged one gives wrong
# scores and never a read out of bounds.

LAYOUT = 2  # raise it with any change to these arrays, since they are cached

cdef enum:
    QUEUE = 16  # n-grams that wait while their buckets load

cdef uint32_t PRESENT = 0x80000000
cdef double LOAD = 6.25  # n-grams in a bucket, on average


ctypedef struct Filling:
    Bucket* buckets
    uint32_t count
    size_t queued
    uint64_t codes[QUEUE]
    uint32_t levels[QUEUE]


def lay_out(dict sections, meta):
    """The header fields and the sections that a Scorer takes."""
    cdef size_t size = len(sections["logs"]) // 4
    require(END < size < 1 << 24 and len(sections["bigrams"]) + len(sections["trigrams"]) < 1 << 30, "bad sizes")
    packings = meta["packings"]
    require(all([0 < packing["bits"] < 32 for packing in packings.values()]), "bad packing")
    bits = [packings[name]["bits"] for name in ("bigrams", "links", "trigrams")]
    shift = bits[0] if bits[0] + bits[1] < 32 else 0
    made = {name: sections[name] for name in ("words", "frequencies", "vectors")}
    made["unigrams"] = unigrams_of(sections, size)
    made["buckets"] = buckets_of(sections, size, bits, shift)
    made["tables"] = turned(sections["table"])
    made["starts"], made["slots"], made["sieve"] = word_index(str(sections["words"], "utf-8"), size)
    return {"unit": float(meta["unit"]), "scales": packings, "shift": shift}, made


cdef uint8_t* start_of(buffer) except NULL:
    cdef uint8_t[::1] view = buffer
    return &view[0]


cdef aligned_zeros(size_t size):
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


cdef unigrams_of(dict sections, size_t size):
    cdef list buffers = []
    cdef const float* logs = <const float*>hold(buffers, sections["logs"], 4 * size)
    cdef const float* backoffs = <const float*>hold(buffers, sections["backoffs"], 4 * size)
    cdef const float* emissions = <const float*>hold(buffers, sections["emissions"], 4 * size)
    cdef const uint8_t* classes = hold(buffers, sections["classes"], size)
    cdef size_t i
    made = aligned_zeros(size * sizeof(Word))
    cdef Word* words = <Word*>start_of(made)
    for i in range(size):
        words[i] = Word(logs[i], backoffs[i], emissions[i], classes[i])
    return made


cdef buckets_of(dict sections, size_t size, list widths, int shift):
    cdef list buffers = []
    cdef uint32_t pairs = len(sections["bigrams"]) // 4, triples = len(sections["trigrams"]) // 4, pair, triple
    cdef const uint32_t* firsts = <const uint32_t*>hold(buffers, sections["firsts"], 4 * size + 4)
    cdef const uint32_t* bigrams = <const uint32_t*>hold(buffers, sections["bigrams"], 4 * pairs)
    cdef const uint32_t* links = <const uint32_t*>hold(buffers, sections["links"], 4 * pairs + 4)
    cdef const uint32_t* trigrams = <const uint32_t*>hold(buffers, sections["trigrams"], 4 * triples)
    cdef int[3] bits = widths
    cdef Filling table
    cdef uint32_t backoff
    cdef int32_t u, v
    cdef int _
    require(links[pairs] >> bits[1] == triples, "bad links")
    table.count, table.queued = <uint32_t>((pairs * (1 if shift else 2) + triples) / LOAD) + 2, 0
    made = aligned_zeros(table.count * sizeof(Bucket))
    table.buckets = <Bucket*>start_of(made)
    # Common words come first, so it is rare n-grams that find their buckets full.
    with nogil:
        pair = triple = 0
        for u in range(<int32_t>size):
            while pair < min(firsts[u + 1], pairs):
                v = bigrams[pair] >> bits[0]
                backoff = level(links[pair], bits[1])
                if not shift:
                    enqueue(&table, gram_code(u, v, BACKOFF), PRESENT | backoff)
                    backoff = 0
                enqueue(&table, gram_code(u, v, NO_ID), PRESENT | backoff << shift | level(bigrams[pair], bits[0]))
                pair += 1
                while triple < min(links[pair] >> bits[1], triples):
                    enqueue(
                        &table, gram_code(u, v, trigrams[triple] >> bits[2]),
                        PRESENT | level(trigrams[triple], bits[2])
                    )
                    triple += 1
        for _ in range(QUEUE):
            enqueue(&table, 0, 0)
    return made


cdef inline uint32_t level(uint32_t entry, int bits) noexcept nogil:
    return entry & ((1u << bits) - 1)


cdef inline void enqueue(Filling* table, uint64_t code, uint32_t levels) noexcept nogil:
    cdef size_t turn = table.queued % QUEUE
    if table.queued >= QUEUE:
        insert(table, table.codes[turn], table.levels[turn])
    table.codes[turn], table.levels[turn] = code, levels
    table.queued += 1
    prefetch(table.buckets + bucket_of(code, table.count))


cdef inline void insert(Filling* table, uint64_t code, uint32_t levels) noexcept nogil:
    cdef uint32_t place = bucket_of(code, table.count)
    cdef int used = 0, i
    while table.buckets[place].levels[BUCKET - 1]:
        table.buckets[place].checks[spill_of(code)] |= 1
        place = (place + 1) % table.count
    for i in range(BUCKET):
        used += table.buckets[place].levels[i] != 0
    table.buckets[place].checks[used], table.buckets[place].levels[used] = check_of(code) - 1, levels


cdef turned(source):
    """The class table by (first, middle), by (first, last) and by (middle, last)."""
    cdef size_t groups = round(len(source) ** (1.0 / 3)), cube = groups * groups * groups, a, b, c
    cdef list buffers = []
    cdef const uint8_t* table = hold(buffers, source, cube)
    require(groups > 0, "there are no classes")
    made = aligned_zeros(3 * cube)
    cdef uint8_t* tables = start_of(made)
    memcpy(tables, table, cube)
    for a in range(groups):
        for c in range(groups):
            for b in range(groups):
                tables[cube + (a * groups + c) * groups + b] = table[(a * groups + b) * groups + c]
                tables[2 * cube + (a * groups + c) * groups + b] = table[(b * groups + a) * groups + c]
    return made


cdef inline uint32_t id_mask_of(size) except 0:
    return (1 << size.bit_length()) - 1


cdef tuple word_index(str words, size_t size):
    cdef uint32_t id_mask = id_mask_of(size), mask = 2 * id_mask + 1, count = 0, code = 0, place, letter
    cdef Py_ssize_t i, length = len(words)
    require(<size_t>words.count("\n") + 1 == size and length < 1 << 31, "its vocabulary does not fit its arrays")
    made = bytearray(4 * size + 4), bytearray(4 * <size_t>mask + 4), bytearray(4 * <size_t>(mask >> 3) + 4)
    cdef uint32_t* starts = <uint32_t*>start_of(made[0])
    cdef uint32_t* slots = <uint32_t*>start_of(made[1])
    cdef uint32_t* sieve = <uint32_t*>start_of(made[2])
    for i in range(length + 1):
        letter = <Py_UCS4>words[i] if i < length else 10
        if letter != 10:
            code = hashed(code, letter)
            continue
        count += 1
        starts[count], place = i + 1, code
        while slots[place & mask]:
            place += 1
        sieve[code & mask >> 3] |= sieve_bits(code)
        slots[place & mask], code = code & ~id_mask | count, 0
    return made
