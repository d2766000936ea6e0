#include "gpu/kernel.h"

#include "gpu/probes.h"

#define PROBE GROVE_KERNEL(PROBE_THREADS, 1) void

static GROVE_DEVICE uint32_t first_word() {
    return (grove_block() * grove_threads() + grove_thread()) * PROBE_WORDS;
}

static GROVE_DEVICE uint32_t *shared_words() {
    return static_cast<uint32_t *>(grove_shared_memory());
}

static GROVE_DEVICE void show_place(uint32_t *out) {
    out[WORD_THREAD] = grove_thread();
    out[WORD_THREADS] = grove_threads();
    out[WORD_BLOCK] = grove_block();
    out[WORD_BLOCKS] = grove_blocks();
    out[WORD_LANE] = grove_lane();
    out[WORD_LANES] = GROVE_LANES;
}

static GROVE_DEVICE void show_warp_calls(uint32_t x, uint32_t y, uint32_t *out) {
    const grove_lane_mask odd = grove_ballot(x % 2 != 0);
    out[WORD_BALLOT_LOW] = static_cast<uint32_t>(odd);
    out[WORD_BALLOT_HIGH] = static_cast<uint32_t>(uint64_t{odd} >> 32);
    out[WORD_COUNT_LANES] = grove_count_lanes(odd);
    out[WORD_COUNT_BELOW] = grove_count_lanes_below(odd);
    out[WORD_LAST_LANE] = grove_highest_bit(odd | 1);
    out[WORD_SHUFFLE] = grove_shuffle(x, y);
    out[WORD_SHUFFLE_XOR] = grove_shuffle_xor(x, y % GROVE_LANES);
    out[WORD_UNIFORM] = grove_uniform(x);
    out[WORD_SUM] = grove_warp_sum(x);
    out[WORD_FROM_BELOW] = grove_add_from_below(x, 3);
}

static GROVE_DEVICE void show_bits(uint32_t x, uint32_t y, uint32_t z, uint32_t *out) {
    const uint32_t some = x != 0 ? x : 1;
    out[WORD_POPCOUNT] = grove_popcount(x);
    out[WORD_LOWEST] = grove_lowest_bit(some);
    out[WORD_HIGHEST] = grove_highest_bit(some);
    out[WORD_WIDE_LOWEST] = grove_lowest_bit(uint64_t{some} << 32);
    out[WORD_ROTATE] = grove_rotate_left(x, y);
    out[WORD_PICK] = grove_pick_bytes(x, y, z);
    out[WORD_HIGHEST_OR_NONE] = grove_highest_bit_or_none(x);
    out[WORD_SELECT_BITS] = grove_select_bits(x, y, z);
    out[WORD_DOT_BYTES] = grove_dot_bytes(x, y, z);
}

PROBE intrinsics(probe_arguments all) {
    const uint32_t *in = all.in + first_word();
    uint32_t *out = all.out + first_word();
    show_place(out);
    show_warp_calls(in[0], in[1], out);
    show_bits(in[0], in[1], in[2], out);
    out[WORD_FEW_IN_COMMON] = grove_count_common_bits<2>(in, in + 2);
    out[WORD_MANY_IN_COMMON] = grove_count_common_bits<12>(in, in + 12);
}

/* The narrow sum goes by way of shared memory. */
PROBE atomics(probe_arguments all) {
    const uint32_t x = all.in[first_word()];
    if (grove_thread() == 0)
        *shared_words() = 0;
    grove_sync_block();
    grove_atomic_add(shared_words(), x);
    grove_sync_block();
    if (grove_thread() == 0)
        grove_atomic_add(&all.out[ATOMIC_SUM], *shared_words());
    grove_atomic_add(reinterpret_cast<uint64_t *>(all.out), uint64_t{x});
    grove_atomic_max(&all.out[ATOMIC_MAX], x);
    grove_atomic_or(&all.out[ATOMIC_OR], x & 0xffff0ff0);
    all.out[first_word() + PROBE_WORDS - 1] = grove_atomic_add(&all.out[ATOMIC_TICKETS], 1);
}

PROBE bit_matrix(probe_arguments all) {
    const uint32_t *in = all.in + first_word();
    uint32_t *out = all.out + first_word();
    uint32_t sums[4] = {in[6], in[7], in[8], in[9]};
#if GROVE_HAS_BIT_MATRIX
    grove_bit_matrix(sums, in, in + 4);
#endif
    GROVE_UNROLL
    for (uint32_t index = 0; index < 4; index++)
        out[index] = sums[index];
    out[4] = GROVE_HAS_BIT_MATRIX;
}

PROBE fill_shared(probe_arguments all) {
    const uint32_t last = all.shared_words - 1;
    for (uint32_t index = grove_thread(); index <= last; index += grove_threads())
        shared_words()[last - index] = last - index;
    grove_sync_block();
    uint32_t sum = 0;
    GROVE_NO_UNROLL
    for (uint32_t index = grove_thread(); index <= last; index += grove_threads())
        sum += shared_words()[index];
    all.out[first_word()] = sum;
}

template <bool WholeBlock>
static GROVE_DEVICE void barrier() {
    if constexpr (WholeBlock)
        grove_sync_block();
    else
        grove_sync_warp();
}

/* Unless it is safe, a word can be overwritten before it is read. */
template <bool WholeBlock, bool Safe>
PROBE exchange(probe_arguments all) {
    const uint32_t source = WholeBlock
                                ? (grove_thread() + GROVE_LANES) % grove_threads()
                                : grove_thread() - grove_lane() + (grove_lane() + 1) % GROVE_LANES;
    uint32_t x = all.in[first_word()];
    for (uint32_t round = 0; round < EXCHANGE_ROUNDS; round++) {
        shared_words()[grove_thread()] = x;
        barrier<WholeBlock>();
        x = shared_words()[source];
        if constexpr (Safe)
            barrier<WholeBlock>();
    }
    all.out[first_word()] = x;
}

PROBE divergent_ballot(probe_arguments all) {
    if (grove_lane() == GROVE_LANES - 1)
        all.out[0] = grove_count_lanes(grove_ballot(true));
    else
        all.out[1] = grove_count_lanes(grove_ballot(true));
}

PROBE early_return(probe_arguments all) {
    if (grove_lane() != 1)
        all.out[0] = grove_warp_sum(1);
}

PROBE divergent_barrier(probe_arguments) {
    if (grove_thread() < GROVE_LANES)
        grove_sync_block();
}

PROBE fresh_shared(probe_arguments all) {
    all.out[first_word()] = shared_words()[grove_thread()];
    shared_words()[grove_thread()] = 0;
}

GROVE_EXTERN const grove_gpu_kernel probes[] = {
    GROVE_KERNEL_ENTRY(intrinsics),
    GROVE_KERNEL_ENTRY(atomics),
    GROVE_KERNEL_ENTRY(bit_matrix),
    GROVE_KERNEL_ENTRY(fill_shared),
    GROVE_KERNEL_ENTRY(exchange<false, true>),
    GROVE_KERNEL_ENTRY(exchange<true, true>),
    GROVE_KERNEL_ENTRY(exchange<false, false>),
    GROVE_KERNEL_ENTRY(exchange<true, false>),
    GROVE_KERNEL_ENTRY(divergent_ballot),
    GROVE_KERNEL_ENTRY(early_return),
    GROVE_KERNEL_ENTRY(divergent_barrier),
    GROVE_KERNEL_ENTRY(fresh_shared),
};
