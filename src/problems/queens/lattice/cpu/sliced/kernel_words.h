/* What the parts of kernel_body.h do with vectors. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_WORDS_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_WORDS_H

#include "problems/queens/lattice/cpu/sliced/kernel.h"

#include <string.h>

#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")

enum { LANES = 2 * WORDS };

INLINE words load(const void *from) {
    words value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *to, words value) {
    memcpy(to, &value, sizeof value);
}

/* Word j of vector i changes places with word i of vector j. */
INLINE void transpose(words square[WORDS]) {
    UNROLL
    for (int round = 0; round < __builtin_ctz(WORDS); round++) {
        words zipped[WORDS];
        UNROLL
        for (size_t i = 0; i < WORDS / 2; i++) {
            zipped[2 * i] = zip_low(square[i], square[i + WORDS / 2]);
            zipped[2 * i + 1] = zip_high(square[i], square[i + WORDS / 2]);
        }
        UNROLL
        for (size_t i = 0; i < WORDS; i++)
            square[i] = zipped[i];
    }
}

#endif
