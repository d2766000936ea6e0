/* Turns a group's items into bit planes, a strip of 128 items at a time. A diagonal's plane says
 * which items have a queen on it, and a square's plane which items leave it open. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_PLANES_CUH
#define GROVE_QUEENS_LATTICE_SLICED_PLANES_CUH

#include "problems/queens/lattice/sliced/gather.cuh"

namespace {

constexpr uint32_t DIAGONALS = 32;
constexpr uint32_t STRIP_WORDS = 4, STRIP_ITEMS = STRIP_WORDS * WORD_ITEMS;

struct alignas(16) StripPlane {
    uint32_t words[STRIP_WORDS];
};

/* One strip's planes by diagonal: the sums, then the differences. */
struct Diagonals {
    StripPlane planes[2][DIAGONALS];
    StripPlane closed; /* all ones, for blocked squares */

    /* Warp: once, before a barrier. */
    GROVE_DEVICE void prepare() {
        if (grove_lane() < STRIP_WORDS)
            closed.words[grove_lane()] = ~0u;
    }
};

/* A lane's items of a strip, loaded a strip ahead of its use. */
struct StripItems {
    static constexpr uint32_t COUNT = STRIP_ITEMS / GROVE_LANES;

    GROVE_DEVICE StripItems(const Gather &gather, const Pick *from, uint32_t first, uint32_t size) {
        GROVE_UNROLL
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t index = first + i / 2 * STEP_ITEMS + i % 2 * TEAM + own_item();
            picks[i] = index < size ? from[index] : 0;
            parents[i] = gather.parent_of(picks[i]);
        }
    }

    Pick picks[COUNT];
    Item parents[COUNT];
};

/* Warp: each lane gives its two items of one step of a strip. */
GROVE_DEVICE void slice_step(Item low, Item high, uint32_t step, Diagonals &diagonals) {
    const uint32_t diagonal = grove_lane() % TEAM;
    const uint32_t word = (step * GROVE_LANES + grove_lane()) / TEAM;
    StripPlane *sums = diagonals.planes[0] + diagonal;
    StripPlane *differences = diagonals.planes[1] + diagonal;
    sums[0].words[word] = transpose(low_halves(low.sums, high.sums));
    sums[TEAM].words[word] = transpose(high_halves(low.sums, high.sums));
    differences[0].words[word] = transpose(low_halves(low.differences, high.differences));
    differences[TEAM].words[word] = transpose(high_halves(low.differences, high.differences));
}

/* Warp. Bits beyond `size` are left as rubbish. */
GROVE_DEVICE void slice_strip(const Gather &gather, const StripItems &items, uint32_t size,
                              Diagonals &diagonals) {
    GROVE_UNROLL
    for (uint32_t step = 0; step < STRIP_ITEMS / STEP_ITEMS; step++)
        if (step * STEP_ITEMS < size)
            slice_step(gather.with_queen(items.parents[2 * step], items.picks[2 * step]),
                       gather.with_queen(items.parents[2 * step + 1], items.picks[2 * step + 1]),
                       step, diagonals);
}

/* Warp: slices `size` picked items, and has `use` called with each strip's number while its
 * diagonals stand. By then the next strip's picks have been read too. */
template <class Use>
GROVE_DEVICE void slice_strips(const Gather &gather, const Pick *picks, uint32_t size,
                               Diagonals &diagonals, Use use) {
    StripItems items(gather, picks, 0, size);
    for (uint32_t first = 0; first < size; first += STRIP_ITEMS) {
        slice_strip(gather, items, size - first, diagonals);
        if (first + STRIP_ITEMS < size)
            items = StripItems(gather, picks, first + STRIP_ITEMS, size);
        grove_sync_warp();
        use(first / STRIP_ITEMS);
        grove_sync_warp();
    }
}

/* Which items of a word, from item `first` on, are among the first `size`. */
GROVE_DEVICE uint32_t real_bits(uint32_t size, uint32_t first) {
    const uint32_t left = size > first ? size - first : 0;
    return left >= WORD_ITEMS ? ~0u : (1u << left) - 1;
}

} // namespace

#endif
