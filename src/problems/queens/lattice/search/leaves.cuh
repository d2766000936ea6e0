/* What the two colours do with a finished placement. The table goes by the tallied colour's odd
 * columns, so that colour's set starts empty and grows, and the other's starts full and shrinks. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_LEAVES_CUH
#define GROVE_QUEENS_LATTICE_SEARCH_LEAVES_CUH

#include "gpu/kernel.h"

#include "problems/queens/lattice/search/layout.h"

namespace {

constexpr uint32_t entry_bytes = 4;

/* So many entries add up in 32 bits: 3 x 4096 x 8! x 8 < 2^32. */
constexpr uint32_t most_unsettled_visits = 3;

class tally {
  public:
    static constexpr bool is_tally = true;
    static constexpr uint32_t sign = 1;
    static constexpr bool is_branchless = false; /* an atomic cannot be predicated */

    GROVE_DEVICE tally(char *entries, uint32_t each) : table(entries), multiplicity(each) {
    }

    GROVE_DEVICE static uint32_t set_of(uint32_t free_columns, uint32_t all) {
        return free_columns ^ all;
    }

    GROVE_DEVICE void visit(uint32_t offset) const {
        grove_atomic_add(reinterpret_cast<uint32_t *>(table + offset), multiplicity);
    }

    GROVE_DEVICE void settle() const {
    }

    GROVE_DEVICE void make_room() const {
    }

  private:
    char *table;
    uint32_t multiplicity;
};

/* It keeps a thread's solutions from task to task, until the box changes. */
class probe {
  public:
    static constexpr bool is_tally = false;
    static constexpr uint32_t sign = ~0U;
    static constexpr bool is_branchless = true;

    GROVE_DEVICE probe(const grove_search_round &of_round, const char *entries)
        : round(of_round), table(entries) {
    }

    GROVE_DEVICE static uint32_t set_of(uint32_t free_columns, uint32_t /* all */) {
        return free_columns;
    }

    GROVE_DEVICE void visit(uint32_t offset) {
        recent += *reinterpret_cast<const uint32_t *>(table + offset);
    }

    GROVE_DEVICE void settle() {
        solutions += recent;
        recent = 0;
    }

    /* Comes before each feed, which ends at most 128 nodes of each level. Those of level 7 have up
     * to 15!/8! leaves, and an entry is at most 4096 x 8! x 8, so a feed adds less than 2^63. */
    GROVE_DEVICE void make_room() {
        if (solutions >> 63)
            hand_in();
    }

    GROVE_DEVICE void hand_in() {
        if (solutions != 0 && grove_atomic_add(&round.sums[box].low, solutions) > ~solutions)
            grove_atomic_add(&round.sums[box].high, uint64_t{1});
        solutions = 0;
    }

    GROVE_DEVICE void next_box() {
        hand_in();
        box++;
    }

    GROVE_DEVICE const grove_search_box *current_box() const {
        return round.boxes + box;
    }

    GROVE_DEVICE void count_unit() const {
        grove_atomic_add(&round.sums[box].units, uint64_t{1});
    }

  private:
    const grove_search_round &round;
    const char *table;
    uint32_t box = 0, recent = 0;
    uint64_t solutions = 0;
};

} // namespace

#endif
