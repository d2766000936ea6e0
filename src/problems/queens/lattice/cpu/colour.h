/* One colour of every unit in a tile, as the search and the sliced count both take it. */
#ifndef GROVE_QUEENS_LATTICE_CPU_COLOUR_H
#define GROVE_QUEENS_LATTICE_CPU_COLOUR_H

#include "base/bits.h"
#include "problems/queens/lattice/lattice.h"

enum { GROVE_CPU_MOST_ROWS = GROVE_LATTICE_MAX_LINES + 1 };

/* One of a tile's sets, or that set with row N in place of row 0. */
typedef struct grove_cpu_row_set {
    uint32_t rows; /* bits for places in the side's `rows` */
    uint32_t set;  /* from the tile's first */
} grove_cpu_row_set;

/* Consecutive row sets that agree on their `level` most central rows, their prefix. */
typedef struct grove_cpu_branch {
    const grove_cpu_row_set *begin, *end;
    uint32_t level;
    uint32_t row; /* the place of the prefix's last row; all later rows have lower ones */
} grove_cpu_branch;

/* One lattice's rows, and the tile's sets of them. */
typedef struct grove_cpu_side {
    grove_lattice_row rows[GROVE_CPU_MOST_ROWS]; /* row N, then the rest from the edges inwards */
    grove_cpu_branch all;
    uint32_t stride; /* in the table, from one set's units to the next one's */
} grove_cpu_side;

typedef struct grove_cpu_colour {
    grove_cpu_side inner, outer;
    uint32_t inner_columns[2]; /* and the wrapped ones, or 0 */
    uint32_t outer_columns;    /* all that the outer lattice may take */
    const uint16_t *entries;   /* by those that it took: their d's place among a unit's tallies */
    uint32_t counted_entries;  /* these come first; the part leaves the others out */
    uint32_t *table;
    bool tallies; /* its counts go into the table, or else their dot product with it into `sum` */

    uint32_t tally_bits; /* the OR of every value that a tally has had */
    grove_count sum;
} grove_cpu_colour;

static inline uint32_t grove_cpu_rows_left(grove_cpu_branch branch) {
    return branch.begin->rows & grove_bits_below(branch.row);
}

/* The row sets form a trie. This is the child that starts at `first`. */
static inline grove_cpu_branch grove_cpu_child(grove_cpu_branch parent,
                                               const grove_cpu_row_set *first) {
    const uint32_t later = grove_bits_below(parent.row);
    grove_cpu_branch child = {first, first + 1, parent.level + 1,
                              grove_bits_highest(first->rows & later)};
    while (child.end < parent.end && (child.end->rows & later) >> child.row == 1)
        child.end++;
    return child;
}

#endif
