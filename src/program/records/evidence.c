#include "program/records/evidence.h"

#include "campaign/audit.h"
#include "checkpoint/ranges.h"
#include "program/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMMITS_SIZE = 600 };

static void notify(const char *line) {
    grove_notice("%s", line);
}

grove_status cli_evidence_gather(const cli_invocation *call, const grove_record *record,
                                 grove_evidence *evidence) {
    GROVE_TRY(grove_evidence_open(record, notify, evidence));
    for (size_t i = 0; i < call->operand_count; i++)
        GROVE_TRY(grove_evidence_gather(evidence, call->operands[i]));
    return GROVE_OK;
}

grove_status cli_evidence_judge(const grove_evidence *evidence, cli_findings *found) {
    const uint32_t disputed = grove_evidence_coverage(evidence).disputed;
    char list[GROVE_RANGES_SIZE];
    if (!disputed)
        return GROVE_OK;
    if (found) {
        found->complete = false;
        found->shown.stage = GROVE_STAGE_UNFINISHED;
        found->shown.answer.total = (grove_tally){0};
    }
    return GROVE_FAIL(
        GROVE_CHECK_FAILED,
        "an audit disagrees on part%s %s, so there is no result; audit again on other hardware, "
        "and remove the shard, or the entry of its " GROVE_AUDITS_ENDING " file, that was wrong",
        cli_plural(disputed),
        grove_ranges_list(evidence->disputed, evidence->record->problem->part_count, list));
}

void cli_evidence_print_coverage(FILE *out, const grove_evidence *evidence) {
    const grove_record *record = evidence->record;
    const grove_coverage coverage = grove_evidence_coverage(evidence);
    if (!evidence->audit_count)
        return;
    cli_print(out, "%zu audit%s confirmed %u of %u parts: %s of the cost.\n", evidence->audit_count,
              cli_plural(evidence->audit_count), coverage.confirmed,
              record->problem->part_count - grove_record_count_parts(record, GROVE_PART_ELSEWHERE),
              cli_percentage(coverage.fraction).text);
}

void cli_evidence_print_audits(FILE *out, const char *indent, const grove_evidence *evidence) {
    for (size_t i = 0; i < evidence->audit_count; i++) {
        const grove_past_audit *audit = &evidence->audits[i];
        const grove_stretch *stretch = audit->history.stretches;
        const char *kernel = grove_audit_kernel_of(stretch);
        if (i == 0)
            cli_print(out, "\n%s%-20s  parts  disagree  code   %-13s  devices\n", indent, "audited",
                      "commit");
        cli_print(out, "%s%-20s  %5u  %8u  %-5s  %-13s  %s%s%s\n", indent, stretch->began,
                  audit->part_count, audit->disagreements, audit->by_other_code ? "other" : "same",
                  stretch->commit, stretch->devices, kernel ? ", by --kernel " : "",
                  kernel ? kernel : "");
    }
}

void cli_ranges_write(cli_json *json, const char *key, const uint8_t *set, uint32_t end) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = set ? open_memstream(&text, &size) : NULL;
    if (out)
        (void)grove_ranges_write(out, set, end, 1);
    const bool is_whole = out && !ferror(out);
    if (out && fclose(out) == 0 && is_whole)
        cli_json_text(json, key, text);
    else
        cli_json_real(json, key, NAN);
    free(text);
}

static void write_audit(cli_json *json, const grove_past_audit *audit) {
    cli_json_begin_object(json, NULL);
    cli_ranges_write(json, "parts", audit->parts, audit->history.part_count);
    cli_json_integer(json, "disagreements", audit->disagreements);
    cli_json_flag(json, "other_code", audit->by_other_code);
    if (grove_audit_kernel_of(audit->history.stretches))
        cli_json_text(json, "kernel", grove_audit_kernel_of(audit->history.stretches));
    cli_history_write_stretch(json, audit->history.stretches);
    cli_json_end_object(json);
}

void cli_evidence_write(cli_json *json, const grove_evidence *evidence) {
    const grove_coverage coverage = grove_evidence_coverage(evidence);
    const uint32_t parts = evidence->record->problem->part_count;
    cli_json_begin_object(json, "audits");
    cli_json_real(json, "coverage", coverage.fraction);
    cli_json_integer(json, "parts_confirmed", coverage.confirmed);
    cli_ranges_write(json, "agreed", evidence->agreed, parts);
    cli_ranges_write(json, "disputed", evidence->disputed, parts);
    cli_json_begin_array(json, "runs");
    for (size_t i = 0; i < evidence->audit_count; i++)
        write_audit(json, &evidence->audits[i]);
    cli_json_end_array(json);
    cli_json_end_object(json);
}

void cli_faults_write(cli_json *json, const grove_survey *survey) {
    static const char *const kinds[] = {
        [GROVE_FAULT_DAMAGED] = "damaged",   [GROVE_FAULT_OTHER_JOB] = "other_job",
        [GROVE_FAULT_REPEATED] = "repeated", [GROVE_FAULT_UNFINISHED] = "unfinished",
        [GROVE_FAULT_MISSING] = "missing",   [GROVE_FAULT_DISPUTED] = "disputed"};
    cli_json_begin_array(json, "faults");
    for (size_t i = 0; i < survey->fault_count; i++) {
        const grove_fault *fault = &survey->faults[i];
        cli_json_begin_object(json, NULL);
        cli_json_text(json, "kind", kinds[fault->kind]);
        if (fault->path)
            cli_json_text(json, "file", fault->path);
        cli_json_text(json, "message", fault->message);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
}

static bool is_first_with_its_commit(const grove_history *history, size_t index) {
    for (size_t i = index; i--;)
        if (strcmp(history->stretches[i].commit, history->stretches[index].commit) == 0)
            return false;
    return true;
}

void cli_warn_of_builds(const grove_history *history, cli_warner *warn, void *context) {
    char list[COMMITS_SIZE] = "";
    size_t commits = 0;
    for (size_t i = 0; i < history->stretch_count; i++) {
        const char *commit = history->stretches[i].commit;
        if (!is_first_with_its_commit(history, i))
            continue;
        const size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", commits++ ? ", " : "", commit);
        if (!strstr(commit, "-dirty"))
            continue;
        grove_set_message("some work is by the build %s, whose changes are in no commit", commit);
        warn(context, grove_message());
    }
    if (commits < 2)
        return;
    grove_set_message("the work is by builds of %zu different commits: %s", commits, list);
    warn(context, grove_message());
}

void cli_warn_of_devices(const grove_history *history, bool shows_hosts, cli_warner *warn,
                         void *context) {
    for (size_t i = 0; i < history->contributor_count; i++) {
        const grove_contributor *device = &history->contributors[i];
        uint32_t parts = 0;
        for (uint32_t part = 0; device->barred && part < history->part_count; part++)
            parts += grove_parts_have(device->parts, part);
        if (!parts)
            continue;
        grove_set_message("%s failed a recheck in one shard, and worked on up to %u parts of "
                          "others; run those shards again without it, or audit them",
                          shows_hosts ? device->label : "a card", parts);
        warn(context, grove_message());
    }
}
