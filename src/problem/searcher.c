/* A kernel that gives each node a thread needs many small nodes, and the engine splits only as far
 * as time demands. So a GPU's batch is split further here, and its subtrees' tallies added up. */
#include "problem/searcher.h"

#include "problem/ledger.h"
#include "problem/weighed_walk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 256,
    MOST_LEVELS = 32,         /* of splitting for one batch, whatever the weights */
    SUBTREE_BYTES = 16 << 20, /* for one batch's subtrees and their tallies */
    SUBTREES_A_LANE = 32,     /* of each multiprocessor: enough threads to fill the device */
};

/* A weight is about a number of nodes. A lighter subtree costs the host more than it saves. */
static const double FIRST_BATCH_WEIGHT = 1000, LEAST_SUBTREE_WEIGHT = 100;

typedef struct slot {
    grove_gpu_stream *stream;
    void *subtrees, *device_subtrees;
    void *tallies, *device_tallies;
    size_t subtree_count;
    size_t ends[MOST_NODES]; /* of each node's subtrees */
} slot;

typedef struct searcher {
    const grove_problem *problem;
    grove_weighed_walk walk;
    bool on_gpu;
    size_t most_subtrees;
    slot slots[GROVE_BATCHES_IN_FLIGHT];
} searcher;

static grove_status open_slot(const searcher *self, grove_gpu *gpu, slot *made) {
    const size_t subtrees = self->most_subtrees * self->problem->node_size;
    const size_t tallies = self->most_subtrees * sizeof(grove_tally);
    GROVE_TRY(grove_gpu_create_stream(gpu, &made->stream));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, subtrees, &made->subtrees));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, tallies, &made->tallies));
    GROVE_TRY(grove_gpu_allocate(gpu, subtrees, &made->device_subtrees));
    return grove_gpu_allocate(gpu, tallies, &made->device_tallies);
}

static grove_status open_gpu(searcher *self, grove_gpu *gpu) {
    const grove_gpu_info *info = grove_gpu_info_of(gpu);
    const size_t node_size = self->problem->node_size;
    const size_t wanted = (size_t)info->multiprocessors * info->lanes * SUBTREES_A_LANE;
    const size_t room = SUBTREE_BYTES / (node_size + sizeof(grove_tally));
    self->most_subtrees = MOST_NODES + (wanted < room ? wanted : room);
    for (size_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++)
        GROVE_TRY(open_slot(self, gpu, &self->slots[i]));
    return GROVE_OK;
}

static void close_worker(grove_worker_state *state) {
    searcher *self = state;
    free(self->walk.children);
    free(self);
}

/* `search` is the second opinion on `launch`, and has none itself. */
static grove_status open_worker(const grove_problem *problem, const grove_device *device,
                                grove_batch_limits *limits, grove_worker_state **state) {
    searcher *self = calloc(1, sizeof *self);
    if (!self)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a worker");
    self->problem = problem;
    self->walk = (grove_weighed_walk){problem, device->bound,
                                      calloc(GROVE_MAX_CHILDREN, problem->node_size), 0};
    self->on_gpu = device->gpu && !device->second_opinion;
    *limits = (grove_batch_limits){.most_nodes = MOST_NODES,
                                   .most_unfinished =
                                       self->on_gpu ? 0 : MOST_NODES + GROVE_WALK_MOST_STACKED,
                                   .first_weight = FIRST_BATCH_WEIGHT};
    grove_status status = self->on_gpu ? open_gpu(self, device->gpu) : GROVE_OK;
    if (!self->walk.children)
        status = GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a node's children");
    if (status == GROVE_OK)
        *state = self;
    else
        close_worker(self);
    return status;
}

static const void *node_at(const searcher *self, const void *nodes, size_t index) {
    return (const unsigned char *)nodes + index * self->problem->node_size;
}

/* Appends the subtrees of a node, split level by level while they end before `end`. The newest
 * subtree fills the place of one that is split. */
static void cut(const searcher *self, slot *to, const void *node, size_t end, grove_tally *tally) {
    const grove_problem *problem = self->problem;
    const size_t size = problem->node_size, first = to->subtree_count;
    unsigned char *subtrees = to->subtrees;
    memcpy(subtrees + size * to->subtree_count++, node, size);
    bool any_split = true;
    for (uint32_t level = 0; any_split && level < MOST_LEVELS; level++) {
        any_split = false;
        for (size_t i = to->subtree_count;
             i-- > first && to->subtree_count + GROVE_MAX_CHILDREN <= end;) {
            grove_tally between = {0};
            size_t count = 0;
            if (problem->calls->weight(problem, subtrees + size * i) <= LEAST_SUBTREE_WEIGHT ||
                !problem->calls->split(problem, subtrees + size * i, self->walk.children, &count,
                                       &between))
                continue;
            any_split = true;
            grove_tally_add(tally, &between);
            memmove(subtrees + size * i, subtrees + size * --to->subtree_count, size);
            memcpy(subtrees + size * to->subtree_count, self->walk.children, size * count);
            to->subtree_count += count;
        }
    }
}

/* Each node gets room by its share of the weight that is left, and at least for itself. */
static void cut_batch(const searcher *self, slot *to, grove_batch *batch) {
    const grove_problem *problem = self->problem;
    double left = 0;
    for (size_t i = 0; i < batch->node_count; i++)
        left += problem->calls->weight(problem, node_at(self, batch->nodes, i));
    to->subtree_count = 0;
    for (size_t i = 0; i < batch->node_count; i++) {
        const void *node = node_at(self, batch->nodes, i);
        const double weight = problem->calls->weight(problem, node);
        const size_t room = self->most_subtrees - to->subtree_count - (batch->node_count - 1 - i);
        const size_t share = (size_t)((double)room * (weight / fmax(left, weight)));
        cut(self, to, node, to->subtree_count + share, &batch->tallies[i]);
        to->ends[i] = to->subtree_count;
        left -= weight;
    }
}

static grove_status submit(grove_worker_state *state, grove_batch *batch) {
    searcher *self = state;
    if (!self->on_gpu)
        return GROVE_OK;
    slot *own = &self->slots[batch->slot];
    cut_batch(self, own, batch);
    if (!own->subtree_count)
        return GROVE_OK;
    const size_t tally_bytes = own->subtree_count * sizeof(grove_tally);
    const grove_gpu_batch on_device = {.stream = grove_gpu_stream_handle(own->stream),
                                       .nodes = own->device_subtrees,
                                       .node_count = own->subtree_count,
                                       .tallies = own->device_tallies};
    GROVE_TRY(grove_gpu_upload(own->stream, own->device_subtrees, own->subtrees,
                               own->subtree_count * self->problem->node_size));
    GROVE_TRY(grove_gpu_zero(own->stream, own->device_tallies, tally_bytes));
    GROVE_TRY(self->problem->calls->launch(self->problem, &on_device));
    return grove_gpu_download(own->stream, own->tallies, own->device_tallies, tally_bytes);
}

static grove_status collect_from_gpu(const slot *own, grove_batch *batch) {
    GROVE_TRY(grove_gpu_wait(own->stream));
    const grove_tally *tallies = own->tallies;
    for (size_t i = 0, subtree = 0; i < batch->node_count; i++)
        while (subtree < own->ends[i])
            grove_tally_add(&batch->tallies[i], &tallies[subtree++]);
    return GROVE_OK;
}

static grove_status collect(grove_worker_state *state, grove_batch *batch) {
    searcher *self = state;
    return self->on_gpu ? collect_from_gpu(&self->slots[batch->slot], batch)
                        : grove_weighed_walk_run(&self->walk, batch);
}

const grove_problem_calls grove_searcher_calls = {
    .open = open_worker, .submit = submit, .collect = collect, .close = close_worker};
