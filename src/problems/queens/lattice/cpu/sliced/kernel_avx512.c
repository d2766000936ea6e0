/* The kernel with 32 lanes. It needs BITALG, which counts each lane's bits in one instruction. */
#define KERNEL grove_cpu_sliced_avx512
#define TARGET __attribute__((target("avx512f,avx512bw,avx512bitalg,popcnt")))

#include "problems/queens/lattice/cpu/sliced/kernel.h"

#include <immintrin.h>

enum { WORDS = 16, STEP = 8 };
typedef uint32_t words __attribute__((vector_size(4 * WORDS)));
typedef uint64_t pairs __attribute__((vector_size(4 * WORDS)));

/* Merging into `placed` avoids a false dependency that the zeroing form has on AMD cores. */
TARGET static inline size_t pick(const grove_cpu_item *from, uint64_t queen, grove_cpu_item *to) {
    const __m512i items = _mm512_loadu_si512(from), queens = _mm512_set1_epi64((long long)queen);
    const __m512i placed = items | queens;
    const __mmask8 fits = _mm512_testn_epi64_mask(items, queens);
    _mm512_storeu_si512(to, _mm512_mask_compress_epi64(placed, fits, placed));
    return (size_t)__builtin_popcount(fits);
}

TARGET static inline words zip_low(words x, words y) {
    const words sources = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    return (words)_mm512_permutex2var_epi32((__m512i)x, (__m512i)sources, (__m512i)y);
}

TARGET static inline words zip_high(words x, words y) {
    const words sources = {8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31};
    return (words)_mm512_permutex2var_epi32((__m512i)x, (__m512i)sources, (__m512i)y);
}

/* The mask goes first, since the instruction overwrites that operand. */
TARGET static inline words and_masked(words x, words y, uint32_t mask) {
    return (words)_mm512_ternarylogic_epi32(_mm512_set1_epi32((int)mask), (__m512i)x, (__m512i)y,
                                            0x80);
}

TARGET static inline pairs multiply_low(pairs x, pairs y) {
    return (pairs)_mm512_mul_epu32((__m512i)x, (__m512i)y);
}

TARGET static inline words count_bits(const words open[GROVE_CPU_ORDERS]) {
    words sum = {0};
#pragma GCC unroll 6
    for (size_t i = 0; i < GROVE_CPU_ORDERS; i++)
        sum += (words)_mm512_popcnt_epi16((__m512i)open[i]);
    return sum;
}

#include "problems/queens/lattice/cpu/sliced/kernel_body.h"
