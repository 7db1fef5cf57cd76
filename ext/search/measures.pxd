from libc.stdint cimport int32_t, uint8_t

cdef enum:
    FACTORS = 5  # C, N, E, S, prior
    CURVES = 5  # read at the edit cost, the distance, the code distance, the prior and the unshared letters


cdef packed struct Measures:  # all that is known of one candidate; simsearch.ranking.measures mirrors it
    int32_t id  # -1 for none
    float score  # this and the next two are logarithms
    float factors[FACTORS]
    float similarities[4]  # C, N, E and S, before exponents and curves
    uint8_t counts[CURVES]  # where each curve was read
    uint8_t capital
    uint8_t slipped  # 1 if it is scored as a random slip, whatever its similarities and its cost
    uint8_t unused
