/* The names of gpu/kernel.h that are one or two instructions on NVIDIA GPUs, spelt out for the
 * other back ends. */
#ifndef GROVE_GPU_PORTABLE_INTRINSICS_H
#define GROVE_GPU_PORTABLE_INTRINSICS_H

GROVE_DEVICE uint32_t grove_select_bits(uint32_t mask, uint32_t set, uint32_t clear) {
    return (mask & set) | (~mask & clear);
}

GROVE_DEVICE uint32_t grove_highest_bit_or_none(uint32_t x) {
    return x ? grove_highest_bit(x) : ~0U;
}

GROVE_DEVICE uint32_t grove_dot_bytes(uint32_t x, uint32_t y, uint32_t sum) {
    GROVE_UNROLL
    for (uint32_t shift = 0; shift < 32; shift += 8)
        sum += (x >> shift & 0xff) * (y >> shift & 0xff);
    return sum;
}

GROVE_DEVICE uint32_t grove_add_from_below(uint32_t x, uint32_t distance) {
    const uint32_t below = grove_shuffle(x, (grove_lane() - distance) % GROVE_LANES);
    return grove_lane() >= distance ? x + below : x;
}

template <uint32_t WORDS>
GROVE_DEVICE uint32_t grove_count_common_bits(const uint32_t *x, const uint32_t *y) {
    uint32_t count = 0;
    GROVE_UNROLL
    for (uint32_t i = 0; i < WORDS; i++)
        count += grove_popcount(x[i] & y[i]);
    return count;
}

GROVE_DEVICE void grove_tally_if(bool test, uint32_t *column, uint32_t row, uint32_t row_bytes,
                                 uint32_t x) {
    if (test)
        grove_atomic_add(column + uint64_t{row} * (row_bytes / sizeof *column), x);
}

#endif
