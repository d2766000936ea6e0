/* Adds outer queens to a bundle's placements, a row at a time from the centre. The row sets are
 * walked as a trie, so that those which agree on their central rows share those rows' groups. */
#include "problems/queens/lattice/cpu/sliced/stages.h"

static grove_cpu_item queen_at(grove_lattice_row row, uint32_t column) {
    return (grove_cpu_item){
        .diagonals = {1U << (row.rising + column), 1U << (row.falling + column)}};
}

static const uint32_t *starts_of(const grove_cpu_slicer *self, const grove_cpu_level *level,
                                 uint32_t columns) {
    const uint16_t *ranks = self->ranks;
    return level->starts + (ranks[columns] - ranks[level->first_columns]) * self->bundle->set_count;
}

uint32_t grove_cpu_find_parents(const grove_cpu_slicer *self, grove_cpu_branch branch,
                                uint32_t columns, grove_cpu_parents *parents) {
    const uint32_t set_count = self->bundle->set_count;
    const grove_cpu_bundle *bundle = self->bundle;
    if (branch.level == 0) { /* the inner placements, as they are */
        *parents = (grove_cpu_parents){1, bundle->items, {bundle->starts}, {{0}}};
        return bundle->starts[set_count];
    }
    const grove_cpu_level *level = &self->levels[branch.level - 1];
    const grove_lattice_row row = self->colour->outer.rows[branch.row];
    uint32_t count = 0, items = 0;
    for (uint32_t rest = columns & row.allowed; rest; rest &= rest - 1) {
        const uint32_t others = columns ^ (rest & -rest);
        if (others < level->first_columns || others > level->last_columns)
            continue;
        const uint32_t *starts = starts_of(self, level, others);
        parents->starts[count] = starts;
        parents->queens[count] = queen_at(row, grove_bits_lowest(rest));
        count += starts[set_count] != starts[0];
        items += starts[set_count] - starts[0];
    }
    parents->count = count;
    parents->items = level->items;
    return items;
}

static void grow_branch(grove_cpu_slicer *self, grove_cpu_branch branch);

static void grow_children(grove_cpu_slicer *self, grove_cpu_branch parent) {
    for (const grove_cpu_row_set *first = parent.begin; first < parent.end;) {
        const grove_cpu_branch child = grove_cpu_child(parent, first);
        grow_branch(self, child);
        first = child.end;
    }
}

/* Fills the level with groups, from these columns on, for as long as the next is sure to fit. The
 * first always does, as it has no more items than the level before. Returns where it stopped. */
static uint32_t fill_level(grove_cpu_slicer *self, grove_cpu_branch branch, uint32_t columns) {
    grove_cpu_level *level = &self->levels[branch.level];
    grove_cpu_group group = {level->items, level->starts};
    group.starts[0] = 0;
    level->first_columns = columns;
    for (; columns <= self->colour->outer_columns; columns = grove_cpu_next_columns(columns)) {
        grove_cpu_parents parents;
        if (group.starts[0] + grove_cpu_find_parents(self, branch, columns, &parents) >
            self->tuning.level_items)
            break;
        self->kernel->gather(&parents, self->bundle->set_count, false, group);
        group.starts += self->bundle->set_count;
        level->last_columns = columns;
    }
    return columns;
}

/* Counts add up, so a level that is too large for its memory is taken in portions. */
static void grow_branch(grove_cpu_slicer *self, grove_cpu_branch branch) {
    if (branch.level == self->last_level) {
        grove_cpu_finish_branch(self, branch);
        return;
    }
    const grove_cpu_level *level = &self->levels[branch.level];
    for (uint32_t columns = grove_bits_below(branch.level);
         columns <= self->colour->outer_columns;) {
        columns = fill_level(self, branch, columns);
        if (starts_of(self, level, level->last_columns)[self->bundle->set_count] > 0)
            grow_children(self, branch);
    }
}

void grove_cpu_slice_bundle(grove_cpu_slicer *self, grove_cpu_colour *colour,
                            grove_cpu_bundle *bundle) {
    const grove_cpu_branch all = colour->outer.all;
    self->colour = colour;
    self->bundle = bundle;
    self->last_level = grove_bits_count(all.begin->rows) - GROVE_CPU_ENDING_QUEENS;
    self->levels[0] = (grove_cpu_level){bundle->items, bundle->starts, 0, 0};
    grove_cpu_share_lanes(bundle, self->kernel->lanes, &self->lanes);
    if (self->last_level == 0)
        grove_cpu_finish_branch(self, all);
    else
        grow_children(self, all);
}
