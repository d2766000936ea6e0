/* `grove flowshop`: what its files share. */
#ifndef GROVE_FLOWSHOP_MODULE_MODULE_H
#define GROVE_FLOWSHOP_MODULE_MODULE_H

#include "grove/program.h"
#include "problems/flowshop/files/files.h"
#include "problems/flowshop/flowshop.h"

typedef struct grove_flowshop_settings {
    grove_value bound, branch, initial, rows;
    const char *instance, *warm_start, *csv, *gantt;
} grove_flowshop_settings;

/* Reads the command's shop, and says what it has read. */
grove_status grove_flowshop_read_source(const grove_request *request,
                                        grove_flowshop_instance *instance);

/* The names in the file that this process has read; there are none if it has read no file. */
const grove_flowshop_names *grove_flowshop_source_names(void);

/* `label`, and the names as one line: those in `order`, or the first `count` if that is NULL. */
void grove_flowshop_report_names(grove_report *report, const char *label, char *const *names,
                                 const uint32_t *order, uint32_t count);

/* The module's calls of these names. */
uint64_t grove_flowshop_best_known(const grove_problem *problem);
bool grove_flowshop_limit_is_attained(const grove_problem *problem);
grove_status grove_flowshop_warm_start(const grove_request *request, const grove_problem *problem,
                                       grove_best *best);
grove_status grove_flowshop_write_files(const grove_findings *findings);
void grove_flowshop_describe(const grove_findings *findings, grove_report *report);
void grove_flowshop_report(const grove_findings *findings, grove_report *report);
void grove_flowshop_selftest(grove_selftest *test);

#endif
