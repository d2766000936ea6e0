#include "program/records/overview.h"

#include "checkpoint/ranges.h"
#include "program/history.h"
#include "program/records/evidence.h"
#include "program/report.h"

#include <stdlib.h>

/* A shard can be in the first four. */
typedef enum state {
    FINISHED,
    RUNNING,
    STOPPED,
    MISSING,
    SUPERSEDED,
    SHARD_STATES = SUPERSEDED
} state;

static const char *const state_names[] = {"finished", "running", "stopped", "missing",
                                          "superseded"};

/* In the text; JSON lists them all. */
enum { MOST_LISTED_FILES = 40 };

typedef struct overview {
    grove_survey survey;
    grove_evidence evidence;
    grove_result result;
    cli_findings found;
    bool *held;                  /* for each file: a run has its lock */
    uint8_t *sets[SHARD_STATES]; /* of shards */
    uint32_t counts[SHARD_STATES];
} overview;

static state state_of(const overview *view, size_t index) {
    const grove_surveyed_file *file = &view->survey.files[index];
    if (view->held[index])
        return RUNNING;
    return file->is_superseded ? SUPERSEDED : file->is_finished ? FINISHED : STOPPED;
}

static grove_status find_runs(overview *view) {
    const grove_survey *survey = &view->survey;
    const char **paths = (const char **)calloc(survey->file_count + 1, sizeof *paths);
    view->held = calloc(survey->file_count + 1, sizeof *view->held);
    for (size_t i = 0; paths && i < survey->file_count; i++)
        paths[i] = survey->files[i].is_finished ? NULL : survey->files[i].path;
    const grove_status status =
        paths && view->held
            ? grove_lock_find_held(paths, survey->file_count, GROVE_LOCK_PATIENCE, view->held)
            : (grove_status)GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the files' states");
    free((void *)paths);
    return status;
}

static grove_status sort_shards(overview *view) {
    const grove_survey *survey = &view->survey;
    for (state each = 0; each < SHARD_STATES; each++) {
        view->sets[each] = calloc(grove_parts_size(survey->shard_count), 1);
        if (!view->sets[each])
            return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the shards' states");
    }
    for (size_t i = 0; i < survey->file_count; i++) {
        const grove_shard shard = survey->files[i].shard;
        if (view->held[i] && shard.count == survey->shard_count &&
            !survey->shards[shard.index].is_finished)
            grove_parts_add(view->sets[RUNNING], shard.index);
    }
    for (uint32_t shard = 0; shard < survey->shard_count; shard++) {
        state found = survey->shards[shard].is_present ? STOPPED : MISSING;
        found = survey->shards[shard].is_finished ? FINISHED : found;
        found = grove_parts_have(view->sets[RUNNING], shard) ? RUNNING : found;
        grove_parts_add(view->sets[found], shard);
        view->counts[found]++;
    }
    return GROVE_OK;
}

/* At the rate so far; not finite before any progress. */
static grove_cost cost_left(const overview *view) {
    const grove_cost spent = grove_history_cost(&view->survey.whole.history);
    const double ratio = (1 - view->result.progress) / view->result.progress;
    return (grove_cost){spent.seconds * ratio, spent.gpu_hours * ratio, spent.core_hours * ratio};
}

static void write_files(cli_json *json, const overview *view) {
    cli_json_begin_array(json, "files");
    for (size_t i = 0; i < view->survey.file_count; i++) {
        const grove_surveyed_file *file = &view->survey.files[i];
        cli_json_begin_object(json, NULL);
        cli_json_text(json, "path", file->path);
        cli_history_write_lineage(json, file->shard, &file->lineage);
        cli_json_text(json, "state", state_names[state_of(view, i)]);
        cli_json_real(json, "progress", file->progress);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

static void write_overview(cli_json *json, const void *context) {
    const overview *view = context;
    cli_findings_write(json, &view->found);
    cli_history_write_progress(json, &view->result);
    cli_json_real(json, "gpu_hours_left", cost_left(view).gpu_hours);
    cli_json_real(json, "core_hours_left", cost_left(view).core_hours);
    cli_json_begin_object(json, "shards");
    cli_json_integer(json, "count", view->survey.shard_count);
    for (state each = 0; each < SHARD_STATES; each++)
        cli_ranges_write(json, state_names[each], view->sets[each], view->survey.shard_count);
    cli_json_end_object(json);
    write_files(json, view);
    cli_faults_write(json, &view->survey);
    cli_evidence_write(json, &view->evidence);
    cli_report_write_run(json, &view->result);
}

static void print_shards(const overview *view) {
    const grove_survey *survey = &view->survey;
    char list[GROVE_RANGES_SIZE];
    cli_print(stdout, "Job: %s\nProgress: %s, %s; parts: %u of %u done\nShards: %u\n",
              cli_short_job(survey->whole.problem->job, CLI_JOB_COLUMNS).text,
              cli_percentage(view->result.progress).text,
              survey->fault_count ? "unfinished" : "finished",
              grove_record_count_parts(&survey->whole, GROVE_PART_DONE),
              survey->whole.problem->part_count, survey->shard_count);
    for (state each = 0; each < SHARD_STATES; each++)
        if (view->counts[each])
            cli_print(stdout, "  %u %s: %s\n", view->counts[each], state_names[each],
                      grove_ranges_list(view->sets[each], survey->shard_count, list));
}

static void print_unfinished_files(const overview *view) {
    size_t listed = 0;
    for (size_t i = 0; i < view->survey.file_count; i++) {
        const grove_surveyed_file *file = &view->survey.files[i];
        if (!file->is_finished && listed++ < MOST_LISTED_FILES)
            cli_print(stdout, "%s%-10s  %6s  %s\n", listed == 1 ? "\n" : "",
                      state_names[state_of(view, i)], cli_percentage(file->progress).text,
                      file->path);
    }
    if (listed > MOST_LISTED_FILES)
        cli_print(stdout, "and %zu more unfinished files, which --json lists\n",
                  listed - MOST_LISTED_FILES);
}

static void print_overview(const void *context) {
    const overview *view = context;
    const grove_survey *survey = &view->survey;
    if (!view->found.shown.quiet)
        print_shards(view);
    cli_findings_print_briefly(&view->found);
    if (view->found.shown.quiet)
        return;
    cli_history_print_cost(&survey->whole);
    if (survey->fault_count && view->result.progress > 0)
        cli_print(stdout, "Left, at that rate: about %.3f GPU-hours and %.3f core-hours.\n",
                  cost_left(view).gpu_hours, cost_left(view).core_hours);
    cli_history_print_barred(&survey->whole.history);
    cli_evidence_print_coverage(stdout, &view->evidence);
    for (size_t i = 0; i < survey->fault_count; i++)
        if (survey->faults[i].kind == GROVE_FAULT_MISSING && survey->faults[i].path)
            cli_print(stdout, "Note: %s.\n", survey->faults[i].message);
    print_unfinished_files(view);
    cli_evidence_print_audits(stdout, "", &view->evidence);
}

/* Unfinished and missing work is what a status is for; a file that cannot be used is a failure. */
static grove_status judge_files(const grove_survey *survey) {
    size_t unusable = 0;
    for (size_t i = 0; i < survey->fault_count; i++) {
        const grove_fault *fault = &survey->faults[i];
        const bool is_unusable =
            fault->kind != GROVE_FAULT_UNFINISHED && fault->kind != GROVE_FAULT_MISSING;
        unusable += is_unusable;
        if (is_unusable)
            grove_notice("%s", fault->message);
    }
    if (!unusable)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT, "a merge would refuse these files, even once finished");
}

static grove_status show(const cli_invocation *call, const cli_subject *subject, overview *view) {
    const grove_survey *survey = &view->survey;
    GROVE_TRY(grove_survey_take(subject->problem, call->operands, call->operand_count,
                                GROVE_OVERLAPS_SETTLED, &view->survey));
    GROVE_TRY(cli_evidence_gather(call, &survey->whole, &view->evidence));
    GROVE_TRY(find_runs(view));
    GROVE_TRY(sort_shards(view));
    view->result = grove_result_of_record(&survey->whole);
    view->result.progress = survey->whole.progress;
    if (survey->fault_count)
        view->result.outcome = GROVE_RUN_STOPPED;
    GROVE_TRY(cli_findings_init(call, subject, &view->result, &view->found));
    view->found.shown.code = NULL;
    grove_status verdict = judge_files(survey);
    if (verdict == GROVE_OK)
        verdict = cli_evidence_judge(&view->evidence, &view->found);
    return cli_report_conclude(call, &(cli_report){view, print_overview, write_overview}, verdict);
}

grove_status cli_overview(const cli_invocation *call, const cli_subject *subject) {
    overview view = {.held = NULL};
    const grove_status status = show(call, subject, &view);
    for (state each = 0; each < SHARD_STATES; each++)
        free(view.sets[each]);
    free(view.held);
    grove_evidence_free(&view.evidence);
    grove_survey_free(&view.survey);
    return status;
}
