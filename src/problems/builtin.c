/* The built-in problems, with the program's defaults for a run that has a checkpoint. */
#include "grove/grove.h"
#include "problems/flowshop/flowshop.h"
#include "problems/queens/queens.h"

grove_status grove_queens_problem(uint32_t n, grove_problem **problem) {
    *problem = NULL;
    if (n > GROVE_QUEENS_MAX_N)
        return GROVE_FAIL(GROVE_BAD_INPUT, "N can be at most %d, not %u", GROVE_QUEENS_MAX_N, n);
    const grove_queens_job job = {.n = n, .method = GROVE_QUEENS_LATTICE, .symmetric = true};
    return grove_queens_create(&job, problem);
}

grove_status grove_flowshop_problem(const char *instance, grove_problem **problem) {
    *problem = NULL;
    grove_flowshop_job job = {.bound = GROVE_FLOWSHOP_LB1,
                              .branch = GROVE_FLOWSHOP_BOTH,
                              .initial = GROVE_FLOWSHOP_HEURISTIC};
    GROVE_TRY(grove_flowshop_load(instance, 0, &job.instance));
    return grove_flowshop_create(&job, problem);
}
