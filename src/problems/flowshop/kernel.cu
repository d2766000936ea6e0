/* One round of the flow-shop search: see launch.h. A block is one warp. */
#include "gpu/kernel.h"

#include "problems/flowshop/walk.cuh"

namespace {

/* That a warp sheds in a round. More fill the list sooner, but with smaller nodes. */
constexpr uint32_t MOST_SHED = 3;

GROVE_DEVICE uint32_t *node_at(const walk &w, uint32_t *list, uint32_t index) {
    return list + size_t{index} * (GROVE_FLOWSHOP_STEPS + w.tables.jobs);
}

/* One atomic add for the warp; every lane gets the old value. */
GROVE_DEVICE uint32_t add_once(uint32_t *to, uint32_t x) {
    return grove_uniform(grove_lane() == 0 ? grove_atomic_add(to, x) : 0);
}

/* The path's first `depth` steps. Later siblings above `top` belong to other nodes. */
GROVE_DEVICE void write_node(const walk &w, uint32_t top, uint32_t depth, bool open,
                             uint32_t *node) {
    for (uint32_t i = grove_lane(); i < w.tables.jobs; i += GROVE_LANES) {
        const uint32_t step = i < depth ? w.steps[i] : 0;
        node[GROVE_FLOWSHOP_STEPS + i] = i < top ? grove_flowshop_without_later(step) : step;
    }
    if (grove_lane() == 0) {
        node[GROVE_FLOWSHOP_PART] = 0;
        node[GROVE_FLOWSHOP_DEPTH] = depth;
        node[GROVE_FLOWSHOP_OPEN] = open;
    }
}

/* A block's finds only ever improve, since it starts each round from the best of them all. */
GROVE_DEVICE void record_find(const grove_flowshop_launch &launch, const walk &w) {
    uint32_t *const find = node_at(w, launch.finds, grove_block());
    write_node(w, 0, w.depth, false, find);
    if (grove_lane() == 0) {
        find[GROVE_FLOWSHOP_FIND_GAIN] = UINT32_MAX - w.limit;
        grove_atomic_max(&launch.board->gain, UINT32_MAX - w.limit);
    }
}

GROVE_DEVICE uint32_t count_subproblems(const walk &w) {
    uint32_t subproblems = 0;
    for (uint32_t i = grove_lane(); i < w.depth; i += GROVE_LANES)
        subproblems += grove_flowshop_has_later(w.steps[i]);
    return grove_warp_sum(subproblems) + w.open;
}

/* The count is never above the true room, so what it grants is there. */
GROVE_DEVICE uint32_t claim_room(grove_flowshop_board *board, uint32_t wanted) {
    if (wanted == 0)
        return 0;
    const auto room = static_cast<int32_t>(add_once(&board->room, 0 - wanted));
    const uint32_t granted = room > 0 ? grove_flowshop_min(static_cast<uint32_t>(room), wanted) : 0;
    if (granted < wanted && grove_lane() == 0)
        grove_atomic_add(&board->room, wanted - granted);
    return granted;
}

GROVE_DEVICE void pass_on(const grove_flowshop_launch &launch, const walk &w) {
    const uint32_t subproblems = count_subproblems(w);
    if (subproblems == 0) {
        if (grove_lane() == 0)
            grove_atomic_add(&launch.board->room, 1U);
        return;
    }
    const uint32_t shed = claim_room(launch.board, grove_flowshop_min(subproblems - 1, MOST_SHED));
    const uint32_t first =
        add_once(&launch.board->counts[(launch.round + 1) % GROVE_FLOWSHOP_COUNTS], shed + 1);
    uint32_t top = 0;
    for (uint32_t written = 0; written < shed; top++)
        if (grove_flowshop_has_later(w.steps[top]))
            write_node(w, top, top + 1, false, node_at(w, launch.to, first + written++));
    write_node(w, top, w.depth, w.open, node_at(w, launch.to, first + shed));
}

GROVE_DEVICE void run_round(const grove_flowshop_launch &launch, bool is_large) {
    grove_flowshop_board *const board = launch.board;
    if (grove_block() == 0 && grove_lane() == 0) {
        board->counts[(launch.round + 2) % GROVE_FLOWSHOP_COUNTS] = 0;
        board->rounds++;
    }
    if (grove_block() >= board->counts[launch.round % GROVE_FLOWSHOP_COUNTS])
        return;
    const uint32_t found = UINT32_MAX - add_once(&board->gain, 0);
    const size_t words = GROVE_FLOWSHOP_STEPS + launch.tables.jobs;
    walk w = begin_walk(launch, is_large, launch.from + grove_block() * words,
                        grove_flowshop_min(launch.limit, found));
    while ((w.open || w.depth > 0) && w.effort < launch.effort)
        if (walk_on(w))
            record_find(launch, w);
    pass_on(launch, w);
    if (grove_lane() == 0 && w.nodes > 0)
        grove_atomic_add(&board->nodes, uint64_t{w.nodes});
}

GROVE_KERNEL(GROVE_LANES, GROVE_TUNED_BLOCKS(28, 1)) void flowshop(grove_flowshop_launch launch) {
    run_round(launch, false);
}

GROVE_KERNEL(GROVE_LANES, 1) void flowshop_large(grove_flowshop_launch launch) {
    run_round(launch, true);
}

} // namespace

GROVE_EXTERN const grove_gpu_kernel grove_flowshop_kernels[GROVE_FLOWSHOP_KERNELS] = {
    GROVE_KERNEL_ENTRY(flowshop), GROVE_KERNEL_ENTRY(flowshop_large)};
