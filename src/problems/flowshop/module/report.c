/* What the commands show of a flow shop. Users number its jobs from 1. */
#include "problems/flowshop/module/module.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void grove_flowshop_report_names(grove_report *report, const char *label, char *const *names,
                                 const uint32_t *order, uint32_t count) {
    size_t size = 1;
    for (uint32_t i = 0; i < count; i++)
        size += strlen(names[i]) + strlen(", ");
    char *list = calloc(size, 1), *end = list;
    for (uint32_t i = 0; list && i < count; i++)
        end = stpcpy(stpcpy(end, i ? ", " : ""), names[order ? order[i] : i]);
    grove_report_line(report, "%s %s", label, list ? list : "(out of memory)");
    free(list);
}

void grove_flowshop_describe(const grove_findings *findings, grove_report *report) {
    const grove_flowshop_job *job = grove_flowshop_job_of(findings->problem);
    char name[sizeof "ta4294967295"];
    (void)snprintf(name, sizeof name, "ta%03u", job->instance.taillard);
    if (job->instance.taillard)
        grove_report_text(report, "instance", name);
    grove_report_integer(report, "jobs", job->instance.jobs);
    grove_report_integer(report, "machines", job->instance.machines);
    grove_report_text(report, "bound", grove_flowshop_bound_names[job->bound]);
    grove_report_text(report, "branch", grove_flowshop_branch_names[job->branch]);
    grove_report_text(report, "initial", grove_flowshop_initial_names[job->initial]);
    if (job->initial == GROVE_FLOWSHOP_BELOW)
        grove_report_integer(report, "limit", job->limit);
}

static void report_job_names(const grove_findings *findings, grove_report *report) {
    const grove_best *best = &findings->answer.best;
    char *const *names = grove_flowshop_source_names()->jobs;
    if (!*names)
        return;
    grove_report_begin_array(report, "schedule_names");
    for (uint32_t place = 0; place < best->length; place++)
        grove_report_text(report, NULL, names[best->witness[place]]);
    grove_report_end_array(report);
    if (!findings->quiet)
        grove_flowshop_report_names(report, "By name:", names, best->witness, best->length);
}

static void report_schedule(const grove_findings *findings, grove_report *report) {
    const grove_best *best = &findings->answer.best;
    grove_report_integer(report, "upper_bound", best->value);
    grove_report_begin_array(report, "schedule");
    for (uint32_t place = 0; place < best->length; place++)
        grove_report_integer(report, NULL, best->witness[place] + 1);
    grove_report_end_array(report);
    if (findings->quiet)
        return;
    grove_report_line(report, "%s %" PRIu64,
                      findings->stage == GROVE_STAGE_FINISHED
                          ? "Optimal makespan:"
                          : "Best makespan so far, not proved optimal:",
                      best->value);
    grove_report_numbers(report, "Schedule:", best->witness, best->length, 1);
}

/* Taillard's makespans are those of published schedules; a file's upper bound may be any number. */
bool grove_flowshop_limit_is_attained(const grove_problem *problem) {
    const grove_flowshop_job *job = grove_flowshop_job_of(problem);
    return job->instance.taillard && job->limit == job->instance.best_known;
}

static void report_proof(const grove_findings *findings, grove_report *report) {
    const grove_flowshop_job *job = grove_flowshop_job_of(findings->problem);
    const grove_best *best = &findings->answer.best;
    const uint64_t least = best->length ? best->value : job->limit;
    const bool has_makespan = best->length || grove_flowshop_limit_is_attained(findings->problem);
    char nodes[GROVE_COUNT_TEXT_SIZE];
    grove_report_integer(report, "lower_bound", least);
    if (has_makespan)
        grove_report_integer(report, "makespan", least);
    if (findings->quiet && has_makespan)
        grove_report_line(report, "%" PRIu64, least);
    else if (!best->length)
        grove_report_line(report, "No schedule has a makespan below %u.", job->limit);
    if (findings->quiet)
        return;
    if (!best->length)
        grove_report_line(report,
                          "This only proves that nothing is better than the --initial value; "
                          "leave that out to get a schedule.");
    grove_report_line(
        report, "Proved in %s with %s, branching %s, over %s nodes.", findings->duration,
        grove_flowshop_bound_names[job->bound],
        job->branch == GROVE_FLOWSHOP_BOTH ? "from both ends" : "forward",
        grove_count_format(findings->answer.total.counters[GROVE_FLOWSHOP_NODES], nodes));
}

static void report_gap(const grove_findings *findings, grove_report *report) {
    const grove_best *best = &findings->answer.best;
    const double gap = best->value ? 1 - (double)findings->bound / (double)best->value : 0;
    grove_report_integer(report, "lower_bound", findings->bound);
    if (best->length)
        grove_report_real(report, "gap", gap);
    if (!findings->quiet && best->length)
        grove_report_line(report, "Lower bound: %" PRIu64 ", a gap of %.1f%%.", findings->bound,
                          100 * gap);
    else if (!findings->quiet)
        grove_report_line(report, "No schedule so far. Lower bound: %" PRIu64 ".", findings->bound);
}

static void report_best_known(const grove_findings *findings, grove_report *report) {
    const grove_best *best = &findings->answer.best;
    const uint64_t known = grove_flowshop_best_known(findings->problem);
    const bool is_beaten = best->length && best->value < known;
    if (!known)
        return;
    grove_report_integer(report, "best_known", known);
    grove_report_flag(report, "beats_best_known", is_beaten);
    if (findings->quiet || (!best->length && findings->stage == GROVE_STAGE_FINISHED))
        return;
    grove_report_line(report, "The best published makespan is %" PRIu64 ".", known);
    if (is_beaten)
        grove_report_line(report,
                          "This schedule beats it by %" PRIu64
                          ". Its makespan has been checked against the times, so keep it: it may "
                          "be a new record.",
                          known - best->value);
}

void grove_flowshop_report(const grove_findings *findings, grove_report *report) {
    if (findings->answer.best.length) {
        report_schedule(findings, report);
        report_job_names(findings, report);
    }
    if (findings->stage == GROVE_STAGE_UNFINISHED)
        report_gap(findings, report);
    if (findings->stage == GROVE_STAGE_FINISHED)
        report_proof(findings, report);
    report_best_known(findings, report);
}
