/* A whole program for your problem: arguments, progress, signals, JSON, checkpoints, shards,
 * audits, estimates and speed-up sweeps. `grove` itself is grove_main with the built-in modules.
 *
 * This part prints and catches signals, so it is a library of its own: pkg-config's grove-program.
 * Start every struct from zeros, and set its fields by name. */
#ifndef GROVE_PROGRAM_H
#define GROVE_PROGRAM_H

#include "grove/grove.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct grove_module grove_module;
typedef struct grove_tree grove_tree; /* of grove/tree.h */

/* A report is text or JSON. Text takes the lines and drops the fields, and JSON the reverse, so one
 * function writes both. */
typedef struct grove_report grove_report;

/* Takes main's arguments, and returns its exit status. `modules` ends with NULL. */
int grove_main(int count, char **arguments, const grove_module *const *modules);

/* Options */

/* Each kind fills a field of this type, which is zero unless the option is given. */
typedef enum grove_option_kind {
    GROVE_OPTION_FLAG,          /* bool */
    GROVE_OPTION_VALUE,         /* grove_value */
    GROVE_OPTION_FLAG_OR_VALUE, /* grove_value; its number comes only after = */
    GROVE_OPTION_LIST,          /* grove_number_list */
    GROVE_OPTION_SECONDS,       /* double, above 0 */
    GROVE_OPTION_TEXT,          /* const char * */
    GROVE_OPTION_INPUT,         /* const char *: a file that no output may replace */
    GROVE_OPTION_OUTPUT         /* const char *: a file that is found writable before the search */
} grove_option_kind;

/* One of an option's words, or a number in its range. */
typedef struct grove_value {
    bool given, is_number;
    uint32_t number; /* or the place of the word; the first word is the default */
} grove_value;

enum { GROVE_MOST_LISTED = 64 };

typedef struct grove_number_list {
    uint32_t count;
    uint32_t numbers[GROVE_MOST_LISTED];
} grove_number_list;

typedef struct grove_option {
    const char *name; /* "--word", or "-x" */
    grove_option_kind kind;
    size_t offset;            /* in the module's settings */
    const char *help;         /* its lines fit in 52 columns */
    const char *const *words; /* ends with NULL */
    const char *placeholder;  /* for a text or a number; NULL if only words will do */
    uint32_t least, most;     /* of a number */
    const char *heading;      /* optional: in the help, before this option */
} grove_option;

typedef enum grove_preference {
    GROVE_PREFERS_NOTHING,
    GROVE_PREFERS_CORES,
    GROVE_PREFERS_GPUS
} grove_preference;

/* A command line that names a module. */
typedef struct grove_request {
    const grove_module *module;
    const char *operand; /* NULL if none was given */
    const void *settings;
    const char *const *given; /* the name of each option given, and "scale"; ends with NULL */
    uint32_t ranks;
    grove_report
        *opening; /* in `make_job`: lines that say what was read, shown before the search */

    /* What the module's `prepare` may set. */
    const char *code;                /* a word for `create`, which checkpoints record */
    grove_value gpus;                /* a number, in place of --gpus */
    grove_preference prefers;        /* unless --gpus or --gpu-ids chooses */
    size_t fewest_nodes, most_nodes; /* in a batch */
    grove_status (*in_place_of_search)(const struct grove_request *request); /* on rank 0 */
} grove_request;

/* Whether any of the `names`, which have spaces between them, is among those given. */
bool grove_request_has(const grove_request *request, const char *names);

/* Reads decimal digits alone. `text` may be NULL; the failure calls the number `name`. */
grove_status grove_read_number(const char *name, const char *text, uint32_t least, uint32_t most,
                               uint32_t *number);

/* One line on stderr, behind the program's name. */
void grove_notice(const char *format, ...) GROVE_PRINTF(1, 2);

/* What a problem is made from, be it for a new run or for a checkpoint. */
typedef struct grove_job {
    const grove_module *module;
    const char *line;       /* the module's name, then `parameters`; it outlasts the problem */
    const char *parameters; /* as `make_job` wrote them */
    const char *code;       /* the request's, or for an audit that of the run it checks; or "" */
} grove_job;

/* Reports */

typedef enum grove_stage {
    GROVE_STAGE_UNFINISHED, /* not begun, stopped, or only a shard */
    GROVE_STAGE_ESTIMATED,
    GROVE_STAGE_REFUTED, /* finished, but a check failed: there is no result */
    GROVE_STAGE_FINISHED
} grove_stage;

/* A prediction and its 99% interval. */
typedef struct grove_interval {
    double value, low, high;
} grove_interval;

typedef struct grove_findings {
    const grove_module *module;
    const grove_problem *problem; /* as `create` made it */
    const void *settings;         /* zeros, for a command that starts from a file */
    const char *code;             /* as in grove_job; NULL if this command runs nothing */
    bool quiet;                   /* the answer alone is wanted */

    grove_stage stage;
    grove_answer answer;  /* its sums once finished, its best at any stage; all stretches' time */
    const char *duration; /* that time in words */
    uint64_t bound;       /* no solution is better; see `lower_bound` of grove_problem_calls */

    /* Once estimated. If the tree was small enough to run whole, they are points. */
    grove_interval estimates[GROVE_MAX_COUNTERS];
    bool estimates_are_exact;
} grove_findings;

void grove_report_line(grove_report *report, const char *format, ...) GROVE_PRINTF(2, 3);

/* `label`, and then the numbers with `first` added to each, as one line. */
void grove_report_numbers(grove_report *report, const char *label, const uint32_t *numbers,
                          size_t count, uint32_t first);

/* A field's name is NULL inside an array. */
void grove_report_text(grove_report *report, const char *field, const char *text);
void grove_report_flag(grove_report *report, const char *field, bool flag);
void grove_report_integer(grove_report *report, const char *field, uint64_t integer);
void grove_report_real(grove_report *report, const char *field, double real);
void grove_report_count(grove_report *report, const char *field, grove_count count);
void grove_report_begin_object(grove_report *report, const char *field);
void grove_report_end_object(grove_report *report);
void grove_report_begin_array(grove_report *report, const char *field);
void grove_report_end_array(grove_report *report);

/* The selftest */

/* One GPU, or all the cores. Devices are tested at the same time, each on its own thread. */
typedef struct grove_selftest {
    bool on_gpu, quick;
} grove_selftest;

/* Searches on that device: from `nodes`, or from the roots if that is NULL. */
grove_status grove_selftest_solve(grove_selftest *test, const grove_problem *problem,
                                  const void *nodes, size_t count, grove_answer *answer);

/* Gives the verdict on the searches since the last one, under a short name. */
void grove_selftest_judge(grove_selftest *test, const char *name, grove_status verdict);

/* Modules */

/* A module needs `name`, and either `tree` and `read_data`, or `create`. A failure that the user
 * can mend is GROVE_BAD_INPUT. */
struct grove_module {
    const char *name;    /* its command, and the first word of its jobs */
    const char *operand; /* the placeholder of what follows, such as "N"; NULL if nothing does */
    const char *help;    /* one line of up to 52 columns */
    const char *example; /* of what may follow the name, such as "12" */
    const grove_option *options; /* ends with a row that has no name */
    size_t settings_size;

    /* What the search optimises, such as "makespan"; NULL for a count. The tree then changes as
     * solutions are found, so there are no estimates, shards, rechecks or audits. */
    const char *objective;

    /* A count with one part is cut into a frontier of many, to be sharded and audited. Its calls
     * then meet other part numbers than 0, and must hand a node's on to its children. This flag
     * leaves the parts as they are, unless the problem is a tree's. */
    bool keeps_its_parts;

    bool counters_are_fields; /* JSON has each counter at its top level too */

    /* The search is this tree. Rank 0 reads its data, which starts as zeros, and the job carries
     * that to other ranks and into checkpoints. There is then no need of `make_job` or `create`. */
    const grove_tree *tree;
    grove_status (*read_data)(const grove_request *request, void *data);

    /* On every rank: refuses options that clash, and fills in the rest of the request. */
    grove_status (*prepare)(grove_request *request);

    /* On rank 0: reads any input, and prints all that fixes the tree, in ASCII on one line. By
     * default that is the operand. */
    grove_status (*make_job)(const grove_request *request, FILE *parameters);

    /* On every rank. The problem's `name` and `job` may be left NULL; `destroy` frees it. */
    grove_status (*create)(const grove_job *job, grove_problem **problem);

    /* On every rank: refuses workers that do not suit the request. */
    grove_status (*check_workers)(const grove_request *request, const grove_problem *problem,
                                  uint32_t gpus, uint32_t cores);

    /* On rank 0: a solution to start from, also for a run that goes on from a checkpoint. It leaves
     * `best` alone if the request gives none. */
    grove_status (*warm_start)(const grove_request *request, const grove_problem *problem,
                               grove_best *best);

    /* Checks a whole job's answer, such as against published figures. If it fails, no result is
     * shown. */
    grove_status (*check)(const grove_problem *problem, const grove_answer *answer);

    /* The best published value, or 0. */
    uint64_t (*best_known)(const grove_problem *problem);

    /* Whether a solution is known to have the value that the search must beat, so that finding
     * none better proves that value optimal. */
    bool (*limit_is_attained)(const grove_problem *problem);

    /* The job's fields. */
    void (*describe)(const grove_findings *findings, grove_report *report);

    /* The result. If it writes no line, the text shows the counters or the best solution. */
    void (*report)(const grove_findings *findings, grove_report *report);

    /* On rank 0, after a run that has finished or stopped: writes the module's own outputs. */
    grove_status (*write_files)(const grove_findings *findings);

    /* Lines for --version. */
    void (*describe_build)(grove_report *report);

    /* For `selftest`: operands to search and `check`, ending with NULL, or a call that tests. */
    const char *const *selftest_operands;
    void (*selftest)(grove_selftest *test);
};

#ifdef __cplusplus
}
#endif

#endif
