from libc.stdint cimport uint8_t, uint64_t


cdef extern from "vector.h" nogil:
    ctypedef struct vec:  # 64 unsigned bytes, called lanes
        pass

    vec v_load(const uint8_t*)
    void v_store(uint8_t*, vec)
    vec v_splat(uint8_t)
    vec v_quarters(const uint8_t*, const uint8_t*, const uint8_t*, const uint8_t*)  # 16 bytes from each
    vec v_zip_low(vec, vec)  # in each quarter, interleave the first eight lanes
    vec v_zip_high(vec, vec)  # or the last eight

    vec v_add(vec, vec)  # stops at 255
    vec v_subtract(vec, vec)  # stops at 0
    vec v_min(vec, vec)
    vec v_if_equal(vec a, vec b, vec yes, vec no)
    vec v_lookup(const uint8_t* table, vec indices)  # indices are below 64

    vec v_and(vec, vec)
    vec v_or(vec, vec)
    vec v_xor(vec, vec)
    vec v_parity(vec, vec, vec)  # with v_majority, a full adder on 512 bits
    vec v_majority(vec, vec, vec)
    vec v_tally(vec tally, vec bits)  # adds the number of set bits to a tally that began as zeros
    size_t v_total(vec tally)
    uint64_t v_word(const vec*, size_t)  # the i-th 64-bit word of an array
    unsigned v_nonzero_words(vec)  # one bit for each 64-bit word

    int lowest_bit(uint64_t)
    int count_bits(uint64_t)
    void prefetch(const void*)
    int widest_path()
