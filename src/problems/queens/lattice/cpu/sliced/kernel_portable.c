/* The kernel with 8 lanes, which the compiler turns into whatever the processor has. */
#define KERNEL grove_cpu_sliced_portable
#define TARGET

#include "problems/queens/lattice/cpu/sliced/kernel.h"

enum { WORDS = 4, STEP = 1 };
typedef uint32_t words __attribute__((vector_size(4 * WORDS)));
typedef uint64_t pairs __attribute__((vector_size(4 * WORDS)));

static inline size_t pick(const grove_cpu_item *from, uint64_t queen, grove_cpu_item *to) {
    const uint64_t item = from->both;
    to->both = item | queen;
    return (item & queen) == 0;
}

static inline words zip_low(words x, words y) {
    return (words){x[0], y[0], x[1], y[1]};
}

static inline words zip_high(words x, words y) {
    return (words){x[2], y[2], x[3], y[3]};
}

static inline words and_masked(words x, words y, uint32_t mask) {
    return x & y & mask;
}

static inline pairs multiply_low(pairs x, pairs y) {
    return (pairs){(x[0] & UINT32_MAX) * (y[0] & UINT32_MAX),
                   (x[1] & UINT32_MAX) * (y[1] & UINT32_MAX)};
}

/* Each four bits count the ones that three words have there: at most 12. */
static inline words count_in_nibbles(words x, words y, words z) {
    const uint32_t even = 0x55555555, twos = 0x33333333;
    const words first = x - (x >> 1 & even) + (z & even);
    const words second = y - (y >> 1 & even) + (z >> 1 & even);
    return (first & twos) + (first >> 2 & twos) + (second & twos) + (second >> 2 & twos);
}

static inline words count_bits(const words open[GROVE_CPU_ORDERS]) {
    const uint32_t fours = 0x0f0f0f0f;
    const words first = count_in_nibbles(open[0], open[1], open[2]);
    const words second = count_in_nibbles(open[3], open[4], open[5]);
    const words bytes =
        (first & fours) + (first >> 4 & fours) + (second & fours) + (second >> 4 & fours);
    return (bytes + (bytes >> 8)) & 0x00ff00ff;
}

#include "problems/queens/lattice/cpu/sliced/kernel_body.h"
