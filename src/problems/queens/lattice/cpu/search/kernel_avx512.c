/* The search's kernel with 16 lanes. */
#include <immintrin.h>
#include <stdint.h>

#define TARGET __attribute__((target("avx512f,popcnt")))

enum { LANES = 16 };
typedef uint32_t lanes __attribute__((vector_size(4 * LANES)));
typedef __mmask16 selection;

TARGET static inline selection select_nonzero(lanes value) {
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value);
}

TARGET static inline size_t selected_count(selection kept) {
    return (size_t)__builtin_popcount(kept);
}

/* Merging into `value` avoids a false dependency that the zeroing form has on AMD cores. */
TARGET static inline lanes pack_selected(selection kept, lanes value) {
    return (lanes)_mm512_mask_compress_epi32((__m512i)value, kept, (__m512i)value);
}

#include "problems/queens/lattice/cpu/search/kernel_body.h"

const grove_cpu_search_kernel grove_cpu_search_avx512 = {expand, expand_last};
