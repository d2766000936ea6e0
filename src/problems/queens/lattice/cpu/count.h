/* Counts one colour of a tile, a bundle at a time, by searching or by slicing. */
#ifndef GROVE_QUEENS_LATTICE_CPU_COUNT_H
#define GROVE_QUEENS_LATTICE_CPU_COUNT_H

#include "problems/queens/lattice/cpu/kernels.h"
#include "problems/queens/lattice/cpu/tuning.h"

typedef struct grove_cpu_counter grove_cpu_counter;

/* NULL without memory. */
grove_cpu_counter *grove_cpu_counter_create(const grove_lattice *lattice, grove_cpu_kernels kernels,
                                            grove_cpu_tuning tuning);
void grove_cpu_counter_destroy(grove_cpu_counter *self);

void grove_cpu_count_colour(grove_cpu_counter *self, grove_cpu_colour *colour);

#endif
