/* Each colour of a unit by plain backtracking on the real board: light placements are tallied by
 * their odd columns d, and each dark placement adds the tally of the columns it leaves, times its
 * multiplicity. Tallies rise by 1, so none can reach 2^61.
 *
 * A unit of scheme 2 stands for up to four images. The fast solvers count them all at once, by
 * wrapping line 0; here each is counted by itself, on the board as it is. */
#include "problems/queens/lattice/reference.h"

#include "problems/queens/lattice/solver.h"

#include <stdlib.h>

enum { LAST_ROW = GROVE_QUEENS_MAX_N - 1, MOST_NODES = 64, SAMPLE_DRAWS = 256, SAMPLE_PROBES = 64 };

/* One colour's rows, inner lattice first, and the columns that each may use. */
typedef struct colour {
    uint32_t count;
    uint32_t rows[GROVE_QUEENS_MAX_N], allowed[GROVE_QUEENS_MAX_N];
    bool dark;
} colour;

typedef struct position {
    uint64_t rising, falling;
    uint32_t columns;
    uint32_t odd_set; /* the odd columns again, as a set of lines */
} position;

typedef struct sums {
    uint64_t *tallies; /* by d */
    uint32_t all_odd;
    grove_count total;
} sums;

static uint32_t columns_of(uint32_t set, uint32_t parity) {
    uint32_t columns = 0;
    for (uint32_t i = 0; i < GROVE_LATTICE_MAX_LINES; i++)
        columns |= (set >> i & 1) << (2 * i + parity);
    return columns;
}

static void add_rows(const grove_lattice *lattice, colour *queens, uint32_t parity, uint32_t set,
                     uint32_t columns) {
    for (uint32_t i = 0; i < grove_lattice_lines(lattice, parity); i++) {
        const uint32_t bit = lattice->centre_first[parity][i], row = 2 * bit + parity;
        if (set >> bit & 1) {
            queens->rows[queens->count] = row;
            queens->allowed[queens->count++] = lattice->board.allowed[row] & columns;
        }
    }
}

/* The light lines of a unit, or of one of its images. */
typedef struct image {
    uint32_t a, b, c;
} image;

/* Takes line r to N - r, and leaves line 0. */
static uint32_t mirrored(const grove_lattice *lattice, uint32_t set, uint32_t parity) {
    const uint32_t n = lattice->board.n;
    uint32_t result = 0;
    for (uint32_t line = parity; line < n; line += 2)
        result |= (set >> line / 2 & 1) << (n - line) % n / 2;
    return result;
}

static image image_of(const grove_lattice *lattice, const grove_lattice_node *unit, bool rows,
                      bool columns) {
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, unit->part);
    const uint32_t a = layer->even.sets[unit->a.begin], b = layer->odd.sets[unit->b.begin];
    const uint32_t c = layer->even.sets[grove_lattice_rule_of(lattice, unit->part).c.ordinal];
    return (image){rows ? mirrored(lattice, a, 0) : a, rows ? mirrored(lattice, b, 1) : b,
                   columns ? mirrored(lattice, c, 0) : c};
}

static colour colour_of(const grove_lattice *lattice, image light, bool dark) {
    colour queens = {.dark = dark};
    if (dark) {
        add_rows(lattice, &queens, 1, ~light.b, columns_of(~light.c, 0));
        add_rows(lattice, &queens, 0, ~light.a, columns_of(UINT32_MAX, 1));
    } else {
        add_rows(lattice, &queens, 0, light.a, columns_of(light.c, 0));
        add_rows(lattice, &queens, 1, light.b, columns_of(UINT32_MAX, 1));
    }
    return queens;
}

static uint32_t free_columns(const colour *queens, uint32_t depth, const position *at) {
    const uint32_t row = queens->rows[depth];
    return queens->allowed[depth] &
           ~(at->columns | (uint32_t)(at->rising >> row | at->falling >> (LAST_ROW - row)));
}

static position with_queen(const position *at, uint32_t row, uint32_t column) {
    return (position){at->rising | UINT64_C(1) << (column + row),
                      at->falling | UINT64_C(1) << (column + LAST_ROW - row),
                      at->columns | 1U << column, at->odd_set | column % 2 << column / 2};
}

static void search(const colour *queens, uint32_t depth, const position *at, sums *found) {
    if (depth < queens->count) {
        for (uint32_t left = free_columns(queens, depth, at); left; left &= left - 1) {
            const position next = with_queen(at, queens->rows[depth], grove_bits_lowest(left));
            search(queens, depth + 1, &next, found);
        }
    } else if (queens->dark) {
        const uint64_t partners = found->tallies[found->all_odd & ~at->odd_set];
        found->total = grove_count_add(found->total, grove_count_of(partners));
    } else {
        found->tallies[at->odd_set]++;
    }
}

static void add_image(const grove_lattice *lattice, const grove_lattice_node *unit, bool rows,
                      bool columns, sums *found) {
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, unit->part);
    const grove_lattice_rule rule = grove_lattice_rule_of(lattice, unit->part);
    const grove_lattice_entry a = grove_lattice_entry_at(&layer->even, unit->a.begin);
    const grove_lattice_entry b = grove_lattice_entry_at(&layer->odd, unit->b.begin);
    const image lines = image_of(lattice, unit, rows, columns);
    const colour light = colour_of(lattice, lines, false), dark = colour_of(lattice, lines, true);
    const position empty = {0, 0, 0, 0};
    for (uint32_t d = 0; d <= rule.last; d++)
        found->tallies[layer->odd.sets[d]] = 0;
    search(&light, 0, &empty, found);
    for (uint32_t d = 0; d <= rule.last; d++)
        found->tallies[columns ? mirrored(lattice, layer->odd.sets[d], 1) : layer->odd.sets[d]] *=
            grove_lattice_multiplicity(&rule, a, b, grove_lattice_entry_at(&layer->odd, d));
    search(&dark, 0, &empty, found);
}

static uint32_t images_of(uint32_t marks) {
    return marks & GROVE_LATTICE_WRAPS ? 2 : 1;
}

static void add_unit(const grove_lattice *lattice, const grove_lattice_node *unit, sums *found) {
    const uint32_t a_marks = grove_lattice_layer_of(lattice, unit->part)->even.marks[unit->a.begin];
    const uint32_t c_marks = grove_lattice_rule_of(lattice, unit->part).c.marks;
    for (uint32_t rows = 0; rows < images_of(a_marks); rows++)
        for (uint32_t columns = 0; columns < images_of(c_marks); columns++)
            add_image(lattice, unit, rows, columns, found);
}

static grove_lattice_node unit_at(uint32_t part, uint32_t a, uint32_t b) {
    return (grove_lattice_node){part, {a, a + 1}, {b, b + 1}};
}

grove_status grove_lattice_reference_sum(const grove_lattice *lattice,
                                         const grove_lattice_node *box, grove_count *sum) {
    sums found = {.tallies = calloc((size_t)1 << lattice->odd_lines, sizeof *found.tallies),
                  .all_odd = grove_bits_below(lattice->odd_lines)};
    if (!found.tallies)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for the reference solver's table");
    for (uint32_t a = box->a.begin; a < box->a.end; a++) {
        for (uint32_t b = box->b.begin; b < box->b.end; b++) {
            const grove_lattice_node unit = unit_at(box->part, a, b);
            add_unit(lattice, &unit, &found);
        }
    }
    free(found.tallies);
    *sum = found.total;
    return GROVE_OK;
}

/* Knuth's estimate of the size of a search, from one random path down it. */
static double probe_steps(const colour *queens, grove_random *random) {
    position at = {0, 0, 0, 0};
    double width = 1, steps = 0;
    for (uint32_t depth = 0; depth < queens->count; depth++) {
        uint32_t choices = free_columns(queens, depth, &at);
        if (!choices)
            break;
        width *= grove_bits_count(choices);
        steps += width;
        for (uint32_t skip = grove_random_below(random, grove_bits_count(choices)); skip; skip--)
            choices &= choices - 1;
        at = with_queen(&at, queens->rows[depth], grove_bits_lowest(choices));
    }
    return steps;
}

static double estimate_steps(const grove_lattice *lattice, const grove_lattice_node *unit,
                             grove_random *random) {
    const image lines = image_of(lattice, unit, false, false);
    const colour light = colour_of(lattice, lines, false), dark = colour_of(lattice, lines, true);
    double steps = 0;
    for (uint32_t probe = 0; probe < SAMPLE_PROBES; probe++) {
        steps += probe_steps(&light, random);
        steps += probe_steps(&dark, random);
    }
    return steps / (double)SAMPLE_PROBES;
}

static grove_lattice_node random_unit(const grove_lattice *lattice,
                                      const grove_lattice_layer *layer, grove_random *random) {
    const uint32_t part = layer->first_part + grove_random_below(random, layer->part_count);
    const grove_lattice_node box = grove_lattice_box_of(lattice, part);
    const uint32_t a = box.a.begin + grove_random_below(random, grove_lattice_length(box.a));
    const uint32_t b = box.b.begin + grove_random_below(random, grove_lattice_length(box.b));
    return unit_at(part, a, b);
}

grove_lattice_node grove_lattice_sample_unit(const grove_lattice *lattice,
                                             const grove_lattice_layer *layer, double most_steps,
                                             grove_random *random) {
    grove_lattice_node cheapest = random_unit(lattice, layer, random);
    double least = estimate_steps(lattice, &cheapest, random);
    for (uint32_t draw = 1; draw < SAMPLE_DRAWS && least > most_steps; draw++) {
        const grove_lattice_node unit = random_unit(lattice, layer, random);
        const double steps = estimate_steps(lattice, &unit, random);
        if (steps < least) {
            least = steps;
            cheapest = unit;
        }
    }
    return cheapest;
}

static grove_status open_solver(const grove_lattice *lattice, const grove_device *device,
                                grove_batch_limits *limits, grove_worker_state **state) {
    (void)device;
    *limits = (grove_batch_limits){.most_nodes = MOST_NODES, .first_weight = 1};
    *state = (grove_worker_state *)lattice; /* only read */
    return GROVE_OK;
}

grove_status grove_lattice_submit_nothing(grove_worker_state *state, grove_batch *batch) {
    (void)state;
    batch->unfinished_count = 0;
    return GROVE_OK;
}

static grove_status collect(grove_worker_state *state, grove_batch *batch) {
    const grove_lattice_node *boxes = batch->nodes;
    for (size_t i = 0; i < batch->node_count; i++) {
        grove_count *counters = batch->tallies[i].counters;
        GROVE_TRY(
            grove_lattice_reference_sum(state, &boxes[i], &counters[GROVE_LATTICE_SOLUTIONS]));
        counters[GROVE_LATTICE_UNITS] = grove_count_of(grove_lattice_units(&boxes[i]));
    }
    return GROVE_OK;
}

static void close_solver(grove_worker_state *state) {
    (void)state;
}

const grove_lattice_solver grove_lattice_reference_solver = {
    open_solver, grove_lattice_submit_nothing, collect, close_solver};
