/* grove status */
#include "program/history.h"
#include "program/records/evidence.h"
#include "program/records/files.h"
#include "program/records/overview.h"
#include "program/report.h"

#include <inttypes.h>

typedef struct standing {
    cli_findings found;
    grove_evidence evidence;
} standing;

static void write_status(cli_json *json, const void *context) {
    const standing *known = context;
    const grove_result *result = known->found.result;
    cli_findings_write(json, &known->found);
    cli_history_write_progress(json, result);
    cli_json_integer(json, "open_nodes", result->record->node_count);
    cli_evidence_write(json, &known->evidence);
    cli_report_write_run(json, result);
}

static void print_progress(const cli_findings *found) {
    const grove_record *record = found->result->record;
    const bool finished = found->result->outcome == GROVE_RUN_FINISHED;
    cli_print(stdout, "Job: %s\n", cli_short_job(record->problem->job, CLI_JOB_COLUMNS).text);
    if (record->shard.count > 1)
        cli_print(stdout, "Shard: %u/%u\n", record->shard.index, record->shard.count);
    if (record->lineage.depth)
        cli_print(stdout, "This is %s.\n",
                  grove_name_work(record->shard, &record->lineage, record->lineage.depth).text);
    cli_print(stdout, "Progress: %s, %s; parts: %u done, %u begun, %u new\n",
              cli_percentage(found->result->progress).text, finished ? "finished" : "unfinished",
              grove_record_count_parts(record, GROVE_PART_DONE),
              grove_record_count_parts(record, GROVE_PART_OPEN),
              grove_record_count_parts(record, GROVE_PART_NEW));
}

static void print_stretches(const grove_history *history) {
    for (size_t i = 0; i < history->stretch_count; i++) {
        const grove_stretch *stretch = &history->stretches[i];
        if (i == 0)
            cli_print(stdout, "\n%-20s  %11s  ranks  rechecks  %-13s  devices\n", "began", "time",
                      "commit");
        cli_print(stdout, "%-20s  %11s  %5u  %8" PRIu64 "  %-13s  %s\n", stretch->began,
                  cli_duration(stretch->seconds).text, stretch->ranks, stretch->rechecks,
                  stretch->commit, stretch->devices);
    }
}

static void print_status(const void *context) {
    const standing *known = context;
    const cli_findings *found = &known->found;
    const grove_history *history = &found->result->record->history;
    if (!found->shown.quiet)
        print_progress(found);
    cli_findings_print_briefly(found);
    if (found->shown.quiet)
        return;
    cli_history_print_cost(found->result->record);
    cli_history_print_barred(history);
    cli_evidence_print_coverage(stdout, &known->evidence);
    print_stretches(history);
    cli_evidence_print_audits(stdout, "", &known->evidence);
}

static grove_status show(const cli_invocation *call, const cli_subject *subject,
                         const grove_record *record, standing *known) {
    const grove_result result = grove_result_of_record(record);
    GROVE_TRY(cli_findings_init(call, subject, &result, &known->found));
    known->found.shown.code = NULL;
    GROVE_TRY(cli_evidence_gather(call, record, &known->evidence));
    return cli_report_conclude(call, &(cli_report){known, print_status, write_status},
                               cli_evidence_judge(&known->evidence, &known->found));
}

/* A folder stands for a whole job, even while it has only one shard. */
static grove_status load_and_show(const cli_invocation *call, const cli_subject *subject) {
    if (call->operand_count > 1)
        return cli_overview(call, subject);
    grove_record record;
    standing known = {.evidence.record = NULL};
    grove_status status = grove_record_load(call->operands[0], subject->problem, &record);
    if (status == GROVE_OK)
        status = call->names_a_folder && !grove_record_is_whole_job(&record)
                     ? cli_overview(call, subject)
                     : show(call, subject, &record, &known);
    grove_evidence_free(&known.evidence);
    grove_record_free(&record);
    return status;
}

static grove_status show_files(cli_invocation *call) {
    return cli_subject_run(call, load_and_show);
}

grove_status cli_status(cli_invocation *call) {
    return cli_files_run(call, show_files);
}
