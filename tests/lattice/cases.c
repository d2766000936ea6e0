#include "lattice/cases.h"

#include "lattice/boards.h"
#include "lattice/drive.h"
#include "lattice/units.h"
#include "problems/queens/lattice/reference.h"
#include "problems/queens/published.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SOLVERS = 4, MOST_BOXES = 32, FIRST_LARGE_N = 24 };

typedef struct case_sizes {
    uint32_t whole_n, board_n, box_n, row_set_n; /* the largest board of each case */
    uint32_t box_side;
    uint32_t large_n_step; /* down from 32 */
    double planted_chance; /* of a square being open around a planted solution */
    double sample_steps;   /* for the reference, in a sampled unit */
    uint32_t sample_n;     /* the largest open board whose units are tried */
    bool plants_every_k;   /* else only the middle one */
} case_sizes;

static const case_sizes sizes_by_effort[] = {
    [CASES_EMULATED] = {10, 9, 16, 0, 4, 7, 0.3, 0, 24, false},
    [CASES_QUICK] = {13, 12, 20, 20, 6, 1, 0.35, 3e5, 25, true},
    [CASES_FULL] = {17, 14, 22, 24, 12, 1, 0.5, 5e6, 32, true},
};

static case_sizes sizes;
static case_solver chosen[MOST_SOLVERS];
static size_t chosen_count;

/* The same job as `model`, by one of the chosen solvers. */
static const grove_lattice *with_solver(const grove_lattice *model, size_t solver) {
    test_context("%s on %s", chosen[solver].name, model->job);
    const grove_lattice *lattice = lattice_like(model, chosen[solver].kernel);
    lattice_force_ending(lattice, chosen[solver].ending);
    return lattice;
}

/* Destroys the model. */
static void check_job(const grove_lattice *model, uint64_t expected) {
    for (size_t i = 0; i < chosen_count; i++) {
        const grove_lattice *lattice = with_solver(model, i);
        CHECK_COUNT(drive_whole(lattice), grove_count_of(expected));
        lattice_destroy(lattice);
    }
    lattice_destroy(model);
}

static void check_whole(const grove_board *board, bool symmetric, uint64_t expected) {
    check_job(lattice_create(board, symmetric, GROVE_LATTICE_REFERENCE), expected);
    if (grove_lattice_can_wrap(board, symmetric))
        check_job(lattice_create_wrapped(board->n, GROVE_LATTICE_REFERENCE), expected);
}

static void check_sums(const grove_lattice *model, const grove_lattice_node *boxes, size_t count,
                       const grove_count *expected) {
    for (size_t solver = 0; solver < chosen_count; solver++) {
        const grove_lattice *lattice = with_solver(model, solver);
        grove_count sums[MOST_BOXES];
        drive_boxes(lattice, boxes, count, sums);
        for (size_t i = 0; i < count; i++) {
            const grove_lattice_node *box = &boxes[i];
            test_context("%s, k=%u part=%u a=%u:%u b=%u:%u of %s", chosen[solver].name,
                         grove_lattice_layer_of(lattice, box->part)->k, box->part, box->a.begin,
                         box->a.end, box->b.begin, box->b.end, lattice->job);
            CHECK_COUNT(sums[i], expected[i]);
        }
        lattice_destroy(lattice);
    }
}

/* Returns how many of the boxes hold a solution. */
static size_t check_with_reference(const grove_lattice *model, const grove_lattice_node *boxes,
                                   size_t count) {
    grove_count expected[MOST_BOXES];
    size_t occupied = 0;
    for (size_t i = 0; i < count; i++) {
        CHECK_OK(grove_lattice_reference_sum(model, &boxes[i], &expected[i]));
        occupied += expected[i].low != 0;
    }
    check_sums(model, boxes, count, expected);
    return occupied;
}

static void whole_counts(void) {
    for (uint32_t n = 0; n <= sizes.whole_n; n++) {
        const grove_board board = grove_board_open(n);
        grove_published known;
        CHECK(grove_published_solutions(n, &known));
        check_whole(&board, true, known.value.low);
        if (n < sizes.whole_n)
            check_whole(&board, false, known.value.low);
    }
}

static void blocked_boards(void) {
    grove_random random = {1};
    for (uint32_t n = 1; n <= sizes.board_n; n++) {
        for (uint32_t symmetric = 0; symmetric < 2; symmetric++) {
            const grove_board board = board_random(n, 0.85, symmetric, &random);
            check_whole(&board, symmetric, board_count(&board));
        }
    }
    const grove_board closed = board_random(sizes.board_n, 0, false, &random);
    check_whole(&closed, false, 0);
}

/* Often at an end of `whole`, where the symmetry's ties are. */
static grove_lattice_range random_range(grove_lattice_range whole, grove_random *random) {
    const uint32_t room = grove_lattice_length(whole);
    const uint32_t length =
        1 + grove_random_below(random, room < sizes.box_side ? room : sizes.box_side);
    const uint32_t starts[] = {0, room - length, grove_random_below(random, room - length + 1)};
    const uint32_t begin = whole.begin + starts[grove_random_below(random, 3)];
    return (grove_lattice_range){begin, begin + length};
}

/* Destroys the model, and returns how many of its boxes held a solution. */
static size_t check_random_boxes(const grove_lattice *model, size_t count, grove_random *random) {
    grove_lattice_node boxes[MOST_BOXES];
    for (size_t i = 0; i < count; i++) {
        /* Neighbours in a batch often share their part. */
        const uint32_t part =
            i % 4 == 3 ? boxes[i - 1].part : grove_random_below(random, model->problem.part_count);
        boxes[i] = grove_lattice_box_of(model, part);
        boxes[i].a = random_range(boxes[i].a, random);
        boxes[i].b = random_range(boxes[i].b, random);
    }
    const size_t occupied = check_with_reference(model, boxes, count);
    lattice_destroy(model);
    return occupied;
}

static void random_boxes(void) {
    grove_random random = {2};
    size_t occupied = 0;
    for (uint32_t n = 11; n <= sizes.box_n; n++) {
        const bool symmetric = n % 3 != 0;
        const grove_board board = board_random(n, n % 5 ? 1 : 0.9, symmetric, &random);
        occupied += check_random_boxes(lattice_create(&board, symmetric, GROVE_LATTICE_REFERENCE),
                                       (size_t)2 * sizes.box_side, &random);
    }
    CHECK(occupied > sizes.box_n);
}

static void random_boxes_of_scheme_2(void) {
    grove_random random = {5};
    size_t occupied = 0;
    for (uint32_t n = 12; n <= sizes.box_n; n += 2)
        occupied += check_random_boxes(lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE),
                                       (size_t)2 * sizes.box_side, &random);
    CHECK(occupied > sizes.box_n / 4);
}

/* Random units of a lopsided k are nearly all empty, and would pass a solver that found nothing.
 * So one solution for each k is planted, on a board thinned to keep the reference quick. */
static void check_planted(uint32_t n, grove_random *random) {
    uint32_t solutions[GROVE_LATTICE_MAX_LINES + 1][GROVE_QUEENS_MAX_N];
    grove_board board = board_random(n, sizes.planted_chance, false, random);
    size_t count = 0;
    for (uint32_t k = 0; k <= n / 2; k++)
        if (grove_lattice_layer_possible(n, k))
            count += board_find_solution(n, k, random, solutions[count]);
    for (size_t i = 0; i < count; i++)
        for (uint32_t row = 0; row < n; row++)
            board.allowed[row] |= 1U << solutions[i][row];

    const grove_lattice *model = lattice_create(&board, false, GROVE_LATTICE_REFERENCE);
    grove_lattice_node units[MOST_BOXES];
    for (size_t i = 0; i < count; i++)
        units[i] = unit_of_solution(model, solutions[i]);
    CHECK(count >= 4);
    const size_t tried = sizes.plants_every_k ? count : 1;
    CHECK_EQUAL(check_with_reference(model, units + (count - tried) / 2, tried), tried);
    lattice_destroy(model);
}

static void planted_units_of_large_boards(void) {
    grove_random random = {3};
    for (uint32_t n = GROVE_QUEENS_MAX_N; n >= FIRST_LARGE_N; n -= sizes.large_n_step)
        check_planted(n, &random);
}

/* Destroys the model. Scheme 2 has many layers for each k, and the largest is tried. */
static void check_samples(const grove_lattice *model, double steps, grove_random *random) {
    grove_lattice_node units[MOST_BOXES];
    size_t count = 0;
    for (uint32_t k = model->layers[0].k; k <= model->layers[model->layer_count - 1].k; k++)
        units[count++] =
            grove_lattice_sample_unit(model, lattice_layer_with(model, k), steps, random);
    CHECK(check_with_reference(model, units, count) > 0);
    lattice_destroy(model);
}

static void sampled_units_of_every_layer(void) {
    grove_random random = {4};
    for (uint32_t n = FIRST_LARGE_N; n <= sizes.sample_n; n++) {
        const grove_board board = grove_board_open(n);
        check_samples(lattice_create(&board, true, GROVE_LATTICE_REFERENCE), sizes.sample_steps,
                      &random);
        if (grove_lattice_can_wrap(&board, true))
            check_samples(lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE),
                          sizes.sample_steps / 2, &random);
    }
}

/* The least and greatest k hold so few solutions that neither sampling nor planting meets one.
 * These units, without symmetry, were found by search; the sums are the reference's. N=28 has its
 * units in k = 4 and 10, since k = 3 and 11 are empty (see docs/schemes.md). */
static void rare_units_of_the_outermost_layers(void) {
    static const struct {
        uint32_t n, part, a, b, solutions;
    } rare[] = {
        {24, 55, 207, 211, 2},       {24, 3937, 2, 32, 8},       {25, 83, 655, 206, 170},
        {25, 7718, 15, 55, 7},       {26, 67, 283, 284, 30},     {26, 8005, 11, 22, 6},
        {27, 1, 933, 284, 187},      {27, 15806, 2, 4, 14},      {28, 463, 328, 712, 8742},
        {28, 15735, 287, 42, 26100}, {29, 41, 1364, 362, 125},   {29, 31079, 260, 131, 1249},
        {30, 83, 1364, 1270, 6186},  {30, 31591, 257, 96, 6},    {31, 959, 1286, 363, 195},
        {31, 63156, 293, 751, 3539}, {32, 4, 1741, 1726, 10953}, {32, 64091, 172, 125, 14933}};
    for (size_t i = 0; i < sizeof rare / sizeof *rare && rare[i].n <= sizes.sample_n; i++) {
        const grove_board board = grove_board_open(rare[i].n);
        const grove_lattice *model = lattice_create(&board, false, GROVE_LATTICE_REFERENCE);
        const grove_lattice_node unit = {
            rare[i].part, {rare[i].a, rare[i].a + 1}, {rare[i].b, rare[i].b + 1}};
        const grove_count expected = grove_count_of(rare[i].solutions);
        check_sums(model, &unit, 1, &expected);
        lattice_destroy(model);
    }
}

static void check_row_set(uint32_t n, uint32_t rows, uint64_t expected) {
    const grove_board board = grove_board_open(n);
    for (size_t solver = 0; solver < chosen_count; solver++) {
        const grove_lattice *lattice = lattice_create(&board, false, chosen[solver].kernel);
        lattice_force_ending(lattice, chosen[solver].ending);
        test_context("%s, rows %x of %s", chosen[solver].name, rows, lattice->job);
        const grove_lattice_layer *layer = layer_with_rows(lattice, rows);
        grove_lattice_node *units = calloc(layer->part_count, sizeof *units);
        CHECK(units != NULL);
        for (uint32_t i = 0; i < layer->part_count; i++) {
            units[i] = unit_with_rows(layer, rows);
            units[i].part += i;
        }
        CHECK_COUNT(drive_total(lattice, units, layer->part_count), grove_count_of(expected));
        free(units);
        lattice_destroy(lattice);
    }
}

/* Solutions whose light queens stand in exactly these rows, as pnqueens's kernel counts them. */
static void row_set_counts(void) {
    static const struct {
        uint32_t n, rows;
        uint64_t solutions;
    } known[] = {{20, 0xc58b, 82670},
                 {22, 0x3d66b, 4330015},
                 {23, 0x6a675, 24015174},
                 {24, 0x9bb65, 127707592}};
    for (size_t i = 0; i < sizeof known / sizeof *known && known[i].n <= sizes.row_set_n; i++)
        check_row_set(known[i].n, known[i].rows, known[i].solutions);
}

static void a_unit_above_32_bits(void) {
    const grove_board board = grove_board_open(31);
    const grove_lattice *model = lattice_create(&board, true, GROVE_LATTICE_REFERENCE);
    const grove_lattice_node unit = {14402, {4476, 4477}, {3463, 3464}};
    grove_count expected;
    CHECK_OK(grove_lattice_reference_sum(model, &unit, &expected));
    CHECK(expected.low / 8 > UINT32_MAX); /* even before its multiplicity */
    check_sums(model, &unit, 1, &expected);
    lattice_destroy(model);
}

void cases_run(const case_solver *solvers, size_t count, case_effort effort) {
    const char *only = getenv("KERNEL");
    sizes = sizes_by_effort[effort];
    chosen_count = 0;
    for (size_t i = 0; i < count; i++)
        if (grove_lattice_kernel_runs_here(solvers[i].kernel) &&
            (!only || strcmp(only, solvers[i].name) == 0))
            chosen[chosen_count++] = solvers[i];
    if (chosen_count == 0)
        return;
    RUN(whole_counts);
    RUN(blocked_boards);
    RUN(random_boxes);
    RUN(random_boxes_of_scheme_2);
    RUN(planted_units_of_large_boards);
    RUN(rare_units_of_the_outermost_layers);
    if (effort == CASES_EMULATED)
        return;
    RUN(sampled_units_of_every_layer);
    RUN(row_set_counts);
    if (effort == CASES_FULL)
        RUN(a_unit_above_32_bits);
}

void cases_run_on_cpu(case_effort effort) {
    static const case_solver solvers[] = {{"avx512", .kernel = GROVE_LATTICE_AVX512},
                                          {"avx2", .kernel = GROVE_LATTICE_AVX2},
                                          {"portable", .kernel = GROVE_LATTICE_PORTABLE}};
    cases_run(solvers, sizeof solvers / sizeof *solvers, effort);
}
