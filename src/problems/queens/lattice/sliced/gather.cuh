/* How a warp finds a group: from each parent group, one for each column of its set, it picks the
 * items whose sieve leaves the new square open. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_GATHER_CUH
#define GROVE_QUEENS_LATTICE_SLICED_GATHER_CUH

#include "problems/queens/lattice/sliced/sieve.cuh"

namespace {

template <class T>
GROVE_DEVICE T &warp_memory() {
    char *warps = reinterpret_cast<char *>(grove_shared_memory()) + GROVE_SLICED_BLOCK_BYTES;
    return reinterpret_cast<T *>(warps)[grove_uniform(grove_thread() / GROVE_LANES)];
}

/* A block's groups: one inner lattice, a family of prefixes with one parent, and a run of sets.
 * They stand in shared memory, since registers are scarce. */
struct Groups {
    uint32_t inner_lattice, family, first_span, first_prefix, children, next_set, set_end;
};
static_assert(sizeof(Groups) <= GROVE_SLICED_BLOCK_BYTES, "the host gives it that much");

/* Block. Each inner lattice has `families` times as many blocks as runs of sets, and `parent_of`
 * gives the prefix that a family grows from. */
template <class ParentOf>
GROVE_DEVICE Groups &block_groups(const grove_sliced_grow_job &job, uint32_t families,
                                  ParentOf parent_of) {
    Groups &groups = *static_cast<Groups *>(grove_shared_memory());
    if (grove_thread() == 0) {
        const uint32_t runs = (job.to.set_count + job.sets_per_block - 1) / job.sets_per_block;
        const uint32_t inner_lattice = grove_block() / runs / families;
        const uint32_t family = grove_block() / runs % families, parent = parent_of(family);
        const uint32_t first = grove_block() % runs * job.sets_per_block;
        const uint32_t end = has_faults(job.outcome) ? first : first + job.sets_per_block;
        groups = {inner_lattice,
                  family,
                  (inner_lattice * job.from.prefix_count + parent) * job.from.set_count,
                  job.from.prefixes[parent].first_child,
                  job.from.prefixes[parent].children,
                  first,
                  end < job.to.set_count ? end : job.to.set_count};
    }
    grove_sync_block();
    return groups;
}

/* Block: a family is all the children of one prefix. */
GROVE_DEVICE Groups &block_groups(const grove_sliced_grow_job &job) {
    return block_groups(job, job.from.prefix_count, [](uint32_t family) { return family; });
}

/* Warp: takes a set that no other warp has. False if none is left. */
GROVE_DEVICE bool take_set(Groups &groups, uint32_t &set) {
    set = grove_uniform(grove_lane() == 0 ? grove_atomic_add(&groups.next_set, 1u) : 0);
    return set < groups.set_end;
}

/* Lane i's entry of a set's columns. */
struct Columns {
    uint32_t column, parent;
};

GROVE_DEVICE Columns load_columns(const grove_sliced_level &level, uint32_t set) {
    const uint32_t *columns = reinterpret_cast<const uint32_t *>(level.columns);
    const uint32_t entry = columns[set * GROVE_SLICED_LINES + grove_lane() % GROVE_SLICED_LINES];
    return {entry & 0xffff, entry >> 16};
}

/* Warp: the sum over this lane and those below it, right in the first WIDTH lanes. */
template <uint32_t WIDTH>
GROVE_DEVICE uint32_t running_sum(uint32_t sum) {
    GROVE_UNROLL
    for (uint32_t distance = 1; distance < WIDTH; distance *= 2)
        sum = grove_add_from_below(sum, distance);
    return sum;
}

/* Warp: the first of GROVE_SLICED_LINES lanes whose `rising` is above `value`, else the last. */
GROVE_DEVICE uint32_t first_above(uint32_t rising, uint32_t value) {
    uint32_t found = GROVE_SLICED_LINES / 2 - 1;
    GROVE_UNROLL
    for (uint32_t step = GROVE_SLICED_LINES / 4; step > 0; step /= 2)
        found += grove_shuffle(rising, found) <= value ? step : 0 - step;
    return found + (grove_shuffle(rising, found) <= value);
}

/* A parent's item and the column of its new queen: index << PICK_SHIFT | column. */
using Pick = uint32_t;
constexpr uint32_t PICK_SHIFT = 32 - GROVE_SLICED_ARENA_BITS;

/* The parents' words stand in one line, and the lanes take a word each, round after round. */
class Gather {
  public:
    /* Warp. Lane i looks after parent i. */
    GROVE_DEVICE Gather(const grove_sliced_grow_job &of_job, const Groups &of_groups,
                        Columns columns)
        : job(of_job), groups(of_groups) {
        grove_sliced_span span = {0, 0};
        if (grove_lane() < job.to.depth) {
            const uint64_t both = reinterpret_cast<const uint64_t *>(
                job.from.spans)[groups.first_span + columns.parent];
            span = {static_cast<uint32_t>(both), static_cast<uint32_t>(both >> 32)};
        }
        words_end = running_sum<GROVE_SLICED_LINES>(words_of(span.size));

        total_words = grove_warp_sum(words_of(span.size));
        /* Both are as if the parent began at word 0 of the line. */
        const uint32_t back = words_of(span.size) - words_end;
        parent_sieve = sieve_at(span, groups.children, back, columns.column);
        parent_pick = (span.first + back * WORD_ITEMS) << PICK_SHIFT | columns.column;
        first_round = locate(0);
    }

    GROVE_DEVICE uint32_t parent_words() const {
        return total_words;
    }

    /* Begins the group of one child of the parent prefix. */
    GROVE_DEVICE void start(uint32_t index) {
        child = index;
        queen = queen_at(load_row(job.to.prefixes[groups.first_prefix + child].row), 1);
        round = 0;
        base = first_round.pick;
        waiting = sieve(first_round, 0);
    }

    /* Warp: lists the group's next items, and returns how many: `room`, unless it ends first. */
    GROVE_DEVICE uint32_t pick(Pick *picks, uint32_t room) {
        for (uint32_t size = 0;;) {
            const uint32_t count = grove_popcount(waiting);
            const uint32_t end = size + running_sum<GROVE_LANES>(count);

            size += grove_warp_sum(count);
            const uint32_t taken = size > room ? waiting_within(room, end) : waiting;
            list_items(taken, picks + (end - count), picks + (end < room ? end : room));
            waiting ^= taken;
            if (size > room)
                return room;
            round += GROVE_LANES;
            if (done())
                return size;
            const Place place = locate(round);
            base = place.pick;
            waiting = sieve(place, round);
        }
    }

    GROVE_DEVICE bool done() const {
        return round >= total_words;
    }

    /* Warp: how many items `pick` has yet to give. */
    GROVE_DEVICE uint32_t count_rest() const {
        uint32_t count = grove_popcount(waiting);
        for (uint32_t later = round + GROVE_LANES; later < total_words; later += GROVE_LANES)
            count += grove_popcount(sieve(locate(later), later));
        return grove_warp_sum(count);
    }

    GROVE_DEVICE Item parent_of(Pick pick) const {
        return *items_at(job.from, pick >> PICK_SHIFT);
    }

    GROVE_DEVICE Item with_queen(Item item, Pick pick) const {
        const uint32_t column = pick % (1u << PICK_SHIFT);
        return {item.sums | queen.sums << column, item.differences | queen.differences << column};
    }

    GROVE_DEVICE Item fetch(Pick pick) const {
        return with_queen(parent_of(pick), pick);
    }

  private:
    /* A lane's word: the first child's sieve, and the pick of its first item. */
    struct Place {
        uint32_t sieve;
        Pick pick;
    };

    /* Warp: this lane's waiting items that fit, when all of them would reach to `end`. Lane `cut`
     * keeps only its lowest, and lane i decides about its bit i. */
    GROVE_DEVICE uint32_t waiting_within(uint32_t room, uint32_t end) const {
        const uint32_t cut = grove_count_lanes(grove_ballot(end <= room));
        const uint32_t word = grove_shuffle(waiting, cut), excess = grove_shuffle(end, cut) - room;
        const auto fitting = static_cast<uint32_t>(
            grove_ballot(grove_popcount(word >> grove_lane() % WORD_ITEMS) > excess));
        return waiting & (grove_lane() < cut ? ~0u : grove_lane() == cut ? fitting : 0);
    }

    /* The warp waits for its fullest lane, so a turn takes two items from each end. Where the
     * ends meet, one item is listed twice in one place. */
    GROVE_DEVICE void list_items(uint32_t items, Pick *first, Pick *end) const {
        GROVE_NO_UNROLL
        for (; items; first += 2, end -= 2) {
            GROVE_UNROLL
            for (int32_t i = 0; i < 2; i++) {
                const uint32_t high = grove_highest_bit_or_none(items);
                const uint32_t low = grove_highest_bit_or_none(items ^ (items - 1));
                if (items) {
                    first[i] = base + (high << PICK_SHIFT);
                    end[-1 - i] = base + (low << PICK_SHIFT);
                }
                items &= (items - 1) & grove_rotate_left(~1u, high);
            }
        }
    }

    /* Warp. */
    GROVE_DEVICE Place locate(uint32_t first_word) const {
        const uint32_t word = first_word + grove_lane(), parent = first_above(words_end, word);
        return {grove_shuffle(parent_sieve, parent) + word * GROVE_SLICED_LINES * groups.children,
                grove_shuffle(parent_pick, parent) + (word * WORD_ITEMS << PICK_SHIFT)};
    }

    GROVE_DEVICE uint32_t sieve(Place place, uint32_t first_word) const {
        const uint32_t *sieves = static_cast<const uint32_t *>(job.from.arena);
        /* With a branch here, NVIDIA's compiler stops seeing that the warp stays together. */
        const bool real = first_word + grove_lane() < total_words;
        return sieves[real ? place.sieve + child : 0] & (real ? ~0u : 0);
    }

    const grove_sliced_grow_job &job;
    const Groups &groups;
    uint32_t words_end, total_words, parent_sieve;
    Pick parent_pick;
    Place first_round;
    uint32_t child = 0, round = 0, waiting = 0;
    Pick base = 0;
    Item queen = {0, 0}; /* on column 0 */
};

} // namespace

#endif
