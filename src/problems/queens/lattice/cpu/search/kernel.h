/* The search's vector loops, compiled once for each instruction set. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SEARCH_KERNEL_H
#define GROVE_QUEENS_LATTICE_CPU_SEARCH_KERNEL_H

#include "problems/queens/lattice/lattice.h"

enum {
    GROVE_CPU_SEARCH_LANES = 16, /* at most */
    /* Parents expanded at a time: enough to hide the loops' ends, and few enough that they and
     * their children stay in the first-level cache. A multiple of the lanes. */
    GROVE_CPU_CHUNK = 1024,
    /* The odd lanes keep a list's arrays from falling on the same cache sets. */
    GROVE_CPU_LIST_ROOM = GROVE_CPU_CHUNK * GROVE_LATTICE_MAX_LINES + 17 * GROVE_CPU_SEARCH_LANES
};

/* Partial placements of one colour. A colour has at most 32 diagonals each way, and a lattice has
 * at most 16 columns; the bits of `columns` above those pass unchanged to a placement's children.
 */
typedef struct grove_cpu_list {
    _Alignas(64) uint32_t columns[GROVE_CPU_LIST_ROOM];
    uint32_t rising[GROVE_CPU_LIST_ROOM], falling[GROVE_CPU_LIST_ROOM];
} grove_cpu_list;

/* Up to GROVE_CPU_CHUNK placements of a list. */
typedef struct grove_cpu_chunk {
    const grove_cpu_list *list;
    size_t begin, end;
} grove_cpu_chunk;

/* Lists every way to add a queen in `row`, and returns how many there are. `choices` is scratch
 * space of a list's length. */
typedef size_t grove_cpu_expand(grove_cpu_chunk parents, grove_lattice_row row,
                                grove_cpu_list *children, uint32_t *choices);

typedef struct grove_cpu_search_kernel {
    grove_cpu_expand *expand;
    grove_cpu_expand *expand_last; /* leaves out the children's diagonals */
} grove_cpu_search_kernel;

extern const grove_cpu_search_kernel grove_cpu_search_portable, grove_cpu_search_avx2,
    grove_cpu_search_avx512;

#endif
