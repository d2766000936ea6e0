/* Fills one colour's table of a tile.
 *
 * Deep levels are large and shallow ones small, and a launch should fill the device. So each level
 * has an arena of its own and is built for as many inner lattices as that holds, depth first. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_COLOUR_H
#define GROVE_QUEENS_LATTICE_SLICED_COLOUR_H

#include "problems/queens/lattice/sliced/workspace.h"

enum { GROVE_SLICED_LIGHT, GROVE_SLICED_DARK, GROVE_SLICED_COLOURS };

/* The arena items to allow for an average group of each level. */
typedef struct grove_sliced_sizes {
    double group_items[GROVE_SLICED_LINES];
    double ending_items; /* the items alone, of a group that lacks two queens */
} grove_sliced_sizes;

/* What a colour's launches were given, to be compared with what they used. */
typedef struct grove_sliced_arena_sizes {
    uint32_t portions; /* that each inner list is taken in */
    uint32_t arena_items[GROVE_SLICED_LINES];
    float groups[GROVE_SLICED_LINES]; /* of the largest launch, divided by `portions` */
} grove_sliced_arena_sizes;

typedef struct grove_sliced_colour {
    grove_sliced_workspace *workspace;
    grove_sliced_buffers *buffers;
    const grove_plan *plan;
    const grove_lattice_list *inner_list; /* the layer's, before `inner_flip` */
    uint32_t inner_flip;
    grove_lattice_range inners;
    uint32_t stored;                    /* levels with an arena */
    uint32_t steps[GROVE_SLICED_LINES]; /* inner lattices that each holds */
    grove_sliced_level levels[GROVE_SLICED_LINES];
    grove_sliced_list_job list;
    grove_sliced_table table; /* the caller sets its cells and places */
} grove_sliced_colour;

/* Overwrites the workspace's plan for this colour. */
void grove_sliced_plan_colour(grove_sliced_workspace *workspace, grove_sliced_buffers *buffers,
                              const grove_lattice_node *box, uint32_t index,
                              const grove_sliced_sizes *sizes, grove_sliced_colour *colour);

/* Divides the store among the levels. False if it cannot even hold their spans. */
bool grove_sliced_size_arenas(grove_sliced_colour *colour, const grove_sliced_sizes *sizes,
                              grove_sliced_arena_sizes *arenas);

/* Copies the plan to the batch's pinned memory; the caller uploads that before queueing. */
void grove_sliced_stage_colour(grove_sliced_colour *colour);

grove_status grove_sliced_queue_colour(grove_sliced_colour *colour, grove_sliced_outcome *outcome);

static inline size_t grove_sliced_inner_cells(const grove_sliced_colour *colour) {
    return (size_t)colour->table.completions * colour->table.d_count;
}

#endif
