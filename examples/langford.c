/* Counts Langford pairings: rows of 1, 1, 2, 2, ... N, N that have k numbers between the two k's.
 * A row and its mirror image are two rows.
 *
 *   grove-cc langford.c -o langford
 *   ./langford 12 */
#include <grove/tree.h>

typedef struct langford_data {
    uint32_t pairs;
} langford_data;

/* Pairs are placed from the largest down. Each mask has a bit for each place in the row. */
typedef struct langford_node {
    uint64_t free;
    uint64_t untried;  /* where the next pair could begin */
    uint64_t distance; /* between that pair's places */
} langford_node;

GROVE_FN langford_node langford_node_of(uint64_t free, uint64_t distance) {
    const langford_node node = {free, free & free >> distance, distance};
    return node;
}

GROVE_FN void langford_root(const langford_data *data, langford_node *root) {
    *root = langford_node_of((UINT64_C(1) << 2 * data->pairs) - 1, data->pairs + 1);
}

GROVE_FN grove_step langford_next(const langford_data *data, langford_node *parent,
                                  langford_node *child, grove_visit *visit) {
    const uint64_t first = parent->untried & (0 - parent->untried);
    (void)data;
    parent->untried ^= first;
    *child =
        langford_node_of(parent->free ^ first ^ first << parent->distance, parent->distance - 1);
    visit->counts[0] = child->free == 0;
    return grove_step_of(first && child->untried, parent->untried != 0);
}

GROVE_TREE_COUNTS(langford, "rows");

#if GROVE_ON_HOST

static grove_status read_data(const grove_request *request, void *data) {
    return grove_read_number("N", request->operand, 1, 31, &((langford_data *)data)->pairs);
}

/* OEIS A014552, which takes a row and its mirror image as one. */
static grove_status check(const grove_problem *problem, const grove_answer *answer) {
    static const uint64_t published[] = {[3] = 1,
                                         [4] = 1,
                                         [7] = 26,
                                         [8] = 150,
                                         [11] = 17792,
                                         [12] = 108144,
                                         [15] = 39809640,
                                         [16] = 326721800,
                                         [19] = 256814891280,
                                         [20] = 2636337861200};
    const uint32_t pairs = ((const langford_data *)grove_tree_data(problem))->pairs;
    if (pairs <= 20 && answer->total.counters[0].low != 2 * published[pairs])
        return GROVE_FAIL(GROVE_CHECK_FAILED, "the count differs from the published one");
    return GROVE_OK;
}

int main(int count, char **arguments) {
    const grove_module module = {.name = "langford",
                                 .operand = "N",
                                 .tree = &langford_tree,
                                 .read_data = read_data,
                                 .check = check};
    return grove_main(count, arguments, (const grove_module *const[]){&module, NULL});
}

#endif
