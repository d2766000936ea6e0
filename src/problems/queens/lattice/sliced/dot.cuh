/* The sum of Light x Dark x multiplicity over a tile. Light cells lie by b and dark cells by a, so
 * a thread takes four of each, loads both ways, and multiplies the 4 x 4 square in registers. */
#ifndef GROVE_QUEENS_LATTICE_SLICED_DOT_CUH
#define GROVE_QUEENS_LATTICE_SLICED_DOT_CUH

#include "problems/queens/lattice/sliced/arena.cuh"

namespace {

constexpr uint32_t QUAD = GROVE_SLICED_QUAD;

struct alignas(16) Quad {
    uint32_t cells[QUAD];
};

struct WideSum {
    GROVE_DEVICE void add(uint64_t term) {
        low += term;
        high += low < term;
    }

    /* Warp. */
    GROVE_DEVICE void report(grove_sliced_outcome *outcome) {
        GROVE_UNROLL
        for (uint32_t i = 0; i < GROVE_SLICED_LIMBS; i++) {
            const uint64_t limb =
                grove_warp_sum(static_cast<uint32_t>(low) % (1u << GROVE_SLICED_LIMB_BITS));
            if (grove_lane() == 0 && limb)
                grove_atomic_add(&outcome->limbs[i], limb);
            low = low >> GROVE_SLICED_LIMB_BITS | uint64_t{high} << (64 - GROVE_SLICED_LIMB_BITS);
            high >>= GROVE_SLICED_LIMB_BITS;
        }
    }

    uint64_t low = 0;
    uint32_t high = 0;
};

/* Four completions of an ending. Those beyond its count repeat an ordinal, and hold zeros. */
struct Side {
    GROVE_DEVICE Side(const grove_sliced_table &table, const grove_sliced_ending &ending,
                      uint32_t quad, const uint8_t *all_marks)
        : cells(table.cells + size_t{ending.completions_before} * table.d_count + quad * QUAD),
          inner_cells(size_t{table.completions} * table.d_count), width(ending.width) {
        GROVE_UNROLL
        for (uint32_t i = 0; i < QUAD; i++) {
            const bool real = quad * QUAD + i < ending.count;
            const uint32_t ordinal = ending.ordinals[quad * QUAD + (real ? i : 0)];
            ordinals |= uint64_t{ordinal % GROVE_SLICED_WRAPPED} << 16 * i;
            marks |= uint32_t{all_marks[ordinal % GROVE_SLICED_WRAPPED]} << 8 * i;
            listed += real && ordinal < GROVE_SLICED_WRAPPED;
        }
    }

    GROVE_DEVICE grove_lattice_entry entry(uint32_t i) const {
        return {static_cast<uint32_t>(ordinals >> 16 * i) & 0xffff, marks >> 8 * i & 0xff};
    }

    GROVE_DEVICE Quad load(uint32_t inner_lattice, uint32_t d) const {
        return *reinterpret_cast<const Quad *>(cells + inner_lattice * inner_cells + d * width);
    }

    GROVE_DEVICE bool is_tied(const grove_lattice_rule &rule) const {
        uint32_t tied = 0;
        GROVE_UNROLL
        for (uint32_t i = 0; i < QUAD; i++)
            tied |= grove_lattice_is_tied(&rule, entry(i));
        return tied;
    }

    const uint32_t *cells;
    size_t inner_cells;
    uint32_t width;
    uint32_t listed = 0; /* completions that are neither padding nor a wrapped form */
    uint64_t ordinals = 0;
    uint32_t marks = 0;
};

/* The multiplicities of a square's cells, four bits each, by a and then b. */
using Multiplicities = uint64_t;

GROVE_DEVICE Multiplicities multiplicity_at(uint32_t multiplicity, uint32_t i, uint32_t j) {
    return Multiplicities{multiplicity} << 4 * (QUAD * i + j);
}

/* Right for any rule, but slow. */
GROVE_DEVICE Multiplicities each_multiplicity(const grove_lattice_rule &rule, const Side &a,
                                              const Side &b, grove_lattice_entry d) {
    Multiplicities multiplicities = 0;
    GROVE_NO_UNROLL
    for (uint32_t cell = 0; cell < QUAD * QUAD; cell++) {
        const uint32_t i = cell / QUAD, j = cell % QUAD;
        multiplicities |=
            multiplicity_at(grove_lattice_multiplicity(&rule, a.entry(i), b.entry(j), d), i, j);
    }
    return multiplicities;
}

/* In scheme 1 this holds where nothing is tied; in scheme 2, for every d that is tied alike. */
GROVE_DEVICE Multiplicities usual_multiplicities(const grove_lattice_rule &rule, const Side &a,
                                                 const Side &b, uint32_t d_is_tied) {
    Multiplicities multiplicities = 0;
    GROVE_UNROLL
    for (uint32_t i = 0; i < QUAD; i++) {
        const uint32_t a_is_tied = grove_lattice_is_tied(&rule, a.entry(i));
        GROVE_UNROLL
        for (uint32_t j = 0; j < QUAD; j++) {
            const uint32_t ties = a_is_tied + grove_lattice_is_tied(&rule, b.entry(j));
            multiplicities |=
                multiplicity_at(rule.symmetry >= GROVE_LATTICE_EVEN
                                    ? grove_lattice_tier_multiplicity(ties, d_is_tied)
                                    : grove_lattice_multiplicity(&rule, a.entry(i), {}, {}),
                                i, j);
        }
    }
    return multiplicities;
}

/* A cell is under 2^29, so four products times a multiplicity of 8 fit in 64 bits. `a` is the dark
 * ending's side, and `b` the light one's. */
GROVE_DEVICE void add_square(const grove_sliced_dot_job &job, const Side &a, const Side &b,
                             uint32_t place, Multiplicities multiplicities, WideSum &sum) {
    Quad dark[QUAD];
    GROVE_UNROLL
    for (uint32_t j = 0; j < QUAD; j++)
        dark[j] = a.load(b.entry(j).ordinal - job.b_begin, place);
    GROVE_UNROLL
    for (uint32_t i = 0; i < QUAD; i++) {
        const Quad light = b.load(a.entry(i).ordinal - job.a_begin, place);
        uint64_t products = 0;
        GROVE_UNROLL
        for (uint32_t j = 0; j < QUAD; j++) {
            const uint32_t multiplicity =
                static_cast<uint32_t>(multiplicities >> 4 * (QUAD * i + j)) & 15;
            products += uint64_t{light.cells[j] * multiplicity} * dark[j].cells[i];
        }
        sum.add(products);
    }
}

struct Places {
    uint32_t first, end, step;
};

GROVE_DEVICE WideSum add_squares(const grove_sliced_dot_job &job, const Side &a, const Side &b,
                                 Places places) {
    const grove_lattice_rule &rule = job.rule;
    const bool by_tiers = rule.symmetry == GROVE_LATTICE_WRAPPED;
    const bool rows_are_tied = a.is_tied(rule) || b.is_tied(rule);
    const Multiplicities usual = usual_multiplicities(rule, a, b, 0);
    const Multiplicities in_tier = by_tiers ? usual_multiplicities(rule, a, b, 1) : 0;
    WideSum sum;
    GROVE_NO_UNROLL
    for (uint32_t place = places.first; place < places.end; place += places.step) {
        const grove_lattice_entry d = {rule.d_begin + place, job.odd_marks[rule.d_begin + place]};
        const bool d_is_tied = grove_lattice_is_tied(&rule, d);
        Multiplicities multiplicities = d_is_tied ? in_tier : usual;
        if (!by_tiers && (rows_are_tied || d_is_tied))
            multiplicities = each_multiplicity(rule, a, b, d);
        add_square(job, a, b, place, multiplicities, sum);
    }
    return sum;
}

GROVE_KERNEL(GROVE_SLICED_THREADS, 4) void sliced_dot(const grove_sliced_dot_job job) {
    const uint32_t endings = grove_block() % (job.light.ending_count * job.dark.ending_count);
    const uint32_t run = grove_block() / (job.light.ending_count * job.dark.ending_count);
    const grove_sliced_ending &light = job.light.endings[endings % job.light.ending_count];
    const grove_sliced_ending &dark = job.dark.endings[endings / job.light.ending_count];
    const uint32_t b_quads = light.width / QUAD, squares = b_quads * (dark.width / QUAD);
    const uint32_t square = grove_thread() % squares, at_once = grove_threads() / squares;
    const Side a(job.dark, dark, square / b_quads, job.even_marks);
    const Side b(job.light, light, square % b_quads, job.odd_marks);
    const uint32_t first = run * job.run_length + grove_thread() / squares;
    const uint32_t run_end = (run + 1) * job.run_length;
    const uint32_t end = run_end < job.light.d_count ? run_end : job.light.d_count;

    const bool has_work = grove_thread() / squares < at_once;
    add_squares(job, a, b, {first, has_work ? end : 0, at_once}).report(job.outcome);
    const uint32_t units = grove_warp_sum(first == 0 ? a.listed * b.listed : 0);
    if (grove_lane() == 0 && units > 0)
        grove_atomic_add(&job.outcome->units, units);
}

} // namespace

#endif
