/* What a problem supplies to the engine. The built-in problems supply the same.
 *
 * A job's roots are its parts, numbered from 0 and fixed by the problem and its scheme. A node is
 * `node_size` bytes with no pointers and no unset padding, and begins with its part as a uint32_t.
 * Its meaning never depends on devices, batch sizes or tuning. */
#ifndef GROVE_PROBLEM_H
#define GROVE_PROBLEM_H

#include "grove/count.h"
#include "grove/status.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GROVE_MAX_COUNTERS = 4,
    GROVE_MAX_CHILDREN = 64,    /* of one split */
    GROVE_MAX_WITNESS = 1023,   /* numbers */
    GROVE_BATCHES_IN_FLIGHT = 2 /* on a GPU; a core has one */
};

/* What some of the tree added to each of the problem's counters. */
typedef struct grove_tally {
    grove_count counters[GROVE_MAX_COUNTERS];
} grove_tally;

/* A minimising search's value, and the solution that attains it, as a list of numbers. */
typedef struct grove_best {
    uint64_t value;
    uint32_t length; /* 0 for a bare limit: only values below it are wanted */
    uint32_t witness[GROVE_MAX_WITNESS];
} grove_best;

/* The best that a running search knows of, on any rank. Any thread may use it at any time. */
typedef struct grove_bound grove_bound;

/* One relaxed load: cheap enough for every node. */
uint64_t grove_bound_value(const grove_bound *bound);

/* Keeps `best` if it is lower. Fails if the problem's `check_best` refuses it. */
grove_status grove_bound_offer(grove_bound *bound, const grove_best *best);

/* A GPU that has been started. In `open`, it is the thread's current CUDA or HIP device. */
typedef struct grove_gpu grove_gpu;

/* Where a worker computes, and by which code. */
typedef struct grove_device {
    grove_gpu *gpu;       /* NULL for a core */
    uint32_t sharers;     /* workers on this card, who share out its memory; at least 1 */
    bool second_opinion;  /* use other code than a normal run does, to check that run */
    grove_bound *bound;   /* to prune by and to improve, until `close`; NULL for a count */
    uint32_t spare_cores; /* idle beside this GPU: `open` may start as many threads of its own */
} grove_device;

/* What a worker wants of its batches. */
typedef struct grove_batch_limits {
    size_t most_nodes;         /* in one batch */
    size_t most_unfinished;    /* that one batch can hand back */
    double first_weight;       /* a batch that is surely short, to measure the device by */
    double least_weight;       /* below this a node runs inefficiently, so the engine splits it
                                  further only to feed an idle worker; 0 if size does not matter */
    double least_batch_weight; /* asked for even after slow batches, where weights say little */
} grove_batch_limits;

/* One batch. The engine owns the arrays, and leaves them alone from `submit` to `collect`. */
typedef struct grove_batch {
    uint32_t slot; /* below GROVE_BATCHES_IN_FLIGHT; batches are collected in the order submitted */
    const void *nodes;
    size_t node_count;
    double seconds; /* after about this long, a search of unknown size hands back the rest */

    grove_tally *tallies; /* one for each node, zeroed by the engine; leaves out `unfinished` */
    void *unfinished;     /* room for `most_unfinished` nodes, of the same parts as `nodes` */
    size_t unfinished_count;
} grove_batch;

/* One batch for `launch`. Both arrays are in the memory of the thread's current device. */
typedef struct grove_gpu_batch {
    void *stream; /* a cudaStream_t or hipStream_t */
    const void *nodes;
    size_t node_count;
    grove_tally *tallies; /* one for each node, zeroed */
} grove_gpu_batch;

typedef struct grove_problem grove_problem;

/* One worker's buffers; each problem has its own type behind it. */
typedef void grove_worker_state;

/* A problem needs `root`, `weight`, `split`, and either `search` or `open`, `submit`, `collect` and
 * `close`, which come from the worker's own thread. The others are called from any threads at once.
 */
typedef struct grove_problem_calls {
    void (*root)(const grove_problem *problem, uint32_t part, void *node);

    /* Optional: a part's cost for sharding. It belongs to the scheme: no tuning may change it. */
    uint64_t (*part_cost)(const grove_problem *problem, uint32_t part);

    /* A positive guess of a node's work, for scheduling and progress only. */
    double (*weight)(const grove_problem *problem, const void *node);

    /* Replaces a node by up to GROVE_MAX_CHILDREN others, perhaps none, and adds to `tally` what
     * lies between them. Returns false, having done nothing, if the node cannot be split. */
    bool (*split)(const grove_problem *problem, const void *node, void *children, size_t *count,
                  grove_tally *tally);

    /* Searches a node's whole subtree on a core, and adds to `tally`. A count has no `bound`. */
    grove_status (*search)(const grove_problem *problem, const void *node, grove_bound *bound,
                           grove_tally *tally);

    /* Optional, for a count with `search`: queues kernels that do the same for a whole batch. */
    grove_status (*launch)(const grove_problem *problem, const grove_gpu_batch *batch);

    /* Optional: checks a finished part's sums against what is known of it exactly. */
    grove_status (*check_part)(const grove_problem *problem, uint32_t part,
                               const grove_tally *tally);

    /* Optional: checks that a witness, perhaps from a file, is a solution of that value. */
    grove_status (*check_best)(const grove_problem *problem, const grove_best *best);

    /* Optional: a node as a line of printable ASCII, without its part, in `node_text_size` bytes.
     * By default a checkpoint has its bytes in hexadecimal. */
    void (*write_node)(const grove_problem *problem, const void *node, char *text);

    /* The inverse. It refuses any text that is not a node of this part. */
    grove_status (*read_node)(const grove_problem *problem, uint32_t part, const char *text,
                              void *node);

    /* Optional: for grove_problem_destroy. */
    void (*destroy)(grove_problem *problem);

    /* Allocates all that the worker needs. On failure there is nothing to close. */
    grove_status (*open)(const grove_problem *problem, const grove_device *device,
                         grove_batch_limits *limits, grove_worker_state **state);

    /* Starts a batch. A GPU returns before the work is done; a core may leave it to `collect`. */
    grove_status (*submit)(grove_worker_state *state, grove_batch *batch);

    /* Sleeps or computes until the batch is done, and fills in its results. */
    grove_status (*collect)(grove_worker_state *state, grove_batch *batch);

    /* Also after a failure, or with batches in flight. */
    void (*close)(grove_worker_state *state);

    /* Optional, to show an optimiser's gap: no solution below the node has a lower value. */
    uint64_t (*lower_bound)(const grove_problem *problem, const void *node);
} grove_problem_calls;

/* A problem's own struct begins with this one. It does not change during a run. */
struct grove_problem {
    const grove_problem_calls *calls;
    const char *name;
    const char *job; /* one line that fixes the tree and its parts, scheme included */
    size_t node_size, node_text_size;
    uint32_t part_count;
    uint32_t counter_count;
    const char *counter_names[GROVE_MAX_COUNTERS];
    const grove_best *first_best; /* what a minimising search starts from; NULL for a count */
    bool sums_vary; /* from run to run, as under a shared bound: so no shards, rechecks or audits */

    /* An optimiser seeks the greatest value. Its calls and its bound then deal in UINT64_MAX - 1
     * less the value; answers, checkpoints and reports show the value itself. */
    bool maximises;

    /* For a problem with `open`: it has no code for GPUs; a core's second opinion is a core's usual
     * code. */
    bool cores_only, cores_have_one_code;
};

#ifdef __cplusplus
}
#endif

#endif
