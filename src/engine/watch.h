/* Consistent snapshots of a running search, over all threads and ranks. */
#ifndef GROVE_ENGINE_WATCH_H
#define GROVE_ENGINE_WATCH_H

#include "engine/engine.h"

/* A worker's figures, and a set (checkpoint/history.h) of the parts that it has added to. */
typedef struct grove_footprint {
    grove_worker_figures figures;
    uint8_t parts[];
} grove_footprint;

/* All of the run's work is in `parts` or in `nodes`, once: the ledger has confirmed it. */
typedef struct grove_snapshot {
    const grove_problem *problem;
    bool is_last;
    grove_stop stop;
    grove_progress progress;
    grove_best best;
    grove_account *parts;
    unsigned char *nodes; /* pooled, in flight or in transit */
    size_t node_count;
    unsigned char *footprints; /* by rank, then by worker */
    uint32_t worker_count;
} grove_snapshot;

/* A watched run that loses its last worker, or catches one lying, ends as stopped. */
struct grove_watch {
    double every;         /* seconds between snapshots; 0 for the last one alone */
    double recheck_share; /* of each device's time; see engine/recheck.h */
    void *context;

    /* On rank 0's calling thread. The last snapshot comes when the run has finished or stopped,
     * without waiting for batches in flight; it may set `leaving`. */
    grove_status (*on_snapshot)(void *context, const grove_snapshot *snapshot, bool *leaving);

    /* On every rank, if it did so, before the wait for those batches. */
    void (*on_leaving)(void *context);
};

size_t grove_footprint_size(const grove_problem *problem);
const grove_footprint *grove_snapshot_footprint(const grove_snapshot *snapshot, uint32_t worker);

#endif
