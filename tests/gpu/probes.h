/* Small kernels that show what each intrinsic does. */
#ifndef GROVE_TESTS_GPU_PROBES_H
#define GROVE_TESTS_GPU_PROBES_H

#include "gpu/launch_table.h"

#include <stdint.h>

enum { PROBE_THREADS = 128 };

/* Every thread has PROBE_WORDS of input, and as many of output. */
typedef struct probe_arguments {
    const uint32_t *in;
    uint32_t *out;
    uint32_t shared_words;
} probe_arguments;

/* The output words of PROBE_INTRINSICS, of the inputs x, y and z. */
enum {
    WORD_THREAD,
    WORD_THREADS,
    WORD_BLOCK,
    WORD_BLOCKS,
    WORD_LANE,
    WORD_LANES,
    WORD_BALLOT_LOW, /* of x being odd, as are the next four */
    WORD_BALLOT_HIGH,
    WORD_COUNT_LANES,
    WORD_COUNT_BELOW,
    WORD_LAST_LANE,   /* or 0 */
    WORD_SHUFFLE,     /* x of lane y */
    WORD_SHUFFLE_XOR, /* x, by the mask y */
    WORD_UNIFORM,
    WORD_SUM,
    WORD_POPCOUNT,
    WORD_LOWEST, /* of x, or of 1 if that is 0, as is the next */
    WORD_HIGHEST,
    WORD_WIDE_LOWEST, /* of the same, shifted up by 32 */
    WORD_ROTATE,      /* x by y */
    WORD_PICK,
    WORD_HIGHEST_OR_NONE,
    WORD_SELECT_BITS,
    WORD_DOT_BYTES,
    WORD_FROM_BELOW,     /* x, from three lanes below */
    WORD_FEW_IN_COMMON,  /* of the first two input words and the next two */
    WORD_MANY_IN_COMMON, /* of the first twelve and the next twelve */
    PROBE_WORDS
};

/* The words at the start of the output that PROBE_ATOMICS changes, all by x. */
enum { ATOMIC_WIDE_LOW, ATOMIC_WIDE_HIGH, ATOMIC_SUM, ATOMIC_MAX, ATOMIC_OR, ATOMIC_TICKETS };

enum { EXCHANGE_ROUNDS = 7 };

enum {
    PROBE_INTRINSICS,
    PROBE_ATOMICS,        /* each thread's last word is its ticket */
    PROBE_BIT_MATRIX,     /* a, b and sums in; sums and GROVE_HAS_BIT_MATRIX out */
    PROBE_FILL_SHARED,    /* out: the sum of the words that a thread reads back, each its index */
    PROBE_WARP_EXCHANGE,  /* x moves one lane down in each round */
    PROBE_BLOCK_EXCHANGE, /* x moves one warp down in each round */
    /* These are wrong on purpose. */
    PROBE_WARP_RACE,
    PROBE_BLOCK_RACE,
    PROBE_DIVERGENT_BALLOT,
    PROBE_EARLY_RETURN,
    PROBE_DIVERGENT_BARRIER,
    PROBE_FRESH_SHARED
};

GROVE_EXTERN const grove_gpu_kernel probes[];

#endif
