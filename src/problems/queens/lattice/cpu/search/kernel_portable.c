/* The search's kernel with one lane, for any processor. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TARGET

enum { LANES = 1 };
typedef uint32_t lanes;
typedef bool selection;

static inline selection select_nonzero(lanes value) {
    return value != 0;
}

static inline size_t selected_count(selection kept) {
    return kept;
}

static inline lanes pack_selected(selection kept, lanes value) {
    (void)kept;
    return value;
}

#include "problems/queens/lattice/cpu/search/kernel_body.h"

const grove_cpu_search_kernel grove_cpu_search_portable = {expand, expand_last};
