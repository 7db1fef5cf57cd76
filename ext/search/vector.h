/* Operations on one register of unsigned bytes, for the instruction set that this file is compiled for.
   vector.pxd says what each one does. The width differs; the search's results do not. */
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

#define BINARY(name, op) V vec name(vec a, vec b) { return op(a, b); }
#define TILE(p) _mm_loadu_si128((const __m128i *)(p))

#if defined(__AVX512BW__)
#include <immintrin.h>
#define WIDTH 64
#define X86(op) _mm512_##op
#define BITS(op) _mm512_##op##_si512
typedef __m512i vec;
typedef vec indices;

V vec v_tiles(const uint8_t *const *p, int at) {
    vec r = _mm512_inserti32x4(_mm512_castsi128_si512(TILE(p[0] + at)), TILE(p[16] + at), 1);
    return _mm512_inserti32x4(_mm512_inserti32x4(r, TILE(p[32] + at), 2), TILE(p[48] + at), 3);
}
V vec v_parity(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0x96); }
V vec v_majority(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0xe8); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) {
    return _mm512_mask_mov_epi8(no, _mm512_cmpeq_epi8_mask(a, b), yes);
}
V indices v_indices(vec i) { return i; }
V vec v_lookup(const uint8_t *table, const indices *i, int size) {
    return (void)size, _mm512_permutexvar_epi8(*i, _mm512_loadu_si512(table));
}
V vec v_tally(vec tally, vec bits) { return _mm512_add_epi64(tally, _mm512_popcnt_epi64(bits)); }
V vec v_zero_quads(vec a) { return _mm512_maskz_set1_epi32(_mm512_testn_epi32_mask(a, a), -1); }
V unsigned v_full_quads(vec a) { return _mm512_test_epi32_mask(a, a); }
V unsigned v_nonzero_words(vec a) { return _mm512_test_epi64_mask(a, a); }

#elif defined(__AVX2__)
#include <immintrin.h>
#define WIDTH 32
#define X86(op) _mm256_##op
#define BITS(op) _mm256_##op##_si256
#define EACH_TILE(p) _mm256_broadcastsi128_si256(TILE(p))
typedef __m256i vec;

V vec v_tiles(const uint8_t *const *p, int at) { return _mm256_set_m128i(TILE(p[16] + at), TILE(p[0] + at)); }
V unsigned v_full_quads(vec a) { return _mm256_movemask_ps(_mm256_castsi256_ps(a)); }
V unsigned v_nonzero_words(vec a) {
    return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, _mm256_setzero_si256()))) ^ 15;
}

#elif defined(__SSE4_1__) || defined(SIMSEARCH_SSE4)
#include <smmintrin.h>
#define WIDTH 16
#define X86(op) _mm_##op
#define BITS(op) _mm_##op##_si128
#define EACH_TILE(p) TILE(p)
typedef __m128i vec;

V vec v_tiles(const uint8_t *const *p, int at) { return TILE(p[0] + at); }
V unsigned v_full_quads(vec a) { return _mm_movemask_ps(_mm_castsi128_ps(a)); }
V unsigned v_nonzero_words(vec a) {
    return _mm_movemask_pd(_mm_castsi128_pd(_mm_cmpeq_epi64(a, _mm_setzero_si128()))) ^ 3;
}

#elif defined(__aarch64__)
#include <arm_neon.h>
#define WIDTH 16
typedef uint8x16_t vec;
typedef vec indices;

V vec v_load(const uint8_t *p) { return vld1q_u8(p); }
V void v_store(uint8_t *p, vec a) { vst1q_u8(p, a); }
V vec v_splat(uint8_t x) { return vdupq_n_u8(x); }
V vec v_tiles(const uint8_t *const *p, int at) { return vld1q_u8(p[0] + at); }
BINARY(v_and, vandq_u8)
BINARY(v_or, vorrq_u8)
BINARY(v_xor, veorq_u8)
BINARY(v_min, vminq_u8)
BINARY(v_add, vqaddq_u8)
BINARY(v_subtract, vqsubq_u8)
#define SIGNED(name, op) V vec name(vec a, vec b) { return vreinterpretq_u8_s8(op(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b))); }
SIGNED(v_add_signed, vqaddq_s8)
SIGNED(v_max_signed, vmaxq_s8)
BINARY(v_zip_low, vzip1q_u8)
BINARY(v_zip_high, vzip2q_u8)
V vec v_parity(vec a, vec b, vec c) { return v_xor(a, v_xor(b, c)); }
V vec v_majority(vec a, vec b, vec c) { return vbslq_u8(v_xor(b, c), a, b); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) { return vbslq_u8(vceqq_u8(a, b), yes, no); }
V indices v_indices(vec i) { return i; }
V vec v_lookup(const uint8_t *table, const indices *i, int size) {
    return size <= 32 ? vqtbl2q_u8(vld1q_u8_x2(table), *i) : vqtbl4q_u8(vld1q_u8_x4(table), *i);
}
V vec v_zero_quads(vec a) { return vreinterpretq_u8_u32(vceqzq_u32(vreinterpretq_u32_u8(a))); }
V vec v_tally(vec tally, vec bits) {
    return vreinterpretq_u8_u64(vpadalq_u32(vreinterpretq_u64_u8(tally), vpaddlq_u16(vpaddlq_u8(vcntq_u8(bits)))));
}
V unsigned v_full_quads(vec a) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vreinterpretq_u32_u8(a), vld1q_u32(bits)));
}
V unsigned v_nonzero_words(vec a) {
    uint64x2_t words = vreinterpretq_u64_u8(a);
    return (vgetq_lane_u64(words, 0) != 0) | (vgetq_lane_u64(words, 1) != 0) << 1;
}

#else
/* Plain loops, for any other processor. */
#define WIDTH 16
typedef struct { uint8_t b[WIDTH]; } vec;
typedef vec indices;
#define BYTES(value) vec r; for (int k = 0; k < WIDTH; k++) r.b[k] = (uint8_t)(value); return r
#define PLAIN(name, value) V vec name(vec a, vec b) { BYTES(value); }
#define A a.b[k]
#define B b.b[k]

V vec v_load(const uint8_t *p) { BYTES(p[k]); }
V void v_store(uint8_t *p, vec a) { memcpy(p, a.b, WIDTH); }
V vec v_splat(uint8_t x) { BYTES(x); }
V vec v_tiles(const uint8_t *const *p, int at) { return v_load(p[0] + at); }
PLAIN(v_and, A & B)
PLAIN(v_or, A | B)
PLAIN(v_xor, A ^ B)
PLAIN(v_min, A < B ? A : B)
PLAIN(v_add, (uint8_t)(A + B) | -((uint8_t)(A + B) < A))
PLAIN(v_subtract, A - (A < B ? A : B))
V int clipped_sum(int8_t a, int8_t b) { return a + b < -128 ? -128 : a + b > 127 ? 127 : a + b; }
PLAIN(v_add_signed, clipped_sum((int8_t)A, (int8_t)B))
PLAIN(v_max_signed, (int8_t)A > (int8_t)B ? A : B)
PLAIN(v_zip_low, k & 1 ? b.b[k / 2] : a.b[k / 2])
PLAIN(v_zip_high, k & 1 ? b.b[8 + k / 2] : a.b[8 + k / 2])
V vec v_parity(vec a, vec b, vec c) { BYTES(A ^ B ^ c.b[k]); }
V vec v_majority(vec a, vec b, vec c) { BYTES((B & c.b[k]) | (A & (B ^ c.b[k]))); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) { BYTES(no.b[k] ^ ((yes.b[k] ^ no.b[k]) & -(A == B))); }
V indices v_indices(vec i) { return i; }
V vec v_lookup(const uint8_t *table, const indices *i, int size) { (void)size; BYTES(table[i->b[k]]); }
V vec v_zero_quads(vec a) { BYTES(-!(a.b[k & ~3] | a.b[(k & ~3) + 1] | a.b[(k & ~3) + 2] | a.b[k | 3])); }
V vec v_tally(vec tally, vec bits) {
    uint64_t sums[2], words[2];
    memcpy(sums, tally.b, WIDTH), memcpy(words, bits.b, WIDTH);
    for (int w = 0; w < 2; w++) sums[w] += count_bits(words[w]);
    return v_load((const uint8_t *)sums);
}
V unsigned v_full_quads(vec a) { return (a.b[0] & 1) | (a.b[4] & 2) | (a.b[8] & 4) | (a.b[12] & 8); }
V unsigned v_nonzero_words(vec a) {
    uint64_t words[2];
    memcpy(words, a.b, WIDTH);
    return (words[0] != 0) | (words[1] != 0) << 1;
}
#undef A
#undef B
#endif

#define PIECES (64 / WIDTH)

#ifdef X86
V vec v_load(const uint8_t *p) { return BITS(loadu)((const vec *)p); }
V void v_store(uint8_t *p, vec a) { BITS(storeu)((vec *)p, a); }
V vec v_splat(uint8_t x) { return X86(set1_epi8)((char)x); }
BINARY(v_and, BITS(and))
BINARY(v_or, BITS(or))
BINARY(v_xor, BITS(xor))
BINARY(v_min, X86(min_epu8))
BINARY(v_add, X86(adds_epu8))
BINARY(v_subtract, X86(subs_epu8))
BINARY(v_add_signed, X86(adds_epi8))
BINARY(v_max_signed, X86(max_epi8))
BINARY(v_zip_low, X86(unpacklo_epi8))
BINARY(v_zip_high, X86(unpackhi_epi8))
#endif

#ifdef EACH_TILE /* SSE4 and AVX2, whose shuffles read tables of 16 */
typedef struct { vec rows[4]; } indices;

V vec v_parity(vec a, vec b, vec c) { return v_xor(a, v_xor(b, c)); }
V vec v_majority(vec a, vec b, vec c) { return v_or(v_and(b, c), v_and(a, v_xor(b, c))); }
V vec v_if_equal(vec a, vec b, vec yes, vec no) { return X86(blendv_epi8)(no, yes, X86(cmpeq_epi8)(a, b)); }
/* A shuffle gives zero where the index has its top bit set, which it has for all rows but its own. */
V indices v_indices(vec i) {
    indices r;
    for (int row = 0; row < 4; row++) r.rows[row] = v_add(v_xor(i, v_splat(16 * row)), v_splat(0x70));
    return r;
}
#define ROW(n) X86(shuffle_epi8)(EACH_TILE(table + 16 * n), i->rows[n])
V vec v_lookup(const uint8_t *table, const indices *i, int size) {
    return size <= 32 ? v_or(ROW(0), ROW(1)) : v_or(v_or(ROW(0), ROW(1)), v_or(ROW(2), ROW(3)));
}
V vec v_zero_quads(vec a) { return X86(cmpeq_epi32)(a, v_splat(0)); }
V vec v_tally(vec tally, vec bits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    vec low = X86(shuffle_epi8)(EACH_TILE(counts), v_and(bits, v_splat(15)));
    vec high = X86(shuffle_epi8)(EACH_TILE(counts), v_and(X86(srli_epi16)(bits, 4), v_splat(15)));
    return X86(add_epi64)(tally, X86(sad_epu8)(v_add(low, high), v_splat(0)));
}
#endif

V uint64_t v_word(const vec *array, size_t i) {
    uint64_t word;
    memcpy(&word, (const uint8_t *)array + 8 * i, 8);
    return word;
}
V size_t v_total(vec tally) {
#if WIDTH == 64
    return (size_t)_mm512_reduce_add_epi64(tally);
#else
    uint64_t total = 0;
    for (int w = 0; w < WIDTH / 8; w++) total += v_word(&tally, w);
    return (size_t)total;
#endif
}

/* The widest path that this processor and system support: 0 portable, 1 SSE4, 2 AVX2, 3 AVX-512. */
static inline int widest_path(void) {
#if defined(_M_X64)
    int r[4];
    __cpuid(r, 1);
    if ((r[2] & 0x880000) != 0x880000) return 0;
    unsigned long long saved = r[2] >> 27 & 1 ? _xgetbv(0) : 0;
    __cpuidex(r, 7, 0);
    if ((saved & 6) != 6 || (r[1] & 0x128) != 0x128) return 1;
    return (saved & 0xe0) == 0xe0 && (r[1] & 0xc0010000) == 0xc0010000 && (r[2] & 0x4002) == 0x4002 ? 3 : 2;
#elif defined(__x86_64__)
    if (!__builtin_cpu_supports("sse4.1") || !__builtin_cpu_supports("popcnt")) return 0;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return 1;
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vpopcntdq") ? 3 : 2;
#else
    return 0;
#endif
}

#undef V
#endif
