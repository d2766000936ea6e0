/* The options that the program has for every module, as one table for the parser and the help. */
#ifndef GROVE_PROGRAM_OPTIONS_H
#define GROVE_PROGRAM_OPTIONS_H

#include "campaign/site.h"
#include "grove/program.h"

enum { CLI_MOST_REPEATS = 100 };

/* A command takes whole groups of options. An option may be in several. */
typedef enum cli_group {
    CLI_GENERAL = 1 << 0,
    CLI_WORKERS = 1 << 1,
    CLI_SEARCH = 1 << 2,
    CLI_ESTIMATE = 1 << 3,
    CLI_RUN = 1 << 4, /* one search, new or resumed */
    CLI_SAVING = 1 << 5,
    CLI_SHARD = 1 << 6,
    CLI_RECHECK = 1 << 7,
    CLI_FRONTIER = 1 << 8,
    CLI_SCALE = 1 << 9,
    CLI_STATUS = 1 << 10,
    CLI_MERGE = 1 << 11,
    CLI_AUDIT = 1 << 12,
    CLI_REPORT = 1 << 13,
    CLI_SELFTEST = 1 << 14,
    CLI_SPLIT = 1 << 15,
    CLI_COMPARE = 1 << 16,
    CLI_PUBLISH = 1 << 17
} cli_group;

/* The places of words. */
enum { CLI_ON, CLI_OFF };
enum { CLI_GPUS_AUTO, CLI_GPUS_NONE, CLI_GPUS_ALL };

typedef struct cli_options {
    bool help, version, json, quiet, estimate, quick, dry_run, no_hosts;
    const char *report, *field;
    grove_value gpus, threads, balance, seed;
    double budget;
    const char *job_length, *part, *kernel;
    const char *checkpoint, *shard;
    double checkpoint_every, time_limit, patience;
    grove_value recheck, frontier, into;
    grove_number_list gpu_ids;
    const char *trace, *out;
    grove_number_list workers;
    grove_value repeat;
} cli_options;

typedef struct cli_option {
    unsigned groups;     /* of cli_group */
    grove_option option; /* its offset is in cli_options */
} cli_option;

/* Ends with a row that has no groups. */
extern const cli_option cli_option_table[];

#endif
