/* Endings of two queens, on tensor cores. The counts for all pairs of squares are a bit matrix
 * times its own transpose: one product gives all 8 x 8 pairs of rows, on two pairs of columns, and
 * a completion adds its two orders. This is for small groups, which could not repay an ending of
 * three.
 */
#ifndef GROVE_QUEENS_LATTICE_SLICED_PRODUCTS_CUH
#define GROVE_QUEENS_LATTICE_SLICED_PRODUCTS_CUH

#include "problems/queens/lattice/sliced/completions.cuh"
#include "problems/queens/lattice/sliced/squares.cuh"

namespace {

#if GROVE_HAS_BIT_MATRIX

constexpr uint32_t PRODUCT_PASS_ITEMS = 2 * STRIP_ITEMS;

struct ProductsMemory {
    Diagonals diagonals;
    Pick picks[PRODUCT_PASS_ITEMS];
    Targets targets;
};
static_assert(sizeof(ProductsMemory) == GROVE_SLICED_PRODUCTS_BYTES, "the host gives it that much");

/* One warp's view of one group's ending. */
class ProductEnding {
  public:
    GROVE_DEVICE ProductEnding(const grove_sliced_finish_job &job,
                               const grove_sliced_ending &ending, uint32_t inner_lattice)
        : memory(warp_memory<ProductsMemory>()), free_count(free_columns(job)),
          row(load_row(ending.later[grove_lane() % GROVE_SLICED_LATER_ROWS])),
          completion(job.table, ending, inner_lattice, grove_lane() % TEAM),
          straight(completion.first_row, completion.second_row),
          crossed(completion.second_row, completion.first_row) {
    }

    /* Warp. Lane i gives free column i. */
    GROVE_DEVICE void count_group(Gather &gather, uint32_t free_column) const {
        do {
            const uint32_t size = gather.pick(memory.picks, PRODUCT_PASS_ITEMS);
            grove_sync_warp();
            for (uint32_t first = 0; first < size; first += STRIP_ITEMS) {
                slice_small_strip(gather, first, size);
                grove_sync_warp();
                count_strip(size - first, free_column);
                grove_sync_warp();
            }
        } while (!gather.done());
    }

  private:
    /* Each tally is a branch, which keeps products from overlapping; so some go ahead of theirs. */
    static constexpr uint32_t AT_ONCE = 3;

    /* Where a product leaves one entry, once each lane has packed its four into bytes. */
    struct Source {
        GROVE_DEVICE Source(uint32_t row, uint32_t column)
            : lane(4 * row + column / 2),
              selector(1u << 8 * (grove_lane() / TEAM * 2 + column % 2)) {
        }
        GROVE_DEVICE uint32_t add(uint32_t bytes, uint32_t sum) const {
            return grove_dot_bytes(grove_shuffle(bytes, lane), selector, sum);
        }
        uint32_t lane, selector;
    };

    /* Warp. Most groups end in the first step, so nothing is loaded ahead. */
    GROVE_DEVICE void slice_small_strip(const Gather &gather, uint32_t first, uint32_t size) const {
        GROVE_UNROLL
        for (uint32_t step = 0; step < STRIP_ITEMS / STEP_ITEMS; step++) {
            if (first + step * STEP_ITEMS >= size)
                break;
            const uint32_t low = first + step * STEP_ITEMS + own_item(), high = low + TEAM;
            slice_step(gather.fetch(low < size ? memory.picks[low] : 0),
                       gather.fetch(high < size ? memory.picks[high] : 0), step, memory.diagonals);
        }
    }

    /* Warp: the completion's ways on one of the two `low` columns, by team, and the `high` one. */
    GROVE_DEVICE uint32_t ways(const uint32_t low[2], uint32_t high) const {
        uint32_t sums[4] = {0, 0, 0, 0};
        grove_half_bit_matrix(sums, low, high);
        const uint32_t bytes = sums[0] + 256 * (sums[1] + 256 * (sums[2] + 256 * sums[3]));
        return straight.add(bytes, crossed.add(bytes, 0));
    }

    /* Warp. */
    GROVE_DEVICE void count_strip(uint32_t size, uint32_t free_column) const {
        const Squares squares(memory.diagonals, row, free_column);
        const uint32_t real = Squares::real_items(size);
        const Target *targets = memory.targets.of_pair + grove_lane() / TEAM;
        uint32_t open[GROVE_SLICED_LINES];
        GROVE_UNROLL
        for (uint32_t j = 0; j < GROVE_SLICED_LINES; j++) {
            if (j >= free_count)
                break;
            if (j % 2 == 0)
                Squares::read(squares.place_of(j), real, open + j);
            GROVE_UNROLL
            for (uint32_t first = 0; first < j; first += 2 * AT_ONCE) {
                uint32_t counts[AT_ONCE];
                GROVE_UNROLL
                for (uint32_t i = 0; i < AT_ONCE; i++)
                    if (first + 2 * i < j)
                        counts[i] = ways(open + first + 2 * i, open[j]);
                GROVE_UNROLL
                for (uint32_t i = 0; i < AT_ONCE; i++)
                    if (first + 2 * i < j)
                        completion.tally(targets[GROVE_SLICED_PAIRS_BEFORE(j) + first + 2 * i],
                                         counts[i]);
            }
        }
    }

    ProductsMemory &memory;
    uint32_t free_count;
    grove_sliced_row row; /* that this lane points to when planes are loaded */
    Completion completion;
    Source straight, crossed;
};

GROVE_DEVICE void finish_products(const grove_sliced_finish_job &job) {
    ProductsMemory &memory = warp_memory<ProductsMemory>();
    memory.diagonals.prepare();
    finish_in_pairs<ProductEnding>(job, memory.targets);
}

#else

GROVE_DEVICE void finish_products(const grove_sliced_finish_job &job) {
    report_no_bit_matrix(job.grow.outcome);
}

#endif

GROVE_KERNEL(GROVE_SLICED_THREADS, GROVE_TUNED_BLOCKS(7, 5))
void sliced_finish_products(const grove_sliced_finish_job job) {
    release_parents(job.grow);
    finish_products(job);
}

} // namespace

#endif
