/* What the two kernels share whose endings count two queens: which d a pair of free columns makes,
 * and where a completion's tally for it lies. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_COMPLETIONS_CUH
#define GROVE_QUEENS_LATTICE_SLICED_COMPLETIONS_CUH

#include "problems/queens/lattice/sliced/planes.cuh"

namespace {

struct alignas(8) Target {
    uint32_t d;    /* in the table */
    uint32_t gaps; /* 0 if d is not wanted */
};

struct Targets {
    Target of_pair[GROVE_SLICED_PAIRS_BEFORE(GROVE_SLICED_LINES)];
};

GROVE_DEVICE uint32_t free_columns(const grove_sliced_finish_job &job) {
    return job.lines - job.grow.to.depth;
}

/* Warp: fills in the targets of a set. */
GROVE_DEVICE void aim(const grove_sliced_finish_job &job, uint32_t set, Targets &own) {
    const uint32_t count = GROVE_SLICED_PAIRS_BEFORE(free_columns(job));
    const uint32_t *targets = reinterpret_cast<const uint32_t *>(job.targets) + set * count;
    for (uint32_t pair = grove_lane(); pair < count; pair += GROVE_LANES) {
        const uint32_t d = job.table.places[(targets[pair] & 0xffff) ^ job.table.flip];
        own.of_pair[pair] = {d, d != GROVE_SLICED_UNWANTED ? targets[pair] >> 16 : 0};
    }
}

/* A lane's completion of an ending. Lanes with the same one take other columns. */
struct Completion {
    GROVE_DEVICE Completion(const grove_sliced_table &table, const grove_sliced_ending &ending,
                            uint32_t inner_lattice, uint32_t completion) {
        const uint32_t completions_before =
            inner_lattice * table.completions + ending.completions_before;
        cells = table.cells + size_t{completions_before} * table.d_count + completion;
        row_bytes = ending.row_bytes;
        first_row = ending.pairs.rows[completion] & 15u;
        second_row = ending.pairs.rows[completion] >> 4u;
        gap = ending.pairs.gaps[completion];
    }

    /* False too if the completion is unused, or its two queens would attack each other. */
    GROVE_DEVICE bool wants(Target target) const {
        return (target.gaps & gap) != 0;
    }

    GROVE_DEVICE void tally(Target target, uint32_t ways) const {
        grove_tally_if(wants(target), cells, target.d, row_bytes, ways);
    }

    uint32_t *cells;
    uint32_t row_bytes, first_row, second_row, gap;
};

/* A block takes one inner lattice, the children of one prefix, and a run of sets. */
template <class Ending>
GROVE_DEVICE void finish_in_pairs(const grove_sliced_finish_job &job, Targets &targets) {
    Groups &groups = block_groups(job.grow);
    for (uint32_t set = 0; take_set(groups, set);) {
        const Columns columns = load_columns(job.grow.to, set);
        const uint32_t free_column =
            grove_shuffle(columns.column, grove_lane() + job.grow.to.depth);
        aim(job, set, targets);
        Gather gather(job.grow, groups, columns);
        const uint32_t children = gather.parent_words() > 0 ? groups.children : 0;
        for (uint32_t child = 0; child < children; child++) {
            gather.start(child);
            Ending(job, job.table.endings[groups.first_prefix + child], groups.inner_lattice)
                .count_group(gather, free_column);
        }
    }
}

} // namespace

#endif
