#include "base/random.h"
#include "lattice/drive.h"
#include "problems/queens/lattice/sliced/plan.h"
#include "support/test.h"

#include <string.h>

static grove_line_sets lines;
static grove_planner planner;
static grove_plan plan;
static grove_sliced_row rows[GROVE_SLICED_LINES];
static uint8_t times_served[GROVE_LINE_SETS_MOST];
static uint32_t prefix_sets[GROVE_SLICED_LINES][GROVE_PLAN_MOST_SETS];

/* Each prefix has one parent, and adds a new row to it. */
static void trace_prefixes(void) {
    for (uint32_t depth = 0; depth < plan.last; depth++) {
        uint32_t adopted = 0;
        memset(prefix_sets[depth + 1], 0, sizeof *prefix_sets);
        for (uint32_t i = 0; i < plan.counts[depth]; i++) {
            const grove_sliced_prefix *parent = &plan.prefixes[depth][i];
            CHECK(parent->children > 0);
            for (uint32_t j = 0; j < parent->children; j++, adopted++) {
                const uint32_t child = parent->first_child + j;
                const uint32_t row = 1U << plan.prefixes[depth + 1][child].row.sum;
                CHECK(child < plan.counts[depth + 1]);
                CHECK_EQUAL(prefix_sets[depth + 1][child], 0);
                CHECK_EQUAL(prefix_sets[depth][i] & row, 0);
                prefix_sets[depth + 1][child] = prefix_sets[depth][i] | row;
            }
        }
        CHECK_EQUAL(adopted, plan.counts[depth + 1]);
    }
}

static uint32_t later_row(const grove_sliced_ending *ending, uint32_t index) {
    return 1U << ending->later[index].sum;
}

static uint32_t rows_of_completion(const grove_sliced_ending *ending, uint32_t completion) {
    if (plan.queens - plan.last == 3) {
        const uint32_t row = ending->triples.entries[completion] / GROVE_SLICED_LATER_ROWS;
        return later_row(ending, row) ^ later_row(ending, ending->triples.partners[row]) ^
               later_row(ending, ending->triples.entries[completion] % GROVE_SLICED_LATER_ROWS);
    }
    const uint32_t first = later_row(ending, ending->pairs.rows[completion] & 15);
    const uint32_t second = later_row(ending, ending->pairs.rows[completion] >> 4);
    CHECK(completion < GROVE_SLICED_PAIR_COMPLETIONS);
    CHECK_EQUAL(ending->pairs.gaps[completion], second / first);
    return first ^ second;
}

static uint32_t row_set_of(const grove_plan_request *request, uint32_t marked_ordinal) {
    const uint32_t ordinal = marked_ordinal % GROVE_SLICED_WRAPPED;
    const uint32_t set = request->list->sets[ordinal] ^ request->flip;
    return ordinal == marked_ordinal
               ? set
               : grove_lattice_wrapped(set, request->list->marks[ordinal], lines.lines);
}

static void check_ending(const grove_plan_request *request, uint32_t index) {
    const grove_sliced_ending *ending = &plan.endings[index];
    CHECK(0 < ending->count && ending->count <= ending->width);
    CHECK(ending->width <= GROVE_SLICED_COMPLETIONS);
    if (plan.last > 0) {
        const grove_sliced_prefix *parent = &plan.prefixes[plan.last - 1][ending->parent];
        CHECK(index - parent->first_child < parent->children);
    }
    for (uint32_t completion = 0; completion < ending->count; completion++) {
        CHECK_EQUAL(prefix_sets[plan.last][index] ^ rows_of_completion(ending, completion),
                    row_set_of(request, ending->ordinals[completion]));
        times_served[ending->ordinals[completion]]++;
    }
}

static void check_plan(const grove_lattice_list *list, uint32_t flip, grove_lattice_range range,
                       bool triples) {
    const grove_plan_request request = {&lines, rows, list, flip, range, triples};
    grove_plan_make(&planner, &request, &plan);
    trace_prefixes();
    memset(times_served, 0, sizeof times_served);
    for (uint32_t i = 0; i < plan.counts[plan.last]; i++)
        check_ending(&request, i);
    for (uint32_t ordinal = 0; ordinal < list->count; ordinal++) {
        const uint32_t wrapped = ordinal | GROVE_SLICED_WRAPPED;
        CHECK_EQUAL(times_served[ordinal], range.begin <= ordinal && ordinal < range.end);
        CHECK_EQUAL(times_served[wrapped], times_served[ordinal] && row_set_of(&request, wrapped));
    }
}

static const grove_lattice *open_lattice(uint32_t n) {
    const grove_board board = grove_board_open(n);
    const grove_lattice *lattice = lattice_create(&board, false, GROVE_LATTICE_REFERENCE);
    grove_line_sets_list(lattice, 1, &lines);
    return lattice;
}

static void every_row_set_is_served_once(void) {
    grove_random random = {1};
    for (uint32_t n = 8; n <= GROVE_QUEENS_MAX_N; n += 3) {
        const grove_lattice *lattice = open_lattice(n);
        for (uint32_t i = 0; i < 4 * lattice->layer_count; i++) {
            const grove_lattice_layer *layer = &lattice->layers[i / 4];
            const uint32_t begin = i % 4 ? grove_random_below(&random, layer->odd.count) : 0;
            const uint32_t most = i % 4 == 1 ? 5 : GROVE_PLAN_MOST_SETS;
            const uint32_t end = layer->odd.count - begin < most ? layer->odd.count : begin + most;
            test_context("N=%u k=%u ordinals %u:%u", n, layer->k, begin, end);
            if (layer->k >= 2)
                check_plan(&layer->odd, 0, (grove_lattice_range){begin, end}, (n + i) % 2);
        }
        lattice_destroy(lattice);
    }
}

static void wrapped_rows_are_served_too(void) {
    for (uint32_t n = 16; n < GROVE_QUEENS_MAX_N; n += 14) {
        const grove_lattice *lattice = lattice_create_wrapped(n, GROVE_LATTICE_REFERENCE);
        const grove_lattice_list *list = &lattice->layers[0].even;
        grove_line_sets_list(lattice, 0, &lines);
        for (uint32_t triples = 0; triples < 2; triples++)
            check_plan(list, grove_bits_below(n / 2), (grove_lattice_range){0, list->count / 2},
                       triples);
        lattice_destroy(lattice);
    }
}

/* The kernel's speed rests on this. */
static void a_long_range_shares_well(void) {
    const grove_lattice *lattice = open_lattice(28);
    const grove_lattice_range range = {0, 792};
    check_plan(&lattice_layer_with(lattice, 7)->odd, 0, range, false);
    CHECK(10 * plan.counts[plan.last] <= range.end);
    check_plan(&lattice_layer_with(lattice, 7)->odd, 0, range, true);
    CHECK(20 * plan.counts[plan.last] <= range.end);
    lattice_destroy(lattice);
}

int main(void) {
    for (uint32_t line = 0; line < GROVE_SLICED_LINES; line++)
        rows[line].sum = (uint8_t)line;
    RUN(every_row_set_is_served_once);
    RUN(wrapped_rows_are_served_too);
    RUN(a_long_range_shares_well);
    return test_finish();
}
