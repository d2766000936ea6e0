/* libgrove: exact tree search on cores, GPUs and MPI ranks. It never prints or exits.
 *
 * Start every struct from zeros, and set its fields by name. A later release may add fields, and
 * zero will keep their old behaviour. */
#ifndef GROVE_GROVE_H
#define GROVE_GROVE_H

#include "grove/comm.h"
#include "grove/problem.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GROVE_NO_GPUS = -1 };

typedef struct grove_options {
    grove_comm *comm; /* NULL for this process alone */
    int gpus;         /* of this rank; 0 for all that it can use, or GROVE_NO_GPUS */
    uint32_t threads; /* CPU workers of this rank; 0 for every core, or for none beside GPUs */

    const char *checkpoint;    /* a file that rank 0 saves to, and goes on from if it is there */
    double checkpoint_seconds; /* between saves; 0 for 60 */
    double time_limit;         /* in seconds; 0 for none */

    /* Optional, and called on the thread of grove_solve with `context`. Progress, from 0 to 1,
     * comes ten times a second, and rank 0's covers all ranks; returning false stops them all. A
     * notice is a line for the user, such as that a GPU has failed and others took its work. */
    bool (*on_progress)(void *context, double fraction);
    void (*on_notice)(void *context, const char *line);
    void *context;

    /* Optional, for an optimiser. `on_best` is called as the others are, with each solution that is
     * better than all that this rank knew of. `best_so_far` gets the best of all ranks, also when
     * the search is stopped; it has no witness if there is none, or the search failed. */
    void (*on_best)(void *context, const grove_best *best);
    grove_best *best_so_far;

    /* Seconds for which a rank may be silent; 0 for 300. The call then fails on one other rank,
     * with its communicator broken. */
    double patience;
} grove_options;

typedef struct grove_answer {
    grove_tally total;
    grove_best best; /* of an optimiser; it has no witness if none beats the first limit */
    double seconds;  /* of this call's search, without the start of its devices */
} grove_answer;

/* Searches the whole tree. Every rank of `options->comm` calls it with the same problem, and gets
 * the same answer. `options` may be NULL. Unless the status is GROVE_OK, the answer is all zeros;
 * a search that was stopped gives GROVE_SUSPENDED if it is saved, and else GROVE_FAILED. */
grove_status grove_solve(const grove_problem *problem, const grove_options *options,
                         grove_answer *answer);

/* N-Queens, for `n` up to 32, in scheme 1. Counter 0 has the solutions. */
grove_status grove_queens_problem(uint32_t n, grove_problem **problem);

/* A flow shop, by Taillard's name, such as "ta001", or from a file that each rank reads. The best
 * is the least makespan, and its witness the jobs in order, from 0. Counter 0 has the nodes. */
grove_status grove_flowshop_problem(const char *instance, grove_problem **problem);

/* Accepts NULL. */
void grove_problem_destroy(grove_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
