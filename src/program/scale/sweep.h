/* The figures of a speed-up measurement, and the forms that they are written in. */
#ifndef GROVE_PROGRAM_SCALE_SWEEP_H
#define GROVE_PROGRAM_SCALE_SWEEP_H

#include "base/clock.h"
#include "campaign/roster.h"
#include "program/json.h"
#include "program/options.h"

enum { CLI_MOST_POINTS = GROVE_MAX_GPUS, CLI_LABEL_SIZE = 256 };

/* The runs on one number of workers. */
typedef struct cli_point {
    uint32_t workers, run_count;
    grove_turnout turnout;
    double run_seconds[CLI_MOST_REPEATS];
    double idle_share, steals; /* means over the runs */

    double seconds, least_seconds, most_seconds; /* the first is the median */
    double spread;                               /* most less least, over the median */
    double speedup, efficiency;                  /* against the first point */
    bool too_short;
} cli_point;

/* What every run found. */
typedef struct cli_answer {
    uint32_t count;
    const char *names[GROVE_MAX_COUNTERS];
    grove_count values[GROVE_MAX_COUNTERS];
} cli_answer;

typedef struct cli_sweep {
    const grove_problem *problem; /* NULL for a sweep that was loaded, which has no answer either */
    cli_answer answer;
    bool answer_is_fields; /* at the top level of JSON, as well as in `counters` */
    char job[CLI_LABEL_SIZE], device[GROVE_DEVICE_NAME_SIZE];
    char host[GROVE_HOST_NAME_SIZE], date[GROVE_DATE_SIZE];
    char backend[CLI_LABEL_SIZE], compiler[CLI_LABEL_SIZE]; /* of a sweep that was loaded */
    char label[CLI_LABEL_SIZE];                             /* in a plot */
    bool on_gpus, balance_off;
    double seconds; /* of all runs, with the warm-up */
    uint32_t point_count;
    cli_point points[CLI_MOST_POINTS];
} cli_sweep;

/* A shorter run measures its start and its end more than its search. */
static const double CLI_LEAST_MEANINGFUL_SECONDS = 1;

/* Adds a finished run to one of the sweep's points, and brings that point's figures up to date. */
void cli_sweep_add(const cli_sweep *sweep, cli_point *point, const grove_result *result);

/* Works out a point's figures from its runs. */
void cli_sweep_summarize(const cli_sweep *sweep, cli_point *point);

bool cli_sweep_any_shared(const cli_sweep *sweep);
bool cli_sweep_any_too_short(const cli_sweep *sweep);

/* "GPU" or "core". */
const char *cli_sweep_unit(const cli_sweep *sweep);

/* Each takes a cli_sweep. */
void cli_sweep_print(const void *context);
void cli_sweep_write_fields(cli_json *json, const void *context);
void cli_sweep_write_csv(FILE *out, const void *context);

#endif
