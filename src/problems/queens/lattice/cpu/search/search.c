/* A search, a row at a time, over lists of placements. Work is shared in two ways. The inner
 * placements of all a bundle's sets go into one list, each tagged with its set. And row sets
 * that agree on their central rows share the search of those rows. */
#include "problems/queens/lattice/cpu/search/search.h"

#include <string.h>

enum {
    TAG_SHIFT = GROVE_LATTICE_MAX_LINES,
    /* A sample need only be right within a factor of about two, and must cost next to nothing. */
    SAMPLE_ITEMS = 48,
    SAMPLE_ROW_SETS = 3
};

/* The search of one lattice. */
typedef struct walk {
    grove_cpu_searcher *searcher;
    const grove_lattice_row *rows;
    grove_cpu_list *lists; /* by level */
    grove_cpu_expand *expand_last;
    grove_cpu_sink *sink;
    void *context;
} walk;

static void descend(const walk *self, grove_cpu_branch sets, size_t count);

static void expand_chunk(const walk *self, grove_cpu_branch sets, grove_cpu_chunk parents) {
    for (const grove_cpu_row_set *first = sets.begin; first < sets.end;) {
        const grove_cpu_branch child = grove_cpu_child(sets, first);
        grove_cpu_expand *expand =
            grove_cpu_rows_left(child) ? self->searcher->kernel->expand : self->expand_last;
        descend(self, child,
                expand(parents, self->rows[child.row], &self->lists[child.level],
                       self->searcher->choices));
        first = child.end;
    }
}

/* Finishes the `count` placements in the list of this level. */
static void descend(const walk *self, grove_cpu_branch sets, size_t count) {
    const grove_cpu_list *list = &self->lists[sets.level];
    self->searcher->met[sets.level] += count;
    if (!grove_cpu_rows_left(sets)) {
        self->sink(self->context, sets.begin->set, list, count);
        return;
    }
    for (size_t at = 0; at < count; at += GROVE_CPU_CHUNK) {
        const size_t end = count - at < GROVE_CPU_CHUNK ? count : at + GROVE_CPU_CHUNK;
        expand_chunk(self, sets, (grove_cpu_chunk){list, at, end});
    }
}

void grove_cpu_search_inner(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                            grove_cpu_branch sets, grove_cpu_sink *sink, void *context) {
    const walk self = {
        searcher, colour->inner.rows, searcher->inner, searcher->kernel->expand, sink, context};
    /* An empty placement for each form of the columns, in which all others are taken. */
    grove_cpu_list *empty = &searcher->inner[0];
    for (size_t form = 0; form < 2; form++) {
        empty->columns[form] = ~colour->inner_columns[form];
        empty->rising[form] = empty->falling[form] = 0;
    }
    descend(&self, sets, colour->inner_columns[1] ? 2 : 1);
}

static size_t place_of(uint32_t columns, const uint16_t *entries, size_t stride) {
    return (columns >> TAG_SHIFT) * stride + entries[(uint16_t)columns];
}

/* The table is volatile so that no compiler imitates a gather, which is slower than plain loads. */
static void look_up_leaves(void *context, uint32_t set, const grove_cpu_list *placed,
                           size_t count) {
    grove_cpu_colour *colour = context;
    const volatile uint32_t *table = colour->table + (size_t)set * colour->outer.stride;
    const uint16_t *entries = colour->entries;
    const size_t stride = colour->inner.stride;
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sum += table[place_of(placed->columns[i], entries, stride)];
    colour->sum = grove_count_add(colour->sum, grove_count_of(sum));
}

static void tally_leaves(void *context, uint32_t set, const grove_cpu_list *placed, size_t count) {
    grove_cpu_colour *colour = context;
    uint32_t *table = colour->table + (size_t)set * colour->outer.stride;
    const uint16_t *entries = colour->entries;
    const size_t stride = colour->inner.stride;
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        bits |= ++table[place_of(placed->columns[i], entries, stride)];
    colour->tally_bits |= bits;
}

static walk outer_walk(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                       grove_cpu_sink *sink, void *context) {
    return (walk){
        searcher, colour->outer.rows, searcher->outer, searcher->kernel->expand_last, sink,
        context};
}

static void put_item(grove_cpu_list *list, size_t at, grove_cpu_item item, uint32_t columns) {
    list->columns[at] = columns;
    list->rising[at] = item.diagonals[0];
    list->falling[at] = item.diagonals[1];
}

void grove_cpu_search_bundle(grove_cpu_searcher *searcher, grove_cpu_colour *colour,
                             const grove_cpu_bundle *bundle) {
    const walk outer =
        outer_walk(searcher, colour, colour->tallies ? tally_leaves : look_up_leaves, colour);
    size_t count = 0;
    for (uint32_t set = 0; set < bundle->set_count; set++) {
        for (uint32_t at = bundle->starts[set]; at < bundle->starts[set + 1]; at++) {
            put_item(outer.lists, count, bundle->items[at], (bundle->first_set + set) << TAG_SHIFT);
            count += bundle->items[at].both != GROVE_CPU_PADDING;
            if (count == GROVE_CPU_CHUNK) {
                descend(&outer, colour->outer.all, count);
                count = 0;
            }
        }
    }
    descend(&outer, colour->outer.all, count);
}

static void drop_leaves(void *context, uint32_t set, const grove_cpu_list *placed, size_t count) {
    (void)context;
    (void)set;
    (void)placed;
    (void)count;
}

/* The middle of one of `parts` equal parts of a range. */
static size_t middle_of(size_t part, size_t parts, size_t length) {
    return (2 * part + 1) * length / (2 * parts);
}

void grove_cpu_sample_bundle(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                             const grove_cpu_bundle *bundle,
                             double placements[GROVE_LATTICE_MAX_LINES + 1]) {
    memset(searcher->met, 0, sizeof searcher->met);
    const walk outer = outer_walk(searcher, colour, drop_leaves, NULL);
    const grove_cpu_branch all = colour->outer.all;
    const size_t items = bundle->starts[bundle->set_count];
    const size_t samples = (size_t)SAMPLE_ROW_SETS * SAMPLE_ITEMS;
    for (size_t round = 0; round < SAMPLE_ROW_SETS; round++) {
        for (size_t i = 0; i < SAMPLE_ITEMS; i++)
            put_item(outer.lists, i,
                     bundle->items[middle_of(i * SAMPLE_ROW_SETS + round, samples, items)], 0);
        const grove_cpu_row_set *row_set =
            all.begin + middle_of(round, SAMPLE_ROW_SETS, (size_t)(all.end - all.begin));
        descend(&outer, (grove_cpu_branch){row_set, row_set + 1, 0, all.row}, SAMPLE_ITEMS);
    }
    for (size_t level = 0; level <= GROVE_LATTICE_MAX_LINES; level++)
        placements[level] = (double)searcher->met[level] * (double)items / (double)samples;
}
