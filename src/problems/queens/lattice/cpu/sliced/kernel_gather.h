/* A kernel's `gather`. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_GATHER_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_GATHER_H

#include "problems/queens/lattice/cpu/sliced/kernel_words.h"

INLINE void gather_padded(const grove_cpu_parents *parents, uint32_t set_count, size_t multiple,
                          grove_cpu_group group) {
    const grove_cpu_item *items = parents->items;
    const uint32_t parent_count = parents->count;
    size_t end = group.starts[0];
    for (uint32_t set = 0; set < set_count; set++) {
        for (uint32_t parent = 0; parent < parent_count; parent++) {
            const uint64_t queen = parents->queens[parent].both;
            const uint32_t *starts = parents->starts[parent] + set;
            for (size_t at = starts[0], stop = starts[1]; at < stop; at += STEP)
                end += pick(items + at, queen, group.items + end);
        }
        for (size_t at = 0; at + 1 < multiple; at += WORDS / 2)
            store(group.items + end + at, ~(words){0});
        end = (end + multiple - 1) / multiple * multiple;
        group.starts[set + 1] = (uint32_t)end;
    }
}

TARGET static void gather(const grove_cpu_parents *parents, uint32_t set_count, bool is_last,
                          grove_cpu_group group) {
    if (is_last)
        gather_padded(parents, set_count, GROVE_CPU_LANE_ITEMS, group);
    else
        gather_padded(parents, set_count, STEP, group);
}

#endif
