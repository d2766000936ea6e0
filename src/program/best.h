/* What progress and reports say of an optimiser's best solution. */
#ifndef GROVE_PROGRAM_BEST_H
#define GROVE_PROGRAM_BEST_H

#include "grove/program.h"
#include "program/json.h"

enum { CLI_STANDING_SIZE = 160 };

/* "makespan 3880, at least 3530 (gap 9.0%), best known 3850", as far as each is known. */
void cli_best_describe(const grove_findings *findings, char text[CLI_STANDING_SIZE]);

/* For a module that has no lines of its own. */
void cli_best_print(const grove_findings *findings);

/* The object `best`, if there is a solution. */
void cli_best_write(cli_json *json, const grove_findings *findings);

#endif
