#include "program/scale/scale.h"

#include "program/output.h"
#include "program/report.h"
#include "program/scale/files.h"
#include "program/search.h"
#include "program/subject.h"

#include <string.h>

enum { DEFAULT_REPEATS = 3 };

typedef struct experiment {
    const cli_invocation *call;
    const cli_subject *subject;
    grove_roster roster;
    cli_sweep sweep; /* only rank 0's has figures */
} experiment;

grove_status cli_scale_check_options(const cli_options *options) {
    const grove_number_list *workers = &options->workers;
    for (uint32_t i = 0; i < workers->count; i++)
        if (workers->numbers[i] <= (i ? workers->numbers[i - 1] : 0))
            return GROVE_FAIL(GROVE_BAD_INPUT,
                              "--workers takes rising numbers from 1, like 1,2,4,8");
    return GROVE_OK;
}

/* By default: 1, 2, 4 and so on, up to all that there are. */
static void choose_points(const grove_number_list *asked, uint32_t placed, cli_sweep *sweep) {
    for (; sweep->point_count < asked->count; sweep->point_count++)
        sweep->points[sweep->point_count].workers = asked->numbers[sweep->point_count];
    if (asked->count)
        return;
    for (uint64_t workers = 1; workers < placed; workers *= 2)
        sweep->points[sweep->point_count++].workers = (uint32_t)workers;
    sweep->points[sweep->point_count++].workers = placed;
}

/* A search that finds nothing ends at its limit, which is an optimum only if it is attained. */
static cli_answer optimum_of(const cli_subject *subject, const grove_result *result) {
    const grove_module *module = subject->module;
    const grove_best best = grove_answer_of(subject->own, result).best;
    if (best.length == 0 && !(module->limit_is_attained && module->limit_is_attained(subject->own)))
        return (cli_answer){.count = 1, .names = {"solutions"}};
    return (cli_answer){1, {module->objective}, {grove_count_of(best.value)}};
}

static cli_answer answer_of(const cli_subject *subject, const grove_result *result) {
    const grove_problem *problem = subject->own;
    if (problem->first_best)
        return optimum_of(subject, result);
    cli_answer answer = {.count = problem->counter_count};
    memcpy(answer.names, problem->counter_names, sizeof answer.names);
    memcpy(answer.values, result->total.counters, sizeof answer.values);
    return answer;
}

static grove_status compare_answers(const cli_answer *first, const cli_answer *latest,
                                    uint32_t workers) {
    char texts[2][GROVE_COUNT_TEXT_SIZE];
    for (uint32_t i = 0; i < first->count; i++)
        if (!grove_count_equal(first->values[i], latest->values[i]))
            return GROVE_FAIL(GROVE_CHECK_FAILED,
                              "the runs disagree on %s: %s on %u worker%s, but %s before; check "
                              "the build and the hardware with: %s selftest",
                              first->names[i], grove_count_format(latest->values[i], texts[0]),
                              workers, cli_plural(workers),
                              grove_count_format(first->values[i], texts[1]), cli_program_name());
    return GROVE_OK;
}

static void name_machine(cli_sweep *sweep, const grove_result *result) {
    const char *name = result->workers[0].device;
    for (uint32_t i = 1; i < result->worker_count; i++)
        if (strcmp(result->workers[i].device, result->workers[0].device) != 0)
            name = "GPUs of several kinds";
    (void)snprintf(sweep->device, sizeof sweep->device, "%s", name);
    (void)snprintf(sweep->host, sizeof sweep->host, "%s", result->workers[0].host);
}

/* The first run sets the answer that the others must give. */
static grove_status judge(experiment *self, const grove_result *result) {
    if (result->outcome != GROVE_RUN_FINISHED)
        return cli_search_interrupted(result);
    for (uint32_t i = 0; i < result->worker_count; i++)
        if (result->workers[i].retired)
            return GROVE_FAIL(GROVE_DEVICE_FAILED, "a GPU failed, so the times mean nothing; "
                                                   "leave it out with --gpu-ids");
    const cli_answer answer = answer_of(self->subject, result);
    if (self->sweep.answer.count == 0) {
        self->sweep.answer = answer;
        name_machine(&self->sweep, result);
    }
    self->sweep.seconds += result->seconds;
    GROVE_TRY(compare_answers(&self->sweep.answer, &answer, result->worker_count));
    return cli_subject_check(self->subject, result);
}

static grove_status run_once(experiment *self, cli_point *point, bool is_timed) {
    const cli_invocation *call = self->call;
    grove_result result;
    cli_display shown;
    const grove_run_plan plan = cli_search_plan(call, self->roster.site, self->subject, &shown);
    GROVE_TRY(cli_search_conclude(
        &shown, grove_roster_run(&self->roster, point->workers, plan, &result, &point->turnout)));
    const grove_status status = cli_speaks(call) ? judge(self, &result) : GROVE_OK;
    if (status == GROVE_OK && cli_speaks(call)) {
        if (is_timed)
            cli_sweep_add(&self->sweep, point, &result);
        if (!call->options.quiet)
            grove_notice("%s on %u worker%s: %s", is_timed ? "run" : "warm-up", point->workers,
                         cli_plural(point->workers), cli_duration(result.seconds).text);
    }
    grove_result_free(&result);
    return grove_comm_agree(call->comm, status);
}

/* The warm-up has the most workers, so it reaches every device, and is the shortest run. */
static grove_status measure(experiment *self) {
    const cli_invocation *call = self->call;
    cli_sweep *sweep = &self->sweep;
    cli_options first = call->options; /* ranks that differed would wait for ever */
    GROVE_TRY(grove_comm_broadcast(call->comm, 0, &first.workers, sizeof first.workers));
    GROVE_TRY(grove_comm_broadcast(call->comm, 0, &first.repeat, sizeof first.repeat));
    choose_points(&first.workers, self->roster.worker_count, sweep);
    cli_point *last = &sweep->points[sweep->point_count - 1];
    GROVE_TRY(grove_roster_check(&self->roster, last->workers));
    GROVE_TRY(grove_comm_agree(call->comm, cli_scale_prepare_folder(call)));

    GROVE_TRY(run_once(self, last, false));
    for (cli_point *point = sweep->points; point <= last; point++)
        for (uint32_t i = 0; i < (first.repeat.given ? first.repeat.number : DEFAULT_REPEATS); i++)
            GROVE_TRY(run_once(self, point, true));
    return GROVE_OK;
}

static grove_status report(const cli_invocation *call, cli_sweep *sweep) {
    const cli_report forms = {sweep, cli_sweep_print, cli_sweep_write_fields};
    const grove_status delivered = cli_report_deliver(call, &forms);
    if (cli_sweep_any_too_short(sweep))
        grove_notice("runs under %g s are too short to measure speed-up; choose a larger problem",
                     CLI_LEAST_MEANINGFUL_SECONDS);
    if (cli_sweep_any_shared(sweep))
        grove_notice(
            "workers share a %s in the marked rows, so those do not show what more %ss buy",
            cli_sweep_unit(sweep), cli_sweep_unit(sweep));
    GROVE_TRY(cli_scale_write_files(call, &forms, sweep));
    return delivered;
}

grove_status cli_scale_sweep(const cli_invocation *call, const grove_site *site,
                             const cli_subject *subject) {
    experiment self = {.call = call, .subject = subject};
    GROVE_TRY(grove_roster_open(call->comm, site, &self.roster));
    self.sweep.problem = subject->problem;
    (void)snprintf(self.sweep.job, sizeof self.sweep.job, "%s", subject->problem->job);
    grove_clock_write_date(self.sweep.date, 0);
    self.sweep.answer_is_fields = subject->module->counters_are_fields;
    self.sweep.on_gpus = self.roster.on_gpus;
    self.sweep.balance_off = call->options.balance.number == CLI_OFF;
    const grove_status status = measure(&self);
    grove_roster_close(&self.roster);
    return status == GROVE_OK && cli_speaks(call) ? report(call, &self.sweep) : status;
}
