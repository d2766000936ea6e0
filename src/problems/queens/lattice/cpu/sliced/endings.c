/* Counts the ways to finish a prefix's groups, for each of its row sets and each d, and hands the
 * counts to the tile's table. */
#include "problems/queens/lattice/cpu/memory.h"
#include "problems/queens/lattice/cpu/sliced/stages.h"

/* A strip adds to a count at most once, for each order and item, and a count has 16 bits. */
enum { MOST_STRIPS_HELD = UINT16_MAX / (GROVE_CPU_ORDERS * GROVE_CPU_LANE_ITEMS) };

/* Leaves out those whose d the part does not count. */
static void list_triples(const grove_cpu_colour *colour, uint32_t taken,
                         grove_cpu_triples *triples) {
    uint32_t columns[GROVE_LATTICE_MAX_LINES], column_count = 0, count = 0;
    triples->free_columns = colour->outer_columns ^ taken;
    for (uint32_t rest = triples->free_columns; rest; rest &= rest - 1)
        columns[column_count++] = grove_bits_lowest(rest);
    for (uint32_t i = 0; i + 2 < column_count; i++) {
        for (uint32_t k = i + 2; k < column_count; k++) {
            const uint32_t ends = taken | 1U << columns[i] | 1U << columns[k];
            for (uint32_t j = i + 1; j < k; j++) {
                const uint32_t entry = colour->entries[ends | 1U << columns[j]];
                const uint32_t spacing =
                    grove_cpu_spacing(columns[j] - columns[i], columns[k] - columns[j]);
                triples->list[count] = (grove_cpu_triple){
                    {(uint8_t)i, (uint8_t)j, (uint8_t)k}, (uint8_t)spacing, entry};
                count += entry < colour->counted_entries;
            }
        }
    }
    triples->count = count;
}

static uint32_t entries_held(const grove_cpu_slicer *self) {
    return (uint32_t)grove_cpu_round_up(self->colour->counted_entries, self->kernel->words);
}

static void hand_over_counts(const grove_cpu_slicer *self) {
    const grove_cpu_sliced_kernel *kernel = self->kernel;
    grove_cpu_colour *colour = self->colour;
    grove_cpu_counts counts = {self->counts, self->ending.completion_count, entries_held(self)};
    for (uint32_t completion = 0; completion < self->ending.completion_count; completion++) {
        uint32_t *units[GROVE_CPU_MOST_LANES];
        for (uint32_t lane = 0; lane < kernel->lanes; lane++)
            units[lane] =
                colour->table + self->ending.sets[completion] * colour->outer.stride +
                (self->bundle->first_set + self->lanes.of[lane].set) * colour->inner.stride;
        if (colour->tallies)
            colour->tally_bits |= kernel->tally(counts, units);
        else
            colour->sum = grove_count_add(colour->sum, kernel->dot(counts, units));
        counts.first += kernel->words;
    }
}

/* Gathers the group on these columns, unless it is sure to add nothing. */
static bool gather_last(grove_cpu_slicer *self, grove_cpu_branch branch, uint32_t columns,
                        grove_cpu_group group) {
    grove_cpu_parents parents;
    if (grove_cpu_find_parents(self, branch, columns, &parents) == 0)
        return false;
    list_triples(self->colour, columns, &self->triples);
    if (self->triples.count == 0)
        return false;
    self->kernel->gather(&parents, self->bundle->set_count, true, group);
    return true;
}

static void finish_ending(grove_cpu_slicer *self, grove_cpu_branch branch) {
    uint32_t starts[GROVE_CPU_MOST_LANES + 1] = {0}, strips_held = 0;
    const grove_cpu_group group = {self->last_items, starts};
    grove_cpu_plan_ending(self->colour, branch, self->kernel->words, &self->ending);
    for (uint32_t columns = grove_bits_below(branch.level); columns <= self->colour->outer_columns;
         columns = grove_cpu_next_columns(columns)) {
        bool more = gather_last(self, branch, columns, group);
        for (uint32_t first = 0; more; first += GROVE_CPU_MOST_STRIPS) {
            if (strips_held + GROVE_CPU_MOST_STRIPS > MOST_STRIPS_HELD) {
                hand_over_counts(self);
                strips_held = 0;
            }
            const uint32_t strips =
                self->kernel->finish(&self->lanes, group, first, &self->ending, &self->triples,
                                     self->planes, self->counts);
            strips_held += strips;
            more = strips == GROVE_CPU_MOST_STRIPS;
        }
    }
    if (strips_held > 0)
        hand_over_counts(self);
}

void grove_cpu_finish_branch(grove_cpu_slicer *self, grove_cpu_branch branch) {
    uint32_t most_completions =
        self->tuning.count_words / (entries_held(self) * self->kernel->words);
    if (most_completions > GROVE_CPU_MOST_COMPLETIONS)
        most_completions = GROVE_CPU_MOST_COMPLETIONS;
    for (grove_cpu_branch ending = branch; ending.begin < branch.end; ending.begin = ending.end) {
        ending.end = branch.end - ending.begin > most_completions ? ending.begin + most_completions
                                                                  : branch.end;
        finish_ending(self, ending);
    }
}
