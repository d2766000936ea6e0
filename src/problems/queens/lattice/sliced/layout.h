/* What the sliced solver's host code and kernels share. docs/sliced.md explains the method.
 *
 * One colour at a time: an item is a placement on an inner lattice, plus some outer queens, kept as
 * two diagonal masks. A group is an inner lattice's items on one prefix (a set of outer rows) and
 * one set of outer columns. Level j holds the groups with j outer queens. The last outer rows are
 * never placed: an ending counts them for a whole group. It has two, or three where groups are
 * large and tensor cores multiply bit matrices. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_LAYOUT_H
#define GROVE_QUEENS_LATTICE_SLICED_LAYOUT_H

#include "gpu/launch_table.h"
#include "problems/queens/lattice/symmetry.h"

#include <stdint.h>

enum {
    GROVE_SLICED_LINES = 16,            /* of one parity, at most */
    GROVE_SLICED_LATER_ROWS = 8,        /* of an ending: the side of a tensor core's product */
    GROVE_SLICED_PAIR_COMPLETIONS = 16, /* row sets that an ending of two rows serves */
    GROVE_SLICED_COMPLETIONS = 32,      /* and one of three: a completion for each lane */
    GROVE_SLICED_WRAPPED = 0x8000,      /* marks the ordinal of a row set's second form */
    GROVE_SLICED_UNWANTED = 0xffff,     /* the place of a d that is not in the table */
    GROVE_SLICED_QUAD = 4,              /* completions in one 16-byte load */
    GROVE_SLICED_THREADS = 128,
    GROVE_SLICED_LIST_THREADS = 512, /* a launch may have few inner lattices, with long lists */
    GROVE_SLICED_LIMBS = 4, /* a tile's sum is kept in limbs, so that atomics need no carry */
    GROVE_SLICED_LIMB_BITS = 24,

    GROVE_SLICED_STRIPES = 16,
    GROVE_SLICED_ARENA_BITS = 28, /* an item's index shares a word with a column */

    GROVE_SLICED_CELL_BITS = 29, /* so that four cells' solutions fit in 64 bits */

    /* Shared memory: this much for the block, and then so much for each warp. */
    GROVE_SLICED_BLOCK_BYTES = 32,
    GROVE_SLICED_LIST_BYTES = 144,
    GROVE_SLICED_GROW_BYTES = 2048,
    GROVE_SLICED_PAIRS_BYTES = 5520,
    GROVE_SLICED_PRODUCTS_BYTES = 3088,
    GROVE_SLICED_TRIPLES_BYTES = 8592,
    GROVE_SLICED_CLASH_BYTES = 3072 /* more for the block, after its warps' parts */
};

enum {
    GROVE_SLICED_ARENA_FULL = 1,
    GROVE_SLICED_GROUP_TOO_LARGE = 2,
    GROVE_SLICED_NO_BIT_MATRIX = 4
};

/* A grove_lattice_row in one word: a queen in column j marks bit j + `sum` of an item's `sums`, and
 * bit j + `difference` of its `differences`. */
typedef struct grove_sliced_row {
    uint8_t sum, difference;
    uint16_t allowed; /* columns */
} grove_sliced_row;

/* A group's place in an arena, in items. Its sieves follow: for each word of 32 items, each column
 * and each child of its prefix, the items that leave that square open. */
typedef struct grove_sliced_span {
    uint32_t first, size;
} grove_sliced_span;

typedef struct grove_sliced_prefix {
    grove_sliced_row row;           /* the one that its parent lacks */
    uint16_t first_child, children; /* in the next level */
} grove_sliced_prefix;

/* An ending of two rows, by completion. */
typedef struct grove_sliced_pairs {
    uint8_t rows[GROVE_SLICED_PAIR_COMPLETIONS];  /* two indices of `later`, four bits each */
    uint16_t gaps[GROVE_SLICED_PAIR_COMPLETIONS]; /* bit g if they are g apart; 0 if unused */
} grove_sliced_pairs;

/* An ending of three rows. Each later row has a partner, and any other can be their third. */
typedef struct grove_sliced_triples {
    uint8_t partners[GROVE_SLICED_LATER_ROWS];
    uint8_t entries[GROVE_SLICED_COMPLETIONS]; /* by completion: 8 x its row + its third */
} grove_sliced_triples;

/* The row sets that a prefix of the last level serves. Its table is [d][width]. */
typedef struct grove_sliced_ending {
    uint32_t completions_before, row_bytes; /* of one d */
    uint16_t count, width;                  /* `width` is `count` in whole quads */
    uint32_t parent;                        /* of its prefix */
    grove_sliced_row later[GROVE_SLICED_LATER_ROWS];
    union {
        grove_sliced_pairs pairs;
        grove_sliced_triples triples;
    };
    uint16_t ordinals[GROVE_SLICED_COMPLETIONS]; /* of the row sets, in the layer */
} grove_sliced_ending;

/* A set of odd columns has GROVE_SLICED_LINES of these: its members, then the other columns. */
typedef struct grove_sliced_column {
    uint16_t column;
    uint16_t parent; /* for a member: the ordinal of the set without it */
} grove_sliced_column;

/* What a set of odd columns becomes with a pair of its free columns. Pairs i < j go by rising j,
 * then i. An odd j also has the void pair (j, j), so that pairs come in twos that share j. */
typedef struct grove_sliced_target {
    uint16_t set;
    uint16_t gaps; /* bit g: queens g rows apart are safe from each other */
} grove_sliced_target;

#define GROVE_SLICED_PAIRS_BEFORE(j) ((j) * (j) / 2)

/* Triples of free columns i > j > k go by rising i, then j, then k. */
#define GROVE_SLICED_TRIPLES_BEFORE(i) ((i) * ((i)-1) * ((i)-2) / 6)

/* A tile's result and use of the arenas, zeroed before it starts. Any fault voids the tile. */
typedef struct grove_sliced_outcome {
    uint64_t limbs[GROVE_SLICED_LIMBS];
    uint32_t units, faults;
    uint32_t most_used[2][GROVE_SLICED_LINES]; /* arena items of a launch, by colour and level */
} grove_sliced_outcome;

/* The items handed out of one stripe of an arena. With a single count, all warps would queue for
 * one address. Zero between launches that fill the arena. */
typedef struct grove_sliced_stripe {
    uint32_t used, own_cache_line[63];
} grove_sliced_stripe;

/* One level of some inner lattices. Its spans are [inner lattice][prefix][set]. */
typedef struct grove_sliced_level {
    const grove_sliced_prefix *prefixes, *children;
    const grove_sliced_column *columns; /* [set][GROVE_SLICED_LINES] */
    grove_sliced_span *spans;
    void *arena;
    grove_sliced_stripe *stripes;
    uint32_t stripe_count, stripe_items; /* the count is a power of two */
    uint32_t largest_group;              /* beyond which a cell could overflow */
    uint32_t colour, depth, prefix_count, set_count;
} grove_sliced_level;

/* One colour's tallies: [inner lattice][ending][d][completion]. */
typedef struct grove_sliced_table {
    uint32_t *cells;
    const grove_sliced_ending *endings;
    uint32_t ending_count, completions; /* `completions` is the sum of the widths */
    const uint16_t *places;             /* of each d in the table, by its set of lines */
    uint32_t flip;                      /* turns the colour's own columns into d */
    uint32_t d_count;
} grove_sliced_table;

/* Inner rows or columns: as they are, and wrapped or else 0. */
typedef struct grove_sliced_forms {
    uint16_t sets[2];
} grove_sliced_forms;

/* Lists the inner placements: a block for each inner lattice. */
typedef struct grove_sliced_list_job {
    grove_sliced_level to;
    grove_sliced_outcome *outcome;
    const grove_sliced_forms *row_sets;        /* of indices into `rows` */
    grove_sliced_row rows[GROVE_SLICED_LINES]; /* centre first, which keeps the search narrow */
    grove_sliced_forms columns;
    uint32_t portion, portions; /* a list too long for the arena is taken in several portions */
} grove_sliced_list_job;

/* Makes level `to` of level `from`: a block for each inner lattice, parent and run of sets. */
typedef struct grove_sliced_grow_job {
    grove_sliced_level from, to;
    grove_sliced_outcome *outcome;
    uint32_t sets_per_block;
} grove_sliced_grow_job;

/* Gathers the last level in the same way, but tallies its groups in place of storing them. */
typedef struct grove_sliced_finish_job {
    grove_sliced_grow_job grow;
    grove_sliced_table table;           /* from the launch's first inner lattice */
    const grove_sliced_target *targets; /* [set][pair of free columns] */
    const uint32_t *triples;            /* each is i << 28 | j << 24 | k */
    uint32_t lines;
    uint32_t one; /* unknown to the compiler, which then keeps its multiples in registers */
} grove_sliced_finish_job;

/* The dot product: a block for each light ending, dark ending and run of d. */
typedef struct grove_sliced_dot_job {
    grove_sliced_table light, dark;
    grove_sliced_outcome *outcome;
    const uint8_t *even_marks, *odd_marks; /* by ordinal */
    grove_lattice_rule rule;
    uint32_t a_begin, b_begin;
    uint32_t run_length;
} grove_sliced_dot_job;

enum {
    GROVE_SLICED_LIST,
    GROVE_SLICED_GROW,
    GROVE_SLICED_FINISH_FEW,      /* for up to two outer queens */
    GROVE_SLICED_FINISH_PAIRS,    /* by population counts */
    GROVE_SLICED_FINISH_PRODUCTS, /* pairs too, on tensor cores */
    GROVE_SLICED_FINISH_TRIPLES,  /* on tensor cores */
    GROVE_SLICED_DOT,
    GROVE_SLICED_KERNELS
};

GROVE_EXTERN const grove_gpu_kernel grove_sliced_kernels[GROVE_SLICED_KERNELS];

#endif
