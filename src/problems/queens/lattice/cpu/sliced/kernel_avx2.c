/* The kernel with 16 lanes. AVX2 can neither pack items nor count bits, so tables do. */
#define KERNEL grove_cpu_sliced_avx2
#define TARGET __attribute__((target("avx2,popcnt")))

#include "problems/queens/lattice/cpu/sliced/kernel.h"

#include <immintrin.h>

enum { WORDS = 8, STEP = 4 };
typedef uint32_t words __attribute__((vector_size(4 * WORDS)));
typedef uint64_t pairs __attribute__((vector_size(4 * WORDS)));

/* For each set of the four items: their words. */
static const words packed_sources[1 << STEP] = {{0},
                                                {0, 1},
                                                {2, 3},
                                                {0, 1, 2, 3},
                                                {4, 5},
                                                {0, 1, 4, 5},
                                                {2, 3, 4, 5},
                                                {0, 1, 2, 3, 4, 5},
                                                {6, 7},
                                                {0, 1, 6, 7},
                                                {2, 3, 6, 7},
                                                {0, 1, 2, 3, 6, 7},
                                                {4, 5, 6, 7},
                                                {0, 1, 4, 5, 6, 7},
                                                {2, 3, 4, 5, 6, 7},
                                                {0, 1, 2, 3, 4, 5, 6, 7}};

TARGET static inline size_t pick(const grove_cpu_item *from, uint64_t queen, grove_cpu_item *to) {
    const pairs items = (pairs)_mm256_loadu_si256((const __m256i *)from);
    const uint32_t fits = (uint32_t)_mm256_movemask_pd((__m256d)((items & queen) == 0));
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)(items | queen),
                                                                   (__m256i)packed_sources[fits]));
    return (size_t)__builtin_popcount(fits);
}

TARGET static inline words zip_low(words x, words y) {
    return (words){x[0], y[0], x[1], y[1], x[2], y[2], x[3], y[3]};
}

TARGET static inline words zip_high(words x, words y) {
    return (words){x[4], y[4], x[5], y[5], x[6], y[6], x[7], y[7]};
}

TARGET static inline words and_masked(words x, words y, uint32_t mask) {
    return x & y & mask;
}

TARGET static inline words count_in_bytes(words bits) {
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (words)_mm256_shuffle_epi8(counts, (__m256i)(bits & 0x0f0f0f0f)) +
           (words)_mm256_shuffle_epi8(counts, (__m256i)(bits >> 4 & 0x0f0f0f0f));
}

/* Adding three words bit by bit leaves two to count. */
TARGET static inline words count_bits(const words open[GROVE_CPU_ORDERS]) {
    words ones[2], twos[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        const words x = open[3 * i], y = open[3 * i + 1], z = open[3 * i + 2];
        ones[i] = x ^ y ^ z;
        twos[i] = (x & y) | ((x ^ y) & z);
    }
    const words doubled = count_in_bytes(twos[0]) + count_in_bytes(twos[1]);
    const words bytes = count_in_bytes(ones[0]) + count_in_bytes(ones[1]) + doubled + doubled;
    return (words)_mm256_maddubs_epi16((__m256i)bytes, _mm256_set1_epi8(1));
}

TARGET static inline pairs multiply_low(pairs x, pairs y) {
    return (pairs)_mm256_mul_epu32((__m256i)x, (__m256i)y);
}

#include "problems/queens/lattice/cpu/sliced/kernel_body.h"
