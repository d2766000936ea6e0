/* The sums come from samples of many small nodes, which vary least. The time comes from nodes of
 * the size that a real run uses, since a device's speed depends on it. Each kind of sample is first
 * grown until it takes long enough, and then repeated or timed in laps; the spread of the repeats
 * gives the interval. */
#include "campaign/estimate.h"

#include "base/clock.h"
#include "campaign/trial.h"
#include "engine/run.h"

#include <math.h>

enum {
    REPEATS = 14,
    FEWEST_REPEATS = 4,     /* once the budget is spent */
    FIRST_SMALL_NODES = 32, /* in a device's first batch */
    FEWEST_NODES = 16,      /* in a sample for the sums, even if that overruns the budget */
    MOST_NODES = 1 << 13,   /* in a sample; the host has to draw them */

    /* The end of a run is slow, as workers split and share the last nodes. So a timed sample is
     * stopped midway, and has this many times the work needed and this many more nodes a worker. */
    OVERSUPPLY = 2,
    SPARE_NODES = 8
};

/* Of the budget; the sums get the rest. */
static const double SHARE_FOR_TIME = 0.8;

/* Each sample that looks for the speed is this many times the last. */
static const double GROWTH = 6;

/* Rather than sample this much of a tree again and again, run it. */
static const double MOST_CHANCE = 0.25;

/* Timed nodes last up to this much of a batch: smaller ones give more of them, but run slower. */
static const double SHARE_OF_BATCH = 0.25;

/* Clock rates, neighbours and the starts of runs shift all repeats alike. */
static const double TIME_DOUBT = 0.04;

/* What no sample has met may still be there: ln 100 of it would be missed one time in 100. */
static const double UNSEEN = 4.605;

typedef struct estimator {
    grove_trial trial;
    grove_estimate *estimate;
    grove_random random;
    double whole_weight;
    grove_sample sample;
    double excess_seconds; /* by which the latest sample outlasted its work, or its limit */
} estimator;

/* One kind of sample. */
typedef struct series {
    double size, weight; /* of a node at most, and of a sample on average */
    double speed;        /* weight a second */
    double deadline;
} series;

static grove_status run_whole(estimator *self) {
    grove_estimate *estimate = self->estimate;
    const grove_trial *trial = &self->trial;
    GROVE_TRY(grove_trial_run(&self->trial, NULL, INFINITY));
    estimate->exact = true;
    estimate->total = trial->total;
    estimate->seconds = (grove_interval){trial->seconds, trial->seconds, trial->seconds};
    for (uint32_t i = 0; i < trial->plan->problem->counter_count; i++) {
        const double sum = grove_count_to_double(trial->total.counters[i]);
        estimate->counters[i] = (grove_interval){sum, sum, sum};
    }
    return GROVE_OK;
}

static grove_status draw(estimator *self, double size, double weight) {
    return grove_sample_draw(self->trial.plan, size, fmin(1, weight / self->whole_weight),
                             &self->random, &self->sample);
}

/* Finds a weight whose samples have this many nodes, if the tree does, and leaves one drawn. */
static grove_status find_weight(estimator *self, double size, size_t nodes, double *weight) {
    *weight = size * (double)nodes;
    for (;;) {
        GROVE_TRY(draw(self, size, *weight));
        if (self->sample.count >= nodes || self->sample.chance == 1)
            return GROVE_OK;
        *weight *= 2;
    }
}

/* A sample that may be cut short is scattered; others keep the order that devices like. */
static grove_status run_sample(estimator *self, const series *kind, double seconds) {
    grove_trial *trial = &self->trial;
    const double began = grove_trial_spent(trial);
    GROVE_TRY(draw(self, kind->size, kind->weight));
    if (isfinite(seconds))
        GROVE_TRY(
            grove_sample_scatter(&self->sample, trial->plan->problem->node_size, &self->random));
    GROVE_TRY(grove_trial_run(trial, &self->sample, seconds));
    self->excess_seconds = grove_trial_spent(trial) - began - fmin(trial->busy_seconds, seconds);
    return GROVE_OK;
}

/* How long the devices should work on each of the samples to come. */
static double seconds_for_each(const estimator *self, const series *kind, uint32_t samples) {
    const double left = kind->deadline - grove_trial_spent(&self->trial);
    const double each = fmax(left, self->trial.budget / REPEATS) / samples;
    return fmax(each - self->excess_seconds, each / 2);
}

static bool is_small(const estimator *self, const series *kind) {
    return kind->weight > MOST_CHANCE * self->whole_weight ||
           kind->speed * self->trial.budget > self->whole_weight;
}

/* Grows the sample until it tells the speed. Nodes grow to last `node_seconds`. */
static grove_status find_speed(estimator *self, series *kind, double node_seconds) {
    const grove_trial *trial = &self->trial;
    while (!is_small(self, kind)) {
        kind->size = fmax(kind->size, kind->weight / MOST_NODES);
        GROVE_TRY(run_sample(self, kind, INFINITY));
        const double speed = trial->busy_seconds > 0 ? trial->weight_done / trial->busy_seconds : 0;
        kind->size = fmax(kind->size, speed * trial->largest_share * node_seconds);
        if (trial->busy_seconds * GROWTH > seconds_for_each(self, kind, REPEATS)) {
            kind->speed = speed;
            break;
        }
        kind->weight *= GROWTH;
    }
    return GROVE_OK;
}

static bool wants_repeat(const estimator *self, const series *kind, uint32_t done) {
    return done < FEWEST_REPEATS ||
           (done < REPEATS && grove_trial_spent(&self->trial) < kind->deadline);
}

/* The speed so far counts as one more sample of the length that was planned. */
static void update_speed(const estimator *self, series *kind, double seconds) {
    kind->speed =
        (kind->speed * seconds + self->trial.weight_done) / (seconds + self->trial.busy_seconds);
}

/* The start and end of a run are slow, so one long run is timed in laps. Where batches are too slow
 * for that, whole runs stand in for the laps. */
static grove_status time_samples(estimator *self, series *kind, grove_repeats *repeats) {
    const grove_trial *trial = &self->trial;
    double spare = 0;
    GROVE_TRY(
        find_weight(self, kind->size, (size_t)SPARE_NODES * trial->plan->worker_count, &spare));
    while (repeats->count < FEWEST_REPEATS) {
        const double seconds = seconds_for_each(self, kind, 1);
        kind->weight = OVERSUPPLY * kind->speed * seconds + spare;
        GROVE_TRY(run_sample(self, kind, seconds));
        update_speed(self, kind, seconds);
        if (trial->laps.count >= FEWEST_REPEATS)
            *repeats = trial->laps;
        else
            grove_repeats_add(repeats, trial->busy_seconds, trial->weight_done);
    }
    return GROVE_OK;
}

/* Splitting need not keep weight, so a large draw, never run, weighs the tree at this node size. */
static grove_status predict_time(estimator *self, series *kind) {
    const grove_sample *sample = &self->sample;
    grove_repeats repeats = {0};
    double unused = 0;
    GROVE_TRY(time_samples(self, kind, &repeats));
    GROVE_TRY(find_weight(self, kind->size, MOST_NODES, &unused));
    self->estimate->seconds =
        grove_repeats_scale(&repeats, sample->weight / sample->chance, TIME_DOUBT);
    return GROVE_OK;
}

static grove_status predict_sums(estimator *self, series *kind) {
    const uint32_t counters = self->trial.plan->problem->counter_count;
    grove_repeats repeats[GROVE_MAX_COUNTERS] = {{0}};
    double chances = 0, least_weight = 0;
    GROVE_TRY(find_weight(self, kind->size, FEWEST_NODES, &least_weight));
    for (uint32_t done = 0; wants_repeat(self, kind, done); done++) {
        const double seconds = seconds_for_each(self, kind, REPEATS - done);
        kind->weight = fmax(kind->speed * seconds, least_weight);
        kind->size = fmax(kind->size, kind->weight / MOST_NODES);
        GROVE_TRY(run_sample(self, kind, INFINITY));
        update_speed(self, kind, seconds);
        self->estimate->samples += self->sample.count;
        chances += self->sample.chance;
        for (uint32_t i = 0; i < counters; i++)
            grove_repeats_add(&repeats[i], grove_sample_scale(&self->sample, &self->trial.total, i),
                              1);
    }
    for (uint32_t i = 0; i < counters; i++) {
        self->estimate->counters[i] = grove_repeats_scale(&repeats[i], 1, 0);
        self->estimate->counters[i].high += UNSEEN / chances;
    }
    return GROVE_OK;
}

/* A run of no nodes starts the devices, and tells what they want of a batch. */
static grove_status meet_devices(estimator *self) {
    char nothing = 0;
    GROVE_TRY(grove_trial_run(&self->trial, &(grove_sample){.nodes = &nothing}, INFINITY));
    self->trial.started = grove_clock_now();
    return grove_sample_whole_weight(self->trial.plan, &self->whole_weight);
}

static grove_status predict(estimator *self) {
    const grove_trial *trial = &self->trial;
    GROVE_TRY(meet_devices(self));
    const double size = fmax(trial->efficient_weight, trial->first_weight);
    series timed = {.size = size, .weight = size, .deadline = SHARE_FOR_TIME * trial->budget};
    GROVE_TRY(find_speed(self, &timed, SHARE_OF_BATCH * grove_plan_batch_seconds(trial->plan)));
    if (is_small(self, &timed))
        return run_whole(self);
    GROVE_TRY(predict_time(self, &timed));

    /* Large nodes may have overrun their share of the budget. */
    const double share = (1 - SHARE_FOR_TIME) * trial->budget;
    series summed = {.size = trial->first_weight / FIRST_SMALL_NODES,
                     .weight = trial->first_weight,
                     .deadline = grove_trial_spent(trial) + share};
    GROVE_TRY(find_speed(self, &summed, 0));
    return is_small(self, &summed) ? run_whole(self) : predict_sums(self, &summed);
}

grove_status grove_estimate_run(const grove_run_plan *plan, double budget, uint64_t seed,
                                grove_estimate *estimate) {
    *estimate = (grove_estimate){0};
    if (!(budget > 0))
        return GROVE_FAIL(GROVE_BAD_INPUT, "an estimate cannot take %g s; give a positive --budget",
                          budget);
    GROVE_TRY(grove_roots_check(plan));
    estimator self = {.trial = {.plan = plan, .budget = budget, .started = grove_clock_now()},
                      .estimate = estimate,
                      .random = {seed}};
    const grove_status status = predict(&self);
    estimate->stopped = self.trial.stopped;
    estimate->seconds_spent = grove_trial_spent(&self.trial);
    grove_sample_free(&self.sample);
    return estimate->stopped ? GROVE_OK : status;
}
