/* The one source of the search's kernels. A file that includes it first defines:
 *
 *     lanes, LANES    a vector of uint32_t, and its length
 *     selection       some lanes of a vector
 *     select_nonzero, selected_count, pack_selected
 *     TARGET          the attributes that allow these instructions
 *
 * A row is searched without a branch on the data. Parents that have a free square are packed into
 * the children's list. A sweep then turns each entry into its first child, in place, and appends
 * it again if it has another. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SEARCH_KERNEL_BODY_H
#define GROVE_QUEENS_LATTICE_CPU_SEARCH_KERNEL_BODY_H

#include "problems/queens/lattice/cpu/search/kernel.h"

#include <string.h>

#define INLINE TARGET static inline __attribute__((always_inline))

typedef struct placements {
    lanes columns, rising, falling;
} placements;

INLINE lanes load(const uint32_t *from) {
    lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(uint32_t *to, lanes value) {
    memcpy(to, &value, sizeof value);
}

/* All ones in the first `count` lanes, and zeros in the rest. */
INLINE lanes first_lanes(size_t count) {
    static const uint32_t ones_then_zeros[2 * GROVE_CPU_SEARCH_LANES] = {
        ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    return load(ones_then_zeros + GROVE_CPU_SEARCH_LANES - count);
}

INLINE placements load_placements(const grove_cpu_list *list, size_t at) {
    return (placements){load(list->columns + at), load(list->rising + at),
                        load(list->falling + at)};
}

/* The children's list while it is built. */
typedef struct queue {
    grove_cpu_list *list;
    uint32_t *choices; /* the squares that each entry has yet to try */
    size_t end;
    bool diagonals;
} queue;

INLINE void append_unfinished(queue *to, placements parents, lanes choices) {
    const selection kept = select_nonzero(choices);
    store(to->choices + to->end, pack_selected(kept, choices));
    store(to->list->columns + to->end, pack_selected(kept, parents.columns));
    if (to->diagonals) {
        store(to->list->rising + to->end, pack_selected(kept, parents.rising));
        store(to->list->falling + to->end, pack_selected(kept, parents.falling));
    }
    to->end += selected_count(kept);
}

INLINE void enqueue(queue *to, placements parents, grove_lattice_row row, lanes live) {
    const lanes attacked =
        parents.columns | parents.rising >> row.rising | parents.falling >> row.falling;
    append_unfinished(to, parents, ~attacked & (live & row.allowed));
}

INLINE void take_first_choice(queue *from, size_t at, grove_lattice_row row, lanes live) {
    const placements parents = load_placements(from->list, at);
    const lanes choices = load(from->choices + at) & live;
    const lanes others = choices & (choices - 1), queen = choices ^ others;
    store(from->list->columns + at, parents.columns | queen);
    if (from->diagonals) {
        store(from->list->rising + at, parents.rising | queen << row.rising);
        store(from->list->falling + at, parents.falling | queen << row.falling);
    }
    append_unfinished(from, parents, others);
}

INLINE size_t expand_into(queue children, grove_cpu_chunk parents, grove_lattice_row row) {
    const lanes all = first_lanes(LANES);
    size_t at = parents.begin;
    for (; at + LANES <= parents.end; at += LANES)
        enqueue(&children, load_placements(parents.list, at), row, all);
    enqueue(&children, load_placements(parents.list, at), row, first_lanes(parents.end - at));

    for (at = 0; at + LANES <= children.end; at += LANES)
        take_first_choice(&children, at, row, all);
    while (at < children.end) {
        const size_t count = children.end - at;
        take_first_choice(&children, at, row, first_lanes(count));
        at += count;
    }
    return children.end;
}

TARGET static size_t expand(grove_cpu_chunk parents, grove_lattice_row row,
                            grove_cpu_list *children, uint32_t *choices) {
    return expand_into((queue){children, choices, 0, true}, parents, row);
}

TARGET static size_t expand_last(grove_cpu_chunk parents, grove_lattice_row row,
                                 grove_cpu_list *children, uint32_t *choices) {
    return expand_into((queue){children, choices, 0, false}, parents, row);
}

#endif
