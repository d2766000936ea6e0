/* The CPU solver's vector loops for one instruction set. */
#ifndef GROVE_QUEENS_LATTICE_CPU_KERNELS_H
#define GROVE_QUEENS_LATTICE_CPU_KERNELS_H

#include "problems/queens/lattice/cpu/search/kernel.h"
#include "problems/queens/lattice/cpu/sliced/kernel.h"

typedef struct grove_cpu_kernels {
    grove_lattice_kernel name;
    const grove_cpu_search_kernel *search;
    const grove_cpu_sliced_kernel *sliced;
    double step_cost; /* measured; see grove_cpu_tuning */
} grove_cpu_kernels;

enum { GROVE_CPU_MOST_KERNELS = 4 };

static inline grove_cpu_kernels grove_cpu_portable_kernels(void) {
    return (grove_cpu_kernels){GROVE_LATTICE_PORTABLE, &grove_cpu_search_portable,
                               &grove_cpu_sliced_portable, 1.5};
}

/* Lists those that this processor can run, the fastest first, and returns how many there are. */
size_t grove_cpu_list_kernels(grove_cpu_kernels list[GROVE_CPU_MOST_KERNELS]);

#endif
