/* The last level on any card: an ending counts two queens. Two squares can be filled once for each
 * item that leaves both open, which is the population count of the AND of their planes.
 *
 * A completion has several neighbouring lanes. Each keeps the planes of one high column in
 * registers, and together they walk the columns below. Neighbours then read the same planes, which
 * shared memory serves in half the time. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_PAIRS_CUH
#define GROVE_QUEENS_LATTICE_SLICED_PAIRS_CUH

#include "problems/queens/lattice/sliced/completions.cuh"

#include <stddef.h>

namespace {

/* A column's planes in the later rows. The spare one puts the next column's in other banks. */
constexpr uint32_t COLUMN_PLANES = GROVE_SLICED_LATER_ROWS + 1;

/* With up to this many free columns, a pass has two strips; with more, one in the room of both. */
constexpr uint32_t STRIP_COLUMNS = 12, STRIP_PLANES = STRIP_COLUMNS * COLUMN_PLANES;
static_assert(GROVE_SLICED_LINES <= 2 * STRIP_COLUMNS, "one strip always fits");

/* A pass's picks wait in `squares`, which are written only when all have been fetched. */
struct PairsMemory {
    Diagonals diagonals;
    Targets targets;
    StripPlane squares[2 * STRIP_PLANES]; /* by strip, free column and later row */
};
static_assert(sizeof(PairsMemory) == GROVE_SLICED_PAIRS_BYTES, "the host gives it that much");

/* The squares whose planes a lane makes: in one later row, every few free columns. */
class OwnSquares {
  public:
    /* Warp. Lane i gives free column i, and later row i modulo 8. */
    GROVE_DEVICE OwnSquares(grove_sliced_row row, uint32_t free_column) {
        GROVE_UNROLL
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t column = grove_shuffle(free_column, index(i));
            const uint32_t sum = row.allowed >> column & 1 ? row.sum + column : CLOSED;
            const uint32_t difference = DIAGONALS + row.difference + column;
            offsets[i] = (sum | difference << 16) * uint32_t{sizeof(StripPlane)};
        }
    }

    /* For a strip's first `size` items. */
    GROVE_DEVICE void make_planes(const Diagonals &diagonals, uint32_t size, uint32_t free_count,
                                  StripPlane *squares) const {
        StripPlane real = {{~0u, ~0u, ~0u, ~0u}};
        if (size < STRIP_ITEMS) {
            GROVE_UNROLL
            for (uint32_t word = 0; word < STRIP_WORDS; word++)
                real.words[word] = real_bits(size, word * WORD_ITEMS);
        }
        GROVE_UNROLL
        for (uint32_t i = 0; i < COUNT && index(i) < free_count; i++) {
            const StripPlane sum = plane_at(diagonals, offsets[i] & 0xffff);
            const StripPlane difference = plane_at(diagonals, offsets[i] >> 16);
            StripPlane open;
            GROVE_UNROLL
            for (uint32_t word = 0; word < STRIP_WORDS; word++)
                open.words[word] = real.words[word] & ~(sum.words[word] | difference.words[word]);
            squares[index(i) * COLUMN_PLANES + grove_lane() % GROVE_SLICED_LATER_ROWS] = open;
        }
    }

  private:
    static constexpr uint32_t COLUMNS_AT_ONCE = GROVE_LANES / GROVE_SLICED_LATER_ROWS;
    static constexpr uint32_t COUNT = GROVE_SLICED_LINES / COLUMNS_AT_ONCE;
    static constexpr uint32_t CLOSED = offsetof(Diagonals, closed) / sizeof(StripPlane);

    /* Among the free columns. */
    static GROVE_DEVICE uint32_t index(uint32_t square) {
        return square * COLUMNS_AT_ONCE + grove_lane() / GROVE_SLICED_LATER_ROWS;
    }

    static GROVE_DEVICE StripPlane plane_at(const Diagonals &diagonals, uint32_t offset) {
        return *reinterpret_cast<const StripPlane *>(reinterpret_cast<const char *>(&diagonals) +
                                                     offset);
    }

    uint32_t offsets[COUNT]; /* of a square's two diagonals, in the halves of a word */
};

/* The first WORDS words of a pass's planes for one square, and then for another. */
template <uint32_t WORDS>
struct TwoSquares {
    GROVE_DEVICE TwoSquares(const StripPlane *one, const StripPlane *other) {
        GROVE_UNROLL
        for (uint32_t first = 0; first < WORDS; first += STRIP_WORDS) {
            const uint32_t strip = first / STRIP_WORDS * STRIP_PLANES;
            const StripPlane of_one = one[strip], of_other = other[strip];
            GROVE_UNROLL
            for (uint32_t word = 0; word < STRIP_WORDS && first + word < WORDS; word++) {
                words[first + word] = of_one.words[word];
                words[WORDS + first + word] = of_other.words[word];
            }
        }
    }

    uint32_t words[2 * WORDS];
};

/* One warp's view of one group's ending. */
class PairEnding {
  public:
    GROVE_DEVICE PairEnding(const grove_sliced_finish_job &job, const grove_sliced_ending &ending,
                            uint32_t inner_lattice)
        : memory(warp_memory<PairsMemory>()), free_count(free_columns(job)),
          own_row(load_row(ending.later[grove_lane() % GROVE_SLICED_LATER_ROWS])),
          lane_bits((GROVE_LANES == 64 ? 2 : 1) + (ending.count <= 8) + (ending.count <= 4)),
          completion(job.table, ending, inner_lattice, grove_lane() >> lane_bits) {
    }

    /* Warp. Lane i gives free column i. */
    GROVE_DEVICE void count_group(Gather &gather, uint32_t free_column) const {
        Pick *picks = reinterpret_cast<Pick *>(memory.squares);
        do {
            const uint32_t size =
                gather.pick(picks, free_count <= STRIP_COLUMNS ? 2 * STRIP_ITEMS : STRIP_ITEMS);
            grove_sync_warp();
            const OwnSquares own(own_row, free_column);
            slice_strips(gather, picks, size, memory.diagonals, [&](uint32_t strip) {
                own.make_planes(memory.diagonals, size - strip * STRIP_ITEMS, free_count,
                                memory.squares + strip * STRIP_PLANES);
            });
            if (size > 0)
                count_pass<2 * STRIP_WORDS>(size);
            grove_sync_warp();
        } while (!gather.done());
    }

  private:
    template <uint32_t WORDS>
    GROVE_DEVICE void count_pass(uint32_t size) const {
        if constexpr (WORDS > 2)
            if (size <= (WORDS - 2) * WORD_ITEMS)
                return count_pass<WORDS - 2>(size);
        const uint32_t lanes = 1u << lane_bits, own = grove_lane() & (lanes - 1);
        /* From the top, so that the round with idle lanes is the shortest. */
        for (uint32_t top = free_count - 1; top > 0; top = top > lanes ? top - lanes : 0)
            count_below<WORDS>(top > own ? top - own : 0);
    }

    /* Tallies the pairs of free columns whose higher one is `high`. */
    template <uint32_t WORDS>
    GROVE_DEVICE void count_below(uint32_t high) const {
        const StripPlane *first = memory.squares + completion.first_row;
        const StripPlane *second = memory.squares + completion.second_row;
        const TwoSquares<WORDS> above(first + high * COLUMN_PLANES, second + high * COLUMN_PLANES);
        const Target *next = memory.targets.of_pair + GROVE_SLICED_PAIRS_BEFORE(high);
        GROVE_NO_UNROLL
        for (const Target *end = next + high; next < end;
             next++, first += COLUMN_PLANES, second += COLUMN_PLANES) {
            const Target target = *next;
            if (!completion.wants(target))
                continue;
            const TwoSquares<WORDS> below(second, first);
            completion.tally(target, grove_count_common_bits<2 * WORDS>(above.words, below.words));
        }
    }

    PairsMemory &memory;
    uint32_t free_count;
    grove_sliced_row own_row;
    uint32_t lane_bits; /* a completion has 2 to this power lanes; more if there are few of them */
    Completion completion;
};

GROVE_KERNEL(GROVE_SLICED_THREADS, GROVE_TUNED_BLOCKS(7, GROVE_SHARED_BLOCKS(6, 4)))
void sliced_finish_pairs(const grove_sliced_finish_job job) {
    release_parents(job.grow);
    PairsMemory &memory = warp_memory<PairsMemory>();
    memory.diagonals.prepare();
    finish_in_pairs<PairEnding>(job, memory.targets);
}

} // namespace

#endif
