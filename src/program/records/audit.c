/* grove audit */
#include "campaign/audit.h"
#include "base/scan.h"
#include "program/history.h"
#include "program/leave.h"
#include "program/output.h"
#include "program/records/audit_kernel.h"
#include "program/records/evidence.h"
#include "program/report.h"
#include "program/search.h"
#include "program/signals.h"
#include "program/subject.h"
#include "program/workers.h"

#include <stdlib.h>
#include <string.h>

static const double DEFAULT_BUDGET_SECONDS = 20;

typedef struct findings {
    const cli_invocation *call;
    grove_record record;
    grove_evidence evidence;
    uint8_t *named; /* the parts of --part */
    cli_audit_kernel kernel;
    grove_audit audit;
    cli_leave leave;
} findings;

static bool passes(const grove_audit *audit) {
    return audit->part_count && !audit->faults && audit->stop != GROVE_STOP_FLAG;
}

static bool is_recomputed(const grove_audit *audit, uint32_t part) {
    return audit->found.parts[part].state == GROVE_PART_DONE;
}

static bool disagrees(const grove_audit *audit, uint32_t part) {
    return is_recomputed(audit, part) &&
           !grove_tally_equal(&audit->found.parts[part].sums, &audit->record->parts[part].sums);
}

static uint32_t count_settled(const grove_record *record) {
    uint32_t count = 0;
    for (uint32_t part = 0; part < record->problem->part_count; part++)
        count += grove_part_is_settled(&record->parts[part]);
    return count;
}

static void write_audit(cli_json *json, const void *context) {
    const findings *found = context;
    const grove_audit *audit = &found->audit;
    const grove_problem *problem = found->record.problem;
    cli_json_text(json, "problem", problem->name);
    cli_json_text(json, "job", problem->job);
    cli_json_flag(json, "complete", passes(audit));
    cli_json_begin_object(json, "audit");
    cli_json_flag(json, "agrees", passes(audit));
    cli_json_flag(json, "other_code", audit->found.opinion == GROVE_OPINION_OTHER_CODE);
    if (audit->kernel)
        cli_json_text(json, "kernel", audit->kernel);
    cli_json_integer(json, "seed", audit->seed);
    cli_json_integer(json, "parts_done", count_settled(&found->record));
    cli_json_integer(json, "parts_left", audit->offered - audit->part_count);
    cli_json_real(json, "coverage", audit->coverage);
    cli_json_begin_array(json, "parts");
    for (uint32_t part = 0; part < problem->part_count; part++) {
        if (!is_recomputed(audit, part))
            continue;
        cli_json_begin_object(json, NULL);
        cli_json_integer(json, "part", part);
        cli_json_flag(json, "agrees", !disagrees(audit, part));
        cli_history_write_sums(json, "recomputed_", problem, &audit->found.parts[part].sums);
        cli_json_end_object(json);
    }
    cli_json_end_array(json);
    cli_json_end_object(json);
    cli_evidence_write(json, &found->evidence);
    cli_report_write_run(json, &(grove_result){.seconds = audit->seconds});
}

static void print_ranges(const grove_audit *audit) {
    const uint32_t end = audit->record->problem->part_count;
    const char *before = "Parts: ";
    for (uint32_t first = 0, last = 0; first < end; first = ++last) {
        if (!is_recomputed(audit, first))
            continue;
        while (last + 1 < end && is_recomputed(audit, last + 1))
            last++;
        cli_print(stdout, last > first ? "%s%u-%u" : "%s%u", before, first, last);
        before = ", ";
    }
    cli_print(stdout, "\n");
}

static void print_audit(const void *context) {
    const findings *found = context;
    const grove_audit *audit = &found->audit;
    if (!audit->part_count || found->call->options.quiet)
        return;
    cli_print(stdout, "Recomputed %u of %u finished parts by %s code in %s: %s of their cost.\n",
              audit->part_count, count_settled(&found->record),
              audit->found.opinion == GROVE_OPINION_OTHER_CODE ? "other" : "the same",
              cli_duration(audit->seconds).text, cli_percentage(audit->coverage).text);
    if (audit->kernel)
        cli_print(stdout, "Kernel: %s\n", audit->kernel);
    print_ranges(audit);
    for (uint32_t part = 0; part < found->record.problem->part_count; part++)
        if (disagrees(audit, part))
            cli_history_print_difference(part, "the file", &found->record, "the audit",
                                         &audit->found);
    if (audit->faults)
        return;
    cli_print(stdout, "Every recomputed sum agrees with the file.\n");
    if (audit->only && audit->part_count < audit->offered)
        cli_print(stdout, "The --budget left no time for %u of the parts named.\n",
                  audit->offered - audit->part_count);
    cli_evidence_print_coverage(stdout, &found->evidence);
}

static grove_status refuse_unfinished(const findings *found) {
    return GROVE_FAIL(GROVE_FAILED, "'%.700s' has no finished part to audit",
                      found->call->operands[0]);
}

static grove_status judge(const findings *found) {
    const grove_audit *audit = &found->audit;
    const char *path = found->call->operands[0];
    for (uint32_t part = 0; part < found->record.problem->part_count; part++)
        if (disagrees(audit, part))
            return GROVE_FAIL(
                GROVE_CHECK_FAILED,
                "'%.700s' fails the audit: part %u disagrees%s; do not use its result", path, part,
                audit->faults > 1 ? ", as do others" : "");
    if (audit->stop == GROVE_STOP_FLAG)
        return GROVE_FAIL(GROVE_FAILED, "the audit was interrupted");
    if (audit->part_count)
        return GROVE_OK;
    if (!audit->offered)
        return refuse_unfinished(found);
    return GROVE_FAIL(GROVE_FAILED,
                      "the audit finished no part in %g s; give it a larger --budget, or GPUs",
                      audit->budget);
}

/* A reader may well audit a result in a folder that is not theirs. */
static void keep(findings *found) {
    if (!found->audit.part_count)
        return;
    if (grove_evidence_add(&found->evidence, &found->audit.found) != GROVE_OK ||
        grove_evidence_save(&found->evidence, found->call->operands[0]) != GROVE_OK)
        grove_notice("warning: this audit is not on record: %s", grove_message());
}

static grove_status report(findings *found) {
    if (!cli_speaks(found->call))
        return GROVE_OK;
    keep(found);
    GROVE_TRY(cli_report_deliver(found->call, &(cli_report){found, print_audit, write_audit}));
    return judge(found);
}

static void report_and_leave(void *context) {
    findings *found = context;
    cli_leave_soon(found->call, report(found), &found->leave);
}

static grove_status rehearse(const findings *found) {
    GROVE_TRY(grove_audit_check(&found->audit));
    return count_settled(&found->record) ? GROVE_OK : refuse_unfinished(found);
}

static bool kernel_may_have_counted(const findings *found, const cli_subject *subject) {
    if (!found->kernel.name ||
        !cli_audit_kernel_may_have_run(subject, found->kernel, &found->record.history))
        return false;
    grove_notice("warning: the %s kernel's code may have counted some of this file, so this is an "
                 "audit by the same code; drop --kernel, or choose another",
                 found->kernel.name);
    return true;
}

static grove_status place_workers(const findings *found, const grove_problem *problem,
                                  grove_site *site) {
    cli_invocation call = *found->call;
    if (found->kernel.name)
        call.request.prefers = found->kernel.is_for_gpus ? GROVE_PREFERS_GPUS : GROVE_PREFERS_CORES;
    GROVE_TRY(cli_workers_place(&call, problem, site));
    const grove_status status =
        grove_comm_agree(call.comm, cli_audit_kernel_check(found->kernel, &site->placement));
    if (status != GROVE_OK)
        grove_site_close(site);
    return status;
}

static grove_status run(findings *found, const cli_subject *subject) {
    const cli_invocation *call = found->call;
    const cli_options *options = &call->options;
    found->audit =
        (grove_audit){.record = &found->record,
                      .budget = options->budget > 0 ? options->budget : DEFAULT_BUDGET_SECONDS,
                      .seed = options->seed.number,
                      .earlier = &found->evidence,
                      .only = found->named,
                      .code = *subject->code ? subject->code : NULL,
                      .kernel = found->kernel.name,
                      .kernel_may_have_counted = kernel_may_have_counted(found, subject),
                      .on_stop = report_and_leave,
                      .context = found};
    grove_site site;
    cli_display display;
    if (options->dry_run)
        return grove_comm_agree(call->comm, cli_speaks(call) ? rehearse(found) : GROVE_OK);
    GROVE_TRY(place_workers(found, subject->problem, &site));
    const grove_run_plan plan = cli_search_plan(call, &site, subject, &display);
    const grove_status status = grove_audit_run(call->comm, &plan, &found->audit);
    grove_site_close(&site);
    if (found->leave.is_due)
        return cli_leave_now(&found->leave);
    return status == GROVE_OK ? report(found) : status;
}

/* The code of the stretch that did the most. */
static void find_main_code(const grove_history *history, char code[GROVE_WORD_SIZE]) {
    double most = -1;
    for (size_t i = 0; i < history->stretch_count; i++) {
        const grove_stretch *stretch = &history->stretches[i];
        if (stretch->seconds * stretch->ranks > most) {
            most = stretch->seconds * stretch->ranks;
            memcpy(code, stretch->code, GROVE_WORD_SIZE);
        }
    }
}

/* The ranges may come in any order. */
static grove_status read_named_parts(const char *text, uint32_t parts, uint8_t *named) {
    const char *at = text;
    do {
        uint32_t first = 0, last = 0;
        const bool has_first = grove_scan_number(&at, &first);
        last = first;
        if (!has_first || (*at == '-' && !grove_scan_number_after(&at, "-", &last)) ||
            last < first || (*at && *at != ','))
            return GROVE_FAIL(GROVE_BAD_INPUT,
                              "--part takes numbers and ranges, like 7 or 0-99,250, not '%.80s'",
                              text);
        if (last >= parts)
            return GROVE_FAIL(GROVE_BAD_INPUT,
                              "there is no part %u; this job has %u, numbered from 0", last, parts);
        while (first <= last)
            grove_parts_add(named, first++);
    } while (*at++);
    return GROVE_OK;
}

static grove_status load(findings *found, const grove_problem *problem) {
    const cli_invocation *call = found->call;
    GROVE_TRY(grove_record_load(call->operands[0], problem, &found->record));
    GROVE_TRY(cli_evidence_gather(call, &found->record, &found->evidence));
    if (!call->options.part)
        return GROVE_OK;
    found->named = calloc(grove_parts_size(problem->part_count), 1);
    if (!found->named)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the parts to audit");
    return read_named_parts(call->options.part, problem->part_count, found->named);
}

/* The problem is made again: for the chosen kernel, or so that its second opinion is not the code
 * that made the file. */
static grove_status audit(const cli_invocation *call, const cli_subject *subject) {
    findings found = {.call = call};
    cli_subject again = {0};
    char code[GROVE_WORD_SIZE] = "";
    grove_status status =
        grove_comm_agree(call->comm, cli_speaks(call) ? load(&found, subject->problem) : GROVE_OK);
    find_main_code(&found.record.history, code);
    if (status == GROVE_OK)
        status = grove_comm_broadcast(call->comm, 0, code, sizeof code);
    if (status == GROVE_OK)
        status = grove_comm_agree(
            call->comm, cli_audit_kernel_find(subject, call->options.kernel, &found.kernel));
    if (status == GROVE_OK)
        status = grove_comm_agree(
            call->comm,
            cli_subject_remake(subject, found.kernel.name ? found.kernel.name : code, &again));
    if (status == GROVE_OK)
        status = run(&found, &again);
    grove_record_free(&found.audit.found);
    cli_subject_close(&again);
    free(found.named);
    grove_evidence_free(&found.evidence);
    grove_record_free(&found.record);
    return status;
}

grove_status cli_audit(cli_invocation *call) {
    GROVE_TRY(grove_comm_agree(call->comm, cli_signals_catch()));
    return cli_subject_run(call, audit);
}
