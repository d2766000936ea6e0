#include "program/tree_module.h"

#include "program/output.h"
#include "program/tree_pointers.h"
#include "tree/text.h"

#include <stdlib.h>

/* The data comes from the request if there is one, and else from a job's parameters. */
static grove_status create(const grove_module *module, const grove_request *request,
                           const char *parameters, grove_problem **problem) {
    void *data = grove_tree_allocate(module->tree->data_size);
    if (!data)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the data of %s", module->name);
    grove_status status = request ? module->read_data(request, data)
                                  : grove_tree_parse_data(module->tree, parameters, data);
    if (status == GROVE_OK)
        status = grove_tree_problem(module->tree, data, problem);
    free(data);
    return status;
}

grove_status cli_tree_make_job(const grove_request *request, FILE *parameters) {
    grove_problem *problem = NULL;
    GROVE_TRY(create(request->module, request, NULL, &problem));
    const grove_status status = cli_tree_refuse_pointers(problem);
    cli_print(parameters, "%s", strchr(problem->job, ' ') + 1);
    grove_problem_destroy(problem);
    return status;
}

/* The module's name, which need not be the tree's, begins the job. */
grove_status cli_tree_create(const grove_job *job, grove_problem **problem) {
    grove_problem *made = NULL;
    GROVE_TRY(create(job->module, NULL, job->parameters, &made));
    const grove_status status =
        strcmp(strchr(made->job, ' ') + 1, job->parameters) == 0
            ? grove_tree_rename(made, job->module->name, job->line)
            : (grove_status)GROVE_FAIL(GROVE_BAD_INPUT,
                                       "the code of the tree %s is not that of \"%.200s\"",
                                       job->module->name, job->line);
    if (status == GROVE_OK)
        *problem = made;
    else
        grove_problem_destroy(made);
    return status;
}
