/* The sliced count's vector loops, compiled once for each instruction set, and their data.
 *
 * A vector is 4, 8 or 16 words of 32 bits, and a word is two lanes of 16. In a plane a lane has a
 * bit for each of 16 items, all of one inner set. Population counts then stay in their lanes. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_H

#include "problems/queens/lattice/cpu/bundle.h"
#include "problems/queens/lattice/cpu/colour.h"

enum {
    GROVE_CPU_MOST_WORDS = 16,
    GROVE_CPU_MOST_LANES = 2 * GROVE_CPU_MOST_WORDS,
    GROVE_CPU_LANE_ITEMS = 16,
    GROVE_CPU_MOST_STRIPS = 4, /* counted in one pass, with their planes in the first-level cache */
    GROVE_CPU_MOST_COMPLETIONS = 64,
    GROVE_CPU_MOST_TRIPLES = 16 * 15 * 14 / 6,
    GROVE_CPU_SPACINGS = 15 * 14 / 2,
    GROVE_CPU_ORDERS = 6,
    /* For a strip's planes. The odd vector keeps strips from falling on the same cache sets. */
    GROVE_CPU_STRIP_WORDS =
        (GROVE_CPU_MOST_ROWS * GROVE_LATTICE_MAX_LINES + 1) * GROVE_CPU_MOST_WORDS
};

/* In strip t, a lane has those of its set's items that start at `first` + t x `stride`. */
typedef struct grove_cpu_lane {
    uint32_t set, first, stride;
} grove_cpu_lane;

typedef struct grove_cpu_lanes {
    grove_cpu_lane of[GROVE_CPU_MOST_LANES];
} grove_cpu_lanes;

/* The items of set s of a bundle run from starts[s] to starts[s + 1], with their padding. */
typedef struct grove_cpu_group {
    grove_cpu_item *items;
    uint32_t *starts;
} grove_cpu_group;

/* The groups that one is gathered from, and the queen that each one's items gain. */
typedef struct grove_cpu_parents {
    uint32_t count;
    const grove_cpu_item *items;
    const uint32_t *starts[GROVE_LATTICE_MAX_LINES];
    grove_cpu_item queens[GROVE_LATTICE_MAX_LINES];
} grove_cpu_parents;

/* Neighbouring completions that have their rows x and y in common, and so those rows' ANDs. */
typedef struct grove_cpu_row_pair {
    uint32_t x, y, end;
} grove_cpu_row_pair;

/* The last three rows of some row sets. x, y and z are places in `rows`, times a vector's words. */
typedef struct grove_cpu_ending {
    uint32_t row_count, row_pair_count, completion_count;
    grove_lattice_row rows[GROVE_CPU_MOST_ROWS];
    grove_cpu_row_pair row_pairs[GROVE_CPU_MOST_COMPLETIONS];
    uint32_t z[GROVE_CPU_MOST_COMPLETIONS], sets[GROVE_CPU_MOST_COMPLETIONS]; /* by completion */
    /* Bit o is set if order o of a completion's rows, on columns so spaced, has no two queens on a
     * diagonal. The orders of rows x, y and z are xyz, xzy, yxz, yzx, zxy and zyx. */
    uint8_t safe_orders[GROVE_CPU_SPACINGS][GROVE_CPU_MOST_COMPLETIONS];
} grove_cpu_ending;

/* Three columns for a group's last queens. */
typedef struct grove_cpu_triple {
    uint8_t columns[3]; /* places among the free columns */
    uint8_t spacing;
    uint32_t entry; /* of the d that they complete */
} grove_cpu_triple;

typedef struct grove_cpu_triples {
    uint32_t free_columns, count;
    grove_cpu_triple list[GROVE_CPU_MOST_TRIPLES + 1];
} grove_cpu_triples;

/* One completion's counts. Those of entry e are a vector, `stride` x e vectors from the first. */
typedef struct grove_cpu_counts {
    uint32_t *first;
    size_t stride, entries; /* `entries` is a multiple of a vector's words */
} grove_cpu_counts;

typedef struct grove_cpu_sliced_kernel {
    uint32_t words, lanes;

    /* Fills a group from its starts[0] on. Each set is padded to as many items as it reads at once,
     * or if `is_last` to whole lanes; a lane's length beyond the end may be overwritten. */
    void (*gather)(const grove_cpu_parents *parents, uint32_t set_count, bool is_last,
                   grove_cpu_group group);

    /* Adds the ways to finish some strips of a group to `counts`, which has a vector for each entry
     * and completion. Takes up to GROVE_CPU_MOST_STRIPS from the one given, and returns how many.
     * `planes` is scratch space for as many. */
    uint32_t (*finish)(const grove_cpu_lanes *lanes, grove_cpu_group group, uint32_t first_strip,
                       const grove_cpu_ending *ending, const grove_cpu_triples *triples,
                       uint32_t *planes, uint32_t *counts);

    /* These two take each lane's unit, and leave the counts 0. The first adds them to the tallies,
     * and returns the OR of the results. The second returns their dot product with the tallies. */
    uint32_t (*tally)(grove_cpu_counts counts, uint32_t *const *units);
    grove_count (*dot)(grove_cpu_counts counts, uint32_t *const *units);

    /* Multiplies each tally by its own factor and the common one. `count` is whole vectors. */
    void (*scale)(uint32_t *tallies, const uint32_t *factors, uint32_t common, size_t count);
} grove_cpu_sliced_kernel;

extern const grove_cpu_sliced_kernel grove_cpu_sliced_portable, grove_cpu_sliced_avx2,
    grove_cpu_sliced_avx512;

#endif
