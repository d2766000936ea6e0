/* A tile's sets of lines, as the flat loops take them. */
#ifndef GROVE_QUEENS_LATTICE_FLAT_SETS_H
#define GROVE_QUEENS_LATTICE_FLAT_SETS_H

#include "problems/queens/lattice/flat/layout.h"
#include "problems/queens/lattice/lattice.h"

enum { GROVE_FLAT_MOST_IMAGES = 2 }; /* of a set: itself, and in scheme 2 with line 0 wrapped */

/* One colour's row sets of one parity, with their images. Gives their number. */
uint32_t grove_flat_list_row_sets(const grove_lattice *lattice, const grove_lattice_node *tile,
                                  bool dark, uint32_t parity, grove_flat_row_set *sets);

/* The same for its even columns. */
uint32_t grove_flat_list_columns(const grove_lattice *lattice, uint32_t part, bool dark,
                                 uint32_t columns[GROVE_FLAT_MOST_IMAGES]);

/* Fills in all but the scaling's pointers. */
grove_flat_scaling grove_flat_list_cells(const grove_lattice *lattice,
                                         const grove_lattice_node *tile, grove_flat_set *sets);

#endif
