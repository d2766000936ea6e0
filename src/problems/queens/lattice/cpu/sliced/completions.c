/* Lays out an ending: its rows, its completions, and which orders of their queens are safe. */
#include "problems/queens/lattice/cpu/sliced/stages.h"

#include <stdlib.h>
#include <string.h>

static uint32_t distance(grove_lattice_row one, grove_lattice_row other) {
    return (uint32_t)abs((int)one.rising - (int)other.rising);
}

/* Two queens attack each other if their columns are as far apart as their rows. For rows x and y,
 * then y and z, then x and z: the orders that put them on the first two columns, on the last two,
 * and on the outer two. */
static const uint8_t orders_with[3][3] = {
    {1 | 4, 16 | 32, 2 | 8}, {8 | 32, 1 | 2, 4 | 16}, {2 | 16, 4 | 8, 1 | 32}};

static void strike_unsafe_orders(const uint32_t distances[3], uint32_t columns,
                                 grove_cpu_ending *ending) {
    const uint32_t completion = ending->completion_count;
    for (size_t pair = 0; pair < 3; pair++) {
        const uint32_t gap = distances[pair];
        for (uint32_t other = 1; gap + other < columns; other++) {
            ending->safe_orders[grove_cpu_spacing(gap, other)][completion] &=
                (uint8_t)~orders_with[pair][0];
            ending->safe_orders[grove_cpu_spacing(other, gap)][completion] &=
                (uint8_t)~orders_with[pair][1];
        }
        for (uint32_t first = 1; first < gap && gap < columns; first++)
            ending->safe_orders[grove_cpu_spacing(first, gap - first)][completion] &=
                (uint8_t)~orders_with[pair][2];
    }
}

/* The two rows that the most of these sets of three have. */
static uint32_t commonest_pair(const uint32_t *sets, size_t count) {
    uint8_t seen[GROVE_CPU_MOST_ROWS][GROVE_CPU_MOST_ROWS] = {{0}};
    uint32_t best = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t rest = sets[i]; rest; rest &= rest - 1) {
            const uint32_t pair = sets[i] ^ (rest & -rest);
            const uint32_t times = ++seen[grove_bits_lowest(pair)][grove_bits_highest(pair)];
            best = times > most ? pair : best;
            most = times > most ? times : most;
        }
    }
    return best;
}

void grove_cpu_plan_ending(const grove_cpu_colour *colour, grove_cpu_branch branch, uint32_t words,
                           grove_cpu_ending *ending) {
    const grove_lattice_row *rows = colour->outer.rows;
    const size_t count = (size_t)(branch.end - branch.begin);
    const uint32_t columns = grove_bits_count(colour->outer_columns);
    uint32_t waiting[GROVE_CPU_MOST_COMPLETIONS], later_rows = 0, places[GROVE_CPU_MOST_ROWS] = {0};
    for (size_t i = 0; i < count; i++)
        later_rows |= waiting[i] = branch.begin[i].rows & grove_bits_below(branch.row);
    ending->row_count = ending->row_pair_count = ending->completion_count = 0;
    for (; later_rows; later_rows &= later_rows - 1) {
        places[grove_bits_lowest(later_rows)] = ending->row_count * words;
        ending->rows[ending->row_count++] = rows[grove_bits_lowest(later_rows)];
    }
    memset(ending->safe_orders, (1 << GROVE_CPU_ORDERS) - 1,
           sizeof *ending->safe_orders * grove_cpu_spacing(1, columns - 1));
    while (ending->completion_count < count) {
        const uint32_t pair = commonest_pair(waiting, count);
        const uint32_t x = grove_bits_lowest(pair), y = grove_bits_highest(pair);
        for (size_t i = 0; i < count; i++) {
            if ((waiting[i] & pair) != pair)
                continue;
            const uint32_t z = grove_bits_lowest(waiting[i] ^ pair);
            const uint32_t distances[3] = {distance(rows[x], rows[y]), distance(rows[y], rows[z]),
                                           distance(rows[x], rows[z])};
            strike_unsafe_orders(distances, columns, ending);
            ending->z[ending->completion_count] = places[z];
            ending->sets[ending->completion_count++] = branch.begin[i].set;
            waiting[i] = 0;
        }
        ending->row_pairs[ending->row_pair_count++] =
            (grove_cpu_row_pair){places[x], places[y], ending->completion_count};
    }
}
