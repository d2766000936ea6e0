#include "program/scale/sweep.h"

#include <stdlib.h>
#include <string.h>

static int compare_seconds(const void *first, const void *second) {
    const double x = *(const double *)first, y = *(const double *)second;
    return (x > y) - (x < y);
}

void cli_sweep_summarize(const cli_sweep *sweep, cli_point *point) {
    const uint32_t count = point->run_count;
    double sorted[CLI_MOST_REPEATS];
    memcpy(sorted, point->run_seconds, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_seconds);
    point->seconds = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    point->least_seconds = sorted[0];
    point->most_seconds = sorted[count - 1];
    point->spread = (point->most_seconds - point->least_seconds) / point->seconds;
    point->too_short = point->seconds < CLI_LEAST_MEANINGFUL_SECONDS;
    point->speedup = sweep->points[0].seconds / point->seconds;
    point->efficiency = point->speedup * sweep->points[0].workers / point->workers;
}

void cli_sweep_add(const cli_sweep *sweep, cli_point *point, const grove_result *result) {
    double idle_share = 0, steals = 0;
    for (uint32_t i = 0; i < result->worker_count; i++) {
        idle_share += result->workers[i].idle_seconds / result->seconds / result->worker_count;
        steals += (double)result->workers[i].steals;
    }
    point->run_seconds[point->run_count++] = result->seconds;
    point->idle_share += (idle_share - point->idle_share) / point->run_count;
    point->steals += (steals - point->steals) / point->run_count;
    cli_sweep_summarize(sweep, point);
}

bool cli_sweep_any_shared(const cli_sweep *sweep) {
    bool any = false;
    for (uint32_t i = 0; i < sweep->point_count; i++)
        any |= sweep->points[i].turnout.shared;
    return any;
}

bool cli_sweep_any_too_short(const cli_sweep *sweep) {
    bool any = false;
    for (uint32_t i = 0; i < sweep->point_count; i++)
        any |= sweep->points[i].too_short;
    return any;
}

const char *cli_sweep_unit(const cli_sweep *sweep) {
    return sweep->on_gpus ? "GPU" : "core";
}
