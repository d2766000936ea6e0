/* The last level of a colour that has at most two outer queens. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_FEW_CUH
#define GROVE_QUEENS_LATTICE_SLICED_FEW_CUH

#include "problems/queens/lattice/sliced/arena.cuh"

namespace {

/* The ways to put a completion's queens, at most two, on exactly these columns beside one item. */
GROVE_DEVICE uint32_t few_ways(const grove_sliced_ending &ending, uint32_t completion,
                               uint32_t columns, Item item) {
    const uint32_t first =
        columns & open_columns(item, ending.later[ending.pairs.rows[completion] & 15]);
    const uint32_t second =
        columns & open_columns(item, ending.later[ending.pairs.rows[completion] >> 4]);
    const uint32_t low = columns & (0 - columns), high = columns ^ low;
    if (!high)
        return first == columns;
    if (high == low * ending.pairs.gaps[completion])
        return 0;
    return uint32_t{first & low && second & high} + uint32_t{first & high && second & low};
}

/* With two outer queens or fewer, the inner lists are tiny and there is nothing to gather: a block
 * takes an inner lattice, and a thread takes a set of columns. */
GROVE_KERNEL(GROVE_SLICED_THREADS, 1) void sliced_finish_few(const grove_sliced_finish_job job) {
    release_parents(job.grow);
    if (has_faults(job.grow.outcome))
        return;
    const grove_sliced_table &table = job.table;
    const grove_sliced_span span = job.grow.from.spans[grove_block()];
    const Item *items = items_at(job.grow.from, span.first);
    for (uint32_t set = grove_thread(); set < job.grow.to.set_count; set += grove_threads()) {
        const grove_sliced_column *members = job.grow.to.columns + size_t{set} * GROVE_SLICED_LINES;
        uint32_t columns = 0;
        for (uint32_t i = 0; i < job.grow.to.depth; i++)
            columns |= 1u << members[i].column;
        const uint32_t d = table.places[columns ^ table.flip];
        if (d == GROVE_SLICED_UNWANTED)
            continue;
        for (uint32_t index = 0; index < table.ending_count; index++) {
            const grove_sliced_ending &ending = table.endings[index];
            const size_t completions_before =
                size_t{grove_block()} * table.completions + ending.completions_before;
            uint32_t *cells =
                table.cells + completions_before * table.d_count + size_t{d} * ending.width;
            for (uint32_t completion = 0; completion < ending.count; completion++)
                for (uint32_t i = 0; i < span.size; i++)
                    cells[completion] += few_ways(ending, completion, columns, items[i]);
        }
    }
}

} // namespace

#endif
