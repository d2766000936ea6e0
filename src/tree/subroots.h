/* Cuts a GPU's batch into subroots of about equal weight. The GPU would spread one large node over
 * its walkers by itself; but with small subroots it can stop on time by beginning no more of them,
 * and then has only those to hand back, not the stacks of all its walkers. */
#ifndef GROVE_TREE_SUBROOTS_H
#define GROVE_TREE_SUBROOTS_H

#include "tree/tree.h"

/* A run of the batch's nodes that are of one part, and so can share a tally. */
typedef struct grove_tree_origin {
    uint32_t part, first_node;
} grove_tree_origin;

typedef struct grove_tree_subroots {
    size_t wanted, room; /* the room holds a batch's nodes, and one split more */
    size_t count, origin_count;

    /* For each subroot. The first two are pinned, and laid out as tree/launch.h wants them. */
    unsigned char *frames;
    uint32_t *origin_of;
    uint32_t *scales;

    grove_tree_origin *origins;
    unsigned char *waiting; /* a stack of GROVE_TREE_MOST_WAITING of the engine's nodes */
} grove_tree_subroots;

enum { GROVE_TREE_MOST_WAITING = 16 * GROVE_MAX_CHILDREN };

/* Adds what lies above the subroots to the batch's tallies, and offers any solution there. */
grove_status grove_tree_cut_batch(const grove_tree_search *search, grove_bound *bound,
                                  grove_batch *batch, grove_tree_subroots *subroots);

/* Hands back the subroots from `first` on. */
void grove_tree_hand_back_subroots(const grove_tree_search *search,
                                   const grove_tree_subroots *subroots, size_t first,
                                   grove_batch *batch);

#endif
