/* The rows of an outer lattice, and what a queen on one of them does to those played later. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_ROWS_CUH
#define GROVE_QUEENS_LATTICE_SEARCH_ROWS_CUH

#include "problems/queens/lattice/search/queue.cuh"

namespace {

constexpr uint32_t lowest_level = GROVE_SEARCH_LOWEST_LEVEL;
constexpr uint32_t highest_level = GROVE_SEARCH_HIGHEST_LEVEL;
constexpr uint32_t attacked_rows = 8;

/* One level's, by row - 1. A queen's bit times one of these has, in its high half, the columns that
 * the queen attacks on that row. A multiply leaves the busier logic unit free. */
using attack_list = packed<attacked_rows>;

/* The start of a warp's shared memory; its queues follow. */
struct warp_header {
    grove_search_row rows[GROVE_SEARCH_LINES];
    attack_list attacks[highest_level - 1]; /* by level - 2 */
    uint32_t offsets[2];
};
static_assert(sizeof(warp_header) == GROVE_SEARCH_WARP_HEADER_BYTES, "the host lays warps out");

class outer_rows {
  public:
    /* Warp: works out the attacks between the header's rows. */
    GROVE_DEVICE outer_rows(uint32_t warp_offset, uint32_t row_count)
        : offset(warp_offset), count(row_count),
          top_level(count < highest_narrow_level ? 0 : least(count, highest_level)) {
        GROVE_UNROLL
        for (uint32_t first = 0; first < attacked_rows * (highest_level - 1); first += GROVE_LANES)
            find_attack((first + grove_lane()) / attacked_rows + lowest_level,
                        grove_lane() % attacked_rows + 1);
        grove_sync_warp();
    }

    /* The level at which nodes enter the queues; 0 if there are too few rows for that. */
    GROVE_DEVICE uint32_t top() const {
        return top_level;
    }

    GROVE_DEVICE uint32_t above_top() const {
        return count - top_level;
    }

    GROVE_DEVICE attack_list attacks(uint32_t level) const {
        return header().attacks[level - lowest_level];
    }

    GROVE_DEVICE uint32_t open_on(uint32_t number, const position &from) const {
        return open_columns(from, row(number));
    }

    /* Makes a node of the top level, and tells whether all of its rows are open. With `wraps`, one
     * of rows 1 and 2 is enough. */
    template <bool wraps>
    GROVE_DEVICE bool pack(const position &from, uint32_t set, packed<4> &words) const {
        uint32_t open[highest_level + 1] = {};
        bool alive = true;
        GROVE_UNROLL
        for (uint32_t i = 1; i <= highest_level; i++) {
            if (i <= highest_narrow_level || i <= top_level) {
                open[i] = open_on(i, from);
                alive &= open[i] != 0 || (wraps && i <= 2);
            }
        }
        words = {{open[2] | open[1] << half_bits, open[3] | set << half_bits,
                  open[4] | open[5] << half_bits, open[6] | open[7] << half_bits}};
        return alive && (!wraps || words.word[0] != 0);
    }

  private:
    uint32_t offset, count, top_level;

    GROVE_DEVICE warp_header &header() const {
        return shared_at<warp_header>(offset);
    }

    GROVE_DEVICE grove_search_row row(uint32_t number) const {
        return header().rows[count - number];
    }

    GROVE_DEVICE void find_attack(uint32_t level, uint32_t other) const {
        if (other >= level || level > top_level)
            return;
        const uint32_t x = grove_search_rising(row(level)), y = grove_search_rising(row(other));
        const uint32_t gap = x > y ? x - y : y - x, column = 1U << half_bits;
        header().attacks[level - lowest_level].word[other - 1] =
            column << gap | column | column >> gap;
    }
};

/* Takes a queen's attacks from a word's two rows. The result has the top bit of a half set only if
 * one of them is then closed. */
GROVE_DEVICE uint32_t strike(uint32_t &word, uint32_t on_low, uint32_t on_high) {
    constexpr uint32_t both_high_halves = 0x7632, both_lowest_bits = 0x00010001;
    word &= ~grove_pick_bytes(on_low, on_high, both_high_halves);
    return (word - both_lowest_bits) & ~word;
}

GROVE_DEVICE uint32_t strike_low(uint32_t &word, uint32_t on_low) {
    word &= ~(on_low >> half_bits);
    return (word - 1) & ~word;
}

/* Makes a child but for its set, and tells whether its rows are open, as `pack` does. */
template <uint32_t level, bool wraps, uint32_t words>
GROVE_DEVICE bool strike_rows(const packed<words> &parent, uint32_t queen,
                              const attack_list &attacks, packed<4> &child) {
    constexpr uint32_t both_top_bits = 0x80008000;
    const auto on = [&](uint32_t row) { return queen * attacks.word[row - 1]; };
    GROVE_UNROLL
    for (uint32_t i = 0; i < 4; i++)
        child.word[i] = parent.word[i % words];
    const uint32_t last_rows = strike(child.word[0], on(2), on(1));
    uint32_t closed = wraps ? 0 : last_rows;
    if constexpr (level > 3)
        closed |= strike_low(child.word[1], on(3));
    if constexpr (level == 5)
        closed |= strike_low(child.word[2], on(4));
    if constexpr (level > 5)
        closed |= strike(child.word[2], on(4), on(5));
    if constexpr (level == 7)
        closed |= strike_low(child.word[3], on(6));
    return !(closed & both_top_bits) && (!wraps || child.word[0] != 0);
}

} // namespace

#endif
