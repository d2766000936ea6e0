/* Visits every placement of a colour, which is the faster way where they are few. */
#ifndef GROVE_QUEENS_LATTICE_CPU_SEARCH_SEARCH_H
#define GROVE_QUEENS_LATTICE_CPU_SEARCH_SEARCH_H

#include "problems/queens/lattice/cpu/bundle.h"
#include "problems/queens/lattice/cpu/colour.h"
#include "problems/queens/lattice/cpu/search/kernel.h"

typedef struct grove_cpu_searcher {
    grove_cpu_list inner[GROVE_LATTICE_MAX_LINES + 1], outer[GROVE_LATTICE_MAX_LINES + 1];
    uint32_t choices[GROVE_CPU_LIST_ROOM];
    uint64_t met[GROVE_LATTICE_MAX_LINES + 1]; /* placements by level, since a sample began */
    const grove_cpu_search_kernel *kernel;
} grove_cpu_searcher;

/* Takes `count` finished placements of one set. */
typedef void grove_cpu_sink(void *context, uint32_t set, const grove_cpu_list *placed,
                            size_t count);

/* Hands over the placements of some of the inner lattice's row sets. */
void grove_cpu_search_inner(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                            grove_cpu_branch sets, grove_cpu_sink *sink, void *context);

void grove_cpu_search_bundle(grove_cpu_searcher *searcher, grove_cpu_colour *colour,
                             const grove_cpu_bundle *bundle);

/* Estimates, for each number of outer queens, the bundle's placements with one outer row set. The
 * bundle is not empty. */
void grove_cpu_sample_bundle(grove_cpu_searcher *searcher, const grove_cpu_colour *colour,
                             const grove_cpu_bundle *bundle,
                             double placements[GROVE_LATTICE_MAX_LINES + 1]);

#endif
