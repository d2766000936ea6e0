/* One colour of a tile is tallied by d, each tally is scaled by its cell's multiplicity, and the
 * other colour's counts are multiplied by the results. */
#include "problems/queens/lattice/cpu/tiles.h"

#include "problems/queens/lattice/cpu/count.h"
#include "problems/queens/lattice/cpu/memory.h"
#include "problems/queens/lattice/nodes.h"

#include <inttypes.h>
#include <string.h>

enum {
    TIE_COUNTS = 3, /* none, one or both of a and b may be tied */
    TALLY_BITS = 29 /* a multiplicity takes the other three */
};

struct grove_cpu_tiles {
    const grove_lattice *lattice;
    const grove_cpu_sliced_kernel *kernel;
    grove_cpu_counter *counter;
    grove_cpu_row_set *row_sets[2]; /* by parity */
    uint32_t *table;
    uint32_t table_room;

    /* Of the part at hand. A unit has a tally for each d in the rule's range, then for each other
     * d, then zeros up to a whole vector. */
    const grove_lattice_layer *layer;
    grove_lattice_rule rule;
    uint32_t unit_entries;
    uint16_t *entries[2];     /* light's by d, and dark's by its complement */
    uint32_t *multiplicities; /* by ties and entry: scheme 2's, or else 1; 0 if not counted */
};

/* Row 0 is a key's lowest bit, so a wrapped form shares every row but the last with its set. */
static grove_cpu_branch list_row_sets(const grove_lattice_list *list, grove_lattice_range range,
                                      uint32_t key_flip, grove_cpu_row_set *room) {
    grove_cpu_row_set *end = room;
    for (uint32_t ordinal = range.begin; ordinal < range.end; ordinal++) {
        const uint32_t key = list->keys[ordinal] ^ key_flip;
        *end++ = (grove_cpu_row_set){2 * key, ordinal - range.begin};
        if (list->marks[ordinal] & GROVE_LATTICE_WRAPS && key & 1)
            *end++ = (grove_cpu_row_set){2 * key - 1, ordinal - range.begin};
    }
    return (grove_cpu_branch){room, end, 0, GROVE_CPU_MOST_ROWS};
}

/* The lattice of one colour on the rows of one parity. A tile's table runs by a, then by b. */
static grove_cpu_side side_of(const grove_cpu_tiles *self, const grove_lattice_node *tile,
                              bool dark, uint32_t row_parity) {
    const grove_lattice *lattice = self->lattice;
    const grove_lattice_list *list = row_parity ? &self->layer->odd : &self->layer->even;
    const grove_lattice_range range = row_parity ? tile->b : tile->a;
    const uint32_t lines = grove_lattice_lines(lattice, row_parity);
    const uint32_t column_parity = row_parity ^ dark;
    grove_cpu_side side = {
        .all = list_row_sets(list, range, dark ? grove_bits_below(lines) : 0,
                             self->row_sets[row_parity]),
        .stride = self->unit_entries * (row_parity ? 1 : grove_lattice_length(tile->b)),
    };
    for (uint32_t i = 0; i < lines; i++)
        side.rows[lines - i] = grove_lattice_row_of(
            lattice, 2U * lattice->centre_first[row_parity][i] + row_parity, column_parity);
    if (lattice->wraps)
        side.rows[0] = grove_lattice_row_of(lattice, lattice->board.n, column_parity);
    return side;
}

static grove_cpu_colour count_colour(const grove_cpu_tiles *self, const grove_lattice_node *tile,
                                     bool dark, bool tallies) {
    const uint32_t lines = self->lattice->even_lines;
    const uint32_t columns =
        self->layer->even.sets[self->rule.c.ordinal] ^ (dark ? grove_bits_below(lines) : 0);
    grove_cpu_colour colour = {
        .inner = side_of(self, tile, dark, dark),
        .outer = side_of(self, tile, dark, !dark),
        .inner_columns = {columns, grove_lattice_wrapped(columns, self->rule.c.marks, lines)},
        .outer_columns = grove_bits_below(self->lattice->odd_lines),
        .entries = self->entries[dark],
        .counted_entries = self->rule.d_end - self->rule.d_begin,
        .table = self->table,
        .tallies = tallies,
    };
    grove_cpu_count_colour(self->counter, &colour);
    return colour;
}

static uint32_t multiplicity_of(const grove_cpu_tiles *self, grove_lattice_entry a,
                                grove_lattice_entry b, uint32_t entry) {
    return grove_lattice_multiplicity(
        &self->rule, a, b, grove_lattice_entry_at(&self->layer->odd, self->rule.d_begin + entry));
}

static uint32_t *multiplicities_of(const grove_cpu_tiles *self, uint32_t tied_row_sets) {
    return self->multiplicities + (size_t)tied_row_sets * self->unit_entries;
}

/* In scheme 1, only the two ends of the range of d can differ from the rest of an untied unit. */
static void scale_unit(const grove_cpu_tiles *self, grove_lattice_entry a, grove_lattice_entry b,
                       uint32_t *tallies) {
    const grove_lattice_rule *rule = &self->rule;
    const uint32_t last = rule->d_end - rule->d_begin - 1;
    const uint32_t ties = grove_lattice_is_tied(rule, a) + grove_lattice_is_tied(rule, b);
    if (self->lattice->wraps) {
        self->kernel->scale(tallies, multiplicities_of(self, ties), 1, self->unit_entries);
        return;
    }
    if (ties > 0 || last < 2) {
        self->kernel->scale(tallies, self->multiplicities, 1, self->unit_entries);
        for (uint32_t entry = 0; entry <= last; entry++)
            if (tallies[entry] != 0)
                tallies[entry] *= multiplicity_of(self, a, b, entry);
        return;
    }
    const uint32_t at_first = tallies[0] * multiplicity_of(self, a, b, 0);
    const uint32_t at_last = tallies[last] * multiplicity_of(self, a, b, last);
    self->kernel->scale(tallies, self->multiplicities, multiplicity_of(self, a, b, 1),
                        self->unit_entries);
    tallies[0] = at_first;
    tallies[last] = at_last;
}

static grove_status add_tile(const grove_cpu_tiles *self, const grove_lattice_node *tile,
                             grove_count *sum) {
    /* The colour with more queens goes first, as it may have no placement at all. */
    const bool tally_dark =
        4 * self->layer->k + 2 * (self->lattice->board.n % 2) < self->lattice->board.n;
    memset(self->table, 0, grove_lattice_units(tile) * self->unit_entries * sizeof *self->table);
    const uint32_t tally_bits = count_colour(self, tile, tally_dark, true).tally_bits;
    if (tally_bits == 0)
        return GROVE_OK;
    if (tally_bits >> TALLY_BITS)
        return GROVE_FAIL(GROVE_CHECK_FAILED,
                          "a tally in part %" PRIu32 " passed 2^%d; use --kernel reference",
                          tile->part, TALLY_BITS);
    uint32_t *tallies = self->table;
    for (uint32_t a = tile->a.begin; a < tile->a.end; a++)
        for (uint32_t b = tile->b.begin; b < tile->b.end; b++, tallies += self->unit_entries)
            scale_unit(self, grove_lattice_entry_at(&self->layer->even, a),
                       grove_lattice_entry_at(&self->layer->odd, b), tallies);
    *sum = grove_count_add(*sum, count_colour(self, tile, !tally_dark, false).sum);
    return GROVE_OK;
}

static grove_status add_box(const grove_cpu_tiles *self, const grove_lattice_node *box,
                            grove_tally *tally) {
    if (grove_lattice_units(box) * self->unit_entries <= self->table_room) {
        grove_count *units = &tally->counters[GROVE_LATTICE_UNITS];
        *units = grove_count_add(*units, grove_count_of(grove_lattice_units(box)));
        return add_tile(self, box, &tally->counters[GROVE_LATTICE_SOLUTIONS]);
    }
    grove_lattice_node halves[2];
    size_t count = 0;
    grove_lattice_split(&self->lattice->problem, box, halves, &count, tally);
    for (size_t i = 0; i < count; i++)
        GROVE_TRY(add_box(self, &halves[i], tally));
    return GROVE_OK;
}

static void enter_part(grove_cpu_tiles *self, uint32_t part) {
    const grove_lattice_rule *rule = &self->rule;
    self->layer = grove_lattice_layer_of(self->lattice, part);
    self->rule = grove_lattice_rule_of(self->lattice, part);
    const uint32_t d_count = self->layer->all_odd_sets;
    self->unit_entries = (uint32_t)grove_cpu_round_up(d_count, self->kernel->words);
    for (uint32_t d = 0; d < d_count; d++) {
        const uint32_t set = self->layer->odd.sets[d];
        self->entries[0][set] = self->entries[1][set ^ grove_bits_below(self->lattice->odd_lines)] =
            (uint16_t)((d < rule->d_begin ? d + d_count : d) - rule->d_begin);
    }
    memset(self->multiplicities, 0, sizeof *self->multiplicities * TIE_COUNTS * self->unit_entries);
    for (uint32_t d = rule->d_begin; d < rule->d_end; d++) {
        const uint32_t tied =
            grove_lattice_is_tied(rule, grove_lattice_entry_at(&self->layer->odd, d));
        for (uint32_t ties = 0; ties < TIE_COUNTS; ties++)
            multiplicities_of(self, ties)[d - rule->d_begin] =
                self->lattice->wraps ? grove_lattice_tier_multiplicity(ties, tied) : 1;
    }
}

grove_status grove_cpu_tiles_count(grove_cpu_tiles *self, const grove_lattice_node *box,
                                   grove_tally *tally) {
    enter_part(self, box->part);
    return add_box(self, box, tally);
}

grove_cpu_tiles *grove_cpu_tiles_create(const grove_lattice *lattice, grove_cpu_kernels kernels,
                                        grove_cpu_tuning tuning) {
    grove_cpu_tiles *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const uint32_t most_sets = grove_cpu_most_sets(lattice);
    self->lattice = lattice;
    self->counter = grove_cpu_counter_create(lattice, kernels, tuning);
    self->kernel = kernels.sliced;
    self->table_room = tuning.tile_tallies > most_sets ? tuning.tile_tallies : most_sets;
    for (size_t i = 0; i < 2; i++) {
        self->row_sets[i] = malloc(sizeof(grove_cpu_row_set) * 2 * most_sets);
        self->entries[i] = malloc(sizeof(uint16_t) << lattice->odd_lines);
    }
    self->table = grove_cpu_allocate(sizeof *self->table * self->table_room);
    self->multiplicities =
        grove_cpu_allocate(sizeof *self->multiplicities * TIE_COUNTS * most_sets);
    if (!self->counter || !self->row_sets[0] || !self->row_sets[1] || !self->table ||
        !self->entries[0] || !self->entries[1] || !self->multiplicities) {
        grove_cpu_tiles_destroy(self);
        return NULL;
    }
    return self;
}

void grove_cpu_tiles_destroy(grove_cpu_tiles *self) {
    grove_cpu_counter_destroy(self->counter);
    for (size_t i = 0; i < 2; i++) {
        free(self->row_sets[i]);
        free(self->entries[i]);
    }
    free(self->multiplicities);
    free(self->table);
    free(self);
}
