/* The layers, the symmetry and the parts, against brute force. */
#include "lattice/boards.h"
#include "lattice/drive.h"
#include "problems/queens/lattice/reference.h"
#include "problems/queens/lattice/sets.h"
#include "support/test.h"

#include <stdlib.h>

enum { BRUTE_FORCE_N = 13, CELL_BY_CELL_N = 14 };

static void the_reference_agrees_with_backtracking(void) {
    grove_random random = {1};
    for (uint32_t n = 0; n <= BRUTE_FORCE_N; n++) {
        for (uint32_t variant = 0; variant < 4; variant++) {
            const bool symmetric = variant & 1;
            const grove_board board = board_random(n, variant & 2 ? 0.8 : 1, symmetric, &random);
            const grove_lattice *lattice =
                lattice_create(&board, symmetric, GROVE_LATTICE_REFERENCE);
            test_context("%s", lattice->job);
            CHECK_COUNT(drive_whole(lattice), grove_count_of(board_count(&board)));
            lattice_destroy(lattice);
        }
    }
}

static void lopsided_layers_are_ruled_out(void) {
    static const struct {
        uint32_t n, least, most;
    } bounds[] = {{0, 0, 0},   {1, 0, 0},   {8, 1, 3},  {28, 3, 11},
                  {30, 4, 11}, {31, 3, 11}, {32, 4, 12}};
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++) {
        for (uint32_t k = 0; k <= GROVE_QUEENS_MAX_N; k++) {
            test_context("N=%u k=%u", bounds[i].n, k);
            CHECK_EQUAL(grove_lattice_layer_possible(bounds[i].n, k),
                        bounds[i].least <= k && k <= bounds[i].most);
        }
    }
}

/* The scheme for even N drops the lower layers in favour of their mirror images. */
static void even_boards_have_symmetric_bounds(void) {
    for (uint32_t n = 0; n <= GROVE_QUEENS_MAX_N; n += 2)
        for (uint32_t k = 0; k <= n / 2; k++)
            CHECK_EQUAL(grove_lattice_layer_possible(n, k),
                        grove_lattice_layer_possible(n, n / 2 - k));
}

static uint64_t images_of(grove_lattice_entry set) {
    return set.marks & GROVE_LATTICE_WRAPS ? 2 : 1;
}

/* Over every d, so that a cell outside the rule's range would show. Destroys the lattice. */
static uint64_t cells_stood_for(const grove_lattice *lattice) {
    uint64_t cells = 0;
    for (uint32_t part = 0; part < lattice->problem.part_count; part++) {
        const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, part);
        const grove_lattice_rule rule = grove_lattice_rule_of(lattice, part);
        const grove_lattice_node box = grove_lattice_box_of(lattice, part);
        for (uint32_t ordinal = box.a.begin; ordinal < box.a.end; ordinal++) {
            const grove_lattice_entry a = grove_lattice_entry_at(&layer->even, ordinal);
            for (uint32_t b = box.b.begin; b < box.b.end; b++)
                for (uint32_t d = 0; d <= rule.last; d++)
                    cells +=
                        images_of(a) * images_of(rule.c) *
                        grove_lattice_multiplicity(&rule, a, grove_lattice_entry_at(&layer->odd, b),
                                                   grove_lattice_entry_at(&layer->odd, d));
        }
    }
    lattice_destroy(lattice);
    return cells;
}

static void multiplicities_stand_for_every_cell(void) {
    for (uint32_t n = 0; n <= CELL_BY_CELL_N; n++) {
        const grove_board board = grove_board_open(n);
        const uint64_t all =
            cells_stood_for(lattice_create(&board, false, GROVE_LATTICE_REFERENCE));
        test_context("N=%u", n);
        CHECK_EQUAL(cells_stood_for(lattice_create(&board, true, GROVE_LATTICE_REFERENCE)), all);
        if (grove_lattice_can_wrap(&board, true))
            CHECK_EQUAL(cells_stood_for(lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE)), all);
    }
}

/* A list's sets, each with its images: those below the tier of c, and those in it. */
static void count_by_tier(const grove_lattice_list *list, grove_lattice_range range,
                          uint64_t counts[2]) {
    for (uint32_t ordinal = range.begin; ordinal < range.end; ordinal++) {
        const grove_lattice_entry set = grove_lattice_entry_at(list, ordinal);
        counts[(set.marks & GROVE_LATTICE_IN_TIER) != 0] += images_of(set);
    }
}

static uint64_t cells_stood_for_by_tier(const grove_lattice *lattice, uint32_t part) {
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, part);
    const grove_lattice_rule rule = grove_lattice_rule_of(lattice, part);
    const grove_lattice_node box = grove_lattice_box_of(lattice, part);
    uint64_t as[2] = {0, 0}, bs[2] = {0, 0}, ds[2] = {0, 0}, cells = 0;
    count_by_tier(&layer->even, box.a, as);
    count_by_tier(&layer->odd, box.b, bs);
    count_by_tier(&layer->odd, (grove_lattice_range){rule.d_begin, rule.d_end}, ds);
    for (uint32_t a = 0; a < 2; a++)
        for (uint32_t b = 0; b < 2; b++)
            for (uint32_t d = 0; d < 2; d++)
                cells += as[a] * bs[b] * ds[d] * grove_lattice_tier_multiplicity(a + b, d);
    return cells * images_of(rule.c);
}

/* The boards that are worth publishing have too many cells to visit one by one. */
static void scheme_2_stands_for_every_cell_of_large_boards(void) {
    for (uint32_t n = 4; n < GROVE_QUEENS_MAX_N; n += 2) {
        uint64_t all = 0, counted = 0;
        for (uint64_t k = 0, sets = 1; k <= n / 2; sets = sets * (n / 2 - k) / (k + 1), k++)
            all += grove_lattice_layer_possible(n, (uint32_t)k) ? sets * sets * sets * sets : 0;
        const grove_lattice *lattice = lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE);
        for (uint32_t part = 0; part < lattice->problem.part_count; part++)
            counted += cells_stood_for_by_tier(lattice, part);
        test_context("N=%u", n);
        CHECK_EQUAL(counted, all);
        lattice_destroy(lattice);
    }
}

static void the_reference_counts_scheme_2(void) {
    for (uint32_t n = 4; n <= BRUTE_FORCE_N; n += 2) {
        const grove_board board = grove_board_open(n);
        const grove_lattice *lattice = lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE);
        test_context("%s", lattice->job);
        CHECK_COUNT(drive_whole(lattice), grove_count_of(board_count(&board)));
        lattice_destroy(lattice);
    }
}

/* Turns the ring of lines by one, or mirrors it. */
static uint32_t moved(uint32_t set, uint32_t lines, bool mirrors) {
    uint32_t result = 0;
    for (uint32_t i = 0; i < lines; i++)
        result |= (set >> i & 1) << (mirrors ? lines - 1 - i : (i + 1) % lines);
    return result;
}

/* All of scheme 2 rests on this, and whole counts cannot check it for the large boards. */
static void tiers_ignore_turns_mirrors_and_complements(void) {
    static uint32_t tiers[1 << GROVE_LATTICE_MAX_LINES];
    for (uint32_t n = 4; n < GROVE_QUEENS_MAX_N; n += 2) {
        grove_lattice lattice = {.board.n = n, .wraps = true};
        const uint32_t lines = n / 2, all = grove_bits_below(lines);
        grove_lattice_order_lines(&lattice);
        for (uint32_t size = 0; size <= lines; size++) {
            const grove_lattice_sets sets = grove_lattice_sets_of(&lattice, size % 2, size);
            CHECK(sets.sets != NULL);
            for (const grove_lattice_set *set = sets.sets; set < sets.end; set++)
                tiers[set->lines] = set->tier;
            free(sets.sets);
        }
        for (uint32_t set = 0; set <= all; set++) {
            CHECK_EQUAL(tiers[moved(set, lines, false)], tiers[set]);
            CHECK_EQUAL(tiers[moved(set, lines, true)], tiers[set]);
            CHECK(2 * grove_bits_count(set) != lines || tiers[set ^ all] == tiers[set]);
        }
    }
}

static uint64_t fingerprint(const grove_lattice *lattice) {
    const grove_problem *problem = &lattice->problem;
    uint64_t hash = 0;
    for (const grove_lattice_layer *layer = lattice->layers;
         layer < lattice->layers + lattice->layer_count; layer++) {
        for (uint32_t i = 0; i < layer->even.count; i++)
            hash = grove_random_mix(hash + layer->even.sets[i]);
        for (uint32_t i = 0; i < layer->odd.count; i++)
            hash = grove_random_mix(hash + layer->odd.sets[i]);
    }
    for (uint32_t part = 0; part < problem->part_count; part++) {
        const grove_lattice_node box = grove_lattice_box_of(lattice, part);
        hash = grove_random_mix(
            hash + grove_lattice_order(box.a.begin, box.a.end, box.b.begin, box.b.end));
        hash = grove_random_mix(hash + problem->calls->part_cost(problem, part));
    }
    return hash;
}

/* Saved nodes and shards mean something else if this changes: that needs a new scheme. */
static void scheme_1_never_changes(void) {
    uint64_t hash = 0;
    for (uint32_t n = 0; n <= GROVE_QUEENS_MAX_N; n++) {
        for (uint32_t symmetric = 0; symmetric < 2; symmetric++) {
            const grove_board board = grove_board_open(n);
            const grove_lattice *lattice = lattice_create(&board, symmetric, GROVE_LATTICE_FASTEST);
            CHECK_CONTAINS(lattice->job, "scheme=1 ");
            CHECK(lattice->problem.part_count > 0);
            hash = grove_random_mix(hash + fingerprint(lattice));
            lattice_destroy(lattice);
        }
    }
    CHECK_EQUAL(hash, UINT64_C(8292447197206260150));
}

static void scheme_2_never_changes(void) {
    uint64_t hash = 0;
    for (uint32_t n = 4; n < GROVE_QUEENS_MAX_N; n += 2) {
        const grove_lattice *lattice = lattice_create_wrapped(n, GROVE_LATTICE_FASTEST);
        CHECK_CONTAINS(lattice->job, "scheme=2 ");
        hash = grove_random_mix(hash + fingerprint(lattice));
        for (uint32_t part = 0; part < lattice->problem.part_count; part++)
            hash = grove_random_mix(hash + grove_lattice_rule_of(lattice, part).c.ordinal);
        lattice_destroy(lattice);
    }
    CHECK_EQUAL(hash, UINT64_C(8359045722598167187));
}

static void unfit_boards_are_refused(void) {
    grove_problem *problem = NULL;
    grove_board board = grove_board_open(8);
    board.allowed[0] &= ~2U;
    CHECK_FAILS(grove_lattice_create(&board, true, GROVE_LATTICE_FASTEST, &problem),
                GROVE_BAD_INPUT, "not symmetric");
    board.n = GROVE_QUEENS_MAX_N + 1;
    CHECK_FAILS(grove_lattice_create(&board, false, GROVE_LATTICE_FASTEST, &problem),
                GROVE_BAD_INPUT, "at most 32");
}

static void samples_repeat_and_lie_in_their_layer(void) {
    const grove_board board = grove_board_open(GROVE_QUEENS_MAX_N);
    const grove_lattice *lattice = lattice_create(&board, true, GROVE_LATTICE_REFERENCE);
    for (uint32_t i = 0; i < lattice->layer_count; i++) {
        grove_random first = {i}, second = {i};
        const grove_lattice_layer *layer = &lattice->layers[i];
        const grove_lattice_node unit = grove_lattice_sample_unit(lattice, layer, 1e7, &first);
        const grove_lattice_node again = grove_lattice_sample_unit(lattice, layer, 1e7, &second);
        const grove_lattice_node box = grove_lattice_box_of(lattice, unit.part);
        CHECK(unit.part == again.part && unit.a.end == again.a.end && unit.b.end == again.b.end);
        CHECK(grove_lattice_layer_of(lattice, unit.part) == layer);
        CHECK_EQUAL(grove_lattice_units(&unit), 1);
        CHECK(box.a.begin <= unit.a.begin && unit.a.end <= box.a.end);
        CHECK(box.b.begin <= unit.b.begin && unit.b.end <= box.b.end);
    }
    lattice_destroy(lattice);
}

int main(void) {
    RUN(the_reference_agrees_with_backtracking);
    RUN(lopsided_layers_are_ruled_out);
    RUN(even_boards_have_symmetric_bounds);
    RUN(multiplicities_stand_for_every_cell);
    RUN(scheme_2_stands_for_every_cell_of_large_boards);
    RUN(the_reference_counts_scheme_2);
    RUN(tiers_ignore_turns_mirrors_and_complements);
    RUN(scheme_1_never_changes);
    RUN(scheme_2_never_changes);
    RUN(unfit_boards_are_refused);
    RUN(samples_repeat_and_lie_in_their_layer);
    return test_finish();
}
