/* What the CPU solver's speed and memory depend on. Any values give the same sums. */
#ifndef GROVE_QUEENS_LATTICE_CPU_TUNING_H
#define GROVE_QUEENS_LATTICE_CPU_TUNING_H

#include <stdint.h>

typedef struct grove_cpu_tuning {
    uint32_t tile_tallies; /* unless one unit needs more */
    uint32_t bundle_items; /* a bundle with so many takes no further set */
    uint32_t level_items;  /* the room in a bundle and in each level: a multiple of 8 */
    uint32_t count_words;  /* for an ending's counts, unless one completion needs more */
    double step_cost; /* of slicing, in a search's placements; with 0, all that can be is sliced */
} grove_cpu_tuning;

#endif
