#include "problems/flowshop/module/module.h"

#include <stdlib.h>
#include <string.h>

#define FIELD(kind, name) GROVE_OPTION_##kind, offsetof(grove_flowshop_settings, name)

enum { INITIAL_HEURISTIC, INITIAL_NONE, INITIAL_BEST };

static const char *const initial_words[] = {"heuristic", "none", "best", NULL};
static const char *const rows_words[] = {"jobs", "machines", NULL}; /* as grove_flowshop_axis */

static const grove_option options[] = {
    {"--bound", FIELD(VALUE, bound), .heading = "Flow shop",
     .help = "the one-machine bound (lb1), or the two-machine\none, which keeps fewer nodes at a "
             "higher cost",
     .words = grove_flowshop_bound_names},
    {"--branch", FIELD(VALUE, branch),
     .help = "build schedules from both ends (both), or from\nthe front, as the literature does",
     .words = grove_flowshop_branch_names},
    {"--initial", FIELD(VALUE, initial),
     .help = "the makespan to beat (heuristic); best is the\npublished one, for benchmarks",
     .words = initial_words, .placeholder = "NUMBER", .least = 1, .most = UINT32_MAX},
    {"--warm-start", FIELD(INPUT, warm_start),
     .help = "start from this schedule: a list of jobs, or an\nearlier run's output",
     .placeholder = "FILE"},
    {"--instance", FIELD(TEXT, instance), .help = "which of a file's instances, from 1 or by name",
     .placeholder = "K"},
    {"--rows", FIELD(VALUE, rows), .help = "what the file has a line for, if it does not show",
     .words = rows_words},
    {"--csv", FIELD(OUTPUT, csv), .help = "write the schedule's start and end times",
     .placeholder = "FILE"},
    {"--gantt", FIELD(OUTPUT, gantt), .help = "draw the schedule, as SVG", .placeholder = "FILE"},
    {.name = NULL}};

static grove_status read_initial(grove_value initial, grove_flowshop_job *job) {
    if (!initial.is_number && initial.number != INITIAL_BEST) {
        job->initial =
            initial.number == INITIAL_NONE ? GROVE_FLOWSHOP_NONE : GROVE_FLOWSHOP_HEURISTIC;
        return GROVE_OK;
    }
    job->initial = GROVE_FLOWSHOP_BELOW;
    job->limit = initial.is_number ? initial.number : job->instance.best_known;
    if (!job->limit)
        return GROVE_FAIL(GROVE_BAD_INPUT,
                          "this file gives no best makespan; use --initial NUMBER in its place");
    return GROVE_OK;
}

static grove_status make_job(const grove_request *request, FILE *parameters) {
    const grove_flowshop_settings *given = request->settings;
    grove_flowshop_job job = {.bound = (grove_flowshop_bound)given->bound.number,
                              .branch = (grove_flowshop_branch)given->branch.number};
    char *line = NULL;
    if (!request->operand)
        return GROVE_FAIL(GROVE_BAD_INPUT, "name an instance, ta001 to ta120, or a file");
    GROVE_TRY(grove_flowshop_read_source(request, &job.instance));
    GROVE_TRY(read_initial(given->initial, &job));
    GROVE_TRY(grove_flowshop_write_job(&job, &line));
    fputs(strchr(line, ' ') + 1, parameters);
    free(line);
    return GROVE_OK;
}

static grove_status create(const grove_job *named, grove_problem **problem) {
    grove_flowshop_job job;
    GROVE_TRY(grove_flowshop_parse_job(named->line, &job));
    return grove_flowshop_create(&job, problem);
}

static grove_status check(const grove_problem *problem, const grove_answer *answer) {
    return grove_flowshop_check(problem, &answer->best);
}

const grove_module grove_flowshop_module = {.name = "flowshop",
                                            .operand = "INSTANCE",
                                            .help =
                                                "prove the best makespan of ta001..ta120 or a file",
                                            .example = "ta014",
                                            .options = options,
                                            .settings_size = sizeof(grove_flowshop_settings),
                                            .objective = "makespan",
                                            .counters_are_fields = true,
                                            .make_job = make_job,
                                            .create = create,
                                            .check = check,
                                            .warm_start = grove_flowshop_warm_start,
                                            .best_known = grove_flowshop_best_known,
                                            .limit_is_attained = grove_flowshop_limit_is_attained,
                                            .describe = grove_flowshop_describe,
                                            .report = grove_flowshop_report,
                                            .write_files = grove_flowshop_write_files,
                                            .selftest = grove_flowshop_selftest};
