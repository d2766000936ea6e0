/* The parts are shuffled by the seed. Each round takes, in that order, those that fit an allowance
 * of cost. It starts at the cheapest part, so that even a short audit finishes one, and grows to
 * what the measured speed allows. Parts that earlier audits have confirmed wait for all others. */
#include "campaign/audit.h"

#include "base/clock.h"
#include "base/random.h"
#include "problem/calls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Small parts say little about the speed of large ones, so a round is at most this many times all
 * before it, and plans for this much of the time left. */
static const double GROWTH = 16, SHARE_OF_TIME_LEFT = 0.5;

/* No round starts after this much of the budget. */
static const double LAST_START = 0.95;

/* In an audit's `code=`, this marks the kernel that it ran from one that it avoided. */
static const char CHOSEN[] = "by:";

typedef struct candidate {
    uint32_t part;
    double cost;
    bool is_confirmed;
} candidate;

typedef struct auditor {
    grove_audit *audit;
    grove_run_plan plan;
    double began, round_began;
    candidate *waiting;
    uint32_t waiting_count;
    double cost_of_all, cost_done, rate;
    grove_checkpoint round;
} auditor;

const char *grove_audit_kernel_of(const grove_stretch *stretch) {
    const size_t length = strlen(CHOSEN);
    return strncmp(stretch->code, CHOSEN, length) == 0 ? stretch->code + length : NULL;
}

static grove_status check_a_part_is_named(const grove_record *record, const uint8_t *only) {
    uint32_t first = 0, named = 0;
    for (uint32_t part = record->problem->part_count; part--;) {
        if (!grove_parts_have(only, part))
            continue;
        if (grove_part_is_settled(&record->parts[part]))
            return GROVE_OK;
        first = part;
        named++;
    }
    const char *why = record->lineage.depth ? "in another shard or piece" : "in another shard";
    if (record->parts[first].state != GROVE_PART_ELSEWHERE)
        why = record->parts[first].cut ? "cut among several pieces" : "not finished";
    return GROVE_FAIL(GROVE_BAD_INPUT, "part %u is %s%s; choose one that this file has finished",
                      first, why, named > 1 ? ", and no other that was named will do" : "");
}

grove_status grove_audit_check(const grove_audit *audit) {
    const grove_problem *problem = audit->record->problem;
    if (grove_problem_sums_vary(problem))
        return GROVE_FAIL(GROVE_BAD_INPUT, "%s has no fixed sums to audit", problem->name);
    return audit->only ? check_a_part_is_named(audit->record, audit->only) : GROVE_OK;
}

static grove_status shuffle_parts(auditor *self) {
    grove_audit *audit = self->audit;
    const grove_problem *problem = self->plan.problem;
    GROVE_TRY(grove_audit_check(audit));
    self->waiting = calloc((size_t)problem->part_count + 1, sizeof *self->waiting);
    if (!self->waiting)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the parts to audit");
    GROVE_TRY(grove_record_create_empty(problem, (grove_shard){0, 1}, &audit->found));
    const bool is_other = audit->kernel ? !audit->kernel_may_have_counted
                                        : grove_problem_has_other_code(problem, false);
    audit->found.opinion = is_other ? GROVE_OPINION_OTHER_CODE : GROVE_OPINION_SAME_CODE;
    grove_random random = {audit->seed};
    for (uint32_t part = 0; part < problem->part_count; part++) {
        if (!grove_part_is_settled(&audit->record->parts[part]))
            continue;
        const candidate next = {part, grove_part_weight(problem, part),
                                grove_evidence_confirms(audit->earlier, part)};
        self->cost_of_all += next.cost;
        if (audit->only && !grove_parts_have(audit->only, part))
            continue;
        const uint32_t place = grove_random_below(&random, self->waiting_count + 1);
        self->waiting[self->waiting_count++] = self->waiting[place];
        self->waiting[place] = next;
    }
    audit->offered = self->waiting_count;
    return GROVE_OK;
}

static bool only_confirmed_are_left(const auditor *self) {
    for (uint32_t i = 0; i < self->waiting_count; i++)
        if (!self->waiting[i].is_confirmed)
            return false;
    return true;
}

static double choose_allowance(const auditor *self, bool of_confirmed) {
    double cheapest = INFINITY;
    for (uint32_t i = 0; i < self->waiting_count; i++)
        if (self->waiting[i].is_confirmed == of_confirmed)
            cheapest = fmin(cheapest, self->waiting[i].cost);
    const double time_left = self->plan.deadline - grove_clock_now();
    return fmax(cheapest,
                fmin(GROWTH * self->cost_done, SHARE_OF_TIME_LEFT * time_left * self->rate));
}

static grove_status plan_round(auditor *self, bool *go_on) {
    const grove_audit *audit = self->audit;
    const grove_problem *problem = self->plan.problem;
    self->round_began = grove_clock_now();
    *go_on = self->waiting_count && !audit->faults && audit->stop == GROVE_STOP_NONE &&
             self->round_began < self->began + LAST_START * audit->budget;
    grove_checkpoint_close(&self->round);
    GROVE_TRY(grove_checkpoint_open(NULL, problem, NULL, &self->round));
    grove_part *parts = self->round.record.parts;
    for (uint32_t part = 0; part < problem->part_count; part++)
        parts[part].state = GROVE_PART_ELSEWHERE;
    const bool of_confirmed = only_confirmed_are_left(self);
    double allowance = choose_allowance(self, of_confirmed);
    const uint32_t count = self->waiting_count;
    self->waiting_count = 0;
    for (const candidate *next = self->waiting; next < self->waiting + count; next++) {
        if (next->cost > allowance || next->is_confirmed != of_confirmed) {
            self->waiting[self->waiting_count++] = *next;
            continue;
        }
        allowance -= next->cost;
        parts[next->part].state = GROVE_PART_NEW;
    }
    return GROVE_OK;
}

/* All rounds make one stretch, and a device answers for the finished parts that it touched. */
static grove_status note_history(grove_record *found, const grove_history *of_round) {
    grove_history *history = &found->history;
    GROVE_TRY(grove_history_join(history, of_round));
    for (grove_stretch *all = history->stretches; history->stretch_count > 1;) {
        const grove_stretch *last = &all[--history->stretch_count];
        all->seconds += last->seconds;
        memcpy(all->ended, last->ended, sizeof all->ended);
    }
    grove_record_trim_devices(found);
    return GROVE_OK;
}

/* Only rank 0's result has a record. */
static grove_status compare(auditor *self, const grove_result *result) {
    grove_audit *audit = self->audit;
    if (!result->record)
        return GROVE_OK;
    const double cost_before = self->cost_done, now = grove_clock_now();
    for (uint32_t part = 0; part < self->plan.problem->part_count; part++) {
        const grove_part *found = &result->record->parts[part];
        if (found->state != GROVE_PART_DONE)
            continue;
        audit->found.parts[part] = *found;
        audit->part_count++;
        audit->faults += !grove_tally_equal(&found->sums, &audit->record->parts[part].sums);
        self->cost_done += grove_part_weight(self->plan.problem, part);
    }
    self->rate = (self->cost_done - cost_before) / (now - self->round_began);
    audit->coverage = fmin(self->cost_done / self->cost_of_all, 1);
    audit->seconds = now - self->began;
    return note_history(&audit->found, &result->record->history);
}

static void stop(void *context, const grove_result *result) {
    auditor *self = context;
    (void)compare(self, result); /* the findings stand even if their history is short */
    self->audit->stop = result->stop;
    if (self->audit->on_stop)
        self->audit->on_stop(self->audit->context);
}

static grove_status run_rounds(grove_comm *comm, auditor *self) {
    const bool leads = grove_comm_rank(comm) == 0;
    grove_campaign campaign = {
        .checkpoint = &self->round, .code = self->audit->code, .on_stop = stop, .context = self};
    char chosen[GROVE_WORD_SIZE];
    if (self->audit->kernel) {
        (void)snprintf(chosen, sizeof chosen, "%s%s", CHOSEN, self->audit->kernel);
        campaign.code = chosen;
    }
    GROVE_TRY(grove_comm_agree(comm, leads ? shuffle_parts(self) : GROVE_OK));
    grove_status compared = GROVE_OK;
    for (bool go_on = false;;) {
        GROVE_TRY(grove_comm_agree(comm, leads && compared == GROVE_OK ? plan_round(self, &go_on)
                                                                       : compared));
        GROVE_TRY(grove_comm_broadcast(comm, 0, &go_on, sizeof go_on));
        if (!go_on)
            return GROVE_OK;
        grove_result result;
        GROVE_TRY(grove_campaign_run(comm, &campaign, &self->plan, &result));
        compared = result.outcome == GROVE_RUN_FINISHED ? compare(self, &result) : GROVE_OK;
        grove_result_free(&result);
    }
}

grove_status grove_audit_run(grove_comm *comm, const grove_run_plan *plan, grove_audit *audit) {
    auditor self = {.audit = audit, .plan = *plan, .began = grove_clock_now()};
    self.plan.second_opinion = !audit->kernel;
    self.plan.deadline = self.began + audit->budget;
    self.plan.on_progress = NULL; /* a round's says nothing of the audit's */
    const grove_status status = run_rounds(comm, &self);
    grove_checkpoint_close(&self.round);
    free(self.waiting);
    return status;
}
