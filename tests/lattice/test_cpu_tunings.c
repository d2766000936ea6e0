/* The CPU solver chooses its kernels, and whether to slice, for itself. Here each choice is forced,
 * also with so little memory that every list is cut into portions. */
#include "lattice/boards.h"
#include "lattice/drive.h"
#include "lattice/units.h"
#include "problems/queens/lattice/cpu/tiles.h"
#include "problems/queens/lattice/reference.h"
#include "support/test.h"

#include <math.h>

enum { ROOMY = 1 << 16, BOX_SIDE = 40 };

static const struct {
    const char *name;
    grove_cpu_tuning tuning;
} tunings[] = {
    {"sliced in portions", {.tile_tallies = 1 << 11, .bundle_items = 40, .level_items = 64}},
    {"searched in portions", {ROOMY, ROOMY, 64, 0, INFINITY}},
    {"sliced", {ROOMY, ROOMY, ROOMY, 4 * ROOMY, 0}}};

enum { TUNINGS = sizeof tunings / sizeof *tunings };

static grove_cpu_kernels kernels[GROVE_CPU_MOST_KERNELS];
static size_t kernel_count;

static grove_count sum_of(const grove_lattice *lattice, grove_lattice_node box,
                          grove_cpu_kernels kernel, grove_cpu_tuning tuning) {
    grove_cpu_tiles *tiles = grove_cpu_tiles_create(lattice, kernel, tuning);
    CHECK(tiles != NULL);
    grove_tally tally = {0};
    CHECK_OK(grove_cpu_tiles_count(tiles, &box, &tally));
    grove_cpu_tiles_destroy(tiles);
    return tally.counters[GROVE_LATTICE_SOLUTIONS];
}

/* Returns whether the box holds a solution. */
static bool check_box(const grove_lattice *lattice, grove_lattice_node box, size_t first_tuning) {
    grove_count expected;
    CHECK_OK(grove_lattice_reference_sum(lattice, &box, &expected));
    for (size_t kernel = 0; kernel < kernel_count; kernel++) {
        for (size_t i = first_tuning; i < TUNINGS; i++) {
            test_context("kernel %zu, %s, part %u of %s", kernel, tunings[i].name, box.part,
                         lattice->job);
            CHECK_COUNT(sum_of(lattice, box, kernels[kernel], tunings[i].tuning), expected);
        }
    }
    return expected.low != 0;
}

static void keep_last(grove_lattice_range *range, uint32_t most) {
    if (grove_lattice_length(*range) > most)
        range->begin = range->end - most;
}

/* A box from each k, with more sets than any kernel has lanes if the part is large enough.
 * Destroys the lattice. */
static void check_each_k(const grove_lattice *lattice) {
    size_t occupied = 0;
    for (uint32_t k = lattice->layers[0].k; k <= lattice->layers[lattice->layer_count - 1].k; k++) {
        grove_lattice_node box =
            grove_lattice_box_of(lattice, lattice_layer_with(lattice, k)->first_part);
        keep_last(&box.a, k % 2 ? BOX_SIDE : BOX_SIDE / 4);
        keep_last(&box.b, k % 2 ? BOX_SIDE / 4 : BOX_SIDE);
        occupied += check_box(lattice, box, 0);
    }
    CHECK(occupied > 0);
    lattice_destroy(lattice);
}

static void boxes_of_both_schemes(void) {
    for (uint32_t n = 14; n <= 17; n++) {
        const grove_board board = grove_board_open(n);
        check_each_k(lattice_create(&board, true, GROVE_LATTICE_REFERENCE));
        if (grove_lattice_can_wrap(&board, true))
            check_each_k(lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE));
    }
}

static void boxes_of_a_blocked_board(void) {
    grove_random random = {1};
    const grove_board board = board_random(17, 0.9, false, &random);
    check_each_k(lattice_create(&board, false, GROVE_LATTICE_REFERENCE));
}

/* These have the last diagonals and the most columns. Portions of them would take too long. */
static void planted_units_of_the_largest_boards(void) {
    grove_random random = {2};
    for (uint32_t n = GROVE_QUEENS_MAX_N - 1; n <= GROVE_QUEENS_MAX_N; n++) {
        for (uint32_t k = 5; k <= 8; k += 3) {
            uint32_t solution[GROVE_QUEENS_MAX_N];
            CHECK(board_find_solution(n, k, &random, solution));
            grove_board board = board_random(n, 0.35, false, &random);
            for (uint32_t row = 0; row < n; row++)
                board.allowed[row] |= 1U << solution[row];
            const grove_lattice *lattice = lattice_create(&board, false, GROVE_LATTICE_REFERENCE);
            CHECK(check_box(lattice, unit_of_solution(lattice, solution), TUNINGS - 1));
            lattice_destroy(lattice);
        }
    }
}

static bool dark_wraps(const grove_lattice_list *even, uint32_t ordinal) {
    return even->marks[ordinal] & GROVE_LATTICE_WRAPS && !(even->sets[ordinal] & 1);
}

/* Dark has both row N and column N here. The reference would take
 * too long, so the search stands in for it. */
static void a_unit_that_wraps_both_ways_at_the_largest_n(void) {
    const grove_lattice *lattice = lattice_create_wrapped(30, GROVE_LATTICE_REFERENCE);
    const grove_lattice_layer *layer = lattice_layer_with(lattice, 8);
    uint32_t part = layer->first_part;
    while (!dark_wraps(&grove_lattice_layer_of(lattice, part)->even,
                       grove_lattice_rule_of(lattice, part).c.ordinal))
        part++;
    layer = grove_lattice_layer_of(lattice, part);
    grove_lattice_node unit = {part, {layer->even.count / 2, 0}, {layer->odd.count / 2, 0}};
    while (!dark_wraps(&layer->even, unit.a.begin))
        unit.a.begin++;
    unit.a.end = unit.a.begin + 1;
    unit.b.end = unit.b.begin + 1;
    const grove_count searched = sum_of(lattice, unit, kernels[0], tunings[1].tuning);
    CHECK(searched.low != 0);
    for (size_t kernel = 0; kernel < kernel_count; kernel++)
        CHECK_COUNT(sum_of(lattice, unit, kernels[kernel], tunings[TUNINGS - 1].tuning), searched);
    lattice_destroy(lattice);
}

int main(void) {
    kernel_count = grove_cpu_list_kernels(kernels);
    RUN(boxes_of_both_schemes);
    RUN(boxes_of_a_blocked_board);
    RUN(planted_units_of_the_largest_boards);
    RUN(a_unit_that_wraps_both_ways_at_the_largest_n);
    return test_finish();
}
