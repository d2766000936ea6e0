/* The names that gpu/kernel.h lists, for NVIDIA GPUs. */
#ifndef GROVE_GPU_CUDA_INTRINSICS_H
#define GROVE_GPU_CUDA_INTRINSICS_H

#include <stdint.h>

#define GROVE_LANES 32
typedef uint32_t grove_lane_mask;

/* The threads that fit on a multiprocessor; ptxas refuses launch bounds that ask for more. */
#if __CUDA_ARCH__ == 750
#define GROVE_RESIDENT_THREADS 1024
#elif __CUDA_ARCH__ <= 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ / 100 == 10
#define GROVE_RESIDENT_THREADS 2048
#else
#define GROVE_RESIDENT_THREADS 1536
#endif

/* Older GPUs have no uniform registers, so a bound that was tuned on newer ones makes them spill.
 */
#if __CUDA_ARCH__ < 750
#define GROVE_MOST_BLOCKS(threads) 1
#else
#define GROVE_MOST_BLOCKS(threads) (GROVE_RESIDENT_THREADS / (threads))
#endif

#define GROVE_KERNEL(threads, blocks)                                                              \
    static __global__ __launch_bounds__(                                                           \
        (threads), (blocks) < GROVE_MOST_BLOCKS(threads) ? (blocks) : GROVE_MOST_BLOCKS(threads))

#if __CUDA_ARCH__ == 900
#define GROVE_TUNED_BLOCKS(on_hopper, elsewhere) (on_hopper)
#else
#define GROVE_TUNED_BLOCKS(on_hopper, elsewhere) (elsewhere)
#endif

/* The chips with the most threads also have the large shared memories. */
#define GROVE_SHARED_BLOCKS(if_large, if_small)                                                    \
    (GROVE_RESIDENT_THREADS == 2048 ? (if_large) : (if_small))

#include "gpu/common_intrinsics.h"

constexpr grove_lane_mask grove_all_lanes = ~0U;

GROVE_DEVICE void grove_sync_warp() {
    __syncwarp();
}

GROVE_DEVICE grove_lane_mask grove_ballot(bool test) {
    return __ballot_sync(grove_all_lanes, test);
}

GROVE_DEVICE uint32_t grove_shuffle(uint32_t x, uint32_t lane) {
    return __shfl_sync(grove_all_lanes, x, static_cast<int>(lane));
}

GROVE_DEVICE uint32_t grove_shuffle_xor(uint32_t x, uint32_t mask) {
    return __shfl_xor_sync(grove_all_lanes, x, static_cast<int>(mask));
}

GROVE_DEVICE uint32_t grove_uniform(uint32_t x) {
    return grove_shuffle(x, 0);
}

GROVE_DEVICE uint32_t grove_warp_sum(uint32_t x) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(grove_all_lanes, x);
#else
    for (uint32_t mask = GROVE_LANES / 2; mask != 0; mask /= 2)
        x += grove_shuffle_xor(x, mask);
    return x;
#endif
}

GROVE_DEVICE uint32_t grove_count_lanes_below(grove_lane_mask mask) {
    grove_lane_mask below;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
    return grove_popcount(mask & below);
}

GROVE_DEVICE uint32_t grove_rotate_left(uint32_t x, uint32_t bits) {
    return __funnelshift_l(x, x, bits);
}

GROVE_DEVICE uint32_t grove_pick_bytes(uint32_t x, uint32_t y, uint32_t selector) {
    return __byte_perm(x, y, selector);
}

/* Any function of three bits, by its value at 0xf0, 0xcc and 0xaa, as one instruction. */
template <uint32_t TABLE>
GROVE_DEVICE uint32_t grove_lop3(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t bits;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(bits) : "r"(x), "r"(y), "r"(z), "n"(TABLE));
    return bits;
}

/* Left to itself, the compiler takes a mask apart and spends three instructions. */
GROVE_DEVICE uint32_t grove_select_bits(uint32_t mask, uint32_t set, uint32_t clear) {
    return grove_lop3<0xca>(mask, set, clear);
}

GROVE_DEVICE uint32_t grove_highest_bit_or_none(uint32_t x) {
    uint32_t index;
    asm("bfind.u32 %0, %1;" : "=r"(index) : "r"(x));
    return index;
}

GROVE_DEVICE uint32_t grove_dot_bytes(uint32_t x, uint32_t y, uint32_t sum) {
    return __dp4a(x, y, sum);
}

/* The shuffle itself says whether there is such a lane. */
GROVE_DEVICE uint32_t grove_add_from_below(uint32_t x, uint32_t distance) {
    asm volatile("{ .reg .b32 below; .reg .pred there;"
                 "shfl.sync.up.b32 below|there, %0, %1, 0, 0xffffffff;"
                 "@there add.u32 %0, %0, below; }"
                 : "+r"(x)
                 : "r"(distance));
    return x;
}

/* In C++ the address takes up to four instructions. */
GROVE_DEVICE void grove_tally_if(bool test, uint32_t *column, uint32_t row, uint32_t row_bytes,
                                 uint32_t x) {
    asm volatile("{ .reg .pred test; .reg .b64 to; setp.ne.u32 test, %0, 0;"
                 "mad.wide.u32 to, %2, %3, %1; @test red.global.add.u32 [to], %4; }"
                 :
                 : "r"(uint32_t{test}), "l"(__cvta_generic_to_global(column)), "r"(row),
                   "r"(row_bytes), "r"(x));
}

/* A population count takes four times as long as a logical operation, so carry-save adders go
 * first. An adder takes in two ANDs with three instructions: each AND flips its bits of `ones`, and
 * a bit carries if either flip cleared it. */
template <uint32_t WORDS>
GROVE_DEVICE uint32_t grove_count_common_bits(const uint32_t *x, const uint32_t *y) {
    constexpr uint32_t FLIP = 0xf0 ^ (0xcc & 0xaa), CLEARED = (0xf0 & ~0xcc) | (0xcc & ~0xaa);
    static_assert(WORDS % 2 == 0, "the adders take all but the first word and the last");
    uint32_t ones = x[0] & y[0], carries = 0;
    GROVE_UNROLL
    for (uint32_t i = 1; i + 1 < WORDS; i += 2) {
        const uint32_t once = grove_lop3<FLIP>(ones, x[i], y[i]);
        const uint32_t twice = grove_lop3<FLIP>(once, x[i + 1], y[i + 1]);
        carries += grove_popcount(grove_lop3<CLEARED>(ones, once, twice));
        ones = twice;
    }
    return grove_popcount(ones) + grove_popcount(x[WORDS - 1] & y[WORDS - 1]) + 2 * carries;
}

/* Later architectures accept the instruction, but have no tensor-core support for it. */
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ <= 900
#define GROVE_HAS_BIT_MATRIX 1

GROVE_DEVICE void grove_bit_matrix(uint32_t sums[4], const uint32_t a[4], const uint32_t b[2]) {
    asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

/* The same with half as many bits: mma.m16n8k128. */
GROVE_DEVICE void grove_half_bit_matrix(uint32_t sums[4], const uint32_t a[2], uint32_t b) {
    asm("mma.sync.aligned.m16n8k128.row.col.s32.b1.b1.s32.and.popc "
        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(b));
}

/* Adds x times y, unless `test` holds. In C++ this becomes a selection and an addition, both on
 * the busier logic unit. */
GROVE_DEVICE uint32_t grove_add_unless(uint32_t test, uint32_t sum, uint32_t x, uint32_t y) {
    asm("{ .reg .pred test; setp.ne.u32 test, %1, 0; @!test mad.lo.u32 %0, %2, %3, %0; }"
        : "+r"(sum)
        : "r"(test), "r"(x), "r"(y));
    return sum;
}

/* Warp: PTX's ldmatrix, for 2 or 4 matrices in shared memory. Lane 8m + r points to the 16 bytes
 * of matrix m's row r, and lane 4r + t gets word t of that row in `words[m]`. */
template <uint32_t MATRICES>
GROVE_DEVICE void grove_load_matrices(uint32_t *words, const void *row) {
    const auto address = static_cast<uint32_t>(__cvta_generic_to_shared(row));
    if constexpr (MATRICES == 2)
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                     : "=r"(words[0]), "=r"(words[1])
                     : "r"(address)
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                     : "r"(address)
                     : "memory");
}
#else
#define GROVE_HAS_BIT_MATRIX 0
#endif

#endif
