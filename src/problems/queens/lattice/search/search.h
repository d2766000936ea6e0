/* The search kernel's solver, with the sizes that tests vary. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_SEARCH_H
#define GROVE_QUEENS_LATTICE_SEARCH_SEARCH_H

#include "problems/queens/lattice/solver.h"

/* None of these changes a count. */
typedef struct grove_search_tuning {
    size_t shared_bytes; /* the most for a block; a table that does not fit goes to device memory */
    size_t device_bytes; /* the most for the worker */
    uint32_t warps;      /* to a block, which share one table */
    uint32_t arena_size; /* the most inner placements in a round */
    uint32_t segment_length; /* the most that a task takes from a list */
    uint32_t
        tallied_rows; /* with more outer rows than this, a colour leaves the table to the other */
    uint32_t step_budget; /* which bounds a launch's time */
    double list_growth;   /* plans rounds: the ith row of an inner lattice makes its list
                             1 + (i - 1) x this times as long */
} grove_search_tuning;

grove_search_tuning grove_search_tune(const grove_lattice *lattice, const grove_device *device);

/* The solver's `open`, with a given tuning. */
grove_status grove_search_open(const grove_lattice *lattice, const grove_device *device,
                               const grove_search_tuning *tuning, grove_batch_limits *limits,
                               grove_worker_state **state);

#endif
