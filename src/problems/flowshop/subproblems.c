/* Weighs and divides nodes. */
#include "problem/bound.h"
#include "problems/flowshop/walk.h"

#include <math.h>
#include <string.h>

uint32_t grove_flowshop_count_subproblems(const uint32_t *node) {
    uint32_t subproblems = node[GROVE_FLOWSHOP_OPEN];
    for (uint32_t depth = 0; depth < node[GROVE_FLOWSHOP_DEPTH]; depth++)
        subproblems += grove_flowshop_has_later(node[GROVE_FLOWSHOP_STEPS + depth]);
    return subproblems;
}

uint32_t grove_flowshop_top(const uint32_t *node) {
    uint32_t depth = 0;
    while (depth < node[GROVE_FLOWSHOP_DEPTH] &&
           !grove_flowshop_has_later(node[GROVE_FLOWSHOP_STEPS + depth]))
        depth++;
    return depth;
}

/* The siblings that lb1 keeps share their parent's weight equally. */
double grove_flowshop_weight(const grove_problem *problem, const void *node) {
    const uint32_t *words = node;
    (void)problem;
    double share = 1, weight = 0;
    for (uint32_t depth = 0;
         depth < words[GROVE_FLOWSHOP_DEPTH] && share > GROVE_FLOWSHOP_LEAST_WEIGHT; depth++) {
        const grove_flowshop_step step = grove_flowshop_unpack(words[GROVE_FLOWSHOP_STEPS + depth]);
        share /= step.brood;
        weight += share * step.later;
    }
    return fmax(weight + share * words[GROVE_FLOWSHOP_OPEN], GROVE_FLOWSHOP_LEAST_WEIGHT);
}

/* lb1 never falls along a path, nor from a step to its later siblings. So that of the shallowest
 * subproblem's top holds for all the subproblems. */
uint64_t grove_flowshop_lower_bound(const grove_problem *problem, const void *node) {
    const grove_flowshop *shop = (const grove_flowshop *)problem;
    const uint32_t *words = node;
    const uint32_t depth =
        grove_flowshop_min(grove_flowshop_top(words) + 1, words[GROVE_FLOWSHOP_DEPTH]);
    return grove_flowshop_max(
        shop->root_lb2,
        grove_flowshop_lb1_of_path(&shop->tables, words + GROVE_FLOWSHOP_STEPS, depth));
}

size_t grove_flowshop_divide(const grove_flowshop *shop, const uint32_t *node, size_t most,
                             uint32_t *nodes) {
    const size_t size = shop->problem.node_size;
    const size_t subproblems = grove_flowshop_count_subproblems(node);
    const size_t count = subproblems < most ? subproblems : most;
    if (!count)
        return 0;
    memcpy(nodes, node, size);
    for (size_t i = count - 1; i > 0; i--) {
        const uint32_t top = grove_flowshop_top(nodes);
        uint32_t *subproblem = memset(nodes + i * grove_flowshop_node_words(shop), 0, size);
        uint32_t *steps = nodes + GROVE_FLOWSHOP_STEPS;
        subproblem[GROVE_FLOWSHOP_DEPTH] = top + 1;
        memcpy(subproblem + GROVE_FLOWSHOP_STEPS, steps, (top + 1) * sizeof *steps);
        steps[top] = grove_flowshop_without_later(steps[top]);
    }
    return count;
}

/* One subproblem becomes several by a move of the search. That knows only the first bound, so it is
 * not made where it could complete a schedule, nor where it would not lighten the node. */
bool grove_flowshop_split(const grove_problem *problem, const void *node, void *children,
                          size_t *count, grove_tally *tally) {
    const grove_flowshop *shop = (const grove_flowshop *)problem;
    const uint32_t *words = node;
    if (grove_flowshop_count_subproblems(words) > 1) {
        *count = grove_flowshop_divide(shop, words, GROVE_MAX_CHILDREN, children);
        return true;
    }
    if (grove_flowshop_top(words) + 1 >= shop->tables.jobs ||
        grove_flowshop_weight(problem, node) <= GROVE_FLOWSHOP_LEAST_WEIGHT)
        return false;
    grove_flowshop_walk walk;
    grove_flowshop_walk_begin(&walk, &shop->tables, words);
    grove_flowshop_walk_on(&walk, (uint32_t)shop->first_best.value);
    grove_count *kept = &tally->counters[GROVE_FLOWSHOP_NODES];
    *kept = grove_count_add(*kept, grove_count_of(walk.nodes));
    *count = grove_flowshop_divide(shop, walk.node, GROVE_MAX_CHILDREN, children);
    return true;
}

grove_status grove_flowshop_offer(const grove_flowshop *shop, const uint32_t *steps,
                                  uint32_t makespan, grove_bound *bound) {
    grove_best best = {.value = makespan, .length = shop->tables.jobs};
    for (uint32_t depth = 0, front = 0, back = best.length; depth < best.length; depth++) {
        const grove_flowshop_step step = grove_flowshop_unpack(steps[depth]);
        best.witness[step.side == GROVE_FLOWSHOP_FRONT ? front++ : --back] = step.job;
    }
    return grove_bound_offer(bound, &best);
}
