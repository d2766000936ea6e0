/* The one source of the sliced count's kernels. A file that includes it first defines:
 *
 *     KERNEL             the name of its grove_cpu_sliced_kernel
 *     TARGET             the attributes that allow its instructions
 *     words, WORDS       a vector of uint32_t, and its length
 *     pairs              the same bits as uint64_t
 *     pick, STEP         copies those of STEP items that a queen fits, with it; returns how many
 *     zip_low, zip_high  interleave the first halves of two vectors, and the second halves
 *     and_masked         the AND of two vectors and a word
 *     count_bits         each lane's population count, over GROVE_CPU_ORDERS vectors
 *     multiply_low       the products of the low halves of pairs */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_BODY_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_KERNEL_BODY_H

#include "problems/queens/lattice/cpu/sliced/kernel_finish.h"
#include "problems/queens/lattice/cpu/sliced/kernel_gather.h"
#include "problems/queens/lattice/cpu/sliced/kernel_tallies.h"

const grove_cpu_sliced_kernel KERNEL = {WORDS, LANES, gather, finish, tally, dot, scale};

#endif
