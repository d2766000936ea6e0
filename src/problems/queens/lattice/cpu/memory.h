/* Sizes and allocation for the CPU solver's vectors. */
#ifndef GROVE_QUEENS_LATTICE_CPU_MEMORY_H
#define GROVE_QUEENS_LATTICE_CPU_MEMORY_H

#include "problems/queens/lattice/lattice.h"

#include <stdlib.h>

enum { GROVE_CPU_LINE_BYTES = 64, GROVE_CPU_LINE_WORDS = GROVE_CPU_LINE_BYTES / 4 };

static inline size_t grove_cpu_round_up(size_t count, size_t multiple) {
    return (count + multiple - 1) / multiple * multiple;
}

/* Starts on a cache line. NULL without memory. */
static inline void *grove_cpu_allocate(size_t bytes) {
    return aligned_alloc(GROVE_CPU_LINE_BYTES, grove_cpu_round_up(bytes, GROVE_CPU_LINE_BYTES));
}

static inline uint32_t grove_cpu_choose(uint32_t count, uint32_t chosen) {
    uint32_t ways = 1;
    for (uint32_t i = 0; i < chosen; i++)
        ways = ways * (count - i) / (i + 1);
    return ways;
}

/* The most sets of lines that have one size, rounded up to whole vectors. */
static inline uint32_t grove_cpu_most_sets(const grove_lattice *lattice) {
    return (uint32_t)grove_cpu_round_up(
        grove_cpu_choose(lattice->even_lines, lattice->even_lines / 2), GROVE_CPU_LINE_WORDS);
}

#endif
