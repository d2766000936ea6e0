#include "program/report.h"

#include "base/file.h"
#include "base/scan.h"
#include "base/version.h"
#include "program/history.h"
#include "program/output.h"
#include "program/relay.h"
#include "program/watchdog.h"

#include <inttypes.h>
#include <string.h>

static void write_provenance(cli_json *json, const cli_invocation *call) {
    cli_json_integer(json, "ranks", grove_comm_size(call->comm));
    cli_json_text(json, "version", grove_version);
    cli_json_text(json, "commit", grove_commit);
    cli_json_text(json, "compiler", grove_compiler);
    cli_json_text(json, "gpu_backend", grove_gpu_backend());
    cli_json_text(json, "gpu_compiler", grove_gpu_compiler());
    cli_json_begin_array(json, "arguments");
    for (const char *const *argument = call->arguments; *argument; argument++)
        cli_json_text(json, NULL, *argument);
    cli_json_end_array(json);
}

static void write_object(cli_json *json, const cli_invocation *call, const cli_report *report) {
    cli_json_begin_object(json, NULL);
    report->write_fields(json, report->findings);
    write_provenance(json, call);
    cli_json_end_object(json);
}

static grove_status print_field(const cli_invocation *call, const cli_report *report,
                                const char *name) {
    cli_json json = {.out = stdout, .only = name};
    write_object(&json, call, report);
    if (json.found)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT,
                      "this report has no value called '%.80s'; --json shows what it has", name);
}

static grove_status print_fields(const cli_invocation *call, const cli_report *report) {
    const char *names = call->options.field;
    do {
        char name[GROVE_MESSAGE_SIZE];
        if (!grove_scan_until(&names, ",", name, sizeof name))
            return GROVE_FAIL(GROVE_BAD_INPUT,
                              "--field takes names with commas between, not '%.80s'",
                              call->options.field);
        GROVE_TRY(print_field(call, report, name));
    } while (*names++);
    return GROVE_OK;
}

typedef struct filing {
    const cli_invocation *call;
    const cli_report *report;
} filing;

static void write_filing(FILE *out, const void *context) {
    const filing *filed = context;
    write_object(&(cli_json){.out = out}, filed->call, filed->report);
}

grove_status cli_report_write_file(const cli_invocation *call, const cli_report *report,
                                   const char *path) {
    return cli_write_file(path, write_filing, &(filing){call, report});
}

grove_status cli_report_deliver(const cli_invocation *call, const cli_report *report) {
    const char *path = call->options.report;
    if (path && grove_file_is_stream(path))
        cli_watchdog_hurry();
    const grove_status filed = path ? cli_report_write_file(call, report, path) : GROVE_OK;
    cli_watchdog_hurry();
    (void)cli_relay_release_stdout(); /* a loss is reported with the flush */
    if (call->options.field)
        GROVE_TRY(print_fields(call, report));
    else if (call->options.json)
        write_object(&(cli_json){.out = stdout}, call, report);
    else
        report->print(report->findings);
    return filed;
}

grove_status cli_report_conclude(const cli_invocation *call, const cli_report *report,
                                 grove_status verdict) {
    char cause[GROVE_MESSAGE_SIZE];
    (void)snprintf(cause, sizeof cause, "%s", grove_message());
    const grove_status delivered = cli_report_deliver(call, report);
    if (verdict != GROVE_OK && delivered != GROVE_OK)
        return GROVE_FAIL(verdict, "%s; also, %s", cause, grove_message());
    return verdict != GROVE_OK ? GROVE_FAIL(verdict, "%s", cause) : delivered;
}

static int widest_host(const grove_result *result) {
    size_t widest = strlen("host");
    for (uint32_t i = 0; i < result->worker_count; i++)
        if (strlen(result->workers[i].host) > widest)
            widest = strlen(result->workers[i].host);
    return (int)widest;
}

void cli_report_print_workers(const grove_result *result) {
    const int host_width = widest_host(result);
    if (result->record && result->record->history.stretch_count > (result->worker_count > 0))
        cli_history_print_cost(result->record);
    if (!result->worker_count)
        return;
    cli_print(stdout, "\nrank  %-*s  batches  steals   share         idle  device\n", host_width,
              "host");
    for (uint32_t i = 0; i < result->worker_count; i++) {
        const grove_worker_figures *worker = &result->workers[i];
        cli_print(stdout, "%4u  %-*s  %7" PRIu64 "  %6" PRIu64 "  %5.1f%%  %11s  ", worker->rank,
                  host_width, worker->host, worker->batches, worker->steals, 100 * worker->share,
                  cli_duration(worker->idle_seconds).text);
        if (worker->plan.kind == GROVE_WORKER_GPU)
            cli_print(stdout, "GPU %u, ", worker->plan.gpu_id);
        cli_print(stdout, "%s%s\n", worker->device, worker->retired ? " (retired)" : "");
    }
}

static void write_worker(cli_json *json, const grove_worker_figures *worker) {
    cli_json_begin_object(json, NULL);
    cli_json_integer(json, "rank", worker->rank);
    cli_json_text(json, "host", worker->host);
    cli_json_text(json, "device", worker->device);
    if (worker->plan.kind == GROVE_WORKER_GPU)
        cli_json_integer(json, "gpu_id", worker->plan.gpu_id);
    cli_json_integer(json, "batches", worker->batches);
    cli_json_integer(json, "steals", worker->steals);
    cli_json_integer(json, "rechecks", worker->rechecks);
    cli_json_real(json, "busy_seconds", worker->busy_seconds);
    cli_json_real(json, "idle_seconds", worker->idle_seconds);
    cli_json_real(json, "longest_batch_seconds", worker->longest_batch_seconds);
    cli_json_real(json, "share", worker->share);
    cli_json_flag(json, "retired", worker->retired);
    cli_json_end_object(json);
}

void cli_report_write_run(cli_json *json, const grove_result *result) {
    cli_json_real(json, "seconds", result->seconds);
    cli_json_begin_array(json, "workers");
    for (uint32_t i = 0; i < result->worker_count; i++)
        write_worker(json, &result->workers[i]);
    cli_json_end_array(json);
    if (result->record)
        cli_history_write(json, result->record);
}
