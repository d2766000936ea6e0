#include "tree/device.h"

#include "problem/ledger.h"

enum {
    LEAST_LEVELS = 3, /* of a warp's stack: a step needs one to take from and two to put back */
    LEAST_THREAD_FRAMES = 8,
    SUBROOTS_A_WALKER = 8,
    MOST_WANTED_SUBROOTS = 1 << 15,
    STAGING_BYTES = 4 << 20
};

static size_t least_of(size_t x, size_t y) {
    return x < y ? x : y;
}

static size_t frame_size(const grove_tree_device *device) {
    return grove_tree_frame_size(device->search->tree->node_size);
}

static size_t parcel_size(const grove_tree_device *device) {
    return device->lanes * frame_size(device);
}

static bool are_threads(const grove_tree_device *device) {
    return device->search->tree->kernel->walkers == GROVE_TREE_THREADS;
}

static grove_status fail_for_nonsense(const grove_tree_device *device, const char *what) {
    return GROVE_FAIL(GROVE_DEVICE_FAILED, "GPU %u %s of %s; check it with: grove selftest",
                      device->id, what, device->search->problem.name);
}

static grove_status check_node_size(const grove_tree_device *device, size_t most) {
    const grove_tree *tree = device->search->tree;
    if (tree->kernel->node_size != tree->node_size || tree->kernel->data_size != tree->data_size)
        return GROVE_FAIL(GROVE_BAD_INPUT,
                          "the types of %s have other sizes on the GPU than on the host; use types "
                          "of fixed size, and compile both from one source",
                          tree->name);
    if (tree->node_size > most)
        return GROVE_FAIL(GROVE_BAD_INPUT,
                          "a node of %s has %zu bytes, and the stack of GPU %u takes at most %zu; "
                          "make it smaller, or use no GPU",
                          tree->name, tree->node_size, device->id, most);
    return GROVE_OK;
}

/* These two give the frames of a walker's stack, and the shape of all the blocks that fit. */
static grove_status shape_warps(grove_tree_device *device, grove_gpu *gpu, uint32_t *frames) {
    const grove_tree *tree = device->search->tree;
    const uint32_t lanes = device->lanes = grove_gpu_info_of(gpu)->lanes;
    GROVE_TRY(check_node_size(device, GROVE_TREE_WARP_BYTES / (LEAST_LEVELS * lanes)));
    *frames = grove_tree_warp_frames(tree->node_size, lanes);
    device->shape = (grove_gpu_shape){0, lanes, *frames * frame_size(device)};
    return grove_gpu_prepare(gpu, &tree->kernel->kernel, lanes, device->shape.shared,
                             &device->shape.blocks);
}

static grove_status shape_threads(grove_tree_device *device, grove_gpu *gpu, uint32_t *frames) {
    const grove_tree *tree = device->search->tree;
    device->lanes = 1;
    GROVE_TRY(check_node_size(device, GROVE_TREE_THREAD_BYTES / LEAST_THREAD_FRAMES));
    *frames = grove_tree_thread_frames(tree->node_size);
    device->shape = (grove_gpu_shape){0, GROVE_LOOP_THREADS, 0};
    return grove_gpu_prepare_loop(gpu, &tree->kernel->kernel, &device->shape.blocks);
}

/* The walkers are as many as run at once, and as a fair share of the memory has piles for. */
static grove_status choose_shape(grove_tree_device *device, const grove_device *where) {
    uint32_t frames = 0;
    GROVE_TRY((are_threads(device) ? shape_threads : shape_warps)(device, where->gpu, &frames));
    const uint32_t lanes = device->lanes, cap = device->search->limits.stack_frames;
    const uint32_t walkers_a_block = device->shape.threads / lanes;
    const size_t stack_bytes = frames / lanes * (parcel_size(device) + sizeof(grove_tree_parcel));
    const size_t affordable =
        grove_gpu_memory_budget(where->gpu) / where->sharers / (8 * stack_bytes * walkers_a_block);
    grove_tree_launch *launch = &device->launch;
    device->shape.blocks = (uint32_t)least_of(device->shape.blocks, affordable + 1);
    launch->walkers = device->shape.blocks * walkers_a_block;
    launch->stack_frames = cap ? (uint32_t)least_of(frames, (cap / lanes + 2) * lanes) : frames;
    launch->pile_room = 2 * launch->walkers * (launch->stack_frames / lanes);
    device->wanted_subroots =
        least_of((size_t)SUBROOTS_A_WALKER * launch->walkers, MOST_WANTED_SUBROOTS);

    /* Frames that were handed back are mostly small, so a batch of them needs some for everyone. */
    device->most_nodes =
        2 * (device->wanted_subroots > launch->walkers ? device->wanted_subroots : launch->walkers);
    device->most_subroots = device->most_nodes + 2 * device->wanted_subroots + GROVE_MAX_CHILDREN;
    return GROVE_OK;
}

/* With the first batch, so that a GPU which fails here is retired as it would be later. */
static grove_status upload_data(grove_tree_device *device) {
    const unsigned char *data = device->search->data;
    const size_t size = device->search->data_size;
    unsigned char *memory = device->launch.data;
    memcpy(device->launch.small_data, data, least_of(size, GROVE_TREE_SMALL_DATA));
    device->has_data = true;
    GROVE_TRY(grove_gpu_zero(device->stream, device->launch.solution_gains,
                             device->launch.walkers * sizeof(uint64_t)));
    for (size_t done = 0; done < size; done += STAGING_BYTES) {
        const size_t bytes = least_of(size - done, STAGING_BYTES);
        GROVE_TRY(grove_gpu_upload(device->stream, memory + done,
                                   memcpy(device->staging, data + done, bytes), bytes));
        GROVE_TRY(grove_gpu_wait(device->stream));
    }
    return GROVE_OK;
}

/* Gives the next array of one allocation. With no `memory` it only adds up their sizes. */
static void *carve(unsigned char *memory, size_t *used, size_t count, size_t size) {
    const size_t first = *used, step = 256;
    *used += (count * size / step + 1) * step;
    return memory ? memory + first : NULL;
}

static size_t lay_out(grove_tree_device *device, unsigned char *memory) {
    grove_tree_launch *launch = &device->launch;
    size_t used = 0;
    launch->state = carve(memory, &used, 1, sizeof *launch->state);
    launch->data = carve(memory, &used, 1, device->search->data_size);
    launch->subroots = carve(memory, &used, device->most_subroots, frame_size(device));
    launch->subroot_origins =
        carve(memory, &used, device->most_subroots, sizeof *launch->subroot_origins);
    launch->tallies = carve(memory, &used, device->most_nodes, sizeof *launch->tallies);
    launch->solution_gains = carve(memory, &used, launch->walkers, sizeof *launch->solution_gains);
    launch->solutions = carve(memory, &used, launch->walkers, frame_size(device));
    launch->stacks = carve(memory, &used, are_threads(device) ? launch->walkers : 0,
                           grove_tree_thread_stride(device->search->tree->node_size));
    for (size_t i = 0; i < 2; i++) {
        device->piles[i].parcels =
            carve(memory, &used, launch->pile_room, sizeof(grove_tree_parcel));
        device->piles[i].frames = carve(memory, &used, launch->pile_room, parcel_size(device));
    }
    return used;
}

grove_status grove_tree_device_open(const grove_tree_search *search, const grove_device *where,
                                    grove_tree_device *device) {
    grove_gpu *gpu = where->gpu;
    void *memory = NULL, *pinned = NULL;
    *device = (grove_tree_device){search, .id = grove_gpu_info_of(gpu)->id};
    GROVE_TRY(choose_shape(device, where));
    GROVE_TRY(grove_gpu_create_stream(gpu, &device->stream));
    GROVE_TRY(grove_gpu_allocate(gpu, lay_out(device, NULL), &memory));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, STAGING_BYTES + sizeof *device->state, &pinned));
    lay_out(device, memory);
    device->staging = pinned;
    device->state = (void *)(device->staging + STAGING_BYTES);
    return GROVE_OK;
}

size_t grove_tree_device_most_frames(const grove_tree_device *device) {
    return (size_t)2 * device->launch.pile_room * device->lanes;
}

grove_status grove_tree_device_load(grove_tree_device *device,
                                    const grove_tree_subroots *subroots) {
    const grove_tree_launch *launch = &device->launch;
    if (!device->has_data)
        GROVE_TRY(upload_data(device));
    *device->state = (grove_tree_state){0};
    GROVE_TRY(grove_gpu_upload(device->stream, launch->subroots, subroots->frames,
                               subroots->count * frame_size(device)));
    GROVE_TRY(grove_gpu_upload(device->stream, launch->subroot_origins, subroots->origin_of,
                               subroots->count * sizeof *subroots->origin_of));
    return grove_gpu_zero(device->stream, launch->tallies,
                          subroots->origin_count * sizeof *launch->tallies);
}

grove_status grove_tree_device_start(grove_tree_device *device, size_t subroot_count,
                                     uint32_t steps, const grove_bound *bound) {
    grove_tree_launch *launch = &device->launch;
    grove_tree_state *state = device->state;
    grove_tree_round last = state->rounds[GROVE_TREE_ROUNDS];
    last.steps_before = last.steps = 0;
    *state = (grove_tree_state){
        bound ? grove_bound_value(bound) : UINT64_MAX, state->subroots_asked, 0, {last}};
    launch->subroot_count = (uint32_t)subroot_count;
    launch->steps = steps;
    GROVE_TRY(grove_gpu_upload(device->stream, launch->state, state, sizeof *state));
    for (launch->round = 1; launch->round <= GROVE_TREE_ROUNDS; launch->round++) {
        launch->from = device->piles[launch->round % 2];
        launch->to = device->piles[1 - launch->round % 2];
        GROVE_TRY(grove_gpu_launch(device->stream, &device->search->tree->kernel->kernel,
                                   device->shape, launch));
    }
    return grove_gpu_download(device->stream, state, launch->state, sizeof *state);
}

static grove_status fetch(const grove_tree_device *device, const void *from, size_t bytes) {
    GROVE_TRY(grove_gpu_download(device->stream, device->staging, from, bytes));
    return grove_gpu_wait(device->stream);
}

static grove_status offer_best_solution(const grove_tree_device *device, grove_bound *bound) {
    const grove_tree_launch *launch = &device->launch;
    const size_t chunk = STAGING_BYTES / sizeof(uint64_t);
    uint64_t best = UINT64_MAX;
    size_t finder = 0;
    for (size_t first = 0; first < launch->walkers; first += chunk) {
        const size_t count = least_of(launch->walkers - first, chunk);
        const uint64_t *gains = (const void *)device->staging;
        GROVE_TRY(fetch(device, launch->solution_gains + first, count * sizeof *gains));
        for (size_t i = 0; i < count; i++) {
            if (~gains[i] < best) {
                best = ~gains[i];
                finder = first + i;
            }
        }
    }
    if (best > device->state->best)
        return fail_for_nonsense(device, "lost a solution");
    GROVE_TRY(fetch(device, launch->solutions + finder * frame_size(device), frame_size(device)));
    return grove_tree_offer(device->search, bound, device->staging, best);
}

grove_status grove_tree_device_finish(grove_tree_device *device, grove_bound *bound,
                                      grove_tree_round *next) {
    const grove_tree_state *state = device->state;
    GROVE_TRY(grove_gpu_wait(device->stream));
    for (size_t round = 1; round <= GROVE_TREE_ROUNDS; round++)
        if (state->rounds[round].quitters != device->launch.walkers)
            return fail_for_nonsense(device, "skipped a launch");
    *next = grove_tree_next_round(&state->rounds[GROVE_TREE_ROUNDS]);
    if (next->offered > device->launch.pile_room || next->buried > device->launch.pile_room)
        return fail_for_nonsense(device, "miscounted the frames");
    return bound && state->has_solution ? offer_best_solution(device, bound) : GROVE_OK;
}

static grove_status add_tallies(const grove_tree_device *device,
                                const grove_tree_subroots *subroots, grove_batch *batch) {
    const size_t chunk = STAGING_BYTES / sizeof(grove_tally);
    for (size_t first = 0; first < subroots->origin_count; first += chunk) {
        const size_t count = least_of(subroots->origin_count - first, chunk);
        const grove_tally *tallies = (const void *)device->staging;
        GROVE_TRY(fetch(device, device->launch.tallies + first, count * sizeof *tallies));
        for (size_t i = 0; i < count; i++)
            grove_tally_add(&batch->tallies[subroots->origins[first + i].first_node], &tallies[i]);
    }
    return GROVE_OK;
}

/* From the top down. Nothing is known of these frames' weights. */
static grove_status hand_back_pile(const grove_tree_device *device, grove_tree_pile pile,
                                   size_t height, const grove_tree_subroots *subroots,
                                   grove_batch *batch) {
    const size_t chunk = STAGING_BYTES / (parcel_size(device) + sizeof *pile.parcels);
    unsigned char *frames = device->staging + chunk * sizeof *pile.parcels;
    const grove_tree_parcel *parcels = (const void *)device->staging;
    while (height) {
        const size_t count = least_of(height, chunk);
        height -= count;
        GROVE_TRY(grove_gpu_download(device->stream, frames,
                                     pile.frames + height * parcel_size(device),
                                     count * parcel_size(device)));
        GROVE_TRY(fetch(device, pile.parcels + height, count * sizeof *parcels));
        for (size_t i = count; i--;) {
            if (parcels[i].origin >= subroots->origin_count || parcels[i].count > device->lanes)
                return fail_for_nonsense(device, "damaged the frames");
            for (size_t lane = parcels[i].count; lane--;)
                grove_tree_put(device->search, batch->unfinished, batch->unfinished_count++,
                               (grove_tree_head){subroots->origins[parcels[i].origin].part, 0},
                               frames + i * parcel_size(device) + lane * frame_size(device));
        }
    }
    return GROVE_OK;
}

grove_status grove_tree_device_unload(grove_tree_device *device,
                                      const grove_tree_subroots *subroots, grove_batch *batch) {
    const grove_tree_round next = grove_tree_next_round(&device->state->rounds[GROVE_TREE_ROUNDS]);
    GROVE_TRY(add_tallies(device, subroots, batch));
    GROVE_TRY(hand_back_pile(device, device->piles[1], next.offered, subroots, batch));
    GROVE_TRY(hand_back_pile(device, device->piles[0], next.buried, subroots, batch));
    grove_tree_hand_back_subroots(device->search, subroots, device->state->subroots_asked, batch);
    return GROVE_OK;
}
