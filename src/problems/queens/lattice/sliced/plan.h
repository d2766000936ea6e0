/* Chooses the prefixes through which one colour reaches a range of outer row sets. The fewer the
 * prefixes, the fewer the groups, so this is a covering problem; a greedy cover is good enough. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_PLAN_H
#define GROVE_QUEENS_LATTICE_SLICED_PLAN_H

#include "problems/queens/lattice/sliced/line_sets.h"

/* No level has more prefixes than the range has sets, wrapped ones included. */
enum { GROVE_PLAN_MOST_SETS = 4096 };

/* The outer row sets of one colour: `sets[ordinal] ^ flip` for the ordinals of the range, and the
 * wrapped form of each that has one. */
typedef struct grove_plan_request {
    const grove_line_sets *lines; /* of the rows' parity */
    const grove_sliced_row *rows; /* by line */
    const grove_lattice_list *list;
    uint32_t flip;
    grove_lattice_range range;
    bool triples; /* endings may have three rows */
} grove_plan_request;

typedef struct grove_plan {
    uint32_t queens; /* in each row set */
    uint32_t last;   /* the level that has the endings */
    uint32_t counts[GROVE_SLICED_LINES];
    uint32_t completions;
    grove_sliced_prefix prefixes[GROVE_SLICED_LINES][GROVE_PLAN_MOST_SETS];
    grove_sliced_ending endings[GROVE_PLAN_MOST_SETS];
} grove_plan;

/* Working space, zeroed before its first use. */
typedef struct grove_planner {
    uint16_t waiting[GROVE_LINE_SETS_MOST]; /* by set: 1 + its latest entry that is not covered */
    uint16_t serves[GROVE_LINE_SETS_MOST];  /* by candidate: how many waiting sets contain it */
    struct grove_plan_candidate {
        float cost;
        uint16_t set;
        uint16_t most; /* that an ending of it has been seen to hold */
    } candidates[GROVE_LINE_SETS_MOST / 4];
    struct grove_plan_entry {
        uint16_t set;
        uint16_t twin;  /* 1 + an earlier entry with the same set */
        uint16_t first; /* a row set's ordinal, or a prefix's first child */
        uint16_t children;
    } entries[2][GROVE_PLAN_MOST_SETS];
    grove_sliced_ending endings[GROVE_PLAN_MOST_SETS];
} grove_planner;

void grove_plan_make(grove_planner *planner, const grove_plan_request *request, grove_plan *plan);

#endif
