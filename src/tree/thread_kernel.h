/* A tree's kernel as a flat loop, for any programming model. The compiler includes this before the
 * tree's own source, so the macros of grove/tree.h define the kernel.
 *
 * Each thread is a walker of tree/launch.h, with a stack of its own and parcels of one frame. It
 * steps in bursts that touch nothing shared. Between two bursts it may take new work, so the lanes
 * of a warp wait for that together. */
#ifndef GROVE_TREE_THREAD_KERNEL_H
#define GROVE_TREE_THREAD_KERNEL_H

#include "gpu/loop.h"

#define GROVE_FN GROVE_LOOP_FN
#define GROVE_ON_HOST 0
#define GROVE_UNROLLED GROVE_LOOP_UNROLL

#include "grove/tree.h"
#include "tree/launch.h"

enum {
    GROVE_THREAD_BURST = 32,       /* steps; a thread that runs dry idles for the rest of them */
    GROVE_THREAD_BURSTS_A_LOOK = 2 /* at the others; work spreads only after one */
};

typedef struct grove_thread_walker {
    const grove_tree_launch *launch;
    grove_tree_round *round;
    uint32_t offered, buried; /* as the round began */
    grove_goal goal;
    uint32_t node_size, index;
    uint32_t height; /* the stack's frames count from 1, so that a pop needs no test */
    uint32_t steps, allowed, bursts, origin;
    uint64_t best;
    uint64_t counts[GROVE_MAX_COUNTERS]; /* for `origin` */
} grove_thread_walker;

GROVE_FN grove_thread_walker grove_thread_start(const grove_tree_launch *launch, uint32_t index,
                                                grove_goal goal, uint32_t node_size) {
    grove_tree_round *const round = &launch->state->rounds[launch->round];
    const grove_tree_round start = grove_tree_next_round(round - 1);
    if (index == 0)
        grove_tree_note_start(round, &start);
    const uint32_t allowed = grove_tree_steps_allowed(launch, &start, 1);
    const uint64_t best = goal == GROVE_COUNT ? UINT64_MAX : ~launch->solution_gains[index];
    const grove_thread_walker walker = {
        launch, round, start.offered, start.buried, goal, node_size, index, 0, 0, allowed,
        0,      0,     best,          {0, 0, 0, 0}};
    return walker;
}

/* In device memory, where a frame is contiguous. A GPU interleaves local arrays word by word,
 * which suits only lanes that are all at one height. */
GROVE_FN void *grove_thread_stack(const grove_tree_launch *launch, uint32_t index,
                                  size_t node_size) {
    return __builtin_assume_aligned(launch->stacks + index * grove_tree_thread_stride(node_size),
                                    16);
}

/* Copies between two arrays of frames. A memcpy would go byte by byte. */
GROVE_FN void grove_thread_copy(const grove_thread_walker *self, void *to, size_t to_place,
                                const void *from, size_t from_place) {
    typedef uint32_t __attribute__((may_alias)) word;
    const uint32_t words = grove_tree_frame_size(self->node_size) / 4;
    for (uint32_t i = 0; i < words; i++)
        ((word *)to)[to_place * words + i] = ((const word *)from)[from_place * words + i];
}

GROVE_FN void grove_thread_add_counts(grove_thread_walker *self) {
    GROVE_UNROLLED
    for (uint32_t i = 0; i < GROVE_MAX_COUNTERS; i++) {
        grove_loop_add_count(&self->launch->tallies[self->origin].counters[i], self->counts[i]);
        self->counts[i] = 0;
    }
}

/* Draws the next of `count` numbers. The look keeps idle threads from piling up on the counter. */
GROVE_FN uint32_t grove_thread_draw(uint32_t *asked, uint32_t count) {
    return grove_loop_read(asked) < count ? grove_loop_add(asked, 1) : count;
}

GROVE_FN bool grove_thread_take_work(grove_thread_walker *self, void *bottom) {
    const grove_tree_launch *launch = self->launch;
    const uint32_t parcel = grove_thread_draw(&self->round->asked, self->offered);
    const bool is_subroot = parcel >= self->offered;
    const uint32_t place =
        is_subroot ? grove_thread_draw(&launch->state->subroots_asked, launch->subroot_count)
                   : self->offered - 1 - parcel;
    if (is_subroot && place >= launch->subroot_count)
        return false;
    const uint32_t origin =
        is_subroot ? launch->subroot_origins[place] : launch->from.parcels[place].origin;
    if (origin != self->origin)
        grove_thread_add_counts(self);
    self->origin = origin;
    grove_thread_copy(self, bottom, 0, is_subroot ? launch->subroots : launch->from.frames, place);
    self->height = 1;
    return true;
}

/* The number of steps at which the next burst ends, or 0 if the walker is to quit. */
GROVE_FN uint32_t grove_thread_plan_burst(grove_thread_walker *self, void *bottom) {
    const grove_tree_launch *launch = self->launch;
    if (self->bursts++ % GROVE_THREAD_BURSTS_A_LOOK == 0) {
        if (self->steps > 0 &&
            grove_loop_read(&self->round->quitters) > launch->walkers / GROVE_TREE_QUITTERS)
            return 0;
        if (self->goal != GROVE_COUNT) {
            const uint64_t shared_best = grove_loop_read_wide(&launch->state->best);
            self->best = shared_best < self->best ? shared_best : self->best;
        }
    }
    const uint32_t left = self->allowed - self->steps, burst = GROVE_THREAD_BURST;
    if (left == 0 || self->height == launch->stack_frames ||
        (self->height == 0 && !grove_thread_take_work(self, bottom)))
        return 0;
    return self->steps + (left < burst ? left : burst);
}

/* Each walker has a place of its own for its best solution, so none is lost to a race. */
GROVE_FN void grove_thread_note_visit(grove_thread_walker *self, const grove_visit *visit,
                                      const void *child) {
    const grove_tree_launch *launch = self->launch;
    self->steps++;
    GROVE_UNROLLED
    for (uint32_t i = 0; i < GROVE_MAX_COUNTERS; i++)
        self->counts[i] += visit->counts[i];
    if (self->goal == GROVE_COUNT || !visit->found)
        return;
    self->best = visit->best;
    __builtin_memcpy(launch->solutions +
                         (size_t)self->index * grove_tree_frame_size(self->node_size),
                     child, self->node_size);
    launch->solution_gains[self->index] = ~self->best;
    grove_loop_write(&launch->state->has_solution, 1);
    if (self->best < grove_loop_read_wide(&launch->state->best))
        grove_loop_write_wide(&launch->state->best, self->best);
}

GROVE_FN void grove_thread_quit(grove_thread_walker *self, const void *bottom) {
    const grove_tree_pile pile = self->launch->to;
    const uint32_t first =
        self->height ? self->buried + grove_loop_add(&self->round->added, self->height) : 0;
    GROVE_LOOP_NO_UNROLL /* which would double the registers of a thread */
        for (uint32_t i = 0; i < self->height; i++) {
        const grove_tree_parcel parcel = {self->origin, 1};
        pile.parcels[first + i] = parcel;
        grove_thread_copy(self, pile.frames, first + i, bottom, i);
    }
    grove_thread_add_counts(self);
    if (self->steps > 0)
        grove_loop_add_wide(&self->round->steps, self->steps);
    grove_loop_add(&self->round->quitters, 1);
}

/* During a burst the top frame is `parent`, and not on the stack. */
#define GROVE_TREE_OF_SOLUTIONS(NAME, GOAL, ...)                                                   \
    GROVE_FN void grove_##NAME##_walk(const grove_tree_launch *launch, uint32_t index) {           \
        const NAME##_data *const data = (const NAME##_data *)launch->data;                         \
        const uint32_t full = launch->stack_frames;                                                \
        typedef union {                                                                            \
            NAME##_node node;                                                                      \
            uint32_t word;                                                                         \
        } frame;                                                                                   \
        frame *const stack = (frame *)grove_thread_stack(launch, index, sizeof(NAME##_node));      \
        grove_thread_walker self = grove_thread_start(launch, index, GOAL, sizeof(NAME##_node));   \
        for (uint32_t until; (until = grove_thread_plan_burst(&self, &stack[1])) != 0;) {          \
            NAME##_node parent = stack[self.height].node;                                          \
            do {                                                                                   \
                NAME##_node child = parent;                                                        \
                grove_visit visit = grove_visit_of(GOAL, self.best);                               \
                const grove_step step = NAME##_next(data, &parent, &child, &visit);                \
                grove_thread_note_visit(&self, &visit, &child);                                    \
                if (step.child && step.more)                                                       \
                    stack[self.height++].node = parent;                                            \
                if (step.child)                                                                    \
                    parent = child;                                                                \
                else if (!step.more)                                                               \
                    parent = stack[--self.height].node;                                            \
            } while (self.steps < until && self.height > 0 && self.height < full);                 \
            stack[self.height].node = parent;                                                      \
        }                                                                                          \
        grove_thread_quit(&self, &stack[1]);                                                       \
    }                                                                                              \
    GROVE_LOOP(grove_##NAME##_walk, grove_tree_launch)                                             \
    GROVE_EXTERN const struct grove_tree_kernel grove_##NAME##_kernel;                             \
    const struct grove_tree_kernel grove_##NAME##_kernel = {                                       \
        GROVE_LOOP_ENTRY(grove_##NAME##_walk), sizeof(NAME##_node), sizeof(NAME##_data),           \
        GROVE_TREE_THREADS}

#define GROVE_TREE_OF_COUNTS(NAME, ...) GROVE_TREE_OF_SOLUTIONS(NAME, GROVE_COUNT, __VA_ARGS__)

#endif
