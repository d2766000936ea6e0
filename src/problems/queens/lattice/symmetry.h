/* Which cells are counted, and how many images each stands for. Shared with the kernels;
 * docs/schemes.md has the reasons.
 *
 * A cell (a, b, c, d) is given by ordinals in its layer's lists (see lattice.h). It is counted if c
 * is the greatest of its sets. For one c the counted cells then fill a box, which is the shape that
 * lets row sets share their work. */
#ifndef GROVE_QUEENS_LATTICE_SYMMETRY_H
#define GROVE_QUEENS_LATTICE_SYMMETRY_H

#include "gpu/launch_table.h"

#include <stdint.h>

typedef enum grove_lattice_symmetry {
    GROVE_LATTICE_PLAIN,    /* every cell, once */
    GROVE_LATTICE_ODD,      /* odd N: the lists of a and c are halved, and a <= c */
    GROVE_LATTICE_EVEN,     /* even N, k > m/2: a, b, d <= c */
    GROVE_LATTICE_BALANCED, /* even N, k = m/2: their complements are <= c too */
    GROVE_LATTICE_WRAPPED   /* scheme 2: the lists hold only the sets up to c's tier */
} grove_lattice_symmetry;

/* A listed set's marks. */
enum {
    GROVE_LATTICE_MIRRORED = 1, /* odd N: it stands for its mirror image too */
    GROVE_LATTICE_WRAPS = 2,    /* scheme 2: likewise, as line 0 may also lie beyond the far edge */
    GROVE_LATTICE_IN_TIER = 4   /* scheme 2: its tier is that of c */
};

/* One of a, b, c and d. */
typedef struct grove_lattice_entry {
    uint32_t ordinal, marks;
} grove_lattice_entry;

/* The multiplicities of one part's cells. */
typedef struct grove_lattice_rule {
    uint32_t symmetry; /* a grove_lattice_symmetry */
    grove_lattice_entry c;
    uint32_t last; /* the greatest ordinal of d; in scheme 1 a complement's is `last` - ordinal */
    uint32_t d_begin, d_end; /* the multiplicity is 0 outside */
} grove_lattice_rule;

/* `set` is a colour's subset of the `lines` even lines. If the colour is also counted with line 0
 * moved beyond the far edge, this gives that set, and otherwise 0. */
GROVE_ANYWHERE uint32_t grove_lattice_wrapped(uint32_t set, uint32_t marks, uint32_t lines) {
    return marks & GROVE_LATTICE_WRAPS && set & 1 ? set - 1 + (1U << lines) : 0;
}

GROVE_ANYWHERE uint64_t grove_lattice_order(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return (uint64_t)(c << 16 | a) << 32 | b << 16 | d;
}

/* Even N, where another set equals c or its complement, so that several images compete. */
GROVE_ANYWHERE uint32_t grove_lattice_tied_multiplicity(const grove_lattice_rule *rule, uint32_t a,
                                                        uint32_t b, uint32_t d) {
    const uint32_t c = rule->c.ordinal;
    const uint64_t own = grove_lattice_order(a, b, c, d);
    const uint64_t all = grove_lattice_order(rule->last, rule->last, rule->last, rule->last);
    const uint64_t images[7] = {
        grove_lattice_order(b, a, d, c),       grove_lattice_order(c, d, a, b),
        grove_lattice_order(d, c, b, a),       all - grove_lattice_order(b, a, c, d),
        all - grove_lattice_order(a, b, d, c), all - grove_lattice_order(c, d, b, a),
        all - grove_lattice_order(d, c, a, b)};
    uint32_t equal = 1, greater = 0;
    for (uint32_t i = 0; i < 7; i++) {
        const uint32_t competes = i < 3 || rule->symmetry == GROVE_LATTICE_BALANCED;
        equal += competes & (images[i] == own);
        greater |= competes & (images[i] > own);
    }
    return greater ? 0 : 8 / equal;
}

/* Whether this a, b or d is as great as c, so that a cell may have an unusual multiplicity. */
GROVE_ANYWHERE uint32_t grove_lattice_is_tied(const grove_lattice_rule *rule,
                                              grove_lattice_entry set) {
    if (rule->symmetry == GROVE_LATTICE_WRAPPED)
        return (set.marks & GROVE_LATTICE_IN_TIER) != 0;
    return (rule->symmetry >= GROVE_LATTICE_EVEN && set.ordinal == rule->c.ordinal) ||
           (rule->symmetry == GROVE_LATTICE_BALANCED &&
            set.ordinal == rule->last - rule->c.ordinal);
}

/* Scheme 2: the images whose c is in the highest tier share the multiplicity. Three cannot share it
 * evenly, so it goes to the one whose d is lower. */
GROVE_ANYWHERE uint32_t grove_lattice_tier_multiplicity(uint32_t tied_row_sets,
                                                        uint32_t d_is_tied) {
    return (d_is_tied ? 0x204U : 0x848U) >> 4 * tied_row_sets & 15;
}

/* The multiplicity, 0 to 8, of a cell whose a and b lie in the part's box. */
GROVE_ANYWHERE uint32_t grove_lattice_multiplicity(const grove_lattice_rule *rule,
                                                   grove_lattice_entry a, grove_lattice_entry b,
                                                   grove_lattice_entry d) {
    if (rule->symmetry == GROVE_LATTICE_PLAIN)
        return 1;
    if (rule->symmetry == GROVE_LATTICE_ODD)
        return 1U << ((a.marks & GROVE_LATTICE_MIRRORED) +
                      (rule->c.marks & GROVE_LATTICE_MIRRORED) + (a.ordinal != rule->c.ordinal));
    if (d.ordinal < rule->d_begin || d.ordinal >= rule->d_end)
        return 0;
    const uint32_t row_ties = grove_lattice_is_tied(rule, a) + grove_lattice_is_tied(rule, b);
    if (rule->symmetry == GROVE_LATTICE_WRAPPED)
        return grove_lattice_tier_multiplicity(row_ties, grove_lattice_is_tied(rule, d));
    if (row_ties | grove_lattice_is_tied(rule, d))
        return grove_lattice_tied_multiplicity(rule, a.ordinal, b.ordinal, d.ordinal);
    return 8;
}

#endif
