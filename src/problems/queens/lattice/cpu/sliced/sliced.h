/* Counts a colour by bit planes, which is the faster way where it has many placements.
 * docs/cores.md has an example. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SLICED_SLICED_H
#define GROVE_QUEENS_LATTICE_CPU_SLICED_SLICED_H

#include "problems/queens/lattice/cpu/sliced/kernel.h"
#include "problems/queens/lattice/cpu/tuning.h"

enum { GROVE_CPU_ENDING_QUEENS = 3 };

typedef struct grove_cpu_slicer grove_cpu_slicer;

/* NULL without memory. */
grove_cpu_slicer *grove_cpu_slicer_create(const grove_lattice *lattice,
                                          const grove_cpu_sliced_kernel *kernel,
                                          grove_cpu_tuning tuning);
void grove_cpu_slicer_destroy(grove_cpu_slicer *self);

/* The colour has three or more outer queens, and the bundle no more sets than the kernel lanes. */
void grove_cpu_slice_bundle(grove_cpu_slicer *self, grove_cpu_colour *colour,
                            grove_cpu_bundle *bundle);

#endif
