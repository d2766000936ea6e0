/* Cuts a batch into rounds whose inner lists should fit the arena. */
#include "problems/queens/lattice/search/worker.h"

/* Leaves room for a list to be cut into 16 segments before the round has too many tasks. */
enum { MOST_UNITS = GROVE_SEARCH_MOST_TASKS / 16 };

/* What a round holds. */
typedef struct load {
    uint32_t lists[2];
    uint64_t units;
} load;

static load with_box(load sum, const grove_lattice_node *box) {
    return (load){
        {sum.lists[0] + grove_lattice_length(box->a), sum.lists[1] + grove_lattice_length(box->b)},
        sum.units + grove_lattice_units(box)};
}

static double expected_placements(load sum, const double lengths[2]) {
    return sum.lists[0] * lengths[0] + sum.lists[1] * lengths[1];
}

static bool fits(load sum, const double lengths[2], double allowance) {
    return sum.lists[0] <= GROVE_SEARCH_MOST_LISTS && sum.lists[1] <= GROVE_SEARCH_MOST_LISTS &&
           sum.units <= MOST_UNITS && expected_placements(sum, lengths) <= allowance;
}

/* Cuts across the side whose lists take more room. */
static void halve_last(grove_search_slot *slot, const double lengths[2]) {
    grove_search_waiting *last = &slot->waiting[slot->waiting_count - 1];
    const uint32_t a = grove_lattice_length(last->box.a), b = grove_lattice_length(last->box.b);
    last[1] = last[0];
    if (b == 1 || (a > 1 && a * lengths[0] >= b * lengths[1]))
        last[0].box.a.begin = last[1].box.a.end = last->box.a.begin + a / 2;
    else
        last[0].box.b.begin = last[1].box.b.end = last->box.b.begin + b / 2;
    slot->waiting_count++;
}

static const grove_search_layer *layer_of(const grove_search_worker *worker,
                                          const grove_lattice_node *box) {
    return &worker->layers[grove_lattice_layer_of(worker->lattice, box->part) -
                           worker->lattice->layers];
}

static grove_search_box describe_box(const grove_search_worker *worker,
                                     const grove_lattice_node *box, load before) {
    const grove_search_layer *layer = layer_of(worker, box);
    return (grove_search_box){
        .rule = grove_lattice_rule_of(worker->lattice, box->part),
        .first_set = {layer->first_set[0], layer->first_set[1]},
        .first_ordinal = {box->a.begin, box->b.begin},
        .ordinals = {grove_lattice_length(box->a), grove_lattice_length(box->b)},
        .first_list = {before.lists[0], before.lists[1]},
        .first_unit = (uint32_t)before.units,
        .end_unit = (uint32_t)(before.units + grove_lattice_units(box)),
    };
}

static const grove_lattice_node *waiting_box(const grove_search_slot *slot, uint32_t from_last) {
    return &slot->waiting[slot->waiting_count - 1 - from_last].box;
}

/* The colour with more queens has fewer placements, and often none, which ends the task. */
static uint32_t colour_to_tally(const grove_search_tuning *tuning,
                                const grove_search_layer *layer) {
    const uint32_t larger = layer->outer_rows[1] > layer->outer_rows[0];
    return layer->outer_rows[larger] <= tuning->tallied_rows ? larger : 1 - larger;
}

static void enter_layer(grove_search_slot *slot, const grove_search_layer *layer) {
    grove_search_round *round = &slot->round;
    slot->layer = layer;
    round->warp_bytes = layer->warp_bytes;
    for (uint32_t i = 0; i < 2; i++)
        round->outer_rows[i] = layer->outer_rows[i];
}

void grove_search_plan_round(const grove_search_worker *worker, grove_search_slot *slot) {
    const grove_search_layer *layer = layer_of(worker, waiting_box(slot, 0));
    const double forms = worker->lattice->wraps ? 2 : 1; /* of a set that has line 0 */
    const double lengths[2] = {
        forms * forms * grove_search_expected_length(&worker->tuning, layer->inner_rows[0]),
        forms * grove_search_expected_length(&worker->tuning, layer->inner_rows[1])};
    load sum = {{0, 0}, 0};
    while (grove_lattice_units(waiting_box(slot, 0)) > 1 &&
           !fits(with_box(sum, waiting_box(slot, 0)), lengths, slot->allowance))
        halve_last(slot, lengths);

    uint32_t count = 0;
    do {
        slot->boxes[count] = describe_box(worker, waiting_box(slot, count), sum);
        sum = with_box(sum, waiting_box(slot, count++));
    } while (count < slot->waiting_count &&
             layer_of(worker, waiting_box(slot, count))->outer_rows[0] == layer->outer_rows[0] &&
             fits(with_box(sum, waiting_box(slot, count)), lengths, slot->allowance));
    enter_layer(slot, layer);
    slot->round.tallied = colour_to_tally(&worker->tuning, layer);
    slot->planned = expected_placements(sum, lengths);
    slot->round.box_count = count;
    slot->round.list_count = sum.lists[0] + sum.lists[1];
    slot->round.unit_count = (uint32_t)sum.units;
}
