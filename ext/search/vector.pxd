from libc.stdint cimport uint8_t, uint64_t


cdef extern from "vector.h" nogil:
    enum:
        WIDTH  # 16, 32 or 64
        PIECES  # vectors in 64 bytes

    ctypedef struct vec:  # WIDTH unsigned bytes, called lanes; each 16 are a tile
        pass

    ctypedef struct indices:
        pass

    vec v_load(const uint8_t*)
    void v_store(uint8_t*, vec)
    vec v_splat(uint8_t)
    vec v_tiles(const uint8_t** starts, int offset)  # tile t is read from starts[16 * t] + offset
    vec v_zip_low(vec, vec)  # in each tile, interleave the first eight lanes
    vec v_zip_high(vec, vec)  # or the last eight

    vec v_add(vec, vec)  # stops at 255
    vec v_subtract(vec, vec)  # stops at 0
    vec v_add_signed(vec, vec)  # stops at -128 and 127
    vec v_max_signed(vec, vec)
    vec v_min(vec, vec)
    vec v_if_equal(vec a, vec b, vec yes, vec no)
    indices v_indices(vec)  # made ready for many lookups
    vec v_lookup(const uint8_t* table, const indices*, int size)  # the indices are below `size`: 32 or 64

    vec v_and(vec, vec)
    vec v_or(vec, vec)
    vec v_xor(vec, vec)
    vec v_parity(vec, vec, vec)  # with v_majority, a full adder on each bit
    vec v_majority(vec, vec, vec)
    vec v_zero_quads(vec)  # all ones in each four bytes that are zero, and zeros elsewhere
    unsigned v_full_quads(vec)  # from such a vector, one bit for each four bytes
    vec v_tally(vec tally, vec bits)  # adds the number of set bits to a tally that began as zeros
    size_t v_total(vec tally)
    uint64_t v_word(const vec*, size_t)  # the i-th 64-bit word of an array
    unsigned v_nonzero_words(vec)  # one bit for each 64-bit word

    int lowest_bit(uint64_t)
    int count_bits(uint64_t)
    void prefetch(const void*)
    int widest_path()
