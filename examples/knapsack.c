/* Packs the most profit into a knapsack. The file has the number of items and the capacity, and
 * then a line for each item, with its profit and weight. The solution has a 1 for each item that is
 * packed.
 *
 *   grove-cc knapsack.c -o knapsack
 *   ./knapsack knapsack.txt */
#include <grove/tree.h>

enum { MOST_ITEMS = 64, LARGEST = 1000000 };

typedef struct item {
    uint32_t profit, weight, line; /* its place in the file */
} item;

typedef struct knapsack_data {
    uint32_t count, capacity;
    item items[MOST_ITEMS]; /* the most profit for its weight first */
} knapsack_data;

/* A child packs one more item, from `next` on. */
typedef struct knapsack_node {
    uint64_t packed;
    uint64_t profit;
    uint32_t room, next;
} knapsack_node;

GROVE_FN void knapsack_root(const knapsack_data *data, knapsack_node *root) {
    const knapsack_node empty = {0, 0, data->capacity, 0};
    *root = empty;
}

/* No later item fills the room more profitably than this one would. */
GROVE_FN grove_step knapsack_next(const knapsack_data *data, knapsack_node *parent,
                                  knapsack_node *child, grove_visit *visit) {
    const uint32_t index = parent->next++;
    const item tried = data->items[index];
    if (!grove_would_improve(visit,
                             parent->profit + (uint64_t)parent->room * tried.profit / tried.weight))
        return grove_step_of(false, false);
    const bool fits = tried.weight <= parent->room, more = parent->next < data->count;
    *child = *parent;
    if (fits) {
        child->packed |= UINT64_C(1) << index;
        child->profit += tried.profit;
        child->room -= tried.weight;
    }
    visit->counts[0] = fits;
    grove_found(visit, child->profit);
    return grove_step_of(fits && more, more);
}

GROVE_FN uint32_t knapsack_witness(const knapsack_data *data, const knapsack_node *node,
                                   uint32_t *packed) {
    for (uint32_t i = 0; i < data->count; i++)
        packed[data->items[i].line] = node->packed >> i & 1;
    return data->count;
}

GROVE_FN bool knapsack_value(const knapsack_data *data, const uint32_t *packed, uint32_t count,
                             uint64_t *profit) {
    uint64_t weight = 0;
    *profit = 0;
    for (const item *next = data->items; next < data->items + data->count; next++) {
        *profit += packed[next->line] ? next->profit : 0;
        weight += packed[next->line] ? next->weight : 0;
    }
    return count == data->count && weight <= data->capacity;
}

GROVE_TREE_MAXIMISES(knapsack, "packings");

#if GROVE_ON_HOST

#include <stdlib.h>

/* A spreadsheet may begin with a byte order mark, and end with empty cells. */
static const char *read_word(FILE *file, char word[static 32]) {
    (void)!fscanf(file, "%*[ \t\r\n,;\xef\xbb\xbf]");
    return fscanf(file, "%31[^ \t\r\n,;]", word) == 1 ? word : NULL;
}

static grove_status read_number(FILE *file, const char *name, uint32_t least, uint32_t most,
                                uint32_t *number) {
    char word[32];
    return grove_read_number(name, read_word(file, word), least, most, number);
}

static grove_status read_item(FILE *file, item *read) {
    char more[2];
    grove_status status = read_number(file, "its profit", 0, LARGEST, &read->profit);
    if (status == GROVE_OK)
        status = read_number(file, "its weight", 1, LARGEST, &read->weight);
    (void)!fscanf(file, "%*[ \t,;]");
    if (status == GROVE_OK && fscanf(file, "%1[^\r\n]", more) == 1)
        return GROVE_FAIL(GROVE_BAD_INPUT, "its line must have a profit and a weight, and no more");
    return status;
}

static grove_status read_items(FILE *file, knapsack_data *data) {
    char more[32];
    grove_status status = read_number(file, "the number of items", 1, MOST_ITEMS, &data->count);
    if (status == GROVE_OK)
        status = read_number(file, "the capacity", 0, LARGEST, &data->capacity);
    for (uint32_t i = 0; status == GROVE_OK && i < data->count; i++) {
        data->items[i].line = i;
        if (read_item(file, &data->items[i]) != GROVE_OK)
            return GROVE_FAIL(GROVE_BAD_INPUT, "item %u: %s", i + 1, grove_message());
    }
    if (status == GROVE_OK && read_word(file, more))
        return GROVE_FAIL(GROVE_BAD_INPUT, "the file has more than its %u items", data->count);
    return status;
}

static int most_profitable_first(const void *first, const void *second) {
    const item *x = first, *y = second;
    const int64_t lead = (int64_t)x->profit * y->weight - (int64_t)y->profit * x->weight;
    return lead > 0 || (lead == 0 && x->line < y->line) ? -1 : 1;
}

static grove_status read_data(const grove_request *request, void *to) {
    knapsack_data *data = to;
    FILE *file = request->operand ? fopen(request->operand, "r") : NULL;
    if (!file)
        return GROVE_FAIL(GROVE_BAD_INPUT, "name a file of items that can be read");
    const grove_status status = read_items(file, data);
    (void)fclose(file);
    if (status == GROVE_OK)
        qsort(data->items, data->count, sizeof(item), most_profitable_first);
    return status;
}

/* By dynamic programming over the capacity. */
static grove_status check(const grove_problem *problem, const grove_answer *answer) {
    static uint32_t best_in[LARGEST + 1];
    const knapsack_data *data = grove_tree_data(problem);
    memset(best_in, 0, sizeof best_in);
    for (const item *next = data->items; next < data->items + data->count; next++)
        for (uint32_t room = data->capacity; room >= next->weight; room--)
            if (best_in[room - next->weight] + next->profit > best_in[room])
                best_in[room] = best_in[room - next->weight] + next->profit;
    if (answer->best.value != best_in[data->capacity])
        return GROVE_FAIL(GROVE_CHECK_FAILED, "dynamic programming gives %u",
                          best_in[data->capacity]);
    return GROVE_OK;
}

int main(int count, char **arguments) {
    const grove_module module = {.name = "knapsack",
                                 .operand = "FILE",
                                 .objective = "profit",
                                 .tree = &knapsack_tree,
                                 .read_data = read_data,
                                 .check = check};
    return grove_main(count, arguments, (const grove_module *const[]){&module, NULL});
}

#endif
