/* What one rank adds to a snapshot, as bytes that can be sent. */
#ifndef GROVE_ENGINE_LOCAL_SNAPSHOT_H
#define GROVE_ENGINE_LOCAL_SNAPSHOT_H

#include "engine/run.h"
#include "engine/watch.h"

/* The accounts, footprints and nodes follow it, in that order. */
typedef struct grove_local_snapshot {
    uint64_t number;    /* of the snapshot */
    uint64_t gifts_out; /* gifts sent less gifts received, modulo 2^64 */
    uint64_t stop;      /* a grove_stop */
    uint64_t accounts, workers, nodes;
    grove_best best;
} grove_local_snapshot;

size_t grove_local_snapshot_size(const grove_problem *problem, const grove_local_snapshot *local);

/* Both give a local snapshot from malloc, with its first three fields left zero. The first holds
 * every pool's lock meanwhile, and waits for no device. */
grove_status grove_local_snapshot_of_rank(grove_run_state *run, grove_local_snapshot **local);
grove_status grove_local_snapshot_of_nodes(const grove_problem *problem, const void *nodes,
                                           size_t count, grove_local_snapshot **local);

/* A snapshot starts as zeros but for its problem. */
grove_status grove_snapshot_add(grove_snapshot *snapshot, const grove_local_snapshot *local);

/* Once all local snapshots are in: sorts the workers, and checks the ledger. */
grove_status grove_snapshot_settle(grove_snapshot *snapshot);

void grove_snapshot_free(grove_snapshot *snapshot);

#endif
