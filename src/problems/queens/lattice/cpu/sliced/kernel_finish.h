/* A kernel's `finish`: the last three queens are counted by AND and population count. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_FINISH_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_FINISH_H

#include "problems/queens/lattice/cpu/sliced/kernel_planes.h"

#define TIMES_4(make, at) make(at), make((at) + 1), make((at) + 2), make((at) + 3)
#define TIMES_16(make, at)                                                                         \
    TIMES_4(make, at), TIMES_4(make, (at) + 4), TIMES_4(make, (at) + 8), TIMES_4(make, (at) + 12)
#define SPREAD(bits, order) (0U - ((bits) >> (order)&1U))
#define MASKS(bits)                                                                                \
    {                                                                                              \
        SPREAD(bits, 0), SPREAD(bits, 1), SPREAD(bits, 2), SPREAD(bits, 3), SPREAD(bits, 4),       \
            SPREAD(bits, 5)                                                                        \
    }
#define PADDING(at)                                                                                \
    { GROVE_CPU_PADDING }

/* For each set of safe orders: all ones for those, and zeros for the others. */
static const uint32_t order_masks[1 << GROVE_CPU_ORDERS][8] = {
    TIMES_16(MASKS, 0U), TIMES_16(MASKS, 16U), TIMES_16(MASKS, 32U), TIMES_16(MASKS, 48U)};

static const grove_cpu_item no_items[GROVE_CPU_LANE_ITEMS] = {TIMES_16(PADDING, 0)};

/* One strip's planes on three columns. */
typedef struct columns {
    const uint32_t *i, *j, *k;
} columns;

/* For each order, the items that leave the squares of rows x and y open. */
INLINE void pair_rows(columns planes, size_t x, size_t y, words both[GROVE_CPU_ORDERS]) {
    const words xi = load(planes.i + x), xj = load(planes.j + x), xk = load(planes.k + x);
    const words yi = load(planes.i + y), yj = load(planes.j + y), yk = load(planes.k + y);
    both[0] = xi & yj;
    both[1] = xi & yk;
    both[2] = xj & yi;
    both[3] = xk & yi;
    both[4] = xj & yk;
    both[5] = xk & yj;
}

INLINE words count_orders(columns planes, size_t z, const words both[GROVE_CPU_ORDERS],
                          const uint32_t *safe) {
    const words zi = load(planes.i + z), zj = load(planes.j + z), zk = load(planes.k + z);
    const words open[GROVE_CPU_ORDERS] = {
        and_masked(both[0], zk, safe[0]), and_masked(both[1], zj, safe[1]),
        and_masked(both[2], zk, safe[2]), and_masked(both[3], zj, safe[3]),
        and_masked(both[4], zi, safe[4]), and_masked(both[5], zi, safe[5])};
    return count_bits(open);
}

INLINE void count_triple(const grove_cpu_ending *ending, columns planes, const uint8_t *safe_orders,
                         size_t strip_count, uint32_t *counts) {
    const grove_cpu_row_pair *end = ending->row_pairs + ending->row_pair_count;
    size_t completion = 0;
    for (const grove_cpu_row_pair *pair = ending->row_pairs; pair < end; pair++) {
        words both[GROVE_CPU_MOST_STRIPS][GROVE_CPU_ORDERS];
        UNROLL
        for (size_t strip = 0; strip < strip_count; strip++)
            pair_rows(planes, (size_t)pair->x + strip * GROVE_CPU_STRIP_WORDS,
                      (size_t)pair->y + strip * GROVE_CPU_STRIP_WORDS, both[strip]);
        const size_t pair_end = pair->end;
        do {
            const uint32_t *safe = order_masks[safe_orders[completion]];
            words sum = load(counts);
            UNROLL
            for (size_t strip = 0; strip < strip_count; strip++)
                sum += count_orders(planes, ending->z[completion] + strip * GROVE_CPU_STRIP_WORDS,
                                    both[strip], safe);
            store(counts, sum);
            counts += WORDS;
        } while (++completion < pair_end);
    }
}

INLINE void count_strips(const grove_cpu_ending *ending, const grove_cpu_triples *triples,
                         const uint32_t *planes, size_t strip_count, uint32_t *counts) {
    const size_t entry_words = ending->completion_count * WORDS,
                 column_words = ending->row_count * WORDS;
    const grove_cpu_triple *end = triples->list + triples->count;
    for (const grove_cpu_triple *triple = triples->list; triple < end; triple++) {
        const columns own = {planes + triple->columns[0] * column_words,
                             planes + triple->columns[1] * column_words,
                             planes + triple->columns[2] * column_words};
        count_triple(ending, own, ending->safe_orders[triple->spacing], strip_count,
                     counts + triple->entry * entry_words);
    }
}

/* Gives each lane the next items of its set. False if there are none. */
INLINE bool deal_strip(const grove_cpu_lanes *lanes, grove_cpu_group group, uint32_t strip,
                       const grove_cpu_item *items[LANES]) {
    bool any = false;
    for (size_t lane = 0; lane < LANES; lane++) {
        const uint32_t set = lanes->of[lane].set;
        const uint32_t at =
            group.starts[set] + lanes->of[lane].first + strip * lanes->of[lane].stride;
        const bool has_items = at < group.starts[set + 1];
        items[lane] = has_items ? group.items + at : no_items;
        any |= has_items;
    }
    return any;
}

TARGET static uint32_t finish(const grove_cpu_lanes *lanes, grove_cpu_group group,
                              uint32_t first_strip, const grove_cpu_ending *ending,
                              const grove_cpu_triples *triples, uint32_t *planes,
                              uint32_t *counts) {
    const grove_cpu_item *items[LANES];
    uint32_t strips = 0;
    while (strips < GROVE_CPU_MOST_STRIPS && deal_strip(lanes, group, first_strip + strips, items))
        make_planes(items, ending, triples->free_columns,
                    planes + GROVE_CPU_STRIP_WORDS * strips++);
    if (strips == 1)
        count_strips(ending, triples, planes, 1, counts);
    else if (strips == 2)
        count_strips(ending, triples, planes, 2, counts);
    else if (strips == 3)
        count_strips(ending, triples, planes, 3, counts);
    else if (strips == GROVE_CPU_MOST_STRIPS)
        count_strips(ending, triples, planes, GROVE_CPU_MOST_STRIPS, counts);
    return strips;
}

#endif
