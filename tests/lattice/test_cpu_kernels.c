/* The edges of the CPU solver that no real board reaches in a test's time. */
#include "lattice/drive.h"
#include "problems/queens/lattice/cpu/kernels.h"
#include "problems/queens/lattice/cpu/search/search.h"
#include "problems/queens/lattice/cpu/sliced/sliced.h"
#include "support/test.h"

static grove_cpu_searcher searcher;
static grove_cpu_kernels kernels[GROVE_CPU_MOST_KERNELS];
static size_t kernel_count;

static void check_fullest_list(const grove_cpu_search_kernel *kernel, size_t parent_count) {
    grove_cpu_list *parents = &searcher.inner[0], *children = &searcher.inner[1];
    for (uint32_t i = 0; i < GROVE_CPU_CHUNK; i++)
        parents->columns[i] = i << GROVE_LATTICE_MAX_LINES;
    const grove_lattice_row row = {grove_bits_below(GROVE_LATTICE_MAX_LINES), 16, 0};
    const size_t count = kernel->expand((grove_cpu_chunk){parents, 0, parent_count}, row, children,
                                        searcher.choices);
    CHECK_EQUAL(count, parent_count * GROVE_LATTICE_MAX_LINES);
    uint32_t seen[GROVE_CPU_CHUNK] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t queen = children->columns[i] & row.allowed;
        CHECK_EQUAL(children->rising[i], queen << row.rising);
        CHECK_EQUAL(children->falling[i], queen);
        seen[children->columns[i] >> GROVE_LATTICE_MAX_LINES] += queen;
    }
    for (size_t i = 0; i < parent_count; i++)
        CHECK_EQUAL(seen[i], row.allowed);
}

static void every_parent_can_have_16_children(void) {
    const size_t counts[] = {0, 1, 7, 17, GROVE_CPU_CHUNK - 1, GROVE_CPU_CHUNK};
    for (size_t kernel = 0; kernel < kernel_count; kernel++) {
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            test_context("kernel %zu, %zu parents", kernel, counts[i]);
            check_fullest_list(kernels[kernel].search, counts[i]);
        }
    }
}

/* So many that a lane's count of them passes 16 bits. */
enum { FREE_ITEMS = 1 << 19, ENTRIES = GROVE_CPU_MOST_WORDS };

/* Counts items that take no diagonal, on three rows so far apart that all six orders are safe. */
static grove_cpu_colour count_free_items(grove_cpu_kernels kernel, bool sliced, bool tallies,
                                         uint32_t *table) {
    static grove_cpu_item items[FREE_ITEMS];
    static const grove_cpu_row_set row_set = {.rows = 7};
    static const uint16_t entries[8];
    grove_cpu_bundle bundle = {.set_count = 1, .items = items, .starts = {0, FREE_ITEMS}};
    grove_cpu_colour colour = {.outer = {.rows = {{7, 0, 16}, {7, 8, 8}, {7, 16, 0}},
                                         .all = {&row_set, &row_set + 1, 0, GROVE_CPU_MOST_ROWS}},
                               .outer_columns = 7,
                               .entries = entries,
                               .counted_entries = 1,
                               .table = table,
                               .tallies = tallies};
    if (sliced) {
        const grove_board board = grove_board_open(6);
        const grove_lattice *lattice = lattice_create(&board, false, GROVE_LATTICE_PORTABLE);
        grove_cpu_slicer *slicer = grove_cpu_slicer_create(
            lattice, kernel.sliced, (grove_cpu_tuning){.level_items = FREE_ITEMS});
        CHECK(slicer != NULL);
        grove_cpu_slice_bundle(slicer, &colour, &bundle);
        grove_cpu_slicer_destroy(slicer);
        lattice_destroy(lattice);
    } else {
        searcher.kernel = kernel.search;
        grove_cpu_search_bundle(&searcher, &colour, &bundle);
    }
    return colour;
}

static void the_greatest_counts_are_exact_and_a_tally_that_wraps_is_seen(void) {
    const uint32_t placements = GROVE_CPU_ORDERS * FREE_ITEMS;
    for (size_t i = 0; i < 2 * kernel_count; i++) {
        const bool sliced = i % 2;
        test_context("kernel %zu, %s", i / 2, sliced ? "sliced" : "searched");
        uint32_t table[ENTRIES] = {UINT32_MAX};
        CHECK_COUNT(count_free_items(kernels[i / 2], sliced, false, table).sum,
                    grove_count_of((uint64_t)UINT32_MAX * placements));
        table[0] = 0U - placements / 2;
        CHECK(count_free_items(kernels[i / 2], sliced, true, table).tally_bits >> 31);
        CHECK_EQUAL(table[0], placements / 2);
    }
}

static size_t batch_room(grove_lattice_kernel kernel, bool second_opinion) {
    const grove_board board = grove_board_open(8);
    const grove_lattice *lattice = lattice_create(&board, true, kernel);
    const grove_device core = {.sharers = 1, .second_opinion = second_opinion};
    grove_batch_limits limits;
    grove_worker_state *state = NULL;
    CHECK_OK(lattice->problem.calls->open(&lattice->problem, &core, &limits, &state));
    lattice->problem.calls->close(state);
    lattice_destroy(lattice);
    return limits.most_nodes;
}

/* The two solvers are told apart by the batches that they ask for. */
static void a_second_opinion_takes_the_other_solver(void) {
    const size_t tuned = batch_room(GROVE_LATTICE_PORTABLE, false);
    const size_t reference = batch_room(GROVE_LATTICE_REFERENCE, false);
    CHECK(tuned != reference);
    CHECK_EQUAL(batch_room(GROVE_LATTICE_FASTEST, false), tuned);
    CHECK_EQUAL(batch_room(GROVE_LATTICE_SLICED, false), tuned);
    CHECK_EQUAL(batch_room(GROVE_LATTICE_FASTEST, true), reference);
    CHECK_EQUAL(batch_room(GROVE_LATTICE_REFERENCE, true), tuned);
}

int main(void) {
    kernel_count = grove_cpu_list_kernels(kernels);
    RUN(every_parent_can_have_16_children);
    RUN(the_greatest_counts_are_exact_and_a_tally_that_wraps_is_seen);
    RUN(a_second_opinion_takes_the_other_solver);
    return test_finish();
}
