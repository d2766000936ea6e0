/* What kernel sources are written against; they include it first. The build puts one back end's
 * folder on the include path, and its `intrinsics.h` supplies the names below.
 *
 * A warp is the lanes that run together: an NVIDIA warp or an AMD wavefront. Calls marked "warp"
 * must be reached by all of its lanes together. Grids and blocks have one dimension.
 *
 *   GROVE_LANES                    32 or 64, a constant of the target
 *   grove_lane_mask                an unsigned integer with one bit a lane
 *   GROVE_DEVICE                   marks an inlined device function or method
 *   GROVE_ANYWHERE                 marks a function for both the host and the device
 *   GROVE_KERNEL(threads, blocks)  begins a kernel: its most threads, and blocks wanted resident
 *   GROVE_TUNED_BLOCKS(on_hopper, elsewhere)    as its `blocks`, where other targets would spill
 *   GROVE_SHARED_BLOCKS(if_large, if_small)     the same, by the size of their shared memory
 *   GROVE_KERNEL_ENTRY(kernel)     its row in a launch table
 *   GROVE_UNROLL, GROVE_NO_UNROLL  stand before a loop
 *
 *   grove_thread(), grove_threads(), grove_block(), grove_blocks(), grove_lane()
 *   grove_shared_memory()          the block's bytes, aligned to 16; there are no static arrays
 *   grove_sync_block()
 *   grove_sync_warp()              warp: a barrier that also orders shared memory
 *   grove_ballot(test)             warp: the lanes whose test holds
 *   grove_shuffle(x, lane)         warp: another lane's 32-bit value
 *   grove_shuffle_xor(x, mask)     warp
 *   grove_uniform(x)               warp: lane 0's value, which the compiler then knows is uniform
 *   grove_warp_sum(x)              warp: of 32-bit values
 *   grove_count_lanes(mask), grove_count_lanes_below(mask)
 *   grove_popcount(x), grove_lowest_bit(x), grove_highest_bit(x)    indices, of a non-zero x
 *   grove_rotate_left(x, bits), grove_pick_bytes(x, y, selector)    as CUDA's __byte_perm
 *   grove_atomic_add(p, x), grove_atomic_max(p, x), grove_atomic_or(p, x)    32-bit, and 64-bit
 *                                  for add; relaxed, in shared or device memory; give the old value
 *   grove_tally_if(test, column, row, row_bytes, x)    an atomic add to a table in device memory
 *                                  that this launch does not read
 *   grove_add_from_below(x, distance)  warp: adds the x of the lane so far below, if there is one
 *   grove_select_bits(mask, set, clear)    each bit from one or the other
 *   grove_highest_bit_or_none(x)       of a 32-bit x, and all ones if that is 0
 *   grove_dot_bytes(x, y, sum)         adds the products of four pairs of unsigned bytes
 *   grove_count_common_bits<N>(x, y)   the bits set in both of two arrays of N words; N is even
 *
 *   GROVE_HAS_BIT_MATRIX           1 where tensor cores multiply bit matrices, with 32 lanes; then
 *   grove_bit_matrix(sums, a, b)   warp: PTX's mma.m16n8k256.and.popc on uint32_t [4], [4], [2]
 *   grove_half_bit_matrix(sums, a, b)      warp: the same, m16n8k128
 *   grove_load_matrices<N>(words, row)     warp: PTX's ldmatrix, from shared memory
 *   grove_add_unless(test, sum, x, y)      adds x times y, unless the test holds
 *
 * A kernel reads `GROVE_KERNEL(256, 2) void name(arguments all)`. GROVE_LANES and
 * GROVE_HAS_BIT_MATRIX hold only in device code, since one build may serve several targets: they
 * must not shape a launch table or an argument struct, and the host asks grove_gpu_info. Only the
 * two barriers order memory; a ballot or a shuffle does not.
 */
#ifndef GROVE_GPU_KERNEL_H
#define GROVE_GPU_KERNEL_H

#include "intrinsics.h"

#include "gpu/launch_table.h"

#endif
