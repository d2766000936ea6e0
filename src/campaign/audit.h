/* Recomputes some finished parts of a record by other code, and compares their sums. */
#ifndef GROVE_CAMPAIGN_AUDIT_H
#define GROVE_CAMPAIGN_AUDIT_H

#include "campaign/campaign.h"
#include "checkpoint/evidence.h"

typedef struct grove_audit {
    const grove_record *record;    /* on rank 0 */
    const grove_evidence *earlier; /* likewise: the parts that it confirms come last */
    const uint8_t *only;           /* likewise: a set of parts, or NULL for all */
    double budget;                 /* in seconds */
    uint64_t seed;                 /* fixes the order in which parts are offered */
    const char *code;              /* for the history: that of the run which is checked, or NULL */

    /* The problem was made for this kernel, which runs in place of its second opinion; or NULL. */
    const char *kernel;
    bool kernel_may_have_counted; /* on rank 0 */

    /* As a campaign's: the findings are final, and only batches in flight are left to wait for. */
    void (*on_stop)(void *context);
    void *context;

    /* The findings, on rank 0. They start as zeros. */
    grove_record found; /* the recomputed parts alone, with the audit's history; to be freed */
    uint32_t part_count, faults;
    uint32_t offered; /* the parts that it would recompute, given the time */
    double coverage;  /* their share of the cost of the record's finished parts */
    double seconds;
    grove_stop stop;
} grove_audit;

/* The kernel that an audit on record was told to use, or NULL. */
const char *grove_audit_kernel_of(const grove_stretch *stretch);

/* On rank 0: refuses an audit that could not start. */
grove_status grove_audit_check(const grove_audit *audit);

/* Collective, as grove_campaign_run. It ends early once a part disagrees; that is a finding, not a
 * failure, and so is having finished no part. */
grove_status grove_audit_run(grove_comm *comm, const grove_run_plan *plan, grove_audit *audit);

#endif
