/* Turns a strip of items, 16 to a lane, into the planes of an ending's squares. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_PLANES_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_PLANES_H

#include "problems/queens/lattice/cpu/sliced/kernel_words.h"

#include "base/bits.h"

enum { WORD_BITS = 32, RISING = 0, FALLING = 1 };

/* One round of transposing bits, among `count` vectors that lie `gap` apart in the whole 32. */
INLINE void swap_blocks(words *bits, size_t count, uint32_t gap, uint32_t width) {
    const uint32_t low = UINT32_MAX / ((1U << width) + 1);
    const size_t apart = width / gap;
    UNROLL
    for (size_t i = 0; i < count; i++) {
        if (i & apart)
            continue;
        const words first = bits[i], second = bits[i + apart];
        bits[i] = first ^ ((first ^ second << width) & ~low);
        bits[i + apart] = second ^ ((second ^ first >> width) & low);
    }
}

/* Word by word, bit j of vector i changes places with bit i of vector j. The rounds go in two
 * passes, each on few enough vectors for the registers. */
INLINE void transpose_bits(words bits[WORD_BITS]) {
    for (size_t first = 0; first < 8; first++) {
        words some[4];
        UNROLL
        for (size_t i = 0; i < 4; i++)
            some[i] = bits[first + 8 * i];
        swap_blocks(some, 4, 8, 16);
        swap_blocks(some, 4, 8, 8);
        UNROLL
        for (size_t i = 0; i < 4; i++)
            bits[first + 8 * i] = some[i];
    }
    for (size_t first = 0; first < WORD_BITS; first += 8) {
        swap_blocks(bits + first, 8, 1, 4);
        swap_blocks(bits + first, 8, 1, 2);
        swap_blocks(bits + first, 8, 1, 1);
    }
}

/* Bit i of a lane of taken[direction][diagonal] is set if that lane's item i takes the diagonal. */
INLINE void slice(const grove_cpu_item *const items[LANES], words taken[2][WORD_BITS]) {
    for (size_t first = 0; first < WORD_BITS; first += WORDS / 2) {
        words square[WORDS];
        UNROLL
        for (size_t i = 0; i < WORDS; i++)
            square[i] =
                load(items[2 * i + first / GROVE_CPU_LANE_ITEMS] + first % GROVE_CPU_LANE_ITEMS);
        transpose(square);
        UNROLL
        for (size_t i = 0; i < WORDS; i++)
            taken[i % 2][first + i / 2] = square[i];
    }
    transpose_bits(taken[RISING]);
    transpose_bits(taken[FALLING]);
}

/* The planes go by free column, then by row. */
TARGET static void make_planes(const grove_cpu_item *const items[LANES],
                               const grove_cpu_ending *ending, uint32_t free_columns,
                               uint32_t *planes) {
    words taken[2][WORD_BITS];
    slice(items, taken);
    const size_t row_count = ending->row_count;
    for (size_t i = 0; i < row_count; i++) {
        const grove_lattice_row row = ending->rows[i];
        const words *rising = taken[RISING] + row.rising, *falling = taken[FALLING] + row.falling;
        uint32_t *plane = planes + i * WORDS;
        for (uint32_t rest = free_columns; rest; rest &= rest - 1, plane += row_count * WORDS) {
            const uint32_t column = grove_bits_lowest(rest);
            store(plane,
                  row.allowed >> column & 1 ? ~(rising[column] | falling[column]) : (words){0});
        }
    }
}

#endif
