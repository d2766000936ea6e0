/* Write a tree once, in plain C, and it runs on cores and GPUs. docs/library.md has a whole
 * example.
 *
 * A tree called NAME is two types and two functions, in the common subset of C and C++:
 *
 *   NAME_data   what the search only reads
 *   NAME_node   a subtree, and a cursor that says which of its children comes next
 *
 *   GROVE_FN void NAME_root(const NAME_data *data, NAME_node *root);
 *
 *   GROVE_FN grove_step NAME_next(const NAME_data *data, NAME_node *parent, NAME_node *child,
 *                                 grove_visit *visit);
 *
 * `next` makes the parent's next child and moves the parent's cursor on. It is called for the root
 * and for each child that it asks to have searched, until it says that there is no more.
 *
 * The rules, which grove tries on the first nodes before it starts, as far as bytes can show:
 *   - Neither type holds a pointer.
 *   - A node has no padding, and is best kept to a few words.
 *   - The functions depend on their arguments alone, and set every field of a root or a child.
 *   - A step that says "more" has changed the parent.
 *   - Whatever they call is marked GROVE_FN too.
 *
 * The file is compiled a second time for the GPU, as C++. Put all that is for the host alone, such
 * as `main`, inside `#if GROVE_ON_HOST`. */
#ifndef GROVE_TREE_H
#define GROVE_TREE_H

#include "grove/program.h"

/* A GPU's compiler has its own meanings for these. GROVE_UNROLLED stands before a loop of constant
 * length, so that the arrays which it indexes can stay in registers. */
#ifndef GROVE_FN
#define GROVE_FN static inline
#define GROVE_ON_HOST 1
#define GROVE_UNROLLED _Pragma("GCC unroll 128")
#endif

enum { GROVE_LARGEST_TREE_NODE = 4096 }; /* in bytes; a GPU takes 512, or 256 with 64 lanes */

typedef enum grove_goal { GROVE_COUNT, GROVE_MINIMISE, GROVE_MAXIMISE } grove_goal;

typedef struct grove_step {
    bool child; /* the child is to be searched; if not, and it is no solution, it may be unset */
    bool more;  /* the parent may have further children */
} grove_step;

GROVE_FN grove_step grove_step_of(bool child, bool more) {
    const grove_step step = {child, more};
    return step;
}

/* What one call of `next` tells grove. */
typedef struct grove_visit {
    uint32_t counts[GROVE_MAX_COUNTERS]; /* start as 0; are added to the tree's 128-bit counters */

    /* For the two functions below. Values are kept so that lower is better. */
    grove_goal goal;
    uint64_t best;
    bool found;
} grove_visit;

/* A value as grove keeps it: lower is better, and UINT64_MAX stands for no solution. */
GROVE_FN uint64_t grove_cost_of(grove_goal goal, uint64_t value) {
    const uint64_t most = UINT64_MAX - 1, kept = value < most ? value : most;
    return goal == GROVE_MAXIMISE ? most - kept : kept;
}

/* Whether a solution of this value would be the best so far. Prune a child if its bound is not. */
GROVE_FN bool grove_would_improve(const grove_visit *visit, uint64_t value) {
    return grove_cost_of(visit->goal, value) < visit->best;
}

/* Says that the child is a solution of this value. A best of UINT64_MAX fails the run. */
GROVE_FN void grove_found(grove_visit *visit, uint64_t value) {
    if (!grove_would_improve(visit, value))
        return;
    visit->best = grove_cost_of(visit->goal, value);
    visit->found = true;
}

/* After the functions, one of these lines defines `const grove_tree NAME_tree`. The names of one to
 * four counters follow NAME, as strings.
 *
 * An optimiser has two more functions, which run on the host. The first lists a solution's node as
 * 1 to GROVE_MAX_WITNESS numbers, and says how many. The second works out the value of such a list
 * afresh, or says that it is no solution; no value prunes anything until it has agreed.
 *
 *   GROVE_FN uint32_t NAME_witness(const NAME_data *data, const NAME_node *solution,
 *                                  uint32_t *witness);
 *   GROVE_FN bool NAME_value(const NAME_data *data, const uint32_t *witness, uint32_t length,
 *                            uint64_t *value); */
#define GROVE_TREE_COUNTS(NAME, ...) GROVE_TREE_OF_COUNTS(NAME, __VA_ARGS__)
#define GROVE_TREE_MINIMISES(NAME, ...) GROVE_TREE_OF_SOLUTIONS(NAME, GROVE_MINIMISE, __VA_ARGS__)
#define GROVE_TREE_MAXIMISES(NAME, ...) GROVE_TREE_OF_SOLUTIONS(NAME, GROVE_MAXIMISE, __VA_ARGS__)

#ifdef __cplusplus
extern "C" {
#endif

/* Give a tree to grove_main in a module's `tree`, or to grove_solve by this. The data is copied. */
grove_status grove_tree_problem(const grove_tree *tree, const void *data, grove_problem **problem);

/* The data of a problem that was made from a tree. */
const void *grove_tree_data(const grove_problem *problem);

#ifdef __cplusplus
}
#endif

/* The visit with which grove calls `next`. */
GROVE_FN grove_visit grove_visit_of(grove_goal goal, uint64_t best) {
    const grove_visit visit = {{0, 0, 0, 0}, goal, best, false};
    return visit;
}

#if GROVE_ON_HOST
#include "grove/tree_host.h"
#endif

#endif
