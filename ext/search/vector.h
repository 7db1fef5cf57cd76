/* Operations on 64 unsigned bytes, for the instruction set that this file is compiled for.
   vector.pxd says what each one does. All three versions give the same results. */
#ifndef SIMSEARCH_VECTOR_H
#define SIMSEARCH_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#include <intrin.h>
#define V static __forceinline
V int lowest_bit(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
V int count_bits(uint64_t x) { int n = 0; for (; x; x &= x - 1) n++; return n; }
V void prefetch(const void *p) { (void)p; }
#else
#define V static inline __attribute__((always_inline))
V int lowest_bit(uint64_t x) { return __builtin_ctzll(x); }
V int count_bits(uint64_t x) { return __builtin_popcountll(x); }
/* Without the empty statement, GCC removes a loop that does nothing but prefetch. */
V void prefetch(const void *p) { __builtin_prefetch(p); __asm__ volatile(""); }
#endif

#if defined(__AVX512BW__)
#include <immintrin.h>

typedef __m512i vec;
#define BINARY(name, op) V vec name(vec a, vec b) { return _mm512_##op(a, b); }
#define QUARTER(p) _mm_loadu_si128((const __m128i *)(p))

V vec v_load(const uint8_t *p) { return _mm512_loadu_si512(p); }
V void v_store(uint8_t *p, vec a) { _mm512_storeu_si512(p, a); }
V vec v_splat(uint8_t x) { return _mm512_set1_epi8((char)x); }
V vec v_quarters(const uint8_t *a, const uint8_t *b, const uint8_t *c, const uint8_t *d) {
    vec r = _mm512_inserti32x4(_mm512_castsi128_si512(QUARTER(a)), QUARTER(b), 1);
    return _mm512_inserti32x4(_mm512_inserti32x4(r, QUARTER(c), 2), QUARTER(d), 3);
}
BINARY(v_and, and_si512)
BINARY(v_or, or_si512)
BINARY(v_xor, xor_si512)
V vec v_parity(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0x96); }
V vec v_majority(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0xe8); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) {
    return _mm512_mask_mov_epi8(no, _mm512_cmpeq_epi8_mask(a, b), yes);
}
V vec v_lookup(const uint8_t *table, vec i) { return _mm512_permutexvar_epi8(i, v_load(table)); }
V vec v_tally(vec tally, vec bits) { return _mm512_add_epi64(tally, _mm512_popcnt_epi64(bits)); }
V unsigned v_nonzero_words(vec a) { return _mm512_test_epi64_mask(a, a); }

#elif defined(__AVX2__)
#include <immintrin.h>

typedef struct { __m256i h[2]; } vec;
#define HALVES(value) vec r; int k = 0; r.h[0] = value; k = 1; r.h[1] = value; (void)k; return r
#define BINARY(name, op) V vec name(vec a, vec b) { HALVES(_mm256_##op(a.h[k], b.h[k])); }
#define QUARTER(p) _mm_loadu_si128((const __m128i *)(p))

V vec v_load(const uint8_t *p) { HALVES(_mm256_loadu_si256((const __m256i *)p + k)); }
V void v_store(uint8_t *p, vec a) {
    _mm256_storeu_si256((__m256i *)p, a.h[0]);
    _mm256_storeu_si256((__m256i *)p + 1, a.h[1]);
}
V vec v_splat(uint8_t x) { HALVES(_mm256_set1_epi8((char)x)); }
V vec v_quarters(const uint8_t *a, const uint8_t *b, const uint8_t *c, const uint8_t *d) {
    HALVES(_mm256_set_m128i(QUARTER(k ? d : b), QUARTER(k ? c : a)));
}
BINARY(v_or, or_si256)
BINARY(v_xor, xor_si256)
BINARY(v_and, and_si256)
V vec v_parity(vec a, vec b, vec c) { return v_xor(a, v_xor(b, c)); }
V vec v_majority(vec a, vec b, vec c) { return v_or(v_and(b, c), v_and(a, v_xor(b, c))); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) {
    HALVES(_mm256_blendv_epi8(no.h[k], yes.h[k], _mm256_cmpeq_epi8(a.h[k], b.h[k])));
}
/* A shuffle gives zero where the index has its top bit set, which selects one sixteenth-row of four. */
V __m256i lookup_row(const uint8_t *table, __m256i i, int row) {
    __m256i within = _mm256_adds_epu8(_mm256_xor_si256(i, _mm256_set1_epi8(16 * row)), _mm256_set1_epi8(0x70));
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(QUARTER(table + 16 * row)), within);
}
V vec v_lookup(const uint8_t *table, vec i) {
    HALVES(_mm256_or_si256(_mm256_or_si256(lookup_row(table, i.h[k], 0), lookup_row(table, i.h[k], 1)),
                           _mm256_or_si256(lookup_row(table, i.h[k], 2), lookup_row(table, i.h[k], 3))));
}
V __m256i bits_by_word(__m256i a) {
    const __m256i counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    __m256i low = _mm256_shuffle_epi8(counts, _mm256_and_si256(a, nibble));
    __m256i high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(a, 4), nibble));
    return _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256());
}
V vec v_tally(vec tally, vec bits) { HALVES(_mm256_add_epi64(tally.h[k], bits_by_word(bits.h[k]))); }
V unsigned v_nonzero_words(vec a) {
    int low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a.h[0], _mm256_setzero_si256())));
    int high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a.h[1], _mm256_setzero_si256())));
    return (high << 4 | low) ^ 0xff;
}

#else
/* Plain loops, which compilers turn into SSE2 or NEON. */
typedef struct { uint8_t b[64]; } vec;
#define BYTES(value) vec r; for (int k = 0; k < 64; k++) r.b[k] = (uint8_t)(value); return r
#define PLAIN(name, value) V vec name(vec a, vec b) { BYTES(value); }
#define A a.b[k]
#define B b.b[k]

V vec v_load(const uint8_t *p) { BYTES(p[k]); }
V void v_store(uint8_t *p, vec a) { memcpy(p, a.b, 64); }
V vec v_splat(uint8_t x) { BYTES(x); }
V vec v_quarters(const uint8_t *a, const uint8_t *b, const uint8_t *c, const uint8_t *d) {
    vec r;
    memcpy(r.b, a, 16), memcpy(r.b + 16, b, 16), memcpy(r.b + 32, c, 16), memcpy(r.b + 48, d, 16);
    return r;
}
PLAIN(v_and, A & B)
PLAIN(v_or, A | B)
PLAIN(v_xor, A ^ B)
PLAIN(v_min, A < B ? A : B)
PLAIN(v_add, (uint8_t)(A + B) | -((uint8_t)(A + B) < A))
PLAIN(v_subtract, A - (A < B ? A : B))
V vec zip(vec a, vec b, int half) {
    vec r;
    for (int q = 0; q < 64; q += 16)
        for (int k = 0; k < 8; k++) r.b[q + 2 * k] = a.b[q + half + k], r.b[q + 2 * k + 1] = b.b[q + half + k];
    return r;
}
V vec v_zip_low(vec a, vec b) { return zip(a, b, 0); }
V vec v_zip_high(vec a, vec b) { return zip(a, b, 8); }
V vec v_parity(vec a, vec b, vec c) { BYTES(A ^ B ^ c.b[k]); }
V vec v_majority(vec a, vec b, vec c) { BYTES((B & c.b[k]) | (A & (B ^ c.b[k]))); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) { BYTES(no.b[k] ^ ((yes.b[k] ^ no.b[k]) & -(A == B))); }
#if defined(__aarch64__)
#include <arm_neon.h>
V vec v_lookup(const uint8_t *table, vec i) {
    vec r;
    for (int q = 0; q < 64; q += 16) vst1q_u8(r.b + q, vqtbl4q_u8(vld1q_u8_x4(table), vld1q_u8(i.b + q)));
    return r;
}
#else
V vec v_lookup(const uint8_t *table, vec i) { BYTES(table[i.b[k]]); }
#endif
V vec v_tally(vec tally, vec bits) {
    uint64_t sums[8], words[8];
    memcpy(sums, tally.b, 64), memcpy(words, bits.b, 64);
    for (int w = 0; w < 8; w++) sums[w] += count_bits(words[w]);
    return v_load((const uint8_t *)sums);
}
V unsigned v_nonzero_words(vec a) {
    uint64_t words[8];
    unsigned bits = 0;
    memcpy(words, a.b, 64);
    for (int w = 0; w < 8; w++) bits |= (unsigned)(words[w] != 0) << w;
    return bits;
}
#undef A
#undef B
#endif

#ifdef BINARY
BINARY(v_min, min_epu8)
BINARY(v_add, adds_epu8)
BINARY(v_subtract, subs_epu8)
BINARY(v_zip_low, unpacklo_epi8)
BINARY(v_zip_high, unpackhi_epi8)
#endif

V uint64_t v_word(const vec *array, size_t i) {
    uint64_t word;
    memcpy(&word, (const uint8_t *)array + 8 * i, 8);
    return word;
}
V size_t v_total(vec tally) {
    uint64_t total = 0;
    for (int w = 0; w < 8; w++) total += v_word(&tally, w);
    return (size_t)total;
}

/* The widest path that this processor and system support: 0 portable, 1 AVX2, 2 AVX-512. */
static inline int widest_path(void) {
#if defined(_M_X64)
    int r[4];
    __cpuid(r, 1);
    unsigned long long saved = r[2] >> 27 & 1 ? _xgetbv(0) : 0;
    __cpuidex(r, 7, 0);
    if ((saved & 6) != 6 || (r[1] & 0x128) != 0x128) return 0;
    return (saved & 0xe0) == 0xe0 && (r[1] & 0xc0010000) == 0xc0010000 && (r[2] & 0x4002) == 0x4002 ? 2 : 1;
#elif defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return 0;
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vpopcntdq") ? 2 : 1;
#else
    return 0;
#endif
}

#undef V
#endif
