/* A search's time follows its placements. Slicing takes a step for each strip, row set and triple
 * of columns, however few items the strip has. So a small sample is searched, and the two ways'
 * costs for one row set are worked out from it. */
#include "problems/queens/lattice/cpu/choice.h"

#include "problems/queens/lattice/cpu/memory.h"
#include "problems/queens/lattice/cpu/sliced/sliced.h"

#include <math.h>

/* Measured: the items in a lane of a large group, and the steps that making a strip is worth. */
static const double USUAL_LANE_ITEMS = 9, STRIP_STEPS = 100;

static double completions_per_ending(grove_cpu_branch all) {
    uint32_t endings = 0, last_prefix = UINT32_MAX;
    for (const grove_cpu_row_set *set = all.begin; set < all.end; set++) {
        uint32_t prefix = set->rows;
        for (uint32_t i = 0; i < GROVE_CPU_ENDING_QUEENS; i++)
            prefix &= prefix - 1;
        endings += prefix != last_prefix;
        last_prefix = prefix;
    }
    return (double)(all.end - all.begin) / endings;
}

bool grove_cpu_prefers_slicing(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                               const grove_cpu_bundle *bundle, const grove_cpu_tuning *tuning,
                               uint32_t lanes) {
    const uint32_t queens = grove_bits_count(colour->outer.all.begin->rows);
    if (queens < GROVE_CPU_ENDING_QUEENS)
        return false;
    double placements[GROVE_LATTICE_MAX_LINES + 1];
    grove_cpu_sample_bundle(searcher, colour, bundle, placements);

    const uint32_t last_level = queens - GROVE_CPU_ENDING_QUEENS;
    const double items = placements[last_level];
    const double groups = grove_cpu_choose(grove_bits_count(colour->outer_columns), last_level);
    const double strips = fmax(groups, items / (lanes * USUAL_LANE_ITEMS));
    const double triples = colour->counted_entries / groups * grove_cpu_choose(queens, last_level);
    const double steps =
        strips * (triples + STRIP_STEPS / completions_per_ending(colour->outer.all));
    return steps * tuning->step_cost <= placements[queens - 1] + placements[queens];
}
