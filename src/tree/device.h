/* A tree's kernel on one GPU, with its memory. It runs one batch's subroots at a time, in groups of
 * rounds: see tree/launch.h. Everything on the device lasts until the GPU is closed. */
#ifndef GROVE_TREE_DEVICE_H
#define GROVE_TREE_DEVICE_H

#include "tree/launch.h"
#include "tree/subroots.h"

typedef struct grove_tree_device {
    const grove_tree_search *search;
    grove_gpu_stream *stream;
    uint32_t id;
    grove_gpu_shape shape;
    uint32_t lanes; /* of a walker */
    size_t most_nodes, wanted_subroots, most_subroots;
    bool has_data;
    grove_tree_launch launch;
    grove_tree_pile piles[2];

    /* Pinned. */
    grove_tree_state *state; /* as the latest group left it */
    unsigned char *staging;
} grove_tree_device;

grove_status grove_tree_device_open(const grove_tree_search *search, const grove_device *where,
                                    grove_tree_device *device);

/* The most frames that the piles can hold. */
size_t grove_tree_device_most_frames(const grove_tree_device *device);

/* These two queue their work and return. With a `subroot_count` of 0 a group only finishes what is
 * begun. */
grove_status grove_tree_device_load(grove_tree_device *device, const grove_tree_subroots *subroots);
grove_status grove_tree_device_start(grove_tree_device *device, size_t subroot_count,
                                     uint32_t steps, const grove_bound *bound);

/* Waits for the group, and offers its best solution. `next` gets the round that would follow. */
grove_status grove_tree_device_finish(grove_tree_device *device, grove_bound *bound,
                                      grove_tree_round *next);

/* Adds the tallies to the batch's, and hands back the frames on the piles. */
grove_status grove_tree_device_unload(grove_tree_device *device,
                                      const grove_tree_subroots *subroots, grove_batch *batch);

#endif
