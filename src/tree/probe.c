#include "tree/probe.h"

#include "base/random.h"

#include <math.h>
#include <stdlib.h>

/* The first two belong to the format of job lines: other values would give other fingerprints. */
enum { TRIED_STEPS = 1024, TRIED_DEPTH = 64, DIVES = 64, STEPS_A_DIVE = 1 << 12 };

/* A depth-first walk over the first nodes, as two hashes. */
typedef struct trial {
    const grove_tree_search *search;
    const void *data;
    int filler; /* the byte that a node holds before it is set */
    unsigned char *stack;
    uint64_t behaviour, bytes;
} trial;

#define BREACH(self, text) GROVE_TREE_BREACH((self)->search, text)

static void note(uint64_t *hash, uint64_t number) {
    *hash = grove_random_mix(*hash ^ number) + 1;
}

static void push(trial *self, size_t *height, const unsigned char *node) {
    const size_t size = self->search->tree->node_size;
    for (size_t i = 0; i < size; i++)
        note(&self->bytes, node[i]);
    if (*height < TRIED_DEPTH)
        memcpy(self->stack + (*height)++ * size, node, size);
}

static grove_status note_visit(trial *self, grove_step step, const grove_visit *visit) {
    if (visit->found && self->search->tree->goal == GROVE_COUNT)
        return BREACH(self, "it calls grove_found, but only counts");
    note(&self->behaviour, step.child + 2U * step.more);
    note(&self->behaviour, visit->best);
    for (uint32_t i = 0; i < GROVE_MAX_COUNTERS; i++) {
        if (visit->counts[i] && i >= self->search->problem.counter_count)
            return BREACH(self, "it adds to a counter that has no name");
        note(&self->behaviour, visit->counts[i]);
    }
    return GROVE_OK;
}

static grove_status walk(trial *self) {
    const grove_tree *tree = self->search->tree;
    grove_tree_room parent, child;
    size_t height = 0;
    memset(child.bytes, self->filler, tree->node_size);
    tree->root(self->data, child.bytes);
    push(self, &height, child.bytes);
    for (uint32_t steps = 0; height && steps < TRIED_STEPS; steps++) {
        const unsigned char *before = self->stack + --height * tree->node_size;
        grove_visit visit = grove_visit_of(tree->goal, UINT64_MAX);
        memcpy(parent.bytes, before, tree->node_size);
        memset(child.bytes, self->filler, tree->node_size);
        const grove_step step = tree->next(self->data, parent.bytes, child.bytes, &visit);
        GROVE_TRY(note_visit(self, step, &visit));
        if (step.more && memcmp(parent.bytes, before, tree->node_size) == 0)
            return BREACH(self,
                          "next says that there is more, but has not moved the parent's cursor on");
        if (step.more)
            push(self, &height, parent.bytes);
        if (step.child)
            push(self, &height, child.bytes);
    }
    return GROVE_OK;
}

/* Each walk differs from the first in one thing. */
static grove_status compare_walks(trial first, const void *moved_data, uint32_t *fingerprint) {
    trial again = first, moved = first, filled = first;
    moved.data = moved_data;
    filled.filler = 1;
    GROVE_TRY(walk(&first));
    GROVE_TRY(walk(&again));
    if (again.behaviour != first.behaviour || again.bytes != first.bytes)
        return BREACH(&first, "two walks from its root differ; root and next may use their "
                              "arguments alone, and a node's padding needs a field of its own");
    GROVE_TRY(walk(&moved));
    if (moved.behaviour != first.behaviour || moved.bytes != first.bytes)
        return BREACH(&first,
                      "a node depends on where the data lies; keep an index in place of a pointer");
    GROVE_TRY(walk(&filled));
    if (filled.behaviour != first.behaviour)
        return BREACH(&first, "root or next leaves a field of a node unset");
    *fingerprint = (uint32_t)grove_random_mix(first.behaviour + first.bytes);
    return GROVE_OK;
}

grove_status grove_tree_check_rules(const grove_tree_search *search, uint32_t *fingerprint) {
    const grove_tree *tree = search->tree;
    const trial first = {search, search->data, .stack = malloc(TRIED_DEPTH * tree->node_size)};
    void *moved_data = grove_tree_allocate(tree->data_size);
    grove_status status = GROVE_FAIL(GROVE_NO_MEMORY, "out of memory to try the tree");
    if (first.stack && moved_data)
        status =
            compare_walks(first, memcpy(moved_data, search->data, tree->data_size), fingerprint);
    free(first.stack);
    free(moved_data);
    return status;
}

/* Each level's width is the last one's times the number of children, of which one is followed. */
static double dive(const grove_tree_search *search, grove_random *random) {
    const grove_tree *tree = search->tree;
    grove_tree_room parent, child, chosen;
    double width = 1, size = 0;
    memset(chosen.bytes, 0, tree->node_size);
    tree->root(search->data, chosen.bytes);
    for (uint32_t steps = 0, children = 1; children && steps < STEPS_A_DIVE;) {
        width *= children;
        memcpy(parent.bytes, chosen.bytes, tree->node_size);
        children = 0;
        for (grove_step step = {false, true}; step.more && steps < STEPS_A_DIVE; steps++) {
            size += width;
            grove_visit visit = grove_visit_of(tree->goal, UINT64_MAX);
            step = tree->next(search->data, parent.bytes, child.bytes, &visit);
            if (step.child && grove_random_below(random, ++children) == 0)
                memcpy(chosen.bytes, child.bytes, tree->node_size);
        }
    }
    return size;
}

uint32_t grove_tree_estimate_scale(const grove_tree_search *search) {
    grove_random random = {0};
    double size = 1;
    for (uint32_t i = 0; i < DIVES; i++)
        size += dive(search, &random) / DIVES;
    return (uint32_t)fmin(ceil(log2(size)) * GROVE_TREE_SCALE_STEPS, GROVE_TREE_LARGEST_SCALE);
}
