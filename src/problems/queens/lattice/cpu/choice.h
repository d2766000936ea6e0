/* Whether a bundle is sliced or searched. Both give the same sums. */
#ifndef GROVE_QUEENS_LATTICE_CPU_CHOICE_H
#define GROVE_QUEENS_LATTICE_CPU_CHOICE_H

#include "problems/queens/lattice/cpu/search/search.h"
#include "problems/queens/lattice/cpu/tuning.h"

/* For a bundle that is not empty, and a sliced kernel with so many lanes. */
bool grove_cpu_prefers_slicing(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                               const grove_cpu_bundle *bundle, const grove_cpu_tuning *tuning,
                               uint32_t lanes);

#endif
