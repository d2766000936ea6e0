#include "program/records/audit_kernel.h"

#include "program/value.h"

#include <stdlib.h>
#include <string.h>

/* A run takes these two only if it is asked to, or has no other. Whatever else it can choose for a
 * kind of worker may be what it chooses by itself. */
static const char FLAT[] = "flat", REFERENCE[] = "reference";

static const grove_option *kernel_option_of(const grove_module *module) {
    for (const grove_option *option = module->options; option && option->name; option++)
        if (strcmp(option->name, "--kernel") == 0 && module->prepare && module->check_workers)
            return option;
    return NULL;
}

static grove_status refuse_for_job(const cli_subject *subject) {
    return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.200s\" has no choice of kernel; drop --kernel",
                      subject->problem->job);
}

/* The module shows where a kernel runs by the workers that it refuses. */
static grove_status ask_module(const cli_subject *subject, const char *word, void *settings,
                               cli_audit_kernel *kernel) {
    static const char *const given[] = {"--kernel", NULL};
    const grove_module *module = subject->module;
    const grove_option *option = kernel_option_of(module);
    grove_request request = {module, .settings = settings, .given = given, .ranks = 1};
    if (!option)
        return refuse_for_job(subject);
    GROVE_TRY(cli_option_store(option, word, settings));
    GROVE_TRY(module->prepare(&request));
    GROVE_TRY(module->check_workers(&request, subject->own, 1, 1));
    const bool needs_gpus = module->check_workers(&request, subject->own, 0, 1) != GROVE_OK,
               needs_cores = module->check_workers(&request, subject->own, 1, 0) != GROVE_OK;
    if (needs_gpus == needs_cores || !request.code)
        return refuse_for_job(subject);
    *kernel = (cli_audit_kernel){request.code, needs_gpus};
    return GROVE_OK;
}

grove_status cli_audit_kernel_find(const cli_subject *subject, const char *word,
                                   cli_audit_kernel *kernel) {
    *kernel = (cli_audit_kernel){NULL, false};
    if (!word || strcmp(word, "auto") == 0)
        return GROVE_OK;
    void *settings = calloc(subject->module->settings_size + 1, 1);
    if (!settings)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the options");
    const grove_status status = ask_module(subject, word, settings, kernel);
    free(settings);
    return status;
}

grove_status cli_audit_kernel_check(cli_audit_kernel kernel, const grove_placement *placement) {
    const uint32_t suited = kernel.is_for_gpus ? placement->worker_count : 0;
    if (!kernel.name || placement->gpu_workers == suited)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT, "the %s kernel runs on %s alone; audit with %s", kernel.name,
                      kernel.is_for_gpus ? "GPUs" : "cores",
                      kernel.is_for_gpus ? "GPUs and no --threads" : "no GPUs");
}

static bool gpus_may_have_run(const cli_subject *subject, const char *name, const char *code) {
    cli_audit_kernel asked;
    if (strcmp(name, code) == 0)
        return true;
    if (cli_audit_kernel_find(subject, code, &asked) == GROVE_OK && asked.is_for_gpus)
        return false;
    return strcmp(name, FLAT) != 0 || (grove_gpu_runs_only_loops() && strcmp(code, "auto") == 0);
}

static bool cores_may_have_run(const char *name, const char *code) {
    return (strcmp(name, REFERENCE) == 0) == (strcmp(code, REFERENCE) == 0);
}

bool cli_audit_kernel_may_have_run(const cli_subject *subject, cli_audit_kernel kernel,
                                   const grove_history *history) {
    for (size_t i = 0; i < history->stretch_count; i++) {
        const grove_stretch *stretch = &history->stretches[i];
        if (kernel.is_for_gpus
                ? stretch->gpus && gpus_may_have_run(subject, kernel.name, stretch->code)
                : stretch->cores && cores_may_have_run(kernel.name, stretch->code))
            return true;
    }
    return false;
}
