/* Counts a board on GPU 0 and prints the time of every batch, for the simulations to replay:
 *
 *     record_batches 24 > bench/replay/h100_queens24.txt
 *
 * replay/recording.h describes the output. With `cpu` after N, one core stands in for the GPU. */
#include "base/clock.h"
#include "base/version.h"
#include "engine/engine.h"
#include "replay/recording.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* There is one worker. */
static const grove_problem_calls *real;
static double submitted[GROVE_BATCHES_IN_FLIGHT], last_collected;

static grove_status open_worker(const grove_problem *problem, const grove_device *device,
                                grove_batch_limits *limits, grove_worker_state **state) {
    GROVE_TRY(real->open(problem, device, limits, state));
    const double whole = recording_job_weight(problem);
    printf("# Batch times of grove %s (%s) on: %s\n", grove_version, grove_commit,
           device->gpu ? grove_gpu_info_of(device->gpu)->name : "one core");
    printf("job %s\nlimits %zu %.6g %.6g\n", problem->job, limits->most_nodes,
           limits->first_weight / whole, limits->least_weight / whole);
    return GROVE_OK;
}

static grove_status submit(grove_worker_state *state, grove_batch *batch) {
    submitted[batch->slot] = grove_clock_now();
    return real->submit(state, batch);
}

static void print_units_by_part(const grove_lattice_node *nodes, size_t count) {
    uint64_t units = 0;
    for (size_t i = 0; i < count; i++) {
        units += grove_lattice_units(&nodes[i]);
        if (i + 1 == count || nodes[i + 1].part != nodes[i].part) {
            printf(" %" PRIu32 ":%" PRIu64, nodes[i].part, units);
            units = 0;
        }
    }
}

/* A batch's time starts when the one before it ends, since until then it only queues. */
static grove_status collect(grove_worker_state *state, grove_batch *batch) {
    GROVE_TRY(real->collect(state, batch));
    const double now = grove_clock_now();
    printf("%.6f", now - fmax(submitted[batch->slot], last_collected));
    last_collected = now;
    print_units_by_part(batch->nodes, batch->node_count);
    printf("\n");
    return GROVE_OK;
}

static grove_status record(grove_problem *problem, grove_worker_kind kind) {
    real = problem->calls;
    grove_problem_calls timed = *real;
    timed.open = open_worker;
    timed.submit = submit;
    timed.collect = collect;
    const grove_worker_plan worker = {.kind = kind};
    const grove_run_plan plan = {.problem = problem, .workers = &worker, .worker_count = 1};
    grove_result result;
    problem->calls = &timed;
    const grove_status status = grove_run(&plan, &result);
    problem->calls = real;
    GROVE_TRY(status);
    char count[GROVE_COUNT_TEXT_SIZE];
    printf("# %s solutions in %.3f s\n",
           grove_count_format(result.total.counters[GROVE_LATTICE_SOLUTIONS], count),
           result.seconds);
    grove_result_free(&result);
    return fflush(stdout) == 0 ? GROVE_OK : GROVE_FAIL(GROVE_IO_FAILED, "cannot write the times");
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3 || (argc == 3 && strcmp(argv[2], "cpu") != 0)) {
        fprintf(stderr, "usage: record_batches N [cpu]\n");
        return 2;
    }
    grove_problem *problem = NULL;
    grove_status status = recording_create_problem((uint32_t)strtoul(argv[1], NULL, 10), &problem);
    if (status == GROVE_OK) {
        status = record(problem, argc == 3 ? GROVE_WORKER_CORE : GROVE_WORKER_GPU);
        problem->calls->destroy(problem);
    }
    if (status != GROVE_OK)
        fprintf(stderr, "record_batches: %s\n", grove_message());
    return status != GROVE_OK;
}
