/* The lattice method's search as four flat loops, which every programming model can run.
 *
 * A box is cut into tiles, and each unit of a tile has a table by d in device memory. The host
 * lists a colour's inner placements, which are few. A thread takes one of them and one outer row
 * set, and backtracks over those rows.
 *
 *   tally     adds 1 to a unit's table for each placement of the colour with more queens
 *   verify    finds any entry that has grown too large, or wrapped around
 *   scale     applies each cell's multiplicity, and marks the units that are not empty
 *   look_up   sums the entry that each placement of the other colour completes */
#ifndef GROVE_QUEENS_LATTICE_FLAT_LAYOUT_H
#define GROVE_QUEENS_LATTICE_FLAT_LAYOUT_H

#include "grove/count.h"
#include "problems/queens/lattice/symmetry.h"

enum {
    GROVE_FLAT_TALLY,
    GROVE_FLAT_VERIFY,
    GROVE_FLAT_SCALE,
    GROVE_FLAT_LOOK_UP,
    GROVE_FLAT_LOOPS
};

enum {
    GROVE_FLAT_MOST_ROWS = 16,
    GROVE_FLAT_TALLY_BITS = 28, /* so that a multiplicity of 8 still fits */
    GROVE_FLAT_SUMS = 256       /* of a box, so that threads seldom add to the same one */
};

/* A queen in column j lies on the diagonals `rising` + j and `falling` + j. */
typedef struct grove_flat_row {
    uint32_t allowed, rising, falling;
} grove_flat_row;

/* A unit's place in its tile is the sum of a placement's `unit` and a row set's. */
typedef struct grove_flat_placement {
    uint32_t unit, rising, falling;
} grove_flat_placement;

typedef struct grove_flat_row_set {
    uint32_t unit, count;
    grove_flat_row rows[GROVE_FLAT_MOST_ROWS]; /* from the centre out */
} grove_flat_row_set;

typedef struct grove_flat_result {
    grove_count sums[GROVE_FLAT_SUMS];
    uint64_t unaccounted[GROVE_FLAT_SUMS]; /* in all, modulo 2^64: placements less table entries */
    uint64_t units;
    uint32_t overflowed;
} grove_flat_result;

/* A unit's entry for d is at d / 2, since the last bit follows from the others. */
typedef struct grove_flat_tile {
    uint32_t *tables, *is_occupied; /* by unit */
    grove_flat_result *result;
    uint32_t unit_entries;
} grove_flat_tile;

typedef struct grove_flat_search {
    grove_flat_tile tile;
    const grove_flat_placement *placements;
    const grove_flat_row_set *row_sets;
    uint32_t placement_count, row_set_count;
    uint32_t flip; /* turns this colour's odd columns into d */
} grove_flat_search;

typedef struct grove_flat_verification {
    grove_flat_tile tile;
    uint32_t entry_count, thread_count;
} grove_flat_verification;

typedef struct grove_flat_set {
    grove_lattice_entry entry;
    uint32_t lines;
} grove_flat_set;

/* Units run by a, and then by b. */
typedef struct grove_flat_scaling {
    grove_flat_tile tile;
    const grove_flat_set *sets; /* the tile's a, then its b, then every d */
    uint32_t a_count, b_count, d_count;
    grove_lattice_rule rule;
} grove_flat_scaling;

GROVE_EXTERN const grove_gpu_kernel grove_flat_loops[GROVE_FLAT_LOOPS];

#endif
