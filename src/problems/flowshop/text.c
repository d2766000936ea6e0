/* Jobs and nodes as lines of text. docs/flowshop.md defines both. */
#include "base/scan.h"
#include "problems/flowshop/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_SIZE = 128, MOST_DIGITS = 10 };

const char *const grove_flowshop_bound_names[] = {"lb1", "lb2", NULL};
const char *const grove_flowshop_branch_names[] = {"both", "forward", NULL};
const char *const grove_flowshop_initial_names[] = {"heuristic", "none", "below", NULL};

static const char *const side_names[] = {" f", " b", NULL};
static const char *const tip_names[] = {"closed", "open", NULL};

grove_status grove_flowshop_write_job(const grove_flowshop_job *job, char **text) {
    const grove_flowshop_instance *instance = &job->instance;
    const uint32_t times = instance->taillard ? 0 : instance->jobs * instance->machines;
    char *at = *text = malloc(HEAD_SIZE + (size_t)times * (MOST_DIGITS + 1));
    if (!at)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a job");
    at += instance->taillard ? sprintf(at, "flowshop ta%03u", instance->taillard)
                             : sprintf(at, "flowshop %ux%u", instance->jobs, instance->machines);
    at += sprintf(at, " scheme=1 bound=%s branch=%s initial=%s",
                  grove_flowshop_bound_names[job->bound], grove_flowshop_branch_names[job->branch],
                  grove_flowshop_initial_names[job->initial]);
    if (job->initial == GROVE_FLOWSHOP_BELOW)
        at += sprintf(at, ":%u", job->limit);
    for (uint32_t i = 0; i < times; i++)
        at += sprintf(at, "%s%u",
                      i ? "," : " times=", instance->times[i / instance->jobs][i % instance->jobs]);
    return GROVE_OK;
}

static bool read_instance(const char **at, grove_flowshop_instance *instance) {
    uint32_t number = 0;
    if (grove_scan_number_after(at, "flowshop ta", &number))
        return grove_flowshop_taillard(number, instance) == GROVE_OK;
    return grove_scan_number_after(at, "flowshop ", &instance->jobs) &&
           grove_scan_number_after(at, "x", &instance->machines) &&
           grove_flowshop_check_size(instance->jobs, instance->machines) == GROVE_OK;
}

static bool read_times(const char **at, grove_flowshop_instance *instance) {
    for (uint32_t i = 0; !instance->taillard && i < instance->jobs * instance->machines; i++)
        if (!grove_scan_number_after(
                at, i ? "," : " times=", &instance->times[i / instance->jobs][i % instance->jobs]))
            return false;
    return true;
}

grove_status grove_flowshop_parse_job(const char *text, grove_flowshop_job *job) {
    const char *at = text;
    uint32_t bound = 0, branch = 0, initial = 0;
    memset(job, 0, sizeof *job);
    if (!read_instance(&at, &job->instance) ||
        !grove_scan_name_after(&at, " scheme=1 bound=", grove_flowshop_bound_names, &bound) ||
        !grove_scan_name_after(&at, " branch=", grove_flowshop_branch_names, &branch) ||
        !grove_scan_name_after(&at, " initial=", grove_flowshop_initial_names, &initial) ||
        (initial == GROVE_FLOWSHOP_BELOW && !grove_scan_number_after(&at, ":", &job->limit)) ||
        !read_times(&at, &job->instance) || *at)
        return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.200s\" is not a flow-shop job", text);
    job->bound = (grove_flowshop_bound)bound;
    job->branch = (grove_flowshop_branch)branch;
    job->initial = (grove_flowshop_initial)initial;
    return GROVE_OK;
}

void grove_flowshop_write_node(const grove_problem *problem, const void *node, char *text) {
    const uint32_t *words = node;
    (void)problem;
    text += sprintf(text, "%s", tip_names[words[GROVE_FLOWSHOP_OPEN]]);
    for (uint32_t depth = 0; depth < words[GROVE_FLOWSHOP_DEPTH]; depth++) {
        const grove_flowshop_step step = grove_flowshop_unpack(words[GROVE_FLOWSHOP_STEPS + depth]);
        text += sprintf(text, "%s%u/%u", side_names[step.side], step.job, step.brood);
        if (step.later)
            text += sprintf(text, "+%u", step.later);
    }
}

static bool read_step(const char **at, const grove_flowshop_tables *tables, bool *placed,
                      uint32_t *node) {
    grove_flowshop_step step = {0};
    if (!grove_scan_name_after(at, "", side_names, &step.side) ||
        !grove_scan_number_after(at, "", &step.job) ||
        !grove_scan_number_after(at, "/", &step.brood) ||
        (**at == '+' && !grove_scan_number_after(at, "+", &step.later)))
        return false;
    if (step.side >= tables->sides || step.job >= tables->jobs || placed[step.job] ||
        step.later >= step.brood || step.brood > tables->jobs - node[GROVE_FLOWSHOP_DEPTH])
        return false;
    placed[step.job] = true;
    node[GROVE_FLOWSHOP_STEPS + node[GROVE_FLOWSHOP_DEPTH]++] = grove_flowshop_pack(step);
    return true;
}

grove_status grove_flowshop_read_node(const grove_problem *problem, uint32_t part, const char *text,
                                      void *node) {
    const grove_flowshop_tables *tables = &((const grove_flowshop *)problem)->tables;
    uint32_t *words = memset(node, 0, problem->node_size);
    bool placed[GROVE_FLOWSHOP_MAX_JOBS] = {false};
    const char *at = text;
    bool is_sound =
        part == 0 && grove_scan_name_after(&at, "", tip_names, &words[GROVE_FLOWSHOP_OPEN]);
    while (is_sound && *at)
        is_sound = read_step(&at, tables, placed, words);
    if (is_sound && grove_flowshop_count_subproblems(words) &&
        words[GROVE_FLOWSHOP_DEPTH] + words[GROVE_FLOWSHOP_OPEN] <= tables->jobs)
        return GROVE_OK;
    return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.200s\" is not a node of this flow shop", text);
}
