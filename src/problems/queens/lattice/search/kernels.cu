/* The search kernel. A block takes one task at a time: it tallies one colour's placements by their
 * odd columns d, scales the table by its multiplicities, and adds up the entries that the other
 * colour's placements complete. The last column of d is implied, so the table leaves it out.
 *
 * Shared memory holds the table if it fits, then the block's header, then each warp's part. */
#include "gpu/kernel.h"

#include "problems/queens/lattice/search/descent.cuh"
#include "problems/queens/lattice/search/lists.cuh"

namespace {

constexpr uint32_t greatest_multiplicity = 8;
constexpr uint32_t most_threads = GROVE_SEARCH_MOST_THREADS(GROVE_LANES);

constexpr uint32_t no_unit = ~0U;

/* Registers are scarce, so what is seldom needed stays here. */
struct task_header {
    uint32_t unit, segment[2]; /* of each colour's list */
    uint32_t tallied;
    uint32_t task_count, segments[2];
    uint32_t steps; /* of the first warp, in this launch */
};
static_assert(sizeof(task_header) <= GROVE_SEARCH_BLOCK_HEADER_BYTES, "the host gives this much");

struct task {
    task_header &header;
    uint32_t *offsets; /* of a and b from the box's corner, in the warp's header */
    const probe &probes;

    GROVE_DEVICE const grove_search_box &box() const {
        return *probes.current_box();
    }
};

GROVE_DEVICE uint32_t of_colour(const uint32_t pair[2], uint32_t colour) {
    return colour ? pair[1] : pair[0];
}

GROVE_DEVICE grove_search_list segment_of(const grove_search_round &round, const task &now,
                                          uint32_t dark) {
    const grove_search_list list = dark ? round.lists[1][now.box().first_list[1] + now.offsets[1]]
                                        : round.lists[0][now.box().first_list[0] + now.offsets[0]];
    const uint32_t skipped = now.header.segment[dark] * round.segment_length;
    const uint32_t left = list.length > skipped ? list.length - skipped : 0;
    return {list.first + skipped, least(left, round.segment_length)};
}

/* Of a if the parity is 0, and otherwise of b. */
GROVE_DEVICE uint32_t ordinal_of(const task &now, uint32_t parity) {
    return now.box().first_ordinal[parity] + now.offsets[parity];
}

GROVE_DEVICE uint32_t set_at(const grove_search_round &round, const task &now, uint32_t parity,
                             uint32_t ordinal) {
    return round.sets[now.box().first_set[parity] + ordinal];
}

GROVE_DEVICE uint32_t outer_rows_of(const grove_search_round &round, const task &now,
                                    uint32_t dark) {
    return set_at(round, now, 1 - dark, ordinal_of(now, 1 - dark)) ^
           (dark ? all_lines(round.lines[0]) : 0);
}

/* Warp: searches the outer lattice from its placements of a segment, and adds up the steps that
 * took. Returns false only if it found no placement. */
template <bool wraps, class Leaves>
GROVE_DEVICE bool search_rows(const grove_search_round &round, const task &now, uint32_t dark,
                              uint32_t row_set, uint32_t warp_offset, Leaves &leaves) {
    grove_search_row *rows = shared_at<warp_header>(warp_offset).rows;
    const grove_search_list segment = segment_of(round, now, dark);
    gather_rows(*round.board, 1 - dark, 1, row_set, rows);
    descent<Leaves, wraps> below(leaves, warp_offset, of_colour(round.outer_rows, dark) + wraps,
                                 round.table_bytes);
    const uint32_t all = all_lines(round.lines[1]);

    /* Neighbours in a list are alike, so they go to different warps. */
    uint32_t next = grove_lane() * (grove_threads() / GROVE_LANES) + grove_thread() / GROVE_LANES;
    walk above({}, rows, 0, false);
    for (bool more = true; more;) {
        if (above.is_over() && next < segment.length) {
            const uint64_t inner = round.arena[segment.first + next];
            const position start = {all, static_cast<uint32_t>(inner),
                                    static_cast<uint32_t>(inner >> 32)};
            above = walk(start, rows, below.walked_rows(), true);
            next += grove_threads();
        }
        const bool found = above.advance();
        more = grove_ballot(!above.is_over() || next < segment.length) != 0;
        leaves.make_room();
        below.feed(found, above.where(), Leaves::set_of(above.where().free_columns, all), !more);
    }
    if (grove_thread() == 0)
        now.header.steps += below.steps_taken();
    return below.may_have_found();
}

GROVE_DEVICE grove_lattice_entry entry_at(const grove_search_round &round, const task &now,
                                          uint32_t parity, uint32_t ordinal) {
    return {ordinal, round.marks[now.box().first_set[parity] + ordinal]};
}

GROVE_DEVICE grove_lattice_entry a_of(const grove_search_round &round, const task &now) {
    return entry_at(round, now, 0, ordinal_of(now, 0));
}

GROVE_DEVICE void clear_table(const grove_search_round &round, char *table) {
    const uint32_t count = grove_search_table_room(round.table_bytes) / uint32_t{sizeof(packed<4>)};
    for (uint32_t i = grove_thread(); i < count; i += grove_threads())
        reinterpret_cast<packed<4> *>(table)[i] = {};
}

/* The multiplicity of the unit's cells, but for those that correct_multiplicities finds. */
GROVE_DEVICE uint32_t usual_multiplicity(const grove_search_round &round, const task &now) {
    const grove_lattice_rule &rule = now.box().rule;
    return rule.symmetry >= GROVE_LATTICE_EVEN
               ? greatest_multiplicity
               : grove_lattice_multiplicity(&rule, a_of(round, now), {}, {});
}

/* Even N. In scheme 1, unless a or b is tied, neither is any d strictly inside the rule's range. */
GROVE_DEVICE void correct_multiplicities(const grove_search_round &round, const task &now,
                                         char *table) {
    const grove_lattice_rule rule = now.box().rule;
    const grove_lattice_entry a = a_of(round, now);
    const grove_lattice_entry b = entry_at(round, now, 1, ordinal_of(now, 1));
    const bool every_d = rule.symmetry == GROVE_LATTICE_WRAPPED ||
                         grove_lattice_is_tied(&rule, a) | grove_lattice_is_tied(&rule, b);
    const uint32_t span = rule.d_end - rule.d_begin, skipped = every_d || span < 2 ? 0 : span - 2;
    const uint32_t flip = round.tallied ? ~0U : 0, mask = round.table_bytes / entry_bytes - 1;
    GROVE_NO_UNROLL
    for (uint32_t i = grove_thread(); i + skipped <= rule.last; i += grove_threads()) {
        const uint32_t d = i > rule.d_begin ? i + skipped : i;
        uint32_t &entry =
            reinterpret_cast<uint32_t *>(table)[(set_at(round, now, 1, d) ^ flip) & mask];
        entry = entry / greatest_multiplicity *
                grove_lattice_multiplicity(&rule, a, b, entry_at(round, now, 1, d));
    }
}

/* One thread. */
GROVE_DEVICE void take_task(const grove_search_round &round, task_header &header) {
    const bool has_time = header.steps < round.step_budget;
    const uint32_t number =
        has_time ? grove_atomic_add(&round.progress->next_task, 1U) : header.task_count;
    header.segment[0] = number % header.segments[0];
    header.segment[1] = number / header.segments[0] % header.segments[1];
    header.unit =
        number < header.task_count ? number / header.segments[0] / header.segments[1] : no_unit;
    header.tallied = 0;
}

/* Tasks come in rising order, so a block's box only moves forward. */
GROVE_DEVICE void move_to_unit(uint32_t unit, const task &now, probe &probes) {
    while (unit >= now.box().end_unit)
        probes.next_box();
    if (grove_lane() == 0) {
        now.offsets[0] = (unit - now.box().first_unit) / now.box().ordinals[1];
        now.offsets[1] = (unit - now.box().first_unit) % now.box().ordinals[1];
    }
    grove_sync_warp();
}

/* Where a block's data lie. */
struct places {
    char *table;
    uint32_t header, warp; /* offsets into shared memory */
};

template <bool table_is_shared>
GROVE_DEVICE places find_places(const grove_search_round &round) {
    const uint32_t table_room = grove_search_table_room(round.table_bytes);
    const uint32_t header = table_is_shared ? table_room : 0;
    return {table_is_shared
                ? &shared_at<char>(0)
                : reinterpret_cast<char *>(round.tables) + size_t{grove_block()} * table_room,
            header,
            header + GROVE_SEARCH_BLOCK_HEADER_BYTES +
                grove_uniform(grove_thread() / GROVE_LANES) * round.warp_bytes};
}

/* Warp: searches the colour's outer rows, in both forms if they wrap, and tells the block of any
 * placement. */
template <class Leaves>
GROVE_DEVICE void search_colour(const grove_search_round &round, const places &at, const task &now,
                                uint32_t dark, Leaves &leaves) {
    const uint32_t rows = outer_rows_of(round, now, dark);
    const uint32_t wrapped = grove_uniform(
        dark ? grove_lattice_wrapped(rows, a_of(round, now).marks, round.lines[0]) : 0);
    const bool found = wrapped ? search_rows<true>(round, now, 1, rows | wrapped, at.warp, leaves)
                               : search_rows<false>(round, now, dark, rows, at.warp, leaves);
    if (found && Leaves::is_tally && grove_lane() == 0)
        grove_atomic_or(&now.header.tallied, 1U);
}

/* Block: the table is clear at the start, and no longer in use at the end. */
GROVE_DEVICE void run_task(const grove_search_round &round, const places &at, const task &now,
                           probe &probes) {
    const task_header &header = now.header;
    tally tallies(at.table, usual_multiplicity(round, now));
    search_colour(round, at, now, round.tallied, tallies);
    grove_sync_block();
    if (grove_uniform(header.tallied)) {
        if (now.box().rule.symmetry >= GROVE_LATTICE_EVEN)
            correct_multiplicities(round, now, at.table);
        grove_sync_block();
        search_colour(round, at, now, 1 - round.tallied, probes);
    }
    grove_sync_block();
    if (grove_thread() == 0 && (header.segment[0] | header.segment[1]) == 0)
        probes.count_unit();
}

template <bool table_is_shared>
GROVE_DEVICE void run_tasks(const grove_search_round &round) {
    const places at = find_places<table_is_shared>(round);
    auto &header = shared_at<task_header>(at.header);
    if (grove_thread() == 0) {
        header.steps = 0;
        header.task_count = grove_search_tasks(&round, round.progress);
        header.segments[0] = grove_search_segments(&round, round.progress->longest[0]);
        header.segments[1] = grove_search_segments(&round, round.progress->longest[1]);
    }
    probe probes(round, at.table);
    const task now = {header, shared_at<warp_header>(at.warp).offsets, probes};
    for (;;) {
        if (grove_thread() == 0)
            take_task(round, header);
        clear_table(round, at.table);
        grove_sync_block();
        const uint32_t unit = grove_uniform(header.unit);
        if (unit == no_unit)
            break;
        move_to_unit(unit, now, probes);
        run_task(round, at, now, probes);
    }
    probes.hand_in();
}

} // namespace

GROVE_KERNEL(most_threads, 1) void list_inner(const grove_search_round round) {
    build_list(round);
}

/* Two blocks cap the registers at what lets in as many warps as a large shared memory has room for.
 * A small one has room for fewer, and its targets would spill. */
GROVE_KERNEL(most_threads, GROVE_SHARED_BLOCKS(2, 1))
void search_shared(const grove_search_round round) {
    run_tasks<true>(round);
}

GROVE_KERNEL(most_threads, 1) void search_device(const grove_search_round round) {
    run_tasks<false>(round);
}

GROVE_EXTERN const grove_gpu_kernel grove_search_kernels[] = {GROVE_KERNEL_ENTRY(list_inner),
                                                              GROVE_KERNEL_ENTRY(search_shared),
                                                              GROVE_KERNEL_ENTRY(search_device)};
