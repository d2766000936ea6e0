/* What the host and a tree's kernel agree on.
 *
 * A kernel has many walkers, each with a stack of frames: a warp, whose lanes step the top frames
 * side by side, or a single thread. They work in rounds, a launch each. A walker takes a parcel of
 * frames that the last round left, or else a subroot, searches it to the end, and takes another. It
 * quits when there is none or its stack is full. Once an eighth of them have quit, the rest do too,
 * and leave their stacks as parcels. So work spreads with no walker ever waiting for another.
 *
 * Parcels lie on two piles. A round takes from the top of one and adds to the top of the other, so
 * the search stays roughly depth first. */
#ifndef GROVE_TREE_LAUNCH_H
#define GROVE_TREE_LAUNCH_H

#include "gpu/launch_table.h"
#include "grove/problem.h"

enum {
    GROVE_TREE_ROUNDS = 16,  /* queued at a time; even, so that the piles keep their turns */
    GROVE_TREE_QUITTERS = 8, /* a round ends when one in this many walkers has quit */
    GROVE_TREE_SLICE = 128,  /* steps between a warp's looks at the others */
    GROVE_TREE_WARP_BYTES = 48 << 10,  /* the most for a warp's stack */
    GROVE_TREE_THREAD_BYTES = 4 << 10, /* and for a thread's */
    GROVE_TREE_SMALL_DATA = 256        /* bytes of data that also travel in a kernel's arguments */
};

typedef enum grove_tree_walkers { GROVE_TREE_WARPS, GROVE_TREE_THREADS } grove_tree_walkers;

struct grove_tree_kernel {
    grove_gpu_kernel kernel;
    uint32_t node_size, data_size; /* as the GPU's compiler sees them */
    grove_tree_walkers walkers;
};

/* A parcel holds up to one frame for each of a walker's lanes, all of one part. */
typedef struct grove_tree_parcel {
    uint32_t origin; /* the index of that part's tally */
    uint32_t count;
} grove_tree_parcel;

typedef struct grove_tree_pile {
    grove_tree_parcel *parcels;
    unsigned char *frames; /* a parcel's worth for each */
} grove_tree_pile;

/* It starts as zeros. Walker 0 notes the first three, for the next round to go on from. */
typedef struct grove_tree_round {
    uint32_t offered; /* parcels on the pile that it takes from */
    uint32_t buried;  /* and on the other, beneath those that it adds */
    uint64_t steps_before;
    uint64_t steps;        /* of all walkers */
    uint32_t asked, added; /* parcels; more may be asked for than are offered */
    uint32_t quitters;
} grove_tree_round;

typedef struct grove_tree_state {
    uint64_t best; /* as in grove_visit; stored without a lock, but always a recorded value */
    uint32_t subroots_asked;
    uint32_t has_solution;                          /* from this group */
    grove_tree_round rounds[GROVE_TREE_ROUNDS + 1]; /* the first is the last of the group before */
} grove_tree_state;

typedef struct grove_tree_launch {
    uint64_t small_data[GROVE_TREE_SMALL_DATA / sizeof(uint64_t)];
    void *data;
    grove_tree_state *state;
    unsigned char *subroots;
    uint32_t *subroot_origins;
    grove_tree_pile from, to;
    grove_tally *tallies;
    uint64_t *solution_gains; /* UINT64_MAX less each walker's best, so that they start as zeros */
    unsigned char *solutions;
    unsigned char *stacks;            /* of walkers that are threads */
    uint32_t round;                   /* from 1 */
    uint32_t walkers, subroot_count;  /* no subroot is begun beyond that count */
    uint32_t pile_room, stack_frames; /* in parcels, and in frames */
    uint32_t steps;                   /* for each walker, in all rounds of the group */
} grove_tree_launch;

/* A frame on the device is a node, padded to whole words. */
GROVE_ANYWHERE uint32_t grove_tree_frame_size(size_t node_size) {
    return (uint32_t)(node_size + 3) / 4 * 4;
}

/* The frames of a warp's stack. A level of the tree takes up to one a lane. More levels leave room
 * for fewer warps; a stack that fills only costs its warp the rest of a round. */
GROVE_ANYWHERE uint32_t grove_tree_warp_frames(size_t node_size, uint32_t lanes) {
    const uint32_t wanted_levels = 12;
    const uint32_t levels = GROVE_TREE_WARP_BYTES / (grove_tree_frame_size(node_size) * lanes);
    return lanes * (levels < wanted_levels ? levels : wanted_levels);
}

/* The frames of a thread's stack. It is deep, since a round ends when many stacks have filled. */
GROVE_ANYWHERE uint32_t grove_tree_thread_frames(size_t node_size) {
    return node_size < 32 ? 128 : (uint32_t)(GROVE_TREE_THREAD_BYTES / node_size);
}

/* From one thread's stack to the next: its frames, a spare one, and the rest of a memory sector. */
GROVE_ANYWHERE size_t grove_tree_thread_stride(size_t node_size) {
    const size_t sector = 32, frames = 1 + grove_tree_thread_frames(node_size);
    return (frames * grove_tree_frame_size(node_size) + sector - 1) / sector * sector;
}

/* The round that follows `last`, before any walker has begun it. */
GROVE_ANYWHERE grove_tree_round grove_tree_next_round(const grove_tree_round *last) {
    const uint32_t left = last->asked < last->offered ? last->offered - last->asked : 0;
    const grove_tree_round round = {
        last->buried + last->added, left, last->steps_before + last->steps, 0, 0, 0, 0};
    return round;
}

GROVE_ANYWHERE void grove_tree_note_start(grove_tree_round *round, const grove_tree_round *start) {
    round->offered = start->offered;
    round->buried = start->buried;
    round->steps_before = start->steps_before;
}

/* For each walker in this round: none if the pile might have no room for all their stacks. */
GROVE_ANYWHERE uint32_t grove_tree_steps_allowed(const grove_tree_launch *launch,
                                                 const grove_tree_round *start, uint32_t lanes) {
    const uint64_t spent = start->steps_before / launch->walkers;
    const uint32_t most_added = launch->walkers * (launch->stack_frames / lanes);
    return spent < launch->steps && start->buried + most_added <= launch->pile_room
               ? launch->steps - (uint32_t)spent
               : 0;
}

#endif
