/* Shares a vector's lanes out among a bundle's sets. */
#include "problems/queens/lattice/cpu/sliced/stages.h"

/* Each set has a lane, and each spare one goes to the set with the most items to a lane. */
void grove_cpu_share_lanes(const grove_cpu_bundle *bundle, uint32_t lane_count,
                           grove_cpu_lanes *lanes) {
    const uint32_t set_count = bundle->set_count;
    uint32_t items[GROVE_CPU_MOST_SETS] = {0}, widths[GROVE_CPU_MOST_SETS] = {0};
    for (uint32_t set = 0; set < set_count; set++) {
        items[set] = bundle->starts[set + 1] - bundle->starts[set];
        widths[set] = 1;
    }
    for (uint32_t spare = lane_count - set_count; spare > 0; spare--) {
        uint32_t fullest = 0;
        for (uint32_t set = 1; set < set_count; set++)
            if ((uint64_t)items[set] * widths[fullest] > (uint64_t)items[fullest] * widths[set])
                fullest = set;
        widths[fullest]++;
    }
    for (uint32_t set = 0, lane = 0; set < set_count; set++)
        for (uint32_t place = 0; place < widths[set]; place++)
            lanes->of[lane++] = (grove_cpu_lane){set, place * GROVE_CPU_LANE_ITEMS,
                                                 widths[set] * GROVE_CPU_LANE_ITEMS};
}
