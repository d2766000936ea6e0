/* The search's kernel with 8 lanes. AVX2 cannot pack lanes, so a table gives the permutation. */
#include <immintrin.h>
#include <stdint.h>

#define TARGET __attribute__((target("avx2,popcnt")))

enum { LANES = 8 };
typedef uint32_t lanes __attribute__((vector_size(4 * LANES)));

typedef struct selection {
    lanes sources;
    size_t count;
} selection;

/* For each mask of the lanes that are zero: the numbers of the other lanes, four bits each. */
#define SOURCE(zeros, lane)                                                                        \
    ((~(zeros) >> (lane)&1U) * (lane) << 4 * __builtin_popcount(~(zeros) & ((1U << (lane)) - 1)))
#define SOURCES_1(z)                                                                               \
    (SOURCE(z, 1) | SOURCE(z, 2) | SOURCE(z, 3) | SOURCE(z, 4) | SOURCE(z, 5) | SOURCE(z, 6) |     \
     SOURCE(z, 7))
#define SOURCES_4(z) SOURCES_1(z), SOURCES_1((z) + 1), SOURCES_1((z) + 2), SOURCES_1((z) + 3)
#define SOURCES_16(z) SOURCES_4(z), SOURCES_4((z) + 4), SOURCES_4((z) + 8), SOURCES_4((z) + 12)
#define SOURCES_64(z)                                                                              \
    SOURCES_16(z), SOURCES_16((z) + 16), SOURCES_16((z) + 32), SOURCES_16((z) + 48)
static const uint32_t packed_sources[1 << LANES] = {SOURCES_64(0U), SOURCES_64(64U),
                                                    SOURCES_64(128U), SOURCES_64(192U)};

TARGET static inline selection select_nonzero(lanes value) {
    const uint32_t zeros = (uint32_t)_mm256_movemask_ps((__m256)(value == 0));
    const lanes shifts = {0, 4, 8, 12, 16, 20, 24, 28};
    return (selection){packed_sources[zeros] >> shifts, LANES - (size_t)__builtin_popcount(zeros)};
}

TARGET static inline size_t selected_count(selection kept) {
    return kept.count;
}

TARGET static inline lanes pack_selected(selection kept, lanes value) {
    return (lanes)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)kept.sources);
}

#include "problems/queens/lattice/cpu/search/kernel_body.h"

const grove_cpu_search_kernel grove_cpu_search_avx2 = {expand, expand_last};
