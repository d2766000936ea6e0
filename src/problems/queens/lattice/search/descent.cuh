/* One warp's search of an outer lattice, level by level, so that every lane has work at each step.
 *
 * In a step, each lane makes one child of its node of that level, and queues the child unless one
 * of its rows has no open column. A lane whose node is spent first takes another from the queue.
 * After each step the levels below run until they are short of nodes, which bounds the queues. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_DESCENT_CUH
#define GROVE_QUEENS_LATTICE_SEARCH_DESCENT_CUH

#include "problems/queens/lattice/search/leaves.cuh"
#include "problems/queens/lattice/search/rows.cuh"

namespace {

constexpr uint32_t lowest_wide_level = highest_narrow_level + 1;

/* Shifts a high half down by 16 bits, and up by the size of a table entry. */
constexpr uint32_t high_half_to_offset = 14;

/* `Leaves` is `tally` or `probe`. Every call is for the whole warp. With `wraps`, rows 2 and 1 are
 * the board's rows 0 and N. A placement takes just one of them, so level 3 makes the leaves. */
template <class Leaves, bool wraps>
class descent {
  public:
    /* The rows have been gathered into the warp's header. */
    GROVE_DEVICE descent(Leaves &visitor, uint32_t warp_offset, uint32_t row_count,
                         uint32_t table_bytes)
        : leaves(visitor), rows(warp_offset, row_count), levels(warp_offset),
          offset_mask(table_bytes - entry_bytes) {
        GROVE_UNROLL
        for (uint32_t level = lowest_level; level <= highest_narrow_level; level++)
            held[level - lowest_level] = rows.attacks(level);
    }

    /* The first rows are left to the caller. */
    GROVE_DEVICE uint32_t walked_rows() const {
        return wraps && rows.top() == 0 ? 0 : rows.above_top();
    }

    /* Searches below the positions that are `real`, as far as that keeps all lanes busy. `set` is d
     * so far. With `flush`, it finishes all that it has been given. */
    GROVE_DEVICE void feed(bool real, const position &from, uint32_t set, bool flush) {
        steps++;
        if (rows.top() == 0) {
            if (real)
                visit_alone(from, set * entry_bytes);
            grove_sync_warp();
            return;
        }
        packed<4> words;
        const bool alive = rows.pack<wraps>(from, set, words) && real;
        push_at_top<highest_level>(alive, words);
        flushing = rows.top() < lowest_wide_level ? lowest_wide_level : flush ? rows.top() : 0;
        drain<highest_level>();
    }

    /* A rough measure of time: feeds, and steps of level 4. */
    GROVE_DEVICE uint32_t steps_taken() const {
        return steps;
    }

    /* False only if there has been no leaf: a spent node of level 2 keeps its last row. */
    GROVE_DEVICE bool may_have_found() {
        return wraps || rows.top() == 0 || grove_ballot(at<2>().in_hand().word[0] != 0) != 0;
    }

  private:
    Leaves &leaves;
    const outer_rows rows;
    queues<highest_level> levels;
    attack_list held[highest_narrow_level - 1]; /* the narrow levels' stay in registers */
    const uint32_t offset_mask;
    uint32_t flushing = 0; /* the level that will get no more nodes, and so steps with idle lanes */
    uint32_t last_columns = 0, last_set = 0; /* leaves still to visit, both as offsets */
    uint32_t last_twice = 0; /* those of the columns that rows 0 and N both have open */
    uint32_t steps = 0;

    template <uint32_t level>
    GROVE_DEVICE queue<level> &at() {
        return levels;
    }

    template <uint32_t level>
    GROVE_DEVICE void push_at_top(bool alive, const packed<4> &words) {
        if (level == rows.top())
            at<level>().push(alive, words);
        else if constexpr (level > highest_narrow_level)
            push_at_top<level - 1>(alive, words);
    }

    template <uint32_t level>
    GROVE_DEVICE bool wants_node() {
        return (at<level>().untried() |
                (level == lowest_level + wraps ? last_columns | last_twice : 0)) == 0;
    }

    template <uint32_t level>
    GROVE_DEVICE void refill() {
        at<level>().refill(wants_node<level>());
    }

    template <uint32_t level>
    GROVE_DEVICE bool refill_all() {
        return at<level>().refill_partly(wants_node<level>()) == 0;
    }

    template <uint32_t level>
    GROVE_DEVICE bool refill_any() {
        return at<level>().refill_partly(wants_node<level>()) != queue<level>::all_missing;
    }

    template <uint32_t level>
    GROVE_DEVICE attack_list attacks() const {
        if constexpr (level <= highest_narrow_level)
            return held[level - lowest_level];
        else
            return rows.attacks(level);
    }

    GROVE_DEVICE bool visit_leaf(uint32_t &columns) {
        const uint32_t column = lowest(columns);
        columns -= column;
        if (column)
            leaves.visit((last_set ^ column) & offset_mask);
        return column != 0;
    }

    /* With too few rows for the queues, the caller has placed all but a row that wraps. */
    GROVE_DEVICE void visit_alone(const position &from, uint32_t offset) {
        if constexpr (wraps) {
            last_set = offset;
            for (uint32_t row = 1; row <= 2; row++)
                for (uint32_t open = rows.open_on(row, from) * entry_bytes; visit_leaf(open);)
                    leaves.settle();
        } else {
            leaves.visit(offset & offset_mask);
            leaves.settle();
        }
    }

    /* Two leaves a step suit the usual node; a lane with more keeps them for its next step. */
    template <bool busy>
    GROVE_DEVICE void step_to_leaves() {
        if (last_columns == 0) {
            const uint32_t queen = at<2>().template take_queen<busy>();
            const auto &own = at<2>().in_hand();
            const uint32_t open = own.word[0] & ~(queen * attacks<2>().word[0]) & high_half;
            last_columns = busy || queen ? open >> high_half_to_offset : 0;
            last_set = own.word[1] + queen * (Leaves::sign * entry_bytes);
        }
        if (visit_leaf(last_columns) || Leaves::is_branchless)
            visit_leaf(last_columns);
        leaves.settle();
    }

    /* The columns of either row, and again those of both, vary less in number than each row's. */
    template <bool busy>
    GROVE_DEVICE void step_to_wrapped_leaves() {
        if ((last_columns | last_twice) == 0) {
            const uint32_t queen = at<3>().template take_queen<busy>();
            const auto &own = at<3>().in_hand();
            const uint32_t on_0 = own.word[0] << half_bits & ~(queen * attacks<3>().word[1]);
            const uint32_t on_n = own.word[0] & ~(queen * attacks<3>().word[0]) & high_half;
            last_columns = busy || queen ? (on_0 | on_n) >> high_half_to_offset : 0;
            last_twice = busy || queen ? (on_0 & on_n) >> high_half_to_offset : 0;
            last_set = (own.word[1] >> high_half_to_offset) + queen * (Leaves::sign * entry_bytes);
        }
        GROVE_UNROLL
        for (uint32_t i = 0; i < most_unsettled_visits; i++)
            visit_leaf(last_columns);
        leaves.settle();
        visit_leaf(last_twice);
        leaves.settle();
    }

    /* `busy` promises that every lane has a node. */
    template <uint32_t level, bool busy>
    GROVE_DEVICE void step() {
        const uint32_t queen = at<level>().template take_queen<busy>();
        packed<4> child;
        const bool open =
            strike_rows<level, wraps>(at<level>().in_hand(), queen, attacks<level>(), child);
        if constexpr (level - 1 == lowest_level) {
            child.word[1] >>= high_half_to_offset;
            child.word[1] += queen * (Leaves::sign * entry_bytes);
        } else {
            child.word[1] += queen * (Leaves::sign << half_bits);
            steps += level == lowest_wide_level;
        }
        at<level - 1>().push(open && (busy || queen), child);
    }

    GROVE_DEVICE void drain_level_2() {
        grove_sync_warp();
        while (at<2>().is_well_stocked()) {
            refill<2>();
            step_to_leaves<true>();
        }
        grove_sync_warp();
    }

    /* Most of the time goes here, so the flush has loops of its own. */
    GROVE_DEVICE void drain_narrow_levels() {
        while (at<3>().is_well_stocked()) {
            refill<3>();
            step<3, true>();
            drain_level_2();
        }
        if (flushing != highest_narrow_level)
            return;
        while (refill_any<3>()) {
            step<3, false>();
            drain_level_2();
        }
        while (refill_any<2>()) {
            step_to_leaves<false>();
            grove_sync_warp(); /* without it nvcc takes all the loops here to be divergent */
        }
    }

    GROVE_DEVICE void drain_wrapped_level_3() {
        while (at<3>().is_well_stocked()) {
            refill<3>();
            step_to_wrapped_leaves<true>();
        }
        while (flushing == highest_narrow_level && refill_any<3>()) {
            step_to_wrapped_leaves<false>();
            grove_sync_warp();
        }
    }

    /* Steps if every lane can be given a node, or in a flush if any can. Otherwise it returns
     * false, and the level's queue is empty, with room for a child from every lane. */
    template <uint32_t level>
    GROVE_DEVICE bool try_step() {
        if (refill_all<level>()) {
            step<level, true>();
        } else if (flushing != level) {
            return false;
        } else if (refill_any<level>()) {
            step<level, false>();
        } else {
            flushing--;
        }
        return true;
    }

    /* Levels above the top just pass the call on. */
    template <uint32_t level>
    GROVE_DEVICE void drain() {
        grove_sync_warp();
        if constexpr (level <= highest_narrow_level && wraps) {
            drain_wrapped_level_3();
        } else if constexpr (level <= highest_narrow_level) {
            drain_narrow_levels();
        } else {
            const bool used = level == lowest_wide_level || level <= rows.top();
            while (!used || try_step<level>()) {
                drain<level - 1>();
                if (!used)
                    break;
            }
        }
        grove_sync_warp();
    }
};

} // namespace

#endif
