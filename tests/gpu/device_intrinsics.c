/* Every name in gpu/kernel.h, against plain arithmetic on the host. */
#include "base/bits.h"
#include "gpu/rig.h"
#include "support/test.h"

static uint32_t highest_bit(uint64_t bits) {
    uint32_t index = 0;
    while (bits >>= 1)
        index++;
    return index;
}

static void check_place(const rig *self, uint32_t thread) {
    const uint32_t *out = self->out[thread];
    CHECK_EQUAL(out[WORD_THREAD], thread % PROBE_THREADS);
    CHECK_EQUAL(out[WORD_THREADS], PROBE_THREADS);
    CHECK_EQUAL(out[WORD_BLOCK], thread / PROBE_THREADS);
    CHECK_EQUAL(out[WORD_BLOCKS], RIG_BLOCKS);
    CHECK_EQUAL(out[WORD_LANE], thread % self->lanes);
    CHECK_EQUAL(out[WORD_LANES], self->lanes);
}

static void check_warp_calls(const rig *self, uint32_t thread) {
    const uint32_t *out = self->out[thread], own = thread % self->lanes, first = thread - own;
    const uint32_t other = self->in[thread][1] % self->lanes;
    uint64_t odd = 0;
    uint32_t sum = 0, count = 0, below = 0;
    for (uint32_t lane = 0; lane < self->lanes; lane++) {
        const uint32_t x = self->in[first + lane][0];
        odd |= (uint64_t)(x % 2) << lane;
        sum += x;
        count += x % 2;
        below += lane < own ? x % 2 : 0;
    }
    CHECK_EQUAL(out[WORD_BALLOT_LOW] | (uint64_t)out[WORD_BALLOT_HIGH] << 32, odd);
    CHECK_EQUAL(out[WORD_COUNT_LANES], count);
    CHECK_EQUAL(out[WORD_COUNT_BELOW], below);
    CHECK_EQUAL(out[WORD_LAST_LANE], highest_bit(odd));
    CHECK_EQUAL(out[WORD_SHUFFLE], self->in[first + other][0]);
    CHECK_EQUAL(out[WORD_SHUFFLE_XOR], self->in[first + (own ^ other)][0]);
    CHECK_EQUAL(out[WORD_UNIFORM], self->in[first][0]);
    CHECK_EQUAL(out[WORD_SUM], sum);
    CHECK_EQUAL(out[WORD_FROM_BELOW],
                self->in[thread][0] + (own >= 3 ? self->in[thread - 3][0] : 0));
}

static uint32_t bits_in_common(const uint32_t *in, uint32_t words) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++)
        count += grove_bits_count(in[word] & in[words + word]);
    return count;
}

static void check_bits(const uint32_t *in, const uint32_t *out) {
    const uint32_t x = in[0], some = x ? x : 1;
    CHECK_EQUAL(out[WORD_POPCOUNT], grove_bits_count(x));
    CHECK_EQUAL(out[WORD_LOWEST], grove_bits_lowest(some));
    CHECK_EQUAL(out[WORD_HIGHEST], highest_bit(some));
    CHECK_EQUAL(out[WORD_WIDE_LOWEST], grove_bits_lowest(some) + 32);
    for (uint32_t bit = 0; bit < 32; bit++)
        CHECK_EQUAL(out[WORD_ROTATE] >> (bit + in[1]) % 32 & 1, x >> bit & 1);
    uint32_t dot = in[2];
    for (uint32_t place = 0; place < 4; place++) {
        const uint32_t byte = in[2] >> 4 * place & 7;
        CHECK_EQUAL(out[WORD_PICK] >> 8 * place & 0xff, in[byte / 4] >> byte % 4 * 8 & 0xff);
        dot += (x >> 8 * place & 0xff) * (in[1] >> 8 * place & 0xff);
    }
    CHECK_EQUAL(out[WORD_DOT_BYTES], dot);
    CHECK_EQUAL(out[WORD_HIGHEST_OR_NONE], x ? highest_bit(x) : UINT32_MAX);
    CHECK_EQUAL(out[WORD_SELECT_BITS], (x & in[1]) | (~x & in[2]));
    CHECK_EQUAL(out[WORD_FEW_IN_COMMON], bits_in_common(in, 2));
    CHECK_EQUAL(out[WORD_MANY_IN_COMMON], bits_in_common(in, 12));
}

static void check_intrinsics(rig *self) {
    CHECK_OK(rig_run(self, &probes[PROBE_INTRINSICS], 0));
    for (uint32_t thread = 0; thread < RIG_THREADS; thread++) {
        check_place(self, thread);
        check_warp_calls(self, thread);
        check_bits(self->in[thread], self->out[thread]);
    }
}

static void check_atomics(rig *self) {
    uint64_t sum = 0;
    uint32_t most = 0, any = 0;
    for (uint32_t thread = 0; thread < RIG_THREADS; thread++) {
        const uint32_t x = self->in[thread][0] >>= thread % 2 ? 1 : 2;
        sum += x;
        most = x > most ? x : most;
        any |= x & 0xffff0ff0;
    }
    CHECK_OK(rig_run(self, &probes[PROBE_ATOMICS], RIG_SHARED));
    const uint32_t *totals = self->out[0];
    CHECK(sum > UINT32_MAX);
    CHECK_EQUAL(totals[ATOMIC_WIDE_LOW] | (uint64_t)totals[ATOMIC_WIDE_HIGH] << 32, sum);
    CHECK_EQUAL(totals[ATOMIC_SUM], (uint32_t)sum);
    CHECK_EQUAL(totals[ATOMIC_MAX], most);
    CHECK_EQUAL(totals[ATOMIC_OR], any);
    bool taken[RIG_THREADS] = {false};
    for (uint32_t thread = 0; thread < RIG_THREADS; thread++) {
        const uint32_t ticket = self->out[thread][PROBE_WORDS - 1];
        CHECK(ticket < RIG_THREADS && !taken[ticket]);
        taken[ticket] = true;
    }
}

/* An element of A times B, in the warp that starts at `first`, by PTX's fragment layout. */
static uint32_t product(const rig *self, uint32_t first, uint32_t row, uint32_t column) {
    uint32_t sum = 0;
    for (uint32_t word = 0; word < 8; word++) {
        const uint32_t a = self->in[first + row % 8 * 4 + word % 4][row / 8 + word / 4 * 2];
        const uint32_t b = self->in[first + column * 4 + word % 4][4 + word / 4];
        sum += grove_bits_count(a & b);
    }
    return sum;
}

/* The first warp multiplies all ones, for the largest sum. */
static void check_bit_matrix(rig *self) {
    for (uint32_t thread = 0; thread < RIG_THREADS; thread++)
        for (uint32_t word = 0; word < PROBE_WORDS; word++)
            if (word >= 6)
                self->in[thread][word] >>= 2;
            else if (thread < self->lanes)
                self->in[thread][word] = UINT32_MAX;
    CHECK_OK(rig_run(self, &probes[PROBE_BIT_MATRIX], 0));
    const bool present = self->out[0][4];
    CHECK(!present || self->lanes == 32);
    for (uint32_t thread = 0; present && thread < RIG_THREADS; thread++) {
        const uint32_t lane = thread % 32;
        for (uint32_t index = 0; index < 4; index++)
            CHECK_EQUAL(
                self->out[thread][index] - self->in[thread][6 + index],
                product(self, thread - lane, lane / 4 + index / 2 * 8, lane % 4 * 2 + index % 2));
    }
}

static void check_barriers(rig *self) {
    CHECK_OK(rig_run(self, &probes[PROBE_WARP_EXCHANGE], RIG_SHARED));
    CHECK(rig_exchanged(self, false));
    CHECK_OK(rig_run(self, &probes[PROBE_BLOCK_EXCHANGE], RIG_SHARED));
    CHECK(rig_exchanged(self, true));
}

static void intrinsics_match_the_host(void) {
    rig_on_each_gpu(check_intrinsics);
}

static void atomics_lose_nothing(void) {
    rig_on_each_gpu(check_atomics);
}

static void bit_matrix_has_the_ptx_layout(void) {
    rig_on_each_gpu(check_bit_matrix);
}

static void barriers_order_shared_memory(void) {
    rig_on_each_gpu(check_barriers);
}

int main(void) {
    RUN(intrinsics_match_the_host);
    RUN(atomics_lose_nothing);
    RUN(bit_matrix_has_the_ptx_layout);
    RUN(barriers_order_shared_memory);
    return test_finish();
}
