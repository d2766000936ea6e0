/* What the host and the search kernels share.
 *
 * A round is some boxes of one k. The list kernel writes their inner placements into an arena,
 * and the search kernel then works through the round's tasks. A unit's count is linear in each of
 * its two lists, so long lists are cut into segments; a task is one unit with one segment of each.
 *
 * Arrays of two go by the parity of a lattice's rows. A colour is named by that of its inner
 * lattice: 0 is light, whose lists go with a, and 1 is dark, whose lists go with b. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_LAYOUT_H
#define GROVE_QUEENS_LATTICE_SEARCH_LAYOUT_H

#include "problems/queens/lattice/symmetry.h"

/* In a block. More would leave each thread too few registers. */
#define GROVE_SEARCH_MOST_THREADS(lanes) ((lanes) == 32 ? 448U : 256U)

enum {
    GROVE_SEARCH_LINES = 16,

    GROVE_SEARCH_MOST_TASKS = 1 << 30,

    /* A multiplicity is at most 8, so an entry of the table stays within 4096 x 8! x 8 < 2^31. A
     * tallied colour whose outer rows wrap has two forms, but under 8 rows. */
    GROVE_SEARCH_MOST_TALLIED_ROWS = 8,
    GROVE_SEARCH_LONGEST_SEGMENT = 4096,

    /* A node's level is how many rows it has left. These levels have queues. */
    GROVE_SEARCH_LOWEST_LEVEL = 2,
    GROVE_SEARCH_HIGHEST_LEVEL = 7,

    /* Up to here a node takes 8 bytes, so a queue holds two for each lane and a step can wait until
     * no refill could fail. Above, it takes 16, and larger queues would cost too many warps. */
    GROVE_SEARCH_HIGHEST_NARROW_LEVEL = 3,
    GROVE_SEARCH_QUEUE_BYTES_PER_LANE = 16,

    GROVE_SEARCH_LIST_SHARED_BYTES = 144,
    GROVE_SEARCH_BLOCK_HEADER_BYTES = 32,
    GROVE_SEARCH_WARP_HEADER_BYTES = 272
};

enum { GROVE_SEARCH_LIST_KERNEL, GROVE_SEARCH_SHARED_KERNEL, GROVE_SEARCH_DEVICE_KERNEL };

/* The last two differ in where a block keeps its table. */
GROVE_EXTERN const grove_gpu_kernel grove_search_kernels[];

/* One row of a lattice. A queen in column bit j takes bit j + `rising` of one diagonal mask, and
 * bit j + `falling` of the other. */
typedef uint32_t grove_search_row; /* the allowed columns are its low half */

GROVE_ANYWHERE grove_search_row grove_search_row_of(uint32_t allowed, uint32_t rising,
                                                    uint32_t falling) {
    return allowed | rising << 16 | falling << 24;
}

GROVE_ANYWHERE uint32_t grove_search_rising(grove_search_row row) {
    return row >> 16 & 31;
}

GROVE_ANYWHERE uint32_t grove_search_falling(grove_search_row row) {
    return row >> 24;
}

/* Each lattice's rows, centre first. */
typedef struct grove_search_board {
    grove_search_row rows[2][2][GROVE_SEARCH_LINES]; /* by the parity of rows, then of columns */
    uint8_t bits[2][GROVE_SEARCH_LINES];             /* which bit of a set each one is */
} grove_search_board;

typedef struct grove_search_list {
    uint32_t first, length; /* in the arena */
} grove_search_list;

typedef struct grove_search_box {
    grove_lattice_rule rule;
    uint32_t first_set[2];                  /* of its layer's lists, in the round's `sets` */
    uint32_t first_ordinal[2], ordinals[2]; /* of a and b */
    uint32_t first_list[2];
    uint32_t first_unit, end_unit; /* in the round */
} grove_search_box;

typedef struct grove_search_sum {
    uint64_t low, high, units;
} grove_search_sum;

/* Zero at the start of a round. Its boxes' sums follow it in memory. */
typedef struct grove_search_progress {
    uint64_t placements; /* that the lists need, even if the arena is too small for them */
    uint32_t longest[2];
    uint32_t lists; /* that have been built */
    uint32_t next_task;
} grove_search_progress;

/* The kernels' argument. */
typedef struct grove_search_round {
    const grove_search_board *board;
    const uint16_t *sets; /* every layer's lists */
    const uint8_t *marks; /* beside them */
    const grove_search_box *boxes;
    grove_search_list *lists[2];
    uint64_t *arena; /* a placement is its two diagonal masks, rising in the low half */
    uint32_t *tables;
    grove_search_progress *progress;
    grove_search_sum *sums;

    uint32_t lines[2];
    uint32_t outer_rows[2];         /* by colour */
    uint32_t tallied;               /* the colour that fills the table */
    uint32_t listed;                /* the colour of this launch of the list kernel */
    uint32_t prefixes, prefix_rows; /* into which that launch cuts each list's tree */
    uint32_t box_count, unit_count, list_count;
    uint32_t arena_size, segment_length;
    uint32_t table_bytes, warp_bytes;
    uint32_t step_budget; /* after this many steps a block takes no new task */
} grove_search_round;

/* Where a level's queue begins in a warp's shared memory. */
GROVE_ANYWHERE uint32_t grove_search_queue_offset(uint32_t level, uint32_t lanes) {
    return GROVE_SEARCH_WARP_HEADER_BYTES +
           (level - GROVE_SEARCH_LOWEST_LEVEL) * GROVE_SEARCH_QUEUE_BYTES_PER_LANE * lanes;
}

/* Tables are cleared 16 bytes at a time. */
GROVE_ANYWHERE uint32_t grove_search_table_room(uint32_t table_bytes) {
    return table_bytes < 16 ? 16 : table_bytes;
}

GROVE_ANYWHERE uint32_t grove_search_segments(const grove_search_round *round, uint32_t longest) {
    return longest == 0 ? 1 : (longest - 1) / round->segment_length + 1;
}

/* 0 if the lists are not all there, or the round proved too large. */
GROVE_ANYWHERE uint32_t grove_search_tasks(const grove_search_round *round,
                                           const grove_search_progress *progress) {
    const uint64_t segments = (uint64_t)grove_search_segments(round, progress->longest[0]) *
                              grove_search_segments(round, progress->longest[1]);
    if (progress->lists != round->list_count || progress->placements > round->arena_size ||
        segments > GROVE_SEARCH_MOST_TASKS / round->unit_count)
        return 0;
    return (uint32_t)segments * round->unit_count;
}

#endif
