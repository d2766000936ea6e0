/* Paces a tree's batches on a GPU. One batch runs while the host cuts the next.
 *
 * A device has no clock that all back ends can read, so a group of rounds is limited in steps, by
 * the speed of the groups before it. When a batch's time is up it begins no more subroots, and gets
 * a while to finish those begun. */
#include "base/clock.h"
#include "tree/device.h"
#include "tree/worker.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_STEPS = 64,
    MOST_STEPS = 1 << 22, /* with counts of 32 bits and 64 lanes, a walker's sums stay below 2^64 */
    MOST_GROWTH = 16,     /* of the steps, from one group to the next */

    /* A batch that leaves most walkers idle for this many groups ends, since the pool may have
       more. */
    MOST_THIN_GROUPS = 3,

    /* In a batch. Its last subtrees are slow for single threads, so they get fewer batches. */
    LEAST_THREAD_STEPS = 512
};

/* Both batches in flight end within a second of a stop. */
static const double LONGEST_INTAKE = 0.15, LONGEST_BATCH = 0.35, SHORTEST_GROUP = 0.002;

/* The speed falls this slowly, since a group that left walkers idle understates it. */
static const double SPEED_MEMORY = 0.8;

typedef struct slot {
    grove_tree_subroots subroots;
    grove_batch *batch; /* NULL unless it is in flight */
    double began, group_began;
    uint32_t thin_groups;
} slot;

typedef struct gpu_worker {
    grove_tree_worker calls;
    grove_bound *bound;
    grove_tree_device device;
    slot slots[GROVE_BATCHES_IN_FLIGHT];
    double speed; /* steps of each walker a second, when all are busy */
    double most_steps;
} gpu_worker;

static grove_status start_group(gpu_worker *self, slot *own, bool is_first) {
    const uint32_t test_steps = self->device.search->limits.batch_steps;
    own->group_began = grove_clock_now();
    const double spent = own->group_began - own->began;
    const double intake_left = fmin(own->batch->seconds, LONGEST_INTAKE) - spent;
    const bool takes_in = intake_left > 0 || is_first;
    const double seconds = fmax(takes_in ? intake_left : LONGEST_BATCH - spent, SHORTEST_GROUP);
    const double steps = fmax(fmin(seconds * self->speed, self->most_steps), FIRST_STEPS);
    return grove_tree_device_start(&self->device, takes_in ? own->subroots.count : 0,
                                   test_steps ? test_steps : (uint32_t)steps, self->bound);
}

static grove_status start_batch(gpu_worker *self, slot *own) {
    GROVE_TRY(grove_tree_device_load(&self->device, &own->subroots));
    own->thin_groups = 0;
    own->began = grove_clock_now();
    return start_group(self, own, true);
}

static slot *other_slot(gpu_worker *self, const grove_batch *batch) {
    return &self->slots[(batch->slot + 1) % GROVE_BATCHES_IN_FLIGHT];
}

static grove_status submit(grove_tree_worker *worker, grove_batch *batch) {
    gpu_worker *self = (gpu_worker *)worker;
    slot *own = &self->slots[batch->slot];
    own->batch = batch;
    batch->unfinished_count = 0;
    GROVE_TRY(grove_tree_cut_batch(self->device.search, self->bound, batch, &own->subroots));
    return other_slot(self, batch)->batch ? GROVE_OK : start_batch(self, own);
}

/* Waits for a group, and says whether the batch is to have another. */
static grove_status finish_group(gpu_worker *self, slot *own, bool *goes_on) {
    const grove_tree_launch *launch = &self->device.launch;
    grove_tree_round next;
    GROVE_TRY(grove_tree_device_finish(&self->device, self->bound, &next));
    const double now = grove_clock_now(), steps = (double)next.steps_before / launch->walkers;
    self->speed = fmax(self->speed * SPEED_MEMORY, steps / (now - own->group_began));
    self->most_steps = fmin(fmax(self->most_steps, steps * MOST_GROWTH), MOST_STEPS);

    const uint32_t parcels = next.offered + next.buried;
    const bool has_subroots = self->device.state->subroots_asked < own->subroots.count &&
                              now - own->began < fmin(own->batch->seconds, LONGEST_INTAKE);
    own->thin_groups = !has_subroots && parcels < launch->walkers / 2 ? own->thin_groups + 1 : 0;
    *goes_on = (parcels || has_subroots) && steps > 0 && own->thin_groups < MOST_THIN_GROUPS &&
               now - own->began < LONGEST_BATCH && !self->device.search->limits.batch_steps;
    return GROVE_OK;
}

static grove_status collect(grove_tree_worker *worker, grove_batch *batch) {
    gpu_worker *self = (gpu_worker *)worker;
    slot *own = &self->slots[batch->slot], *next = other_slot(self, batch);
    for (bool goes_on = true; goes_on;) {
        GROVE_TRY(finish_group(self, own, &goes_on));
        if (goes_on)
            GROVE_TRY(start_group(self, own, false));
    }
    GROVE_TRY(grove_tree_device_unload(&self->device, &own->subroots, batch));
    own->batch = NULL;
    return next->batch ? start_batch(self, next) : GROVE_OK;
}

static void close_gpu(grove_tree_worker *worker) {
    gpu_worker *self = (gpu_worker *)worker;
    for (size_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++) {
        free(self->slots[i].subroots.scales);
        free(self->slots[i].subroots.origins);
        free(self->slots[i].subroots.waiting);
    }
    free(self);
}

static grove_status open_subroots(const grove_tree_device *device, grove_gpu *gpu,
                                  grove_tree_subroots *subroots) {
    const grove_tree_search *search = device->search;
    const size_t room = device->most_subroots;
    void *pinned = NULL;
    GROVE_TRY(grove_gpu_allocate_pinned(
        gpu, room * (sizeof *subroots->origin_of + grove_tree_frame_size(search->tree->node_size)),
        &pinned));
    *subroots = (grove_tree_subroots){
        device->wanted_subroots,
        room,
        .frames = (unsigned char *)pinned + room * sizeof *subroots->origin_of,
        .origin_of = pinned,
        .scales = calloc(room, sizeof *subroots->scales),
        .origins = calloc(device->most_nodes, sizeof *subroots->origins),
        .waiting = calloc(GROVE_TREE_MOST_WAITING, search->problem.node_size)};
    if (!subroots->scales || !subroots->origins || !subroots->waiting)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of host memory for a GPU worker");
    return GROVE_OK;
}

grove_status grove_tree_open_gpu(const grove_tree_search *search, const grove_device *device,
                                 grove_batch_limits *limits, grove_tree_worker **worker) {
    gpu_worker *self = calloc(1, sizeof *self);
    if (!self)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of host memory for a GPU worker");
    self->calls = (grove_tree_worker){submit, collect, close_gpu};
    self->bound = device->bound;
    grove_status status = grove_tree_device_open(search, device, &self->device);
    for (size_t i = 0; i < GROVE_BATCHES_IN_FLIGHT && status == GROVE_OK; i++)
        status = open_subroots(&self->device, device->gpu, &self->slots[i].subroots);
    if (status != GROVE_OK) {
        close_gpu(&self->calls);
        return status;
    }
    const grove_tree_device *opened = &self->device;
    const bool are_threads = search->tree->kernel->walkers == GROVE_TREE_THREADS;
    *limits = (grove_batch_limits){
        .most_nodes = opened->most_nodes,
        .most_unfinished = opened->most_subroots + grove_tree_device_most_frames(opened),
        .first_weight = (double)opened->launch.walkers * opened->lanes * FIRST_STEPS,
        .least_batch_weight = are_threads ? (double)opened->launch.walkers * LEAST_THREAD_STEPS
                                          : (double)opened->most_nodes};
    *worker = &self->calls;
    return GROVE_OK;
}
