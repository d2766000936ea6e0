/* Boxes of units as the engine's nodes. */
#include "problems/queens/lattice/nodes.h"

#include "base/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each side of a cut keeps at least this fraction of the range. */
enum { LEAST_FRACTION_DIVISOR = 3 };

void grove_lattice_root(const grove_problem *problem, uint32_t part, void *node) {
    *(grove_lattice_node *)node = grove_lattice_box_of(grove_lattice_of(problem), part);
}

uint64_t grove_lattice_part_cost(const grove_problem *problem, uint32_t part) {
    const grove_lattice *lattice = grove_lattice_of(problem);
    const grove_lattice_node box = grove_lattice_box_of(lattice, part);
    return grove_lattice_units(&box) * grove_lattice_layer_of(lattice, part)->unit_cost;
}

/* The place, in the middle of a range, where the most central line changes. Sets that agree on
 * their central lines share the most work. */
static uint32_t best_cut(const uint16_t *keys, grove_lattice_range range) {
    const uint32_t margin =
        (grove_lattice_length(range) + LEAST_FRACTION_DIVISOR - 1) / LEAST_FRACTION_DIVISOR;
    uint32_t best = range.begin + margin;
    for (uint32_t cut = best + 1; cut <= range.end - margin; cut++)
        if ((keys[cut] ^ keys[cut - 1]) > (keys[best] ^ keys[best - 1]))
            best = cut;
    return best;
}

/* Light row sets share work along b, and dark ones along a. The colour with more queens costs
 * more, so its side is kept longer, by twice for every two more queens. Wrapping gives light more
 * inner placements, and dark two row sets for many an a; each is worth another factor of two. */
static bool cuts_along_a(const grove_lattice *lattice, grove_lattice_node box) {
    const uint32_t a = grove_lattice_length(box.a), b = grove_lattice_length(box.b);
    if (a == 1 || b == 1)
        return b == 1;
    const uint32_t n = lattice->board.n, k = grove_lattice_layer_of(lattice, box.part)->k;
    const uint32_t light = 2 * k + n % 2, dark = n - light;
    return (uint64_t)a << (light / 2 + (lattice->wraps ? 2 : 0)) >= (uint64_t)b << dark / 2;
}

bool grove_lattice_cut(const grove_lattice *lattice, grove_lattice_node box, bool along_a,
                       grove_lattice_node halves[2]) {
    if (grove_lattice_length(along_a ? box.a : box.b) < 2)
        return false;
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, box.part);
    halves[0] = halves[1] = box;
    if (along_a)
        halves[0].a.end = halves[1].a.begin = best_cut(layer->even.keys, box.a);
    else
        halves[0].b.end = halves[1].b.begin = best_cut(layer->odd.keys, box.b);
    return true;
}

bool grove_lattice_split(const grove_problem *problem, const void *node, void *children,
                         size_t *count, grove_tally *tally) {
    (void)tally;
    const grove_lattice *lattice = grove_lattice_of(problem);
    const grove_lattice_node box = *(const grove_lattice_node *)node;
    if (!grove_lattice_cut(lattice, box, cuts_along_a(lattice, box), children))
        return false;
    *count = 2;
    return true;
}

grove_status grove_lattice_check_part(const grove_problem *problem, uint32_t part,
                                      const grove_tally *tally) {
    const grove_lattice_node box = grove_lattice_box_of(grove_lattice_of(problem), part);
    const grove_count ran = tally->counters[GROVE_LATTICE_UNITS];
    if (grove_count_equal(ran, grove_count_of(grove_lattice_units(&box))))
        return GROVE_OK;
    char text[GROVE_COUNT_TEXT_SIZE];
    return GROVE_FAIL(GROVE_CHECK_FAILED,
                      "part %" PRIu32 " has %" PRIu64 " units, but its devices ran %s; "
                      "check them with: grove selftest",
                      part, grove_lattice_units(&box), grove_count_format(ran, text));
}

void grove_lattice_write_node(const grove_problem *problem, const void *node, char *text) {
    (void)problem;
    const grove_lattice_node *box = node;
    (void)snprintf(text, GROVE_LATTICE_NODE_TEXT_SIZE,
                   "a=%" PRIu32 ":%" PRIu32 " b=%" PRIu32 ":%" PRIu32, box->a.begin, box->a.end,
                   box->b.begin, box->b.end);
}

static bool scan_range(const char **at, const char *before, grove_lattice_range *range) {
    return grove_scan_number_after(at, before, &range->begin) &&
           grove_scan_number_after(at, ":", &range->end);
}

static bool lies_in(grove_lattice_range range, grove_lattice_range whole) {
    return whole.begin <= range.begin && range.begin < range.end && range.end <= whole.end;
}

grove_status grove_lattice_read_node(const grove_problem *problem, uint32_t part, const char *text,
                                     void *node) {
    if (part >= problem->part_count)
        return GROVE_FAIL(GROVE_BAD_INPUT, "there is no part %" PRIu32 ": the job has %" PRIu32,
                          part, problem->part_count);
    grove_lattice_node box = {.part = part};
    const char *rest = text;
    const bool is_box = scan_range(&rest, "a=", &box.a) && scan_range(&rest, " b=", &box.b);

    const grove_lattice_node whole = grove_lattice_box_of(grove_lattice_of(problem), part);
    char written[GROVE_LATTICE_NODE_TEXT_SIZE];
    grove_lattice_write_node(problem, &box, written);
    if (!is_box || strcmp(written, text) != 0 || !lies_in(box.a, whole.a) ||
        !lies_in(box.b, whole.b)) {
        grove_lattice_write_node(problem, &whole, written);
        return GROVE_FAIL(GROVE_BAD_INPUT, "\"%.64s\" is not a box within part %" PRIu32 " (%s)",
                          text, part, written);
    }
    *(grove_lattice_node *)node = box;
    return GROVE_OK;
}
