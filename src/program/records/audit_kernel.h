/* An audit's --kernel: one of the words that the module's own --kernel takes. */
#ifndef GROVE_PROGRAM_RECORDS_AUDIT_KERNEL_H
#define GROVE_PROGRAM_RECORDS_AUDIT_KERNEL_H

#include "campaign/site.h"
#include "checkpoint/history.h"
#include "program/subject.h"

typedef struct cli_audit_kernel {
    const char *name; /* NULL if the audit is to choose, as it does by default */
    bool is_for_gpus; /* or else for cores */
} cli_audit_kernel;

/* Refuses a word that the job, or this build, has no kernel for. `word` may be NULL. */
grove_status cli_audit_kernel_find(const cli_subject *subject, const char *word,
                                   cli_audit_kernel *kernel);

/* Refuses workers that would run other code than the kernel. */
grove_status cli_audit_kernel_check(cli_audit_kernel kernel, const grove_placement *placement);

/* Whether any stretch may have run the kernel's code. */
bool cli_audit_kernel_may_have_run(const cli_subject *subject, cli_audit_kernel kernel,
                                   const grove_history *history);

#endif
