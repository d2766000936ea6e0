#include "tree/subroots.h"

#include "tree/launch.h"

#include <math.h>

/* A lighter subroot would cost the host more than it gives the GPU to do. */
static const double LEAST_SUBROOT_WEIGHT = 1 << 16;

typedef struct cutter {
    const grove_tree_search *search;
    grove_bound *bound;
    grove_tree_subroots *subroots;
    grove_batch *batch;
    double subroot_weight;
    size_t splits_left, nodes_left; /* the latter of the batch, for which room must be kept */
    size_t height;
    unsigned char *children;
} cutter;

static double choose_subroot_weight(const grove_problem *problem, const grove_batch *batch,
                                    size_t wanted) {
    double weight = 0;
    for (size_t i = 0; i < batch->node_count; i++)
        weight +=
            problem->calls->weight(problem, (const char *)batch->nodes + i * problem->node_size);
    return fmax(weight / (double)wanted, LEAST_SUBROOT_WEIGHT);
}

static void keep(const cutter *self, const void *node) {
    grove_tree_subroots *subroots = self->subroots;
    const size_t size = self->search->tree->node_size;
    memcpy(subroots->frames + subroots->count * grove_tree_frame_size(size),
           grove_tree_body_of(node), size);
    subroots->origin_of[subroots->count] = (uint32_t)subroots->origin_count - 1;
    subroots->scales[subroots->count++] = grove_tree_head_of(node).scale;
}

static bool may_split(const cutter *self) {
    const size_t height = self->height + GROVE_MAX_CHILDREN;
    return self->splits_left && height + GROVE_MAX_CHILDREN <= GROVE_TREE_MOST_WAITING &&
           self->subroots->count + self->batch->unfinished_count + height + self->nodes_left <=
               self->subroots->room;
}

/* It cannot be a subroot, so without room for its children it goes back. */
static void open_crown(const cutter *self, const void *node, size_t *count, grove_tally *tally) {
    const grove_problem *problem = &self->search->problem;
    if (may_split(self))
        (void)problem->calls->split(problem, node, self->children, count, tally);
    else
        grove_tree_put(self->search, self->batch->unfinished, self->batch->unfinished_count++,
                       grove_tree_head_of(node), grove_tree_body_of(node));
}

static grove_status cut_node(cutter *self, const void *first, grove_tally *tally) {
    const grove_problem *problem = &self->search->problem;
    const size_t size = problem->node_size;
    unsigned char *waiting = self->subroots->waiting;
    memcpy(waiting, first, size);
    for (self->height = 1; self->height;) {
        const void *node = waiting + --self->height * size;
        const uint32_t scale = grove_tree_head_of(node).scale;
        size_t count = 0;
        if (scale == GROVE_TREE_SOLUTION) {
            GROVE_TRY(grove_tree_offer_next(self->search, self->bound, node));
        } else if (scale == GROVE_TREE_CROWN) {
            open_crown(self, node, &count, tally);
        } else if (!may_split(self) ||
                   problem->calls->weight(problem, node) <= self->subroot_weight) {
            keep(self, node);
        } else {
            const uint64_t best = self->bound ? grove_bound_value(self->bound) : UINT64_MAX;
            (void)grove_tree_split(self->search, best, node, self->children, &count, tally);
            self->splits_left--;
        }
        while (count--)
            memcpy(waiting + self->height++ * size, self->children + count * size, size);
    }
    return GROVE_OK;
}

grove_status grove_tree_cut_batch(const grove_tree_search *search, grove_bound *bound,
                                  grove_batch *batch, grove_tree_subroots *subroots) {
    const size_t size = search->problem.node_size;
    cutter self = {search,
                   bound,
                   subroots,
                   batch,
                   choose_subroot_weight(&search->problem, batch, subroots->wanted),
                   .splits_left = subroots->room,
                   .nodes_left = batch->node_count,
                   .children =
                       subroots->waiting + (GROVE_TREE_MOST_WAITING - GROVE_MAX_CHILDREN) * size};
    subroots->count = subroots->origin_count = 0;
    for (uint32_t i = 0; i < batch->node_count; i++) {
        const void *node = (const char *)batch->nodes + i * size;
        const uint32_t part = grove_tree_head_of(node).part;
        if (i == 0 || part != subroots->origins[subroots->origin_count - 1].part)
            subroots->origins[subroots->origin_count++] = (grove_tree_origin){part, i};
        self.nodes_left--;
        GROVE_TRY(cut_node(&self, node, &batch->tallies[i]));
    }
    return GROVE_OK;
}

void grove_tree_hand_back_subroots(const grove_tree_search *search,
                                   const grove_tree_subroots *subroots, size_t first,
                                   grove_batch *batch) {
    for (size_t i = first; i < subroots->count; i++)
        grove_tree_put(
            search, batch->unfinished, batch->unfinished_count++,
            (grove_tree_head){subroots->origins[subroots->origin_of[i]].part, subroots->scales[i]},
            subroots->frames + i * grove_tree_frame_size(search->tree->node_size));
}
