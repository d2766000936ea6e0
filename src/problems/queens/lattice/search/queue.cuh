/* The nodes of the outer search, and the queues through which a warp's lanes share them.
 *
 * A node holds the open columns of each row that is left, and the set d so far, in 16-bit fields.
 * Row 1 is the one played last, and a node of level L plays row L:
 *
 *     word    0              1            2              3
 *     halves  row 2, row 1   row 3, set   row 4, row 5   row 6, row 7      (low, high)
 *
 * At level 2, word 1 is instead the set as an offset into the table. */
#ifndef GROVE_QUEENS_LATTICE_SEARCH_QUEUE_CUH
#define GROVE_QUEENS_LATTICE_SEARCH_QUEUE_CUH

#include "problems/queens/lattice/search/walk.cuh"

namespace {

constexpr uint32_t highest_narrow_level = GROVE_SEARCH_HIGHEST_NARROW_LEVEL;
constexpr uint32_t half_bits = 16, low_half = 0xffff, high_half = 0xffff0000;

template <uint32_t words>
struct alignas(words < 4 ? 8 : 16) packed {
    uint32_t word[words];
};

template <class T>
GROVE_DEVICE T &shared_at(uint32_t offset) {
    return *reinterpret_cast<T *>(static_cast<char *>(grove_shared_memory()) + offset);
}

/* A level's waiting nodes, and the one that this lane has in hand. All calls that move nodes are
 * for the whole warp, and the caller puts barriers between pushes and refills. */
template <uint32_t level>
class queue {
  public:
    using node = packed<level <= highest_narrow_level ? 2 : 4>;

    /* What refill_partly returns when no lane has a node. */
    static constexpr uint32_t all_missing = GROVE_LANES * sizeof(node);

    GROVE_DEVICE explicit queue(uint32_t warp_offset)
        : begin(warp_offset + grove_search_queue_offset(level, GROVE_LANES)), end(begin) {
    }

    GROVE_DEVICE const node &in_hand() const {
        return own;
    }

    /* The columns that the node in hand has yet to try. */
    GROVE_DEVICE uint32_t untried() const {
        return plays_high_half ? own.word[played_word] >> half_bits
                               : own.word[played_word] & low_half;
    }

    /* Removes one of them and gives its bit; 0 if there is none, unless `busy` promises one. */
    template <bool busy>
    GROVE_DEVICE uint32_t take_queen() {
        const uint32_t queen = lowest(busy && !plays_high_half ? own.word[played_word] : untried());
        own.word[played_word] -= plays_high_half ? queen << half_bits : queen;
        return queen;
    }

    GROVE_DEVICE void push(bool alive, const packed<4> &words) {
        const uint32_t after = end + bytes_from_own_lane(alive);
        node child;
        GROVE_UNROLL
        for (uint32_t i = 0; i < size / 4; i++)
            child.word[i] = words.word[i];
        if (alive)
            shared_at<node>(after - size) = child;
        end = grove_uniform(after);
    }

    GROVE_DEVICE bool is_well_stocked() const {
        return end >= begin + all_missing;
    }

    /* Gives a node to each lane that wants one, from a well-stocked queue. */
    GROVE_DEVICE void refill(bool wanted) {
        const uint32_t place = end - bytes_from_own_lane(wanted);
        if (wanted)
            own = shared_at<node>(place);
        end = grove_uniform(place);
    }

    /* The same, as far as the queue goes. Returns the bytes that it fell short by. */
    GROVE_DEVICE uint32_t refill_partly(bool wanted) {
        const auto floor = static_cast<int32_t>(begin);
        const auto place = static_cast<int32_t>(end - bytes_from_own_lane(wanted));
        const auto first = static_cast<int32_t>(grove_uniform(static_cast<uint32_t>(place)));
        if (wanted && place >= floor)
            own = shared_at<node>(static_cast<uint32_t>(place));
        end = static_cast<uint32_t>(first > floor ? first : floor);
        return end - static_cast<uint32_t>(first);
    }

  private:
    static constexpr uint32_t size = sizeof(node);
    static constexpr uint32_t played_word = level <= highest_narrow_level ? level - 2 : level / 2;
    static constexpr bool plays_high_half = level > highest_narrow_level &&level % 2;

    uint32_t begin, end; /* offsets into shared memory */
    node own = {};

    /* Of the nodes that this lane and later ones move. Lane 0 then has the total, and passing that
     * on is quicker than a second population count. */
    GROVE_DEVICE static uint32_t bytes_from_own_lane(bool moves) {
        return grove_count_lanes(grove_ballot(moves) >> grove_lane()) * size;
    }
};

/* The queues of this level and all below it. */
template <uint32_t level>
struct queues : queue<level>, queues<level - 1> {
    GROVE_DEVICE explicit queues(uint32_t warp_offset)
        : queue<level>(warp_offset), queues<level - 1>(warp_offset) {
    }
};

template <>
struct queues<GROVE_SEARCH_LOWEST_LEVEL - 1> {
    GROVE_DEVICE explicit queues(uint32_t /* warp_offset */) {
    }
};

} // namespace

#endif
