/* The flow-shop problem from the inside: its tables, its nodes and its two kinds of worker. */
#ifndef GROVE_FLOWSHOP_TREE_H
#define GROVE_FLOWSHOP_TREE_H

#include "problems/flowshop/flowshop.h"
#include "problems/flowshop/tables.h"

/* The root weighs 1. Lighter nodes are rounded up to this, so that sums of weights stay sound. */
#define GROVE_FLOWSHOP_LEAST_WEIGHT 1e-10

enum { GROVE_FLOWSHOP_MAX_NODE_WORDS = GROVE_FLOWSHOP_STEPS + GROVE_FLOWSHOP_MAX_JOBS };

typedef struct grove_flowshop {
    grove_problem problem;
    grove_flowshop_job job;
    grove_flowshop_tables tables;
    grove_best first_best;
    uint32_t root_lb2;
    char *job_text;
} grove_flowshop;

static inline uint32_t grove_flowshop_node_words(const grove_flowshop *shop) {
    return GROVE_FLOWSHOP_STEPS + shop->tables.jobs;
}

/* Whether heuristics go on beside the tree search. */
static inline bool grove_flowshop_is_improved(const grove_flowshop *shop) {
    return shop->job.initial == GROVE_FLOWSHOP_HEURISTIC;
}

/* The block, from calloc, begins at `turns`. */
grove_status grove_flowshop_tables_create(const grove_flowshop_job *job,
                                          grove_flowshop_tables *tables);
size_t grove_flowshop_tables_size(const grove_flowshop_tables *tables);

/* Points the arrays into a block of that size. */
void grove_flowshop_tables_place(grove_flowshop_tables *tables, void *block);

/* The two-machine bound of the whole shop, whichever bound the tables are for. */
uint32_t grove_flowshop_root_lb2(const grove_flowshop_instance *instance,
                                 const grove_flowshop_tables *tables);

uint32_t grove_flowshop_count_subproblems(const uint32_t *node);

/* The depth of the shallowest subproblem's top; a node with less has more work, as a rule. */
uint32_t grove_flowshop_top(const uint32_t *node);

/* Divides a node among up to `most` others, deepest first, and returns how many: 0 if it has no
 * work. All but the first are one subproblem each. */
size_t grove_flowshop_divide(const grove_flowshop *shop, const uint32_t *node, size_t most,
                             uint32_t *nodes);

/* Offers the schedule of a path that places every job. */
grove_status grove_flowshop_offer(const grove_flowshop *shop, const uint32_t *steps,
                                  uint32_t makespan, grove_bound *bound);

/* For grove_problem_calls. */
double grove_flowshop_weight(const grove_problem *problem, const void *node);
uint64_t grove_flowshop_lower_bound(const grove_problem *problem, const void *node);
bool grove_flowshop_split(const grove_problem *problem, const void *node, void *children,
                          size_t *count, grove_tally *tally);
void grove_flowshop_write_node(const grove_problem *problem, const void *node, char *text);
grove_status grove_flowshop_read_node(const grove_problem *problem, uint32_t part, const char *text,
                                      void *node);

/* A worker's own struct, from malloc, begins with this one. */
typedef struct grove_flowshop_worker grove_flowshop_worker;
struct grove_flowshop_worker {
    const grove_flowshop *shop;
    grove_bound *bound;
    grove_status (*submit)(grove_flowshop_worker *worker, const grove_batch *batch); /* optional */
    grove_status (*collect)(grove_flowshop_worker *worker, grove_batch *batch, double deadline);
    void (*close)(grove_flowshop_worker *worker); /* frees what it holds, but not itself */
};

grove_status grove_flowshop_open_cpu(const grove_flowshop *shop, const grove_device *device,
                                     grove_batch_limits *limits, grove_flowshop_worker **worker);
grove_status grove_flowshop_open_gpu(const grove_flowshop *shop, const grove_device *device,
                                     grove_batch_limits *limits, grove_flowshop_worker **worker);

#endif
