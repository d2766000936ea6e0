/* The last level on any card: an ending counts two queens. Two squares can be filled once for each
 * item that leaves both open, which is the population count of the AND of their planes. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_PAIRS_CUH
#define GROVE_QUEENS_LATTICE_SLICED_PAIRS_CUH

#include "problems/queens/lattice/sliced/completions.cuh"

namespace {

/* A pass's picks wait in the last matrices, which are written only when all have been fetched. */
struct PairsMemory {
    Diagonals diagonals;
    Matrix matrices[PAIR_STRIPS][GROVE_SLICED_LINES];
    Targets targets;
};
static_assert(sizeof(PairsMemory) == GROVE_SLICED_PAIRS_BYTES, "the host gives it that much");

/* One warp's view of one group's ending. */
class PairEnding {
  public:
    GROVE_DEVICE PairEnding(const grove_sliced_finish_job &job, const grove_sliced_ending &ending,
                            uint32_t inner_lattice)
        : memory(warp_memory<PairsMemory>()), free_count(free_columns(job)),
          own_row(load_row(ending.later[grove_lane() % MATRIX_WORDS / STRIP_WORDS])),
          completion(job.table, ending, inner_lattice) {
    }

    /* Warp. Lane i gives free column i. */
    GROVE_DEVICE void count_group(Gather &gather, uint32_t free_column) const {
        Pick *picks = reinterpret_cast<Pick *>(memory.matrices + PAIR_STRIPS) - PAIR_PASS_ITEMS;
        do {
            const uint32_t size = gather.pick(picks, PAIR_PASS_ITEMS);
            grove_sync_warp();
            slice_strips(gather, picks, size, memory.diagonals, [&](uint32_t strip) {
                open_squares(size - strip * STRIP_ITEMS, free_column, memory.matrices[strip]);
            });
            if (size > STRIP_ITEMS)
                count_strips<2>();
            else if (size > 0)
                count_strips<1>();
            grove_sync_warp();
        } while (!gather.done());
    }

  private:
    /* Warp. */
    GROVE_DEVICE void open_squares(uint32_t size, uint32_t free_column, Matrix *matrices) const {
        const uint32_t word = grove_lane() % STRIP_WORDS, real = real_bits(size, word * WORD_ITEMS);
        const StripPlane *sums = memory.diagonals.planes[0] + own_row.sum;
        const StripPlane *differences = memory.diagonals.planes[1] + own_row.difference;
        uint32_t *words = reinterpret_cast<uint32_t *>(matrices) + grove_lane();
        for (uint32_t i = 0; i < free_count; i += GROVE_LANES / MATRIX_WORDS) {
            const uint32_t column = grove_shuffle(free_column, i + grove_lane() / MATRIX_WORDS);
            words[i * MATRIX_WORDS] = (own_row.allowed >> column & 1 ? real : 0) &
                                      ~(sums[column].words[word] | differences[column].words[word]);
        }
    }

    /* A column's planes in the completion's two rows. */
    template <uint32_t STRIPS>
    struct Column {
        StripPlane first[STRIPS], second[STRIPS];
    };

    template <uint32_t STRIPS>
    GROVE_DEVICE Column<STRIPS> load_column(uint32_t index) const {
        Column<STRIPS> column;
        GROVE_UNROLL
        for (uint32_t strip = 0; strip < STRIPS; strip++) {
            column.first[strip] = memory.matrices[strip][index].rows[completion.first_row];
            column.second[strip] = memory.matrices[strip][index].rows[completion.second_row];
        }
        return column;
    }

    template <uint32_t STRIPS>
    static GROVE_DEVICE uint32_t ways(const Column<STRIPS> &high, const Column<STRIPS> &low) {
        uint32_t count = 0;
        GROVE_UNROLL
        for (uint32_t strip = 0; strip < STRIPS; strip++) {
            uint32_t both[2 * STRIP_WORDS];
            GROVE_UNROLL
            for (uint32_t word = 0; word < STRIP_WORDS; word++) {
                both[2 * word] = high.first[strip].words[word] & low.second[strip].words[word];
                both[2 * word + 1] = high.second[strip].words[word] & low.first[strip].words[word];
            }
            count += grove_popcount_eight(both);
        }
        return count;
    }

    template <uint32_t STRIPS>
    GROVE_DEVICE void count_strips() const {
        for (uint32_t j = 1; j < free_count; j++) {
            const Column<STRIPS> high = load_column<STRIPS>(j);
            GROVE_NO_UNROLL
            for (uint32_t i = grove_lane() / GROVE_SLICED_PAIR_COMPLETIONS; i < j;
                 i += GROVE_LANES / GROVE_SLICED_PAIR_COMPLETIONS) {
                const Target target = memory.targets.of_pair[GROVE_SLICED_PAIRS_BEFORE(j) + i];
                if (completion.wants(target))
                    completion.tally(target, ways(high, load_column<STRIPS>(i)));
            }
        }
    }

    PairsMemory &memory;
    uint32_t free_count;
    grove_sliced_row own_row; /* whose planes this lane makes */
    Completion completion;
};

GROVE_KERNEL(GROVE_SLICED_THREADS, 6) void sliced_finish_pairs(const grove_sliced_finish_job job) {
    release_parents(job.grow);
    finish_in_pairs<PairEnding>(job, warp_memory<PairsMemory>().targets);
}

} // namespace

#endif
