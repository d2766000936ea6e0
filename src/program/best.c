#include "program/best.h"

#include "problem/calls.h"
#include "program/module_report.h"
#include "program/output.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *objective_of(const grove_findings *findings) {
    return findings->module->objective ? findings->module->objective : "value";
}

static bool knows_a_bound(const grove_findings *findings) {
    return findings->stage == GROVE_STAGE_FINISHED || findings->problem->calls->lower_bound;
}

/* As a share of the best solution's value. */
static double gap_of(const grove_findings *findings) {
    const double best = (double)findings->answer.best.value;
    return fabs(best - (double)findings->bound) / fmax(best, 1);
}

static uint64_t best_known(const grove_findings *findings) {
    return findings->module->best_known ? findings->module->best_known(findings->problem) : 0;
}

#define APPEND(text, ...)                                                                          \
    (void)snprintf((text) + strlen(text), CLI_STANDING_SIZE - strlen(text), __VA_ARGS__)

void cli_best_describe(const grove_findings *findings, char text[CLI_STANDING_SIZE]) {
    const grove_best *best = &findings->answer.best;
    *text = '\0';
    if (best->length)
        APPEND(text, "%s %" PRIu64, objective_of(findings), best->value);
    else
        APPEND(text, "no solution yet");
    if (knows_a_bound(findings))
        APPEND(text, ", at %s %" PRIu64, findings->problem->maximises ? "most" : "least",
               findings->bound);
    if (knows_a_bound(findings) && best->length)
        APPEND(text, " (gap %.1f%%)", 100 * gap_of(findings));
    if (best_known(findings))
        APPEND(text, ", best known %" PRIu64, best_known(findings));
}

void cli_best_print(const grove_findings *findings) {
    const grove_best *best = &findings->answer.best;
    const bool finished = findings->stage == GROVE_STAGE_FINISHED;
    char standing[CLI_STANDING_SIZE];
    if (finished && !best->length)
        cli_print(stdout, "There is no solution.\n");
    if (finished && best->length && findings->quiet)
        cli_print(stdout, "%" PRIu64 "\n", best->value);
    if (!best->length || findings->quiet)
        return;
    cli_best_describe(findings, standing);
    if (finished)
        cli_print(stdout, "Optimal %s: %" PRIu64 "\n", objective_of(findings), best->value);
    else
        cli_print(stdout, "Best so far, not proved optimal: %s\n", standing);
    grove_report_numbers(&(grove_report){.out = stdout}, "Solution:", best->witness, best->length,
                         0);
}

void cli_best_write(cli_json *json, const grove_findings *findings) {
    const grove_best *best = &findings->answer.best;
    if (!best->length)
        return;
    cli_json_begin_object(json, "best");
    cli_json_count(json, "value", grove_count_of(best->value));
    cli_json_flag(json, "optimal", findings->stage == GROVE_STAGE_FINISHED);
    if (knows_a_bound(findings)) {
        cli_json_count(json, "bound", grove_count_of(findings->bound));
        cli_json_real(json, "gap", gap_of(findings));
    }
    if (best_known(findings))
        cli_json_count(json, "best_known", grove_count_of(best_known(findings)));
    cli_json_begin_array(json, "witness");
    for (uint32_t i = 0; i < best->length; i++)
        cli_json_integer(json, NULL, best->witness[i]);
    cli_json_end_array(json);
    cli_json_end_object(json);
}
