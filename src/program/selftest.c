/* grove selftest: every module's cases on every device. The devices are tested at the same time, so
 * that eight GPUs take no longer than one. */
#include "base/clock.h"
#include "problem/calls.h"
#include "program/output.h"
#include "program/subject.h"
#include "program/workers.h"

#include <pthread.h>
#include <stdlib.h>

/* One GPU worker, or all the CPU workers together. */
typedef struct device_test {
    grove_selftest shown; /* to the modules */
    const cli_invocation *call;
    grove_run_plan plan;
    char name[32];
    pthread_t thread;

    uint32_t searches; /* since the last verdict */
    double began;
    uint32_t failed;
    char first_failure[GROVE_MESSAGE_SIZE];
} device_test;

static grove_status search(device_test *test, const grove_problem *problem, const void *nodes,
                           size_t count, grove_result *result) {
    grove_run_plan plan = test->plan;
    plan.problem = problem;
    plan.start_nodes = nodes;
    plan.start_node_count = count;
    test->searches++;
    return grove_run(&plan, result);
}

grove_status grove_selftest_solve(grove_selftest *test, const grove_problem *problem,
                                  const void *nodes, size_t count, grove_answer *answer) {
    grove_result result;
    GROVE_TRY(grove_problem_check(problem));
    GROVE_TRY(search((device_test *)test, problem, nodes, count, &result));
    *answer = grove_answer_of(problem, &result);
    grove_result_free(&result);
    return GROVE_OK;
}

void grove_selftest_judge(grove_selftest *test, const char *name, grove_status verdict) {
    device_test *self = (device_test *)test;
    if (verdict != GROVE_OK && self->failed++ == 0)
        (void)snprintf(self->first_failure, sizeof self->first_failure, "%s, %.60s, %.900s",
                       self->name, name, grove_message());
    if (cli_speaks(self->call) && verdict != GROVE_OK)
        cli_print(stdout, "FAIL  %-7s %-10s %s\n", self->name, name, grove_message());
    else if (cli_speaks(self->call) && self->searches)
        cli_print(stdout, "ok    %-7s %-10s %u case%s in %s\n", self->name, name, self->searches,
                  cli_plural(self->searches), cli_duration(grove_clock_now() - self->began).text);
    self->searches = 0;
    self->began = grove_clock_now();
}

static grove_status search_and_check(device_test *test, const cli_subject *subject) {
    grove_result result;
    if (test->shown.on_gpu && !grove_problem_suits_gpus(subject->problem))
        return GROVE_OK;
    GROVE_TRY(search(test, subject->problem, NULL, 0, &result));
    const grove_status status = cli_subject_check(subject, &result);
    grove_result_free(&result);
    return status;
}

static grove_status test_operand(device_test *test, const grove_module *module,
                                 const char *operand) {
    static const char *const nothing[] = {NULL};
    void *settings = calloc(module->settings_size + 1, 1);
    if (!settings)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the selftest");
    const grove_request request = {module, operand, settings, nothing, .ranks = 1};
    cli_subject subject;
    grove_status status = cli_subject_make_alone(&request, &subject);
    if (status == GROVE_OK)
        status = search_and_check(test, &subject);
    cli_subject_close(&subject);
    free(settings);
    return status == GROVE_OK ? status : GROVE_FAIL(status, "%s: %s", operand, grove_message());
}

static grove_status test_operands(device_test *test, const grove_module *module) {
    for (const char *const *operand = module->selftest_operands; *operand; operand++)
        GROVE_TRY(test_operand(test, module, *operand));
    return GROVE_OK;
}

static void *test_device(void *context) {
    device_test *test = context;
    test->began = grove_clock_now();
    for (const grove_module *const *module = test->call->modules; *module; module++) {
        if ((*module)->selftest_operands)
            grove_selftest_judge(&test->shown, (*module)->name, test_operands(test, *module));
        if ((*module)->selftest)
            (*module)->selftest(&test->shown);
    }
    return NULL;
}

static grove_status test_side_by_side(device_test *tests, uint32_t count) {
    uint32_t started = 0;
    bool joined = true;
    while (started < count &&
           pthread_create(&tests[started].thread, NULL, test_device, &tests[started]) == 0)
        started++;
    for (uint32_t i = 0; i < started; i++)
        joined &= pthread_join(tests[i].thread, NULL) == 0;
    if (started < count || !joined)
        return GROVE_FAIL(GROVE_FAILED, "cannot run a thread for each of %u devices", count);
    for (uint32_t i = 0; i < count; i++)
        if (tests[i].failed)
            return GROVE_FAIL(GROVE_CHECK_FAILED, "selftest failed: %s", tests[i].first_failure);
    return GROVE_OK;
}

/* The CPU is tested beside the GPUs even if a search would leave it out. */
static uint32_t list_devices(const cli_invocation *call, const grove_site *site,
                             device_test *tests) {
    static const grove_worker_plan one_core = {.kind = GROVE_WORKER_CORE};
    const uint32_t gpus = site->placement.gpu_workers;
    const uint32_t threads = site->placement.worker_count - gpus;
    for (uint32_t i = 0; i < gpus; i++) {
        tests[i].plan = (grove_run_plan){.workers = &site->workers[i], .worker_count = 1};
        (void)snprintf(tests[i].name, sizeof tests->name, "GPU %u", site->workers[i].gpu_id);
    }
    if (threads == 0 && call->options.threads.given)
        return gpus;
    tests[gpus].plan = (grove_run_plan){.workers = threads ? &site->workers[gpus] : &one_core,
                                        .worker_count = threads ? threads : 1};
    (void)snprintf(tests[gpus].name, sizeof tests->name, "CPU");
    return gpus + 1;
}

static grove_status test_devices(const cli_invocation *call, const grove_site *site) {
    device_test *tests = calloc(site->placement.gpu_workers + 1, sizeof *tests);
    if (!tests)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the selftest");
    const uint32_t count = list_devices(call, site, tests);
    for (uint32_t i = 0; i < count; i++) {
        tests[i].call = call;
        tests[i].shown = (grove_selftest){i < site->placement.gpu_workers, call->options.quick};
    }
    const grove_status status = test_side_by_side(tests, count);
    free(tests);
    return status;
}

static grove_status check_for_cases(const grove_module *const *modules) {
    for (const grove_module *const *module = modules; *module; module++)
        if ((*module)->selftest || ((*module)->selftest_operands && *(*module)->selftest_operands))
            return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT, "selftest has no cases to try; set selftest_operands, or "
                                       "selftest, in the program's grove_module");
}

grove_status cli_selftest(cli_invocation *call) {
    const double start = grove_clock_now();
    const uint32_t ranks = grove_comm_size(call->comm);
    grove_site site;
    GROVE_TRY(check_for_cases(call->modules));
    if (call->options.dry_run)
        return GROVE_OK;
    GROVE_TRY(cli_workers_place(call, NULL, &site));
    if (cli_speaks(call) && site.placement.gpu_workers > 0)
        cli_print(stdout, "GPU back end: %s, by %s\n", grove_gpu_backend(), grove_gpu_compiler());
    const grove_status status = grove_comm_agree(call->comm, test_devices(call, &site));
    grove_site_close(&site);
    GROVE_TRY(status);
    if (cli_speaks(call))
        cli_print(stdout, "The selftest passed on %u rank%s in %s.\n", ranks, cli_plural(ranks),
                  cli_duration(grove_clock_now() - start).text);
    return GROVE_OK;
}
