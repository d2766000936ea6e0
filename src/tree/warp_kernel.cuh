/* A tree's kernel for CUDA and HIP. The compiler includes this before the tree's own source, so the
 * macros of grove/tree.h define the kernel.
 *
 * A block is one warp, and is a walker of tree/launch.h. In a step each lane takes a frame from the
 * top of their one stack and makes a child. The parents that have more go back first, and the
 * children above them, so the lanes stay busy however uneven the subtrees are. */
#ifndef GROVE_TREE_WARP_KERNEL_CUH
#define GROVE_TREE_WARP_KERNEL_CUH

#include "gpu/kernel.h"

#define GROVE_FN [[maybe_unused]] static GROVE_DEVICE
#define GROVE_ON_HOST 0
#define GROVE_UNROLLED GROVE_UNROLL

#include "grove/tree.h"
#include "tree/warp_stack.cuh"

GROVE_DEVICE uint64_t grove_shuffle_wide(uint64_t x, uint32_t lane) {
    const uint64_t high = grove_shuffle(static_cast<uint32_t>(x >> 32), lane);
    return high << 32 | grove_shuffle(static_cast<uint32_t>(x), lane);
}

/* Warp calls: one lane reads or adds, and all learn the result. */
GROVE_DEVICE uint32_t grove_add_as_warp(uint32_t *counter, uint32_t amount) {
    return grove_uniform(grove_lane() == 0 ? grove_atomic_add(counter, amount) : 0);
}

GROVE_DEVICE uint32_t grove_peek(const uint32_t *word) {
    return grove_uniform(*static_cast<const volatile uint32_t *>(word));
}

/* All its methods are warp calls. */
template <typename Tree>
struct grove_warp_walker {
    using node = typename Tree::node;
    using frame = grove_frame<node>;

    const grove_tree_launch &launch;
    const typename Tree::data *data;
    grove_tree_round start, *round;
    grove_warp_stack<node> stack;
    uint32_t steps, origin;
    uint64_t best;
    uint64_t counts[Tree::COUNTERS]; /* this lane's, for `origin` */

    GROVE_DEVICE void keep_best_solution(const node &solution, const grove_visit &visit) {
        for (grove_lane_mask finders;
             (finders = grove_ballot(visit.found && visit.best < best)) != 0;) {
            const uint32_t finder = grove_lowest_bit(finders);
            best = grove_shuffle_wide(visit.best, finder);
            if (grove_lane() == finder) {
                frame::of(solution).put(launch.solutions, grove_block());
                launch.solution_gains[grove_block()] = ~best;
                launch.state->has_solution = 1;
                volatile uint64_t *shared_best = &launch.state->best;
                if (best < *shared_best)
                    *shared_best = best;
            }
            grove_sync_warp();
        }
    }

    GROVE_DEVICE void step(uint32_t busy_lanes) {
        const bool busy = grove_lane() < busy_lanes;
        stack.height -= busy_lanes;
        node parent = stack.load(busy ? stack.height + grove_lane() : 0).node(), child = parent;
        grove_sync_warp();

        grove_visit visit = grove_visit_of(Tree::GOAL, best);
        const grove_step made =
            busy ? Tree::next(data, &parent, &child, &visit) : grove_step_of(false, false);
        stack.push(parent, made.more);
        stack.push(child, made.child);
        grove_sync_warp();
        GROVE_UNROLL
        for (uint32_t i = 0; i < Tree::COUNTERS; i++)
            counts[i] += visit.counts[i];
        if (Tree::GOAL != GROVE_COUNT)
            keep_best_solution(child, visit);
        steps++;
    }

    GROVE_DEVICE bool is_full() const {
        return stack.height > launch.stack_frames - GROVE_LANES;
    }

    /* Most steps have a frame for every lane, and get a loop without the tests for idle ones. */
    GROVE_DEVICE void run(uint32_t until) {
        while (stack.height > 0 && !is_full() && steps < until) {
            step(stack.height < GROVE_LANES ? stack.height : GROVE_LANES);
            while (stack.height - GROVE_LANES <= launch.stack_frames - 2 * GROVE_LANES &&
                   steps < until)
                step(GROVE_LANES);
        }
    }

    GROVE_DEVICE void add_counts_to_origin() {
        GROVE_UNROLL
        for (uint32_t i = 0; i < Tree::COUNTERS; i++) {
            uint64_t sum = counts[i];
            counts[i] = 0;
            for (uint32_t distance = 1; distance < GROVE_LANES; distance *= 2)
                sum += grove_shuffle_wide(sum, grove_lane() ^ distance);
            grove_count *const counter = &launch.tallies[origin].counters[i];
            if (grove_lane() == 0 && sum != 0 && grove_atomic_add(&counter->low, sum) + sum < sum)
                grove_atomic_add(&counter->high, uint64_t{1});
        }
    }

    GROVE_DEVICE void begin(grove_tree_parcel parcel, const unsigned char *frames, size_t first) {
        if (parcel.origin != origin)
            add_counts_to_origin();
        origin = parcel.origin;
        if (grove_lane() < parcel.count)
            stack.store(grove_lane(), frame::at(frames, first + grove_lane()));
        stack.height = parcel.count;
        grove_sync_warp();
    }

    GROVE_DEVICE bool take_work() {
        const uint32_t asked = grove_add_as_warp(&round->asked, 1);
        if (asked < start.offered) {
            const uint32_t top = start.offered - 1 - asked;
            begin(launch.from.parcels[top], launch.from.frames, size_t{top} * GROVE_LANES);
            return true;
        }
        if (grove_peek(&launch.state->subroots_asked) >= launch.subroot_count)
            return false;
        const uint32_t subroot = grove_add_as_warp(&launch.state->subroots_asked, 1);
        if (subroot < launch.subroot_count)
            begin({launch.subroot_origins[subroot], 1}, launch.subroots, subroot);
        return subroot < launch.subroot_count;
    }

    GROVE_DEVICE void leave_stack() {
        const uint32_t parcels = (stack.height + GROVE_LANES - 1) / GROVE_LANES;
        const uint32_t first = start.buried + grove_add_as_warp(&round->added, parcels);
        for (uint32_t index = grove_lane(); index < stack.height; index += GROVE_LANES) {
            const uint32_t left = stack.height - index;
            stack.load(index).put(launch.to.frames, size_t{first} * GROVE_LANES + index);
            if (grove_lane() == 0)
                launch.to.parcels[first + index / GROVE_LANES] = {
                    origin, left < GROVE_LANES ? left : GROVE_LANES};
        }
    }

    /* False if the walker is to quit. */
    GROVE_DEVICE bool work_a_slice(uint32_t until) {
        if (Tree::GOAL != GROVE_COUNT) {
            const uint64_t shared_best =
                grove_shuffle_wide(*static_cast<volatile uint64_t *>(&launch.state->best), 0);
            best = shared_best < best ? shared_best : best;
        }
        while (steps < until) {
            if (is_full() || (stack.height == 0 && !take_work()))
                return false;
            run(until);
        }
        return grove_peek(&round->quitters) <= launch.walkers / GROVE_TREE_QUITTERS;
    }

    GROVE_DEVICE void live() {
        const uint32_t allowed = grove_tree_steps_allowed(&launch, &start, GROVE_LANES);
        if (Tree::GOAL != GROVE_COUNT)
            best = ~launch.solution_gains[grove_block()];
        while (
            steps < allowed &&
            work_a_slice(allowed - steps < GROVE_TREE_SLICE ? allowed : steps + GROVE_TREE_SLICE))
            continue;
        if (steps > 0) {
            leave_stack();
            add_counts_to_origin();
        }
        if (grove_lane() == 0) {
            grove_atomic_add(&round->steps, uint64_t{steps});
            grove_atomic_add(&round->quitters, 1U);
        }
    }
};

/* Small data is read from the arguments, which costs a GPU nothing. */
template <typename Tree>
GROVE_KERNEL(GROVE_LANES, 1)
void grove_walk_tree(const grove_tree_launch launch) {
    using data = typename Tree::data;
    const void *const place =
        sizeof(data) <= GROVE_TREE_SMALL_DATA && alignof(data) <= alignof(uint64_t)
            ? static_cast<const void *>(launch.small_data)
            : launch.data;
    grove_tree_round *const round = &launch.state->rounds[launch.round];
    const grove_tree_round start = grove_tree_next_round(round - 1);
    if (grove_block() == 0 && grove_lane() == 0)
        grove_tree_note_start(round, &start);
    grove_warp_walker<Tree>{
        launch, static_cast<const data *>(place), start, round, {0}, 0, 0, UINT64_MAX, {}}
        .live();
}

#define GROVE_FIFTH(a, b, c, d, fifth, ...) fifth

#define GROVE_TREE_OF_SOLUTIONS(NAME, ITS_GOAL, ...)                                               \
    struct grove_##NAME##_traits {                                                                 \
        using data = NAME##_data;                                                                  \
        using node = NAME##_node;                                                                  \
        static constexpr grove_goal GOAL = ITS_GOAL;                                               \
        static constexpr uint32_t COUNTERS = GROVE_FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0);              \
        GROVE_DEVICE static grove_step next(const data *read, node *parent, node *child,           \
                                            grove_visit *visit) {                                  \
            return NAME##_next(read, parent, child, visit);                                        \
        }                                                                                          \
    };                                                                                             \
    extern "C" const grove_tree_kernel grove_##NAME##_kernel = {                                   \
        GROVE_KERNEL_ENTRY(grove_walk_tree<grove_##NAME##_traits>), sizeof(NAME##_node),           \
        sizeof(NAME##_data), GROVE_TREE_WARPS}

#define GROVE_TREE_OF_COUNTS(NAME, ...) GROVE_TREE_OF_SOLUTIONS(NAME, GROVE_COUNT, __VA_ARGS__)

#endif
