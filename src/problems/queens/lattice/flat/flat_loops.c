/* The loops of flat/layout.h. A thread keeps its whole search in registers: it takes a queen back
 * by the XOR that placed her, and remembers only her column, in four bits. */
#include "gpu/loop.h"

#include "problems/queens/lattice/flat/layout.h"

#include <stdbool.h>
#include <stddef.h>

/* The last rows hold most of the nodes, and are plain nested loops. */
enum { ENDING_ROWS = 3 };

typedef struct walker {
    const grove_flat_row *rows;
    uint32_t *table;
    uint32_t flip;
    bool tallies;
    uint32_t columns, rising, falling;
    uint32_t depth, untried; /* of the row at that depth */
    uint64_t path;

    /* A tally counts its placements here. A look-up sums under 2^32 entries, as the colour with
     * fewer queens has few outer rows. */
    uint64_t sum;
} walker;

GROVE_LOOP_FN uint32_t free_columns(const walker *self, const grove_flat_row *row) {
    return row->allowed &
           ~(self->columns | self->rising >> row->rising | self->falling >> row->falling);
}

GROVE_LOOP_FN void toggle_queen(walker *self, uint32_t column) {
    const grove_flat_row *row = &self->rows[self->depth];
    const uint32_t queen = 1U << column;
    self->columns ^= queen;
    self->rising ^= queen << row->rising;
    self->falling ^= queen << row->falling;
}

GROVE_LOOP_FN void retreat(walker *self) {
    const uint32_t column = (uint32_t)self->path & 15;
    self->path >>= 4;
    self->depth--;
    toggle_queen(self, column);
    self->untried = free_columns(self, &self->rows[self->depth]) & ~1U << column;
}

/* Goes on to the next placement of the first `rows` rows, if there is one. */
GROVE_LOOP_FN bool advance(walker *self, uint32_t rows) {
    while (self->depth < rows && (self->untried != 0 || self->depth != 0)) {
        if (self->untried == 0) {
            retreat(self);
            continue;
        }
        const uint32_t column = grove_loop_lowest_bit(self->untried);
        toggle_queen(self, column);
        self->path = self->path << 4 | column;
        if (++self->depth < rows)
            self->untried = free_columns(self, &self->rows[self->depth]);
    }
    return self->depth == rows;
}

/* A tally ignores the entry's old value. Waiting for it is slow, and CUDA 12's assembler takes such
 * a loop for a lock, and lets the lanes of a warp drift apart. */
GROVE_LOOP_FN void meet_cell(walker *self, uint32_t d) {
    if (self->tallies)
        (void)grove_loop_add(&self->table[d / 2], 1);
    self->sum += self->tallies ? 1 : self->table[d / 2];
}

GROVE_LOOP_FN uint32_t lowest(uint32_t bits) {
    return bits & (0 - bits);
}

GROVE_LOOP_FN uint32_t gap_between(const grove_flat_row *x, const grove_flat_row *y) {
    return x->rising < y->rising ? y->rising - x->rising : x->rising - y->rising;
}

GROVE_LOOP_FN uint32_t spared_by(uint32_t queen, uint32_t gap) {
    return ~(queen | queen << gap | queen >> gap);
}

GROVE_LOOP_FN void search_ending(walker *self) {
    const grove_flat_row *rows = self->rows + self->depth;
    const uint32_t first_gap = gap_between(&rows[0], &rows[1]),
                   last_gap = gap_between(&rows[1], &rows[2]);
    const uint32_t wide_gap = gap_between(&rows[0], &rows[2]), d = self->columns ^ self->flip;
    const uint32_t seconds = free_columns(self, &rows[1]), thirds = free_columns(self, &rows[2]);
    for (uint32_t xs = thirds ? free_columns(self, &rows[0]) : 0; xs; xs &= xs - 1) {
        const uint32_t x = lowest(xs), open = thirds & spared_by(x, wide_gap);
        for (uint32_t ys = open ? seconds & spared_by(x, first_gap) : 0; ys; ys &= ys - 1) {
            const uint32_t y = lowest(ys);
            for (uint32_t zs = open & spared_by(y, last_gap); zs; zs &= zs - 1)
                meet_cell(self, d ^ x ^ y ^ lowest(zs));
        }
    }
}

GROVE_LOOP_FN void search_rows(walker *self, uint32_t count) {
    const uint32_t upper_rows = count < ENDING_ROWS ? count : count - ENDING_ROWS;
    self->untried = free_columns(self, &self->rows[0]);
    while (advance(self, upper_rows)) {
        if (upper_rows < count)
            search_ending(self);
        else
            meet_cell(self, self->columns ^ self->flip);
        if (upper_rows == 0)
            break;
        retreat(self);
    }
}

/* Neighbouring threads have the same rows and similar placements, so their searches are alike. */
GROVE_LOOP_FN void search(const grove_flat_search *all, uint32_t index, bool tallies) {
    const grove_flat_tile tile = all->tile;
    if (index >= all->placement_count * all->row_set_count)
        return;
    const grove_flat_placement inner = all->placements[index % all->placement_count];
    const grove_flat_row_set *outer = &all->row_sets[index / all->placement_count];
    const uint32_t unit = inner.unit + outer->unit;
    if (!tallies && !tile.is_occupied[unit])
        return;
    uint32_t *const table = tile.tables + (size_t)unit * tile.unit_entries;
    walker self = {outer->rows,   table, all->flip, tallies, 0, inner.rising,
                   inner.falling, 0,     0,         0,       0};
    search_rows(&self, outer->count);
    if (!tallies)
        grove_loop_add_count(&tile.result->sums[index % GROVE_FLAT_SUMS], self.sum);
    else if (self.sum != 0)
        grove_loop_add_wide(&tile.result->unaccounted[index % GROVE_FLAT_SUMS], self.sum);
}

GROVE_LOOP_FN void flat_tally(const grove_flat_search *all, uint32_t index) {
    search(all, index, true);
}

GROVE_LOOP_FN void flat_look_up(const grove_flat_search *all, uint32_t index) {
    search(all, index, false);
}

GROVE_LOOP_FN void flat_verify(const grove_flat_verification *all, uint32_t index) {
    const grove_flat_tile tile = all->tile;
    uint64_t sum = 0;
    uint32_t bits = 0;
    if (index >= all->thread_count)
        return;
    for (uint32_t i = index; i < all->entry_count; i += all->thread_count) {
        sum += tile.tables[i];
        bits |= tile.tables[i];
    }
    if (bits >> GROVE_FLAT_TALLY_BITS)
        grove_loop_write(&tile.result->overflowed, 1);
    if (sum != 0)
        grove_loop_add_wide(&tile.result->unaccounted[index % GROVE_FLAT_SUMS], 0 - sum);
}

GROVE_LOOP_FN void flat_scale(const grove_flat_scaling *all, uint32_t index) {
    const grove_flat_tile tile = all->tile;
    const uint32_t unit = index / all->d_count, ordinal = index % all->d_count;
    if (unit >= all->a_count * all->b_count)
        return;
    if (ordinal == 0)
        grove_loop_add_wide(&tile.result->units, 1);
    const grove_flat_set *bs = all->sets + all->a_count, d = bs[all->b_count + ordinal];
    uint32_t *const entry = tile.tables + (size_t)unit * tile.unit_entries + d.lines / 2;
    if (*entry == 0)
        return;
    *entry *= grove_lattice_multiplicity(&all->rule, all->sets[unit / all->b_count].entry,
                                         bs[unit % all->b_count].entry, d.entry);
    if (*entry != 0)
        grove_loop_write(&tile.is_occupied[unit], 1);
}

GROVE_LOOP(flat_tally, grove_flat_search)
GROVE_LOOP(flat_verify, grove_flat_verification)
GROVE_LOOP(flat_scale, grove_flat_scaling)
GROVE_LOOP(flat_look_up, grove_flat_search)

const grove_gpu_kernel grove_flat_loops[GROVE_FLAT_LOOPS] = {
    GROVE_LOOP_ENTRY(flat_tally), GROVE_LOOP_ENTRY(flat_verify), GROVE_LOOP_ENTRY(flat_scale),
    GROVE_LOOP_ENTRY(flat_look_up)};
