/* The last level where tensor cores multiply bit matrices: an ending counts three queens.
 *
 * Three squares can be filled once for each item that leaves all three open. For three columns, one
 * factor is the AND of two squares, in a later row and in its partner, and the other is the square
 * in a third row. Three products, one for each column that the third row can take, leave all six
 * orders of a completion's rows in one lane. It adds those in which the three queens are safe from
 * each other. Lane 4r + t has row r, with the thirds 2t and 2t + 1. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_TRIPLES_CUH
#define GROVE_QUEENS_LATTICE_SLICED_TRIPLES_CUH

#include "problems/queens/lattice/sliced/squares.cuh"

namespace {

#if GROVE_HAS_BIT_MATRIX

/* More strips in a pass would tally less often, but would not fit in the registers of 20 warps. */
constexpr uint32_t MOST_STRIPS = 5;
constexpr uint32_t ORDERS = 6, OWN_COMPLETIONS = 2;

constexpr uint32_t MATRIX_WORDS = GROVE_SLICED_LATER_ROWS * STRIP_WORDS;

/* The squares of one column, in an ending's later rows. */
struct Matrix {
    StripPlane rows[GROVE_SLICED_LATER_ROWS];
};

/* Three free columns i > j > k whose d is wanted. */
struct alignas(8) Triple {
    uint32_t columns; /* bytes: k; how far its column is from j's; from i's; and 16i + j */
    uint32_t cell;    /* the first of its d */
};

constexpr uint32_t PAIR_SHIFT = 24;

/* `room` begins with the triples, then has each strip's matrices. A pass's picks wait at its end,
 * where matrices overwrite only those that have been fetched. */
struct TriplesMemory {
    Diagonals diagonals;
    Matrix room[(GROVE_SLICED_TRIPLES_BYTES - sizeof(Diagonals)) / sizeof(Matrix)];
};
static_assert(sizeof(TriplesMemory) == GROVE_SLICED_TRIPLES_BYTES, "the host gives it that much");

/* By the column that a pair lacks (i, j or k), the pair's gap, and the lane: the orders in which
 * the queens on that pair attack each other, as clash_bit places them. */
struct Clashes {
    uint16_t orders[3][GROVE_SLICED_LINES][GROVE_LANES];
};
static_assert(sizeof(Clashes) == GROVE_SLICED_CLASH_BYTES, "the host gives it that much");

GROVE_DEVICE Clashes &block_clashes() {
    return *reinterpret_cast<Clashes *>(static_cast<char *>(grove_shared_memory()) +
                                        GROVE_SLICED_BLOCK_BYTES +
                                        GROVE_SLICED_THREADS / GROVE_LANES * sizeof(TriplesMemory));
}

/* One instruction turns bits 1 to 6 of a byte into predicates. The two completions alternate, so
 * that their sums do not wait for each other. */
GROVE_DEVICE constexpr uint32_t clash_bit(uint32_t order, uint32_t completion) {
    return 2u << (order / 3 * 8 + order % 3 * OWN_COMPLETIONS + completion);
}

GROVE_DEVICE uint32_t distance(uint32_t x, uint32_t y) {
    return x > y ? x - y : y - x;
}

/* In order 2c + s, the third row takes column c (i, j or k), and the lane's row takes the higher of
 * the other two, or the lower if s is 1. Gives the row (0 own, 1 partner, 2 third) on a column. */
GROVE_DEVICE constexpr uint32_t row_on(uint32_t order, uint32_t column) {
    return column == order / 2 ? 2 : (column - (column > order / 2) + order) % 2;
}

/* Block. */
GROVE_DEVICE void find_clashes(const grove_sliced_ending &ending) {
    const uint32_t lane = grove_lane(), row = ending.later[lane / 4].sum;
    const uint32_t partner = ending.later[ending.triples.partners[lane / 4]].sum;
    for (uint32_t gap = grove_thread() / GROVE_LANES; gap < GROVE_SLICED_LINES;
         gap += GROVE_SLICED_THREADS / GROVE_LANES) {
        uint32_t clash_without[3] = {0, 0, 0}; /* by row, a bit for each completion */
        GROVE_UNROLL
        for (uint32_t index = 0; index < OWN_COMPLETIONS; index++) {
            const uint32_t third = ending.later[lane % 4 * OWN_COMPLETIONS + index].sum;
            clash_without[0] |= uint32_t{distance(partner, third) == gap} << index;
            clash_without[1] |= uint32_t{distance(row, third) == gap} << index;
            clash_without[2] |= uint32_t{distance(row, partner) == gap} << index;
        }
        GROVE_UNROLL
        for (uint32_t column = 0; column < 3; column++) {
            uint32_t orders = 0;
            GROVE_UNROLL
            for (uint32_t order = 0; order < ORDERS; order++)
                orders += clash_without[row_on(order, column)] * clash_bit(order, 0);
            block_clashes().orders[column][gap][lane] = static_cast<uint16_t>(orders);
        }
    }
    grove_sync_block();
}

/* Warp: lists the triples whose d is in the table, then one with no columns. False if there are
 * none. */
GROVE_DEVICE bool list_triples(const grove_sliced_finish_job &job, uint32_t set,
                               uint32_t free_column, uint32_t width, Triple *triples) {
    const uint32_t total = GROVE_SLICED_TRIPLES_BEFORE(job.lines - job.grow.to.depth);
    uint32_t count = 0;
    for (uint32_t first = 0; first < total; first += GROVE_LANES) {
        const bool real = first + grove_lane() < total;
        const uint32_t indices = job.triples[real ? first + grove_lane() : 0];
        const uint32_t k = grove_shuffle(free_column, indices & 15);
        const uint32_t j = grove_shuffle(free_column, indices >> PAIR_SHIFT & 15);
        const uint32_t i = grove_shuffle(free_column, indices >> (PAIR_SHIFT + 4));
        const uint32_t d = job.table.places[(set | 1u << i | 1u << j | 1u << k) ^ job.table.flip];
        const bool wanted = real && d != GROVE_SLICED_UNWANTED;
        const grove_lane_mask votes = grove_ballot(wanted);
        if (wanted)
            triples[count + grove_count_lanes_below(votes)] = {
                indices + ((j - k) << 8) + ((i - k) << 16), d * width};
        count += grove_count_lanes(votes);
    }
    if (grove_lane() == 0 && count > 0)
        triples[count] = {0, 0};
    return count > 0;
}

/* A column's planes in this lane's row and in its partner. */
template <uint32_t STRIPS>
struct Column {
    uint32_t own[STRIPS], partner[STRIPS];
};

/* The items that leave a square open in each of two columns: one order, then the other. */
template <uint32_t STRIPS>
struct Couples {
    GROVE_DEVICE Couples(const Column<STRIPS> &high, const Column<STRIPS> &low) {
        GROVE_UNROLL
        for (uint32_t strip = 0; strip < STRIPS; strip++) {
            words[2 * strip] = high.own[strip] & low.partner[strip];
            words[2 * strip + 1] = high.partner[strip] & low.own[strip];
        }
    }

    /* Warp: gives two orders of both completions. */
    GROVE_DEVICE void multiply(const Column<STRIPS> &third, uint32_t ways[4]) const {
        ways[0] = ways[1] = ways[2] = ways[3] = 0;
        GROVE_UNROLL
        for (uint32_t strip = 0; strip + 1 < STRIPS; strip += 2)
            grove_bit_matrix(ways, words + 2 * strip, third.own + strip);
        if (STRIPS % 2)
            grove_half_bit_matrix(ways, words + 2 * (STRIPS - 1), third.own[STRIPS - 1]);
    }

    uint32_t words[2 * STRIPS];
};

/* One warp's view of its block's ending. */
class TripleEnding {
  public:
    GROVE_DEVICE TripleEnding(const grove_sliced_finish_job &job, const Groups &groups,
                              const grove_sliced_ending &ending)
        : memory(warp_memory<TriplesMemory>()), one(job.one),
          free_count(job.lines - job.grow.to.depth),
          pointed_row(load_row(ending.later[grove_lane() % GROVE_SLICED_LATER_ROWS])),
          pointed_partner(ending.triples.partners[grove_lane() % GROVE_SLICED_LATER_ROWS]) {
        const uint32_t taken = GROVE_SLICED_TRIPLES_BEFORE(free_count) / MATRIX_TRIPLES + 1;
        matrices = memory.room + taken;
        strip_matrices = (free_count + 1) / 2 * 2;
        const uint32_t strips = (ROOM - taken) / strip_matrices;
        pass_items = (strips < MOST_STRIPS ? strips : MOST_STRIPS) * STRIP_ITEMS;
        memory.diagonals.prepare();

        const uint32_t completions_before =
            groups.inner_lattice * job.table.completions + ending.completions_before;
        const uint32_t entry = ending.triples.entries[grove_lane()];
        cells = job.table.cells + size_t{completions_before} * job.table.d_count + grove_lane();
        source_lane = entry / OWN_COMPLETIONS;
        source_bytes = grove_lane() >= ending.count ? 0x4444
                       : entry % OWN_COMPLETIONS    ? 0x4432
                                                    : 0x4410;
    }

    GROVE_DEVICE Triple *triples() const {
        return reinterpret_cast<Triple *>(memory.room);
    }

    /* Warp: counts a whole group, and returns its size. Lane i gives free column i. */
    GROVE_DEVICE uint32_t count_group(Gather &gather, uint32_t free_column) const {
        Pick *picks = reinterpret_cast<Pick *>(memory.room + ROOM) - pass_items;
        uint32_t total = 0;
        do {
            const uint32_t size = gather.pick(picks, pass_items);
            grove_sync_warp();
            if (size > 0) {
                fill_matrices(gather, picks, size, free_column);
                count_pass<MOST_STRIPS>(size);
            }
            grove_sync_warp();
            total += size;
        } while (!gather.done());
        return total;
    }

  private:
    static constexpr uint32_t ROOM = sizeof(TriplesMemory::room) / sizeof(Matrix);
    static constexpr uint32_t MATRIX_TRIPLES = sizeof(Matrix) / sizeof(Triple);
    static_assert(STRIP_ITEMS * sizeof(Pick) <= 4 * sizeof(Matrix), "a strip has four or more");
    static_assert(ORDERS * MOST_STRIPS * STRIP_ITEMS < 1 << 16, "two sums share a word");

    template <class Visit>
    GROVE_DEVICE void for_column_twos(Visit visit) const {
        GROVE_UNROLL
        for (uint32_t i = 0; i < GROVE_SLICED_LINES; i += 2)
            if (i < free_count)
                visit(i);
    }

    GROVE_DEVICE void fill_matrices(const Gather &gather, const Pick *picks, uint32_t size,
                                    uint32_t free_column) const {
        const Squares squares(memory.diagonals, pointed_row, free_column);
        uint32_t places[GROVE_SLICED_LINES / 2] = {};
        for_column_twos([&](uint32_t i) { places[i / 2] = squares.place_of(i); });
        slice_strips(gather, picks, size, memory.diagonals, [&](uint32_t strip) {
            const uint32_t real = Squares::real_items(size - strip * STRIP_ITEMS);
            auto *words = reinterpret_cast<uint32_t *>(matrices + strip * strip_matrices);
            for_column_twos([&](uint32_t i) {
                uint32_t open[2];
                Squares::read(places[i / 2], real, open);
                words[i * MATRIX_WORDS + grove_lane()] = open[0];
                words[(i + 1) * MATRIX_WORDS + grove_lane()] = open[1];
            });
        });
    }

    template <uint32_t STRIPS>
    GROVE_DEVICE void count_pass(uint32_t size) const {
        if constexpr (STRIPS > 1)
            if (size <= (STRIPS - 1) * STRIP_ITEMS)
                return count_pass<STRIPS - 1>(size);
        count_strips<STRIPS>();
    }

    /* Where this lane points to load two strips of column 0, or with `alone` one. */
    GROVE_DEVICE uint32_t pointed_offset(uint32_t strip, bool alone) const {
        const uint32_t row = grove_lane() % GROVE_SLICED_LATER_ROWS;
        const uint32_t matrix = grove_lane() / GROVE_SLICED_LATER_ROWS;
        const bool in_partner = alone ? matrix % 2 : matrix / 2;
        const Matrix &first = matrices[(strip + (alone ? 0 : matrix % 2)) * strip_matrices];
        return shared_offset(&first.rows[in_partner ? pointed_partner : row]);
    }

    /* `offset`, plus one of the four bytes times `stride`, in one instruction. */
    GROVE_DEVICE const char *indexed(uint32_t offset, uint32_t bytes, uint32_t byte,
                                     uint32_t stride) const {
        return shared_place(grove_dot_bytes(bytes, one * (stride << 8 * byte), offset));
    }

    template <uint32_t STRIPS>
    GROVE_DEVICE Column<STRIPS> load_column(const uint32_t *offsets, uint32_t bytes,
                                            uint32_t byte) const {
        Column<STRIPS> column;
        GROVE_UNROLL
        for (uint32_t strip = 0; strip < STRIPS; strip += 2) {
            const char *row = indexed(offsets[strip / 2], bytes, byte, sizeof(Matrix));
            uint32_t words[4];
            if (strip + 1 < STRIPS) {
                grove_load_matrices<4>(words, row);
                column.own[strip + 1] = words[1];
                column.partner[strip + 1] = words[3];
            } else {
                grove_load_matrices<2>(words, row);
            }
            column.own[strip] = words[0];
            column.partner[strip] = words[strip + 1 < STRIPS ? 2 : 1];
        }
        return column;
    }

    GROVE_DEVICE uint32_t clashes_without(uint32_t column, uint32_t gaps, uint32_t byte) const {
        const uint32_t offset = shared_offset(&block_clashes().orders[0][0][grove_lane()]);
        const char *place = indexed(offset, gaps, byte, 2 * GROVE_LANES);
        return reinterpret_cast<const uint16_t *>(place)[column * GROVE_SLICED_LINES * GROVE_LANES];
    }

    /* Columns i and j stay in registers while k runs. Few warps fit on the chip, so each must hide
     * its own waits: a turn has no branch, tallies the triple before, and loads the next. */
    template <uint32_t STRIPS>
    GROVE_DEVICE void count_strips() const {
        uint32_t offsets[(STRIPS + 1) / 2];
        GROVE_UNROLL
        for (uint32_t strip = 0; strip < STRIPS; strip += 2)
            offsets[strip / 2] = pointed_offset(strip, strip + 1 == STRIPS);
        const Triple *at = triples();
        Triple next = *at;
        Column<STRIPS> k = load_column<STRIPS>(offsets, next.columns, 0);
        uint32_t sums = 0, cell = next.cell;
        do {
            const uint32_t pair = next.columns;
            const uint32_t ij_clashes = clashes_without(2, (pair >> 16) - (pair >> 8), 0);
            const Column<STRIPS> j = load_column<STRIPS>(offsets, pair & 15u << PAIR_SHIFT, 3);
            const Column<STRIPS> i = load_column<STRIPS>(offsets, pair >> 4, 3);
            const Couples<STRIPS> ij(i, j);
            do {
                const uint32_t completion_sum = own_completion(sums), completion_cell = cell;
                const uint32_t clashes = ij_clashes | clashes_without(0, next.columns, 1) |
                                         clashes_without(1, next.columns, 2);
                cell = next.cell;
                next = *++at;
                uint32_t ways[3][4];
                Couples<STRIPS>(j, k).multiply(i, ways[0]);
                Couples<STRIPS>(i, k).multiply(j, ways[1]);
                ij.multiply(k, ways[2]);
                k = load_column<STRIPS>(offsets, next.columns, 0);
                tally(completion_cell, completion_sum);
                sums = add_safe_orders(ways, clashes);
            } while ((next.columns ^ pair) >> PAIR_SHIFT == 0);
        } while (next.columns != 0);
        tally(cell, own_completion(sums));
    }

    /* Gives both completions' sums, in the halves of a word. */
    GROVE_DEVICE uint32_t add_safe_orders(const uint32_t ways[3][4], uint32_t clashes) const {
        uint32_t sums[OWN_COMPLETIONS];
        GROVE_UNROLL
        for (uint32_t order = 0; order < ORDERS; order++) {
            GROVE_UNROLL
            for (uint32_t completion = 0; completion < OWN_COMPLETIONS; completion++) {
                const uint32_t clash = clashes & clash_bit(order, completion);
                const uint32_t count = ways[order / 2][order % 2 * OWN_COMPLETIONS + completion];
                sums[completion] = order == 0
                                       ? (clash ? 0 : count)
                                       : grove_add_unless(clash, sums[completion], count, one);
            }
        }
        return sums[0] + (one << 16) * sums[1];
    }

    /* Warp: lane s gets the sum of completion s, or 0 beyond the ending's count. */
    GROVE_DEVICE uint32_t own_completion(uint32_t sums) const {
        return grove_pick_bytes(grove_shuffle(sums, source_lane), 0, source_bytes);
    }

    /* Lanes beyond the ending's width add their 0 to later cells, which is quicker than a branch.
     */
    GROVE_DEVICE void tally(uint32_t cell, uint32_t sum) const {
        grove_tally_if(true, cells, cell, sizeof *cells, sum);
    }

    TriplesMemory &memory;
    uint32_t one, free_count;
    grove_sliced_row pointed_row; /* that this lane points to when matrices are loaded */
    uint32_t pointed_partner;
    Matrix *matrices;
    uint32_t strip_matrices, pass_items;
    uint32_t *cells;
    uint32_t source_lane, source_bytes;
};

/* A block takes one inner lattice, one ending and a run of sets. */
GROVE_DEVICE void finish_triples(const grove_sliced_finish_job &job) {
    Groups &groups = block_groups(job.grow, job.table.ending_count, [&](uint32_t family) {
        return job.table.endings[family].parent;
    });
    const grove_sliced_ending &ending = job.table.endings[groups.family];
    find_clashes(ending);
    const TripleEnding counter(job, groups, ending);
    for (uint32_t ordinal = 0; take_set(groups, ordinal);) {
        const Columns columns = load_columns(job.grow.to, ordinal);
        const uint32_t set =
            grove_warp_sum(grove_lane() < job.grow.to.depth ? 1u << columns.column : 0);
        const uint32_t free_column =
            grove_shuffle(columns.column, grove_lane() + job.grow.to.depth);
        Gather gather(job.grow, groups, columns);
        gather.start(groups.family - groups.first_prefix);
        if (gather.parent_words() == 0 ||
            !list_triples(job, set, free_column, ending.width, counter.triples()))
            continue;
        const uint32_t size = counter.count_group(gather, free_column);
        if (size > job.grow.to.largest_group)
            grove_atomic_or(&job.grow.outcome->faults, uint32_t{GROVE_SLICED_GROUP_TOO_LARGE});
    }
}

#else

GROVE_DEVICE void finish_triples(const grove_sliced_finish_job &job) {
    report_no_bit_matrix(job.grow.outcome);
}

#endif

GROVE_KERNEL(GROVE_SLICED_THREADS, GROVE_TUNED_BLOCKS(5, 4))
void sliced_finish_triples(const grove_sliced_finish_job job) {
    release_parents(job.grow);
    finish_triples(job);
}

} // namespace

#endif
