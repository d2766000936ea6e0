/* A kernel's `tally`, `dot` and `scale`. Counts have a lane for each inner set, and the tallies a
 * row for each unit, so they meet a transposed square at a time. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_TALLIES_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_TALLIES_H

#include "problems/queens/lattice/cpu/sliced/kernel_words.h"

INLINE void take_square(grove_cpu_counts counts, size_t entry, words square[WORDS]) {
    uint32_t *count = counts.first + entry * counts.stride * WORDS;
    UNROLL
    for (size_t i = 0; i < WORDS; i++, count += counts.stride * WORDS) {
        square[i] = load(count);
        store(count, (words){0});
    }
    transpose(square);
}

INLINE words lane_of(const words square[WORDS], size_t lane) {
    return lane % 2 ? square[lane / 2] >> GROVE_CPU_LANE_ITEMS : square[lane / 2] & UINT16_MAX;
}

TARGET static uint32_t tally(grove_cpu_counts counts, uint32_t *const *units) {
    words seen = {0};
    for (size_t entry = 0; entry < counts.entries; entry += WORDS) {
        words square[WORDS];
        take_square(counts, entry, square);
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++) {
            const words sum = load(units[lane] + entry) + lane_of(square, lane);
            store(units[lane] + entry, sum);
            seen |= sum;
        }
    }
    uint32_t bits = 0;
    for (size_t i = 0; i < WORDS; i++)
        bits |= seen[i];
    return bits;
}

TARGET static grove_count dot(grove_cpu_counts counts, uint32_t *const *units) {
    grove_count total = {0, 0};
    for (size_t entry = 0; entry < counts.entries; entry += WORDS) {
        words square[WORDS];
        take_square(counts, entry, square);
        pairs sums = {0};
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++) {
            const pairs tallies = (pairs)load(units[lane] + entry);
            const pairs own = (pairs)lane_of(square, lane);
            sums += multiply_low(tallies, own) + multiply_low(tallies >> 32, own >> 32);
        }
        uint64_t sum = 0;
        for (size_t i = 0; i < WORDS / 2; i++)
            sum += sums[i];
        total = grove_count_add(total, grove_count_of(sum));
    }
    return total;
}

TARGET static void scale(uint32_t *tallies, const uint32_t *factors, uint32_t common,
                         size_t count) {
    for (size_t i = 0; i < count; i += WORDS)
        store(tallies + i, load(tallies + i) * load(factors + i) * common);
}

#endif
