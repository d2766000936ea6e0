/* What the stages of a sliced count share: levels.c adds outer queens to a bundle's placements, and
 * endings.c counts the ways to place the last three. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_STAGES_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_STAGES_H

#include "problems/queens/lattice/cpu/sliced/sliced.h"

/* Groups with equally many outer queens: those whose columns, as numbers, lie in a range. */
typedef struct grove_cpu_level {
    grove_cpu_item *items;
    uint32_t *starts; /* by group, then by set */
    uint32_t first_columns, last_columns;
} grove_cpu_level;

struct grove_cpu_slicer {
    _Alignas(64) uint32_t planes[GROVE_CPU_MOST_STRIPS * GROVE_CPU_STRIP_WORDS];
    const grove_cpu_sliced_kernel *kernel;
    grove_cpu_tuning tuning;
    grove_cpu_level levels[GROVE_LATTICE_MAX_LINES]; /* level 0 is the bundle */
    grove_cpu_item *last_items;                      /* of the group that is being finished */
    uint32_t *counts;                                /* all 0 between endings */
    uint16_t *ranks; /* by set of columns: how many of its size are less */

    grove_cpu_colour *colour;
    uint32_t last_level; /* the outer queens that are really placed */
    const grove_cpu_bundle *bundle;
    grove_cpu_lanes lanes;
    grove_cpu_ending ending;
    grove_cpu_triples triples;
};

void grove_cpu_share_lanes(const grove_cpu_bundle *bundle, uint32_t lane_count,
                           grove_cpu_lanes *lanes);

/* Finds the parents of the branch's group on these columns. Returns how many items they have. */
uint32_t grove_cpu_find_parents(const grove_cpu_slicer *self, grove_cpu_branch branch,
                                uint32_t columns, grove_cpu_parents *parents);

/* For a branch of the last level. */
void grove_cpu_finish_branch(grove_cpu_slicer *self, grove_cpu_branch branch);

/* Gives each of the branch's row sets a completion. `words` is the length of a vector. */
void grove_cpu_plan_ending(const grove_cpu_colour *colour, grove_cpu_branch branch, uint32_t words,
                           grove_cpu_ending *ending);

/* Numbers the triples of columns by the two gaps between them, the narrowest first. */
static inline uint32_t grove_cpu_spacing(uint32_t first_gap, uint32_t second_gap) {
    const uint32_t width = first_gap + second_gap;
    return (width - 1) * (width - 2) / 2 + first_gap - 1;
}

/* The next greater set with as many columns. The empty set is followed by one beyond any board. */
static inline uint32_t grove_cpu_next_columns(uint32_t columns) {
    if (columns == 0)
        return UINT32_MAX;
    const uint32_t carried = columns + (columns & -columns);
    return carried | (columns ^ carried) >> 2 >> grove_bits_lowest(columns);
}

#endif
