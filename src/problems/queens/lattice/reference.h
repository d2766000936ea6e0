/* The slow and obvious way to count a unit, which every fast solver is tested against. */
#ifndef GROVE_QUEENS_LATTICE_REFERENCE_H
#define GROVE_QUEENS_LATTICE_REFERENCE_H

#include "base/random.h"
#include "problems/queens/lattice/lattice.h"

/* The solutions that a box stands for, unit by unit. A single unit is a box of 1 by 1. */
grove_status grove_lattice_reference_sum(const grove_lattice *lattice,
                                         const grove_lattice_node *box, grove_count *sum);

/* Draws units of a layer until one seems to cost the reference at most `most_steps` placed queens,
 * and otherwise gives the cheapest of a few hundred. A step takes 5 to 10 ns. */
grove_lattice_node grove_lattice_sample_unit(const grove_lattice *lattice,
                                             const grove_lattice_layer *layer, double most_steps,
                                             grove_random *random);

#endif
