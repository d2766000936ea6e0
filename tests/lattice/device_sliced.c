/* What the shared cases are too small to reach: full endings, groups of several passes, and tiles
 * that are split, taken in portions or run again for want of memory. */
#include "lattice/boards.h"
#include "lattice/drive.h"
#include "lattice/units.h"
#include "support/need_gpu.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const char least_memory[] = "40000000", small_card[] = "7500000000";

static uint32_t lanes;

static bool gpu_is_emulated(void) {
    test_need_gpu();
    grove_gpu_info info;
    CHECK_OK(grove_gpu_describe(0, &info));
    lanes = info.lanes;
    return strstr(info.name, "emulator") != NULL;
}

/* Scheme 2 is taken where there is one. */
static const grove_lattice *lattice_of(uint32_t n, uint32_t scheme, grove_lattice_kernel kernel) {
    const grove_board board = grove_board_open(n);
    return scheme == 2 && grove_lattice_can_wrap(&board, true)
               ? lattice_create_wrapped(n, kernel)
               : lattice_create(&board, true, kernel);
}

static grove_count sum_by(uint32_t n, uint32_t scheme, grove_lattice_kernel kernel,
                          grove_lattice_ending ending, const grove_lattice_node *box) {
    const grove_lattice *lattice = lattice_of(n, scheme, kernel);
    lattice_force_ending(lattice, ending);
    const grove_count sum = drive_total(lattice, box, 1);
    lattice_destroy(lattice);
    return sum;
}

/* The least ordinals lie far from the centre, so they hold many placements. */
static grove_lattice_node box_of(uint32_t n, uint32_t scheme, uint32_t k, uint32_t a_length,
                                 uint32_t b_length) {
    const grove_lattice *lattice = lattice_of(n, scheme, GROVE_LATTICE_REFERENCE);
    const grove_lattice_layer *layer = lattice_layer_with(lattice, k) + lattice->wraps;
    grove_lattice_node box =
        grove_lattice_box_of(lattice, layer->first_part + layer->part_count / 4);
    box.a.end = box.a.begin + a_length;
    box.b.end = box.b.begin + b_length;
    lattice_destroy(lattice);
    return box;
}

static void check_box(uint32_t n, uint32_t scheme, uint32_t k, uint32_t a_length, uint32_t b_length,
                      grove_lattice_kernel oracle, const char *memory) {
    const grove_lattice_node box = box_of(n, scheme, k, a_length, b_length);
    test_context("N=%u scheme=%u part=%u with %s bytes", n, scheme, box.part, memory);
    CHECK_EQUAL(setenv("GROVE_TEST_DEVICE_BYTES", small_card, true), 0);
    const grove_count expected = sum_by(n, scheme, oracle, GROVE_LATTICE_FASTEST_ENDING, &box);
    CHECK(expected.low > 0);
    CHECK_EQUAL(setenv("GROVE_TEST_DEVICE_BYTES", memory, true), 0);
    /* No card with wider warps multiplies bit matrices, so there the solver has to fall back. */
    const grove_lattice_ending first =
        lanes == 32 ? GROVE_LATTICE_POPCOUNT_PAIRS : GROVE_LATTICE_MATRIX_TRIPLES;
    for (grove_lattice_ending ending = first; ending <= GROVE_LATTICE_MATRIX_TRIPLES; ending++)
        CHECK_COUNT(sum_by(n, scheme, GROVE_LATTICE_SLICED, ending, &box), expected);
}

static void large_groups_in_little_memory(void) {
    if (gpu_is_emulated()) {
        check_box(20, 1, 7, 1, 9, GROVE_LATTICE_PORTABLE, least_memory);
        check_box(22, 2, 6, 1, 2, GROVE_LATTICE_PORTABLE, least_memory);
        return;
    }
    check_box(24, 1, 8, 1, 40, GROVE_LATTICE_PORTABLE, least_memory);
    check_box(26, 2, 7, 30, 300, GROVE_LATTICE_SEARCH, least_memory);
    check_box(30, 2, 9, 1, 3, GROVE_LATTICE_SEARCH, "200000000");
}

static void whole_tiles_on_a_card_of_8_gb(void) {
    if (gpu_is_emulated()) {
        check_box(16, 1, 4, 20, 30, GROVE_LATTICE_PORTABLE, least_memory);
        check_box(16, 2, 4, 20, 30, GROVE_LATTICE_PORTABLE, least_memory);
        return;
    }
    for (uint32_t n = 25; n <= GROVE_QUEENS_MAX_N; n++)
        check_box(n, 2, n / 4 + 1, n < 30 ? 20 : 4, n < 30 ? 300 : 100, GROVE_LATTICE_SEARCH,
                  small_card);
}

/* Its groups run from a few items to several hundred. */
static void groups_of_several_passes(void) {
    (void)gpu_is_emulated();
    check_box(25, 1, 6, 1, 1, GROVE_LATTICE_REFERENCE, least_memory);
}

/* With 13 free columns, a pass of population counts has one strip. Only five outer queens on the
 * largest board overfill it, and rarely: the seed plants a solution whose unit does. Most dark
 * squares are blocked, to keep that colour quick. */
static void large_groups_with_many_free_columns(void) {
    enum { N = 32, K = 5, SEED = 110 };
    (void)gpu_is_emulated();
    CHECK_EQUAL(setenv("GROVE_TEST_DEVICE_BYTES", "200000000", true), 0);
    grove_random random = {SEED};
    uint32_t solution[N];
    CHECK(board_find_solution(N, K, &random, solution));
    grove_board board = board_random(N, 0.1, false, &random);
    for (uint32_t row = 0; row < N; row++)
        board.allowed[row] |= 0x55555555U << row % 2 | 1U << solution[row];

    const grove_lattice *model = lattice_create(&board, false, GROVE_LATTICE_REFERENCE);
    const grove_lattice *sliced = lattice_like(model, GROVE_LATTICE_SLICED);
    lattice_force_ending(sliced, GROVE_LATTICE_POPCOUNT_PAIRS);
    const grove_lattice_node unit = unit_of_solution(model, solution);
    CHECK_COUNT(drive_total(sliced, &unit, 1), drive_total(model, &unit, 1));
    lattice_destroy(sliced);
    lattice_destroy(model);
}

static uint32_t at_most(uint32_t most, grove_lattice_range range) {
    return grove_lattice_length(range) < most ? grove_lattice_length(range) : most;
}

/* The last units of parts that are spread evenly over scheme 1. */
static grove_count sum_of_sample(uint32_t n) {
    enum { PARTS = 24, MOST_A = 40, MOST_B = 300 };
    const grove_lattice *lattice = lattice_of(n, 1, GROVE_LATTICE_SLICED);
    grove_lattice_node boxes[PARTS];
    for (uint32_t i = 0; i < PARTS; i++) {
        grove_lattice_node *box = &boxes[i];
        *box =
            grove_lattice_box_of(lattice, (2 * i + 1) * lattice->problem.part_count / (2 * PARTS));
        box->a.begin = box->a.end - at_most(MOST_A, box->a);
        box->b.begin = box->b.end - at_most(MOST_B, box->b);
    }
    const grove_count sum = drive_total(lattice, boxes, PARTS);
    lattice_destroy(lattice);
    return sum;
}

static void samples_have_the_sums_of_release_1(void) {
    if (gpu_is_emulated())
        test_skip(TEST_NEEDS_GPU);
    CHECK_EQUAL(unsetenv("GROVE_TEST_DEVICE_BYTES"), 0);
    CHECK_COUNT(sum_of_sample(28), grove_count_of(11643440769700));
    CHECK_COUNT(sum_of_sample(30), grove_count_of(236053240321828));
}

static grove_batch_limits limits_of(uint32_t n, uint32_t scheme, grove_lattice_kernel kernel,
                                    bool second_opinion) {
    const grove_lattice *lattice = lattice_of(n, scheme, kernel);
    grove_device device = {.sharers = 1, .second_opinion = second_opinion};
    grove_batch_limits limits;
    grove_worker_state *state = NULL;
    CHECK_OK(grove_gpu_open(0, &device.gpu));
    CHECK_OK(lattice->problem.calls->open(&lattice->problem, &device, &limits, &state));
    lattice->problem.calls->close(state);
    grove_gpu_close(device.gpu);
    lattice_destroy(lattice);
    return limits;
}

/* Only the sliced kernel asks for large boxes. */
static bool slices(uint32_t n, uint32_t scheme, grove_lattice_kernel kernel, bool second_opinion) {
    return limits_of(n, scheme, kernel, second_opinion).least_weight > 0;
}

static void a_second_opinion_takes_the_other_kernel(void) {
    (void)gpu_is_emulated();
    CHECK_EQUAL(setenv("GROVE_TEST_DEVICE_BYTES", least_memory, true), 0);
    for (uint32_t second = 0; second < 2; second++) {
        CHECK_EQUAL(slices(24, 1, GROVE_LATTICE_FASTEST, second), second);
        CHECK_EQUAL(slices(24, 2, GROVE_LATTICE_FASTEST, second), !second);
        CHECK_EQUAL(slices(25, 1, GROVE_LATTICE_SEARCH, second), second);
        CHECK_EQUAL(slices(8, 2, GROVE_LATTICE_SLICED, second), !second);
    }
}

int main(void) {
    RUN(large_groups_in_little_memory);
    RUN(whole_tiles_on_a_card_of_8_gb);
    RUN(groups_of_several_passes);
    RUN(large_groups_with_many_free_columns);
    RUN(samples_have_the_sums_of_release_1);
    RUN(a_second_opinion_takes_the_other_kernel);
    return test_finish();
}
