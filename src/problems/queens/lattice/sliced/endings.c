#include "problems/queens/lattice/sliced/endings.h"

#include "base/bits.h"

#include <string.h>

/* For a pair of rows, the rows with which it makes the prefix into a waiting row set. An ending of
 * two rows keeps a single row's in [row][row]. */
typedef struct completions {
    uint16_t of[GROVE_SLICED_LINES][GROVE_SLICED_LINES];
} completions;

static uint32_t degree_of(const completions *open, uint32_t row, uint32_t rows) {
    uint32_t degree = 0;
    for (uint32_t rest = rows; rest; rest &= rest - 1)
        degree += grove_bits_count(open->of[row][grove_bits_lowest(rest)] & rows);
    return degree;
}

/* Starts an ending: drops the rows that complete the fewest sets until it can hold the rest. */
static uint32_t choose_later_rows(const grove_ending_request *request, const completions *open,
                                  grove_sliced_ending *ending) {
    uint32_t rows = request->other_rows;
    while (grove_bits_count(rows) > GROVE_SLICED_LATER_ROWS) {
        uint32_t weakest = 0, least = UINT32_MAX;
        for (uint32_t rest = rows; rest; rest &= rest - 1) {
            const uint32_t degree = degree_of(open, grove_bits_lowest(rest), rows);
            if (degree < least) {
                least = degree;
                weakest = grove_bits_lowest(rest);
            }
        }
        rows ^= 1U << weakest;
    }
    memset(ending, 0, sizeof *ending);
    for (uint32_t rest = rows, i = 0; rest; rest &= rest - 1)
        ending->later[i++] = request->rows[grove_bits_lowest(rest)];
    return rows;
}

static uint8_t index_in(uint32_t later, uint32_t row) {
    return (uint8_t)grove_bits_count(later & grove_bits_below(row));
}

void grove_ending_of_pairs(const grove_ending_request *request, grove_sliced_ending *ending,
                           uint16_t *served) {
    completions open = {0};
    for (uint32_t rest = request->other_rows; rest; rest &= rest - 1) {
        for (uint32_t more = rest & (rest - 1); more; more &= more - 1) {
            const uint32_t x = grove_bits_lowest(rest), y = grove_bits_lowest(more);
            const uint32_t waits = request->waiting[request->prefix | 1U << x | 1U << y] != 0;
            open.of[x][x] |= (uint16_t)(waits << y);
            open.of[y][y] |= (uint16_t)(waits << x);
        }
    }
    const uint32_t later = choose_later_rows(request, &open, ending);
    for (uint32_t rest = later; rest; rest &= rest - 1) {
        const uint32_t x = grove_bits_lowest(rest);
        for (uint32_t more = open.of[x][x] & rest;
             more && ending->count < GROVE_SLICED_PAIR_COMPLETIONS; more &= more - 1) {
            const uint32_t y = grove_bits_lowest(more);
            ending->pairs.gaps[ending->count] = (uint16_t)(1U << (y - x));
            ending->pairs.rows[ending->count] =
                (uint8_t)(index_in(later, y) << 4 | index_in(later, x));
            served[ending->count++] = (uint16_t)(request->prefix | 1U << x | 1U << y);
        }
    }
}

static void toggle_triple(completions *open, uint32_t x, uint32_t y, uint32_t z) {
    open->of[x][y] = open->of[y][x] ^= (uint16_t)(1U << z);
    open->of[x][z] = open->of[z][x] ^= (uint16_t)(1U << y);
    open->of[y][z] = open->of[z][y] ^= (uint16_t)(1U << x);
}

static void find_triples(const grove_ending_request *request, completions *open) {
    for (uint32_t xs = request->other_rows; xs; xs &= xs - 1) {
        for (uint32_t ys = xs & (xs - 1); ys; ys &= ys - 1) {
            for (uint32_t zs = ys & (ys - 1); zs; zs &= zs - 1) {
                const uint32_t x = grove_bits_lowest(xs), y = grove_bits_lowest(ys);
                const uint32_t z = grove_bits_lowest(zs);
                if (request->waiting[request->prefix | 1U << x | 1U << y | 1U << z])
                    toggle_triple(open, x, y, z);
            }
        }
    }
}

typedef struct couple {
    uint32_t row, partner;
} couple;

/* Among equals it takes a partner that has had its own turn, which leaves the others more choice.
 */
static couple best_couple(const completions *open, uint32_t later, uint32_t single) {
    couple best = {grove_bits_lowest(single), grove_bits_lowest(single)};
    uint32_t most = 1;
    for (uint32_t rows = single; rows; rows &= rows - 1) {
        for (uint32_t partners = later; partners; partners &= partners - 1) {
            const couple next = {grove_bits_lowest(rows), grove_bits_lowest(partners)};
            const uint32_t score = 2 * grove_bits_count(open->of[next.row][next.partner] & later) +
                                   (~single >> next.partner & 1);
            if (score > most) {
                most = score;
                best = next;
            }
        }
    }
    return best;
}

void grove_ending_of_triples(const grove_ending_request *request, grove_sliced_ending *ending,
                             uint16_t *served) {
    completions open = {0};
    find_triples(request, &open);
    const uint32_t later = choose_later_rows(request, &open, ending);
    grove_sliced_triples *triples = &ending->triples;
    for (uint32_t single = later; single;) {
        const couple next = best_couple(&open, later, single);
        const uint32_t both = 1U << next.row | 1U << next.partner, own = index_in(later, next.row);
        single ^= 1U << next.row;
        triples->partners[own] = index_in(later, next.partner);
        for (uint32_t thirds = open.of[next.row][next.partner] & later;
             thirds && ending->count < GROVE_SLICED_COMPLETIONS; thirds &= thirds - 1) {
            const uint32_t third = grove_bits_lowest(thirds);
            toggle_triple(&open, next.row, next.partner, third);
            triples->entries[ending->count] =
                (uint8_t)(own * GROVE_SLICED_LATER_ROWS + index_in(later, third));
            served[ending->count++] = (uint16_t)(request->prefix | both | 1U << third);
        }
    }
}
