/* A node of the flow-shop tree, for the host and for kernels.
 *
 * A schedule grows from its front, its back or both, a job a step. Siblings are searched in the
 * order of their keys: lb1, then the job. So a path is all that a depth-first search needs to go
 * on, and a node is a path. Its work comes in subproblems: the later siblings of each step that has
 * some, and the subtree at its tip if that is open. Handing a subproblem over takes no bounding. */
#ifndef GROVE_FLOWSHOP_NODE_H
#define GROVE_FLOWSHOP_NODE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef GROVE_ANYWHERE
#define GROVE_FLOWSHOP_INLINE GROVE_ANYWHERE
#else
#define GROVE_FLOWSHOP_INLINE static inline
#endif

enum {
    GROVE_FLOWSHOP_MAX_JOBS = 800,
    GROVE_FLOWSHOP_MAX_MACHINES = 60,
    GROVE_FLOWSHOP_JOB_BITS = 10,
    GROVE_FLOWSHOP_JOB_MASK = (1 << GROVE_FLOWSHOP_JOB_BITS) - 1
};

enum { GROVE_FLOWSHOP_FRONT, GROVE_FLOWSHOP_BACK, GROVE_FLOWSHOP_SIDES };

/* A node is an array of uint32_t: these fields, then a step for each job; unused ones are 0. */
enum { GROVE_FLOWSHOP_PART, GROVE_FLOWSHOP_DEPTH, GROVE_FLOWSHOP_OPEN, GROVE_FLOWSHOP_STEPS };

typedef struct grove_flowshop_step {
    uint32_t job, side;
    uint32_t brood; /* the siblings that lb1 kept, with this one; it only guides weights */
    uint32_t later; /* those of them that come after it, and are this node's to search */
} grove_flowshop_step;

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_pack(grove_flowshop_step step) {
    const uint32_t bits = GROVE_FLOWSHOP_JOB_BITS;
    return step.job | step.brood << bits | step.later << 2 * bits | step.side << 3 * bits;
}

GROVE_FLOWSHOP_INLINE grove_flowshop_step grove_flowshop_unpack(uint32_t word) {
    const uint32_t bits = GROVE_FLOWSHOP_JOB_BITS, mask = GROVE_FLOWSHOP_JOB_MASK;
    const grove_flowshop_step step = {word & mask, word >> 3 * bits, word >> bits & mask,
                                      word >> 2 * bits & mask};
    return step;
}

GROVE_FLOWSHOP_INLINE bool grove_flowshop_has_later(uint32_t word) {
    return grove_flowshop_unpack(word).later != 0;
}

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_without_later(uint32_t word) {
    return word & ~((uint32_t)GROVE_FLOWSHOP_JOB_MASK << 2 * GROVE_FLOWSHOP_JOB_BITS);
}

/* A key is a time and a job in one word, which sorts by the time first. The job has this many bits:
 * one fewer where that will do, which doubles the longest time. */
GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_key_bits(uint32_t jobs) {
    return GROVE_FLOWSHOP_JOB_BITS - (jobs <= 1U << (GROVE_FLOWSHOP_JOB_BITS - 1));
}

/* Above any makespan. */
GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_no_limit(uint32_t jobs) {
    return UINT32_MAX >> grove_flowshop_key_bits(jobs);
}

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_key(uint32_t time, uint32_t job, uint32_t bits) {
    return time << bits | job;
}

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_job_in(uint32_t key, uint32_t bits) {
    return key & ((1U << bits) - 1);
}

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_max(uint32_t x, uint32_t y) {
    return x > y ? x : y;
}

GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_min(uint32_t x, uint32_t y) {
    return x < y ? x : y;
}

/* How far a child's bound is below the limit. The search branches on the side whose children have
 * less of this in all: they are fewer, or nearer to being pruned. */
GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_slack(uint32_t bound, uint32_t limit) {
    return limit - grove_flowshop_min(bound, limit);
}

/* The machine that a job meets in its `turn`, seen from one side. */
GROVE_FLOWSHOP_INLINE uint32_t grove_flowshop_machine(uint32_t side, uint32_t turn,
                                                      uint32_t machines) {
    return side == GROVE_FLOWSHOP_FRONT ? turn : machines - 1 - turn;
}

#endif
