#include "program/estimate.h"

#include "base/scan.h"
#include "campaign/estimate_ranks.h"
#include "campaign/sizing.h"
#include "campaign/stretch.h"
#include "program/campaign.h"
#include "program/findings.h"
#include "program/history.h"
#include "program/report.h"
#include "program/search.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct prediction {
    cli_findings found;
    grove_estimate estimate;

    grove_shard shard;
    uint32_t *parts; /* of that shard */
    size_t part_count;
    double fraction; /* of the job's cost that they have */

    grove_stretch workers; /* its `gpus` and `cores` */
    double job_seconds;
    bool shows_sizing;
    grove_sizing sizing;
} prediction;

/* H:MM:SS or D-H:MM:SS, the two forms of Slurm's that cannot be misread. */
static grove_status read_job_length(const char *text, double *length) {
    const char *at = text;
    uint32_t days = 0, hours = 0, minutes = 0, seconds = 0;
    *length = DAY;
    if (!text)
        return GROVE_OK;
    const bool well_read =
        (!strchr(at, '-') || (grove_scan_number(&at, &days) && grove_scan_text(&at, "-"))) &&
        grove_scan_number(&at, &hours) && grove_scan_number_after(&at, ":", &minutes) &&
        grove_scan_number_after(&at, ":", &seconds) && !*at;
    *length = (double)days * DAY + (double)hours * HOUR + (double)minutes * MINUTE + seconds;
    if (well_read && *length > 0)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT,
                      "--job-length takes a time like 24:00:00 or 2-00:00:00, not '%.80s'", text);
}

grove_status cli_estimate_check_options(const cli_options *options) {
    double unused = 0;
    return read_job_length(options->job_length, &unused);
}

static void write_interval(cli_json *json, const char *name, grove_interval seconds, double scale) {
    char key[GROVE_LABEL_SIZE];
    cli_json_real(json, name, seconds.value * scale);
    (void)snprintf(key, sizeof key, "%s_low", name);
    cli_json_real(json, key, seconds.low * scale);
    (void)snprintf(key, sizeof key, "%s_high", name);
    cli_json_real(json, key, seconds.high * scale);
}

static void write_rounded(cli_json *json, const char *name, const char *ending, double count) {
    char key[GROVE_MESSAGE_SIZE], digits[DBL_MAX_10_EXP + 2];
    (void)snprintf(key, sizeof key, "%s%s", name, ending);
    (void)snprintf(digits, sizeof digits, "%.0f", count);
    cli_json_text(json, key, digits);
}

static void write_counters(cli_json *json, const grove_findings *shown) {
    for (uint32_t i = 0; i < shown->problem->counter_count; i++) {
        write_rounded(json, shown->problem->counter_names[i], "", shown->estimates[i].value);
        write_rounded(json, shown->problem->counter_names[i], "_low", shown->estimates[i].low);
        write_rounded(json, shown->problem->counter_names[i], "_high", shown->estimates[i].high);
    }
}

static void write_estimate(cli_json *json, const void *context) {
    const prediction *made = context;
    const grove_estimate *estimate = &made->estimate;
    cli_findings_write(json, &made->found);
    cli_history_write_lineage(json, made->shard, &(grove_lineage){0});
    cli_json_begin_object(json, "estimate");
    write_interval(json, "seconds", estimate->seconds, 1);
    write_interval(json, "gpu_hours", estimate->seconds, (double)made->workers.gpus / HOUR);
    write_interval(json, "core_hours", estimate->seconds, (double)made->workers.cores / HOUR);
    cli_json_integer(json, "parts", made->found.subject->problem->part_count);
    cli_json_real(json, "job_seconds", made->job_seconds);
    cli_json_integer(json, "shards", made->sizing.shards);
    cli_json_real(json, "longest_shard_seconds", made->sizing.longest_seconds);
    if (made->found.shown.module->counters_are_fields && made->shard.count == 1)
        write_counters(json, &made->found.shown);
    cli_json_begin_object(json, made->shard.count > 1 ? "partial_counters" : "counters");
    write_counters(json, &made->found.shown);
    cli_json_end_object(json);
    cli_json_integer(json, "samples", estimate->samples);
    cli_json_flag(json, "exact", estimate->exact);
    cli_json_end_object(json);
    cli_report_write_run(json, made->found.result);
}

static void print_counters(const prediction *made) {
    const grove_problem *problem = made->found.shown.problem;
    const char *kind = made->shard.count > 1 ? "partial " : "";
    char digits[GROVE_COUNT_TEXT_SIZE];
    for (uint32_t i = 0; i < problem->counter_count; i++) {
        const grove_interval sum = made->estimate.counters[i];
        if (made->estimate.exact)
            cli_print(stdout, "%s%s = %s\n", kind, problem->counter_names[i],
                      grove_count_format(made->estimate.total.counters[i], digits));
        else
            cli_print(stdout, "%s%s: about %.4g (99%% interval: %.4g to %.4g)\n", kind,
                      problem->counter_names[i], sum.value, sum.low, sum.high);
    }
}

static void print_hours(const char *kind, grove_interval seconds, uint32_t count) {
    const double scale = (double)count / HOUR;
    const int places = seconds.value * scale < 100 ? 3 : 0;
    if (count)
        cli_print(stdout, "That is about %.*f %s-hours (%.*f to %.*f).\n", places,
                  seconds.value * scale, kind, places, seconds.low * scale, places,
                  seconds.high * scale);
}

static void print_sizing(const prediction *made) {
    const grove_sizing *sizing = &made->sizing;
    const uint32_t parts = made->found.subject->problem->part_count;
    cli_print(
        stdout,
        "For jobs of %s on these workers, cut the job's %u part%s into %u shard%s of up to %s.\n",
        cli_duration(made->job_seconds).text, parts, cli_plural(parts), sizing->shards,
        cli_plural(sizing->shards), cli_duration(sizing->longest_seconds).text);
    if (sizing->longest_seconds > made->job_seconds)
        cli_print(stdout, "One part alone takes that long, so a shard will need several jobs.\n");
    cli_print(stdout, "That holds for shards of this very job: %s\n",
              cli_short_job(made->found.subject->problem->job, CLI_JOB_COLUMNS).text);
}

static void print_estimate(const void *context) {
    const prediction *made = context;
    const grove_estimate *estimate = &made->estimate;
    const grove_interval seconds = estimate->seconds;
    const uint32_t workers = made->found.result->worker_count;
    if (!cli_findings_print_own(&made->found))
        print_counters(made);
    const char *what = made->shard.count > 1 ? "shard" : "run";
    if (estimate->exact) {
        cli_print(stdout, "The whole %s takes %s, so there was no need to sample.\n", what,
                  cli_duration(seconds.value).text);
    } else {
        cli_print(stdout, "The %s would take about %s (99%% interval: %s to %s)\n", what,
                  cli_duration(seconds.value).text, cli_duration(seconds.low).text,
                  cli_duration(seconds.high).text);
    }
    if (!estimate->exact && !made->found.shown.quiet) {
        print_hours("GPU", seconds, made->workers.gpus);
        print_hours("core", seconds, made->workers.cores);
    }
    if (made->shows_sizing)
        print_sizing(made);
    if (!estimate->exact && !made->found.shown.quiet)
        cli_print(stdout, "Estimated from %" PRIu64 " samples on %u worker%s in %s.\n",
                  estimate->samples, workers, cli_plural(workers),
                  cli_duration(estimate->seconds_spent).text);
}

/* Shards are sized for the whole job, by the slow end of the interval. */
static grove_status size_shards(const cli_invocation *call, const grove_problem *problem,
                                const grove_result *roll, prediction *made) {
    GROVE_TRY(grove_stretch_of(roll, grove_comm_size(call->comm), NULL, &made->workers));
    GROVE_TRY(read_job_length(call->options.job_length, &made->job_seconds));
    GROVE_TRY(grove_size_shards(problem, made->estimate.seconds.high / made->fraction,
                                made->job_seconds, &made->sizing));
    made->shows_sizing =
        call->options.job_length || (made->sizing.shards > 1 && !call->options.quiet);
    return GROVE_OK;
}

/* A module knows nothing of a shard's sums, so it is not shown them. */
static grove_status report(const cli_invocation *call, const cli_subject *subject, prediction *made,
                           grove_result *roll) {
    const grove_estimate *estimate = &made->estimate;
    grove_findings *shown = &made->found.shown;
    GROVE_TRY(size_shards(call, subject->problem, roll, made));
    if (estimate->exact && made->shard.count == 1)
        GROVE_TRY(cli_subject_check(subject, &(grove_result){.total = estimate->total}));
    roll->outcome = GROVE_RUN_STOPPED;
    GROVE_TRY(cli_findings_init(call, subject, roll, &made->found));
    shown->stage = made->shard.count > 1 ? GROVE_STAGE_UNFINISHED : GROVE_STAGE_ESTIMATED;
    shown->estimates_are_exact = estimate->exact;
    memcpy(shown->estimates, estimate->counters, sizeof shown->estimates);
    return cli_report_deliver(call, &(cli_report){made, print_estimate, write_estimate});
}

static grove_status choose_parts(const cli_options *options, const grove_problem *problem,
                                 prediction *made) {
    GROVE_TRY(cli_campaign_read_shard(options, &made->shard));
    GROVE_TRY(grove_shard_check_count(problem, made->shard.count));
    made->fraction = 1;
    if (made->shard.count == 1)
        return GROVE_OK;
    made->parts = calloc(problem->part_count, sizeof *made->parts);
    if (!made->parts)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a shard's parts");
    grove_shard_map map = {0};
    const grove_status status = grove_shard_map_draw(problem, made->shard.count, &map);
    for (uint32_t part = 0; status == GROVE_OK && part < problem->part_count; part++)
        if (map.owners[part] == made->shard.index)
            made->parts[made->part_count++] = part;
    if (made->part_count)
        made->fraction = grove_shard_map_fraction(&map, made->shard.index);
    grove_shard_map_free(&map);
    return status;
}

static grove_status predict(const cli_invocation *call, const grove_site *site,
                            const cli_subject *subject, prediction *made) {
    const cli_options *options = &call->options;
    const double budget = options->budget > 0 ? options->budget : GROVE_ESTIMATE_SECONDS;
    GROVE_TRY(grove_comm_agree(call->comm, choose_parts(options, subject->problem, made)));
    cli_display shown;
    grove_run_plan plan = cli_search_plan(call, site, subject, &shown);
    plan.parts = made->parts;
    plan.part_count = made->part_count;
    grove_result roll;
    GROVE_TRY(cli_search_conclude(&shown, grove_estimate_on_ranks(call->comm, &plan, budget,
                                                                  options->seed.number,
                                                                  &made->estimate, &roll)));
    grove_status status = GROVE_OK;
    if (made->estimate.stopped)
        status = GROVE_FAIL(GROVE_FAILED, "interrupted by %s; there is no estimate",
                            cli_search_interrupter());
    else if (cli_speaks(call))
        status = report(call, subject, made, &roll);
    grove_result_free(&roll);
    return status;
}

grove_status cli_estimate(const cli_invocation *call, const grove_site *site,
                          const cli_subject *subject) {
    prediction made = {.parts = NULL};
    const grove_status status = predict(call, site, subject, &made);
    free(made.parts);
    return status;
}
