/* Counts boxes of units on one core, a tile at a time. */
#ifndef GROVE_QUEENS_LATTICE_CPU_TILES_H
#define GROVE_QUEENS_LATTICE_CPU_TILES_H

#include "problems/queens/lattice/cpu/kernels.h"
#include "problems/queens/lattice/cpu/tuning.h"

typedef struct grove_cpu_tiles grove_cpu_tiles;

/* NULL without memory. */
grove_cpu_tiles *grove_cpu_tiles_create(const grove_lattice *lattice, grove_cpu_kernels kernels,
                                        grove_cpu_tuning tuning);
void grove_cpu_tiles_destroy(grove_cpu_tiles *self);

/* Adds the box's solutions and units to the tally. */
grove_status grove_cpu_tiles_count(grove_cpu_tiles *self, const grove_lattice_node *box,
                                   grove_tally *tally);

#endif
