/* What the host and the flow-shop kernel agree on.
 *
 * A batch runs in rounds, a launch each. In a round every node of one list gets a warp, which
 * searches it for a fixed effort and writes what is left to the other list. While the list has
 * room, it writes its shallowest subproblems as nodes of their own. So the work spreads and stays
 * spread without the host, and never takes more than a list. */
#ifndef GROVE_FLOWSHOP_LAUNCH_H
#define GROVE_FLOWSHOP_LAUNCH_H

#include "gpu/launch_table.h"
#include "problems/flowshop/tables.h"

#include <stddef.h>

/* A round reads one count, adds to the next and clears the third. */
enum { GROVE_FLOWSHOP_COUNTS = 3 };

typedef struct grove_flowshop_board {
    uint64_t nodes;                         /* kept by this batch */
    uint32_t counts[GROVE_FLOWSHOP_COUNTS]; /* of the lists' nodes, by round */
    uint32_t room;   /* for more nodes; below 0, modulo 2^32, while a warp has overdrawn it */
    uint32_t gain;   /* UINT32_MAX less the best makespan that it has found */
    uint32_t rounds; /* that have run */
} grove_flowshop_board;

/* A find has a node's size, and its steps in the same place. */
enum { GROVE_FLOWSHOP_FIND_GAIN = GROVE_FLOWSHOP_DEPTH };

typedef struct grove_flowshop_launch {
    grove_flowshop_tables tables;
    grove_flowshop_board *board;
    uint32_t *from, *to; /* the lists */
    uint32_t *finds;     /* each block's best schedule */
    uint32_t *old_edges; /* for the large kernel: [block][step][machine] */
    uint32_t round;
    uint32_t limit;  /* the host's bound */
    uint32_t effort; /* a warp's, in turns of its innermost loops */
} grove_flowshop_launch;

/* The small kernel has a lane for each machine and the shorter keys, and keeps the path's old edges
 * in shared memory. The large one takes any shop, and keeps them in device memory. */
enum { GROVE_FLOWSHOP_SMALL, GROVE_FLOWSHOP_LARGE, GROVE_FLOWSHOP_KERNELS };

/* The loads; for each job a step, two keys and perhaps its old edge; and a byte for each job. */
static inline size_t grove_flowshop_shared_bytes(uint32_t kernel, uint32_t jobs,
                                                 uint32_t machines) {
    const uint32_t words =
        1 + GROVE_FLOWSHOP_SIDES + (kernel == GROVE_FLOWSHOP_SMALL ? machines : 0);
    return sizeof(grove_flowshop_loads) + jobs * (words * sizeof(uint32_t) + 1);
}

GROVE_EXTERN const grove_gpu_kernel grove_flowshop_kernels[GROVE_FLOWSHOP_KERNELS];

#endif
