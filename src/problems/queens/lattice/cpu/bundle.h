/* The inner placements of some consecutive sets, which go through the outer lattice together. */
#ifndef GROVE_QUEENS_LATTICE_CPU_BUNDLE_H
#define GROVE_QUEENS_LATTICE_CPU_BUNDLE_H

#include <stdint.h>

enum { GROVE_CPU_MOST_SETS = 32, GROVE_CPU_LINE_ITEMS = 8 };

/* The diagonals that a partial placement takes: the rising ones, then the falling ones. */
typedef union grove_cpu_item {
    uint64_t both;
    uint32_t diagonals[2];
} grove_cpu_item;

/* An item that pads a list. It leaves no square open. */
#define GROVE_CPU_PADDING UINT64_MAX

/* The items of its set s run from starts[s] to starts[s + 1], and are padded to whole lines. */
typedef struct grove_cpu_bundle {
    uint32_t first_set, set_count;
    grove_cpu_item *items;
    uint32_t starts[GROVE_CPU_MOST_SETS + 2];
} grove_cpu_bundle;

#endif
