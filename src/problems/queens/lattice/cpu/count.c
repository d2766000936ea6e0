#include "problems/queens/lattice/cpu/count.h"

#include "problems/queens/lattice/cpu/choice.h"
#include "problems/queens/lattice/cpu/memory.h"
#include "problems/queens/lattice/cpu/sliced/sliced.h"

#include <string.h>

struct grove_cpu_counter {
    grove_cpu_searcher searcher;
    grove_cpu_slicer *slicer;
    grove_cpu_tuning tuning;
    uint32_t lanes;

    grove_cpu_colour *colour;
    grove_cpu_bundle bundle; /* the set after its last is open, and is being listed */
};

static uint32_t *open_end(grove_cpu_bundle *bundle) {
    return &bundle->starts[bundle->set_count + 1];
}

static void close_set(grove_cpu_bundle *bundle) {
    uint32_t *end = open_end(bundle);
    while (*end % GROVE_CPU_LINE_ITEMS)
        bundle->items[(*end)++].both = GROVE_CPU_PADDING;
    end[1] = end[0];
    bundle->set_count++;
}

static void start_bundle(grove_cpu_bundle *bundle, uint32_t first_set) {
    *bundle = (grove_cpu_bundle){.first_set = first_set, .items = bundle->items};
}

static void count_bundle(grove_cpu_counter *self) {
    if (*open_end(&self->bundle) == 0)
        return;
    if (grove_cpu_prefers_slicing(&self->searcher, self->colour, &self->bundle, &self->tuning,
                                  self->lanes))
        grove_cpu_slice_bundle(self->slicer, self->colour, &self->bundle);
    else
        grove_cpu_search_bundle(&self->searcher, self->colour, &self->bundle);
}

/* A set that does not fit goes on in the next bundle. */
static void add_placements(void *context, uint32_t set, const grove_cpu_list *placed,
                           size_t count) {
    grove_cpu_counter *self = context;
    grove_cpu_bundle *bundle = &self->bundle;
    for (size_t at = 0; at < count;) {
        if (*open_end(bundle) == self->tuning.level_items) {
            close_set(bundle);
            count_bundle(self);
            start_bundle(bundle, set);
        }
        const size_t room = self->tuning.level_items - *open_end(bundle);
        const size_t taken = count - at < room ? count - at : room;
        grove_cpu_item *items = bundle->items + *open_end(bundle);
        for (size_t i = 0; i < taken; i++, at++) {
            items[i].diagonals[0] = placed->rising[at];
            items[i].diagonals[1] = placed->falling[at];
        }
        *open_end(bundle) += (uint32_t)taken;
    }
}

/* So many that the bundles for the sets that are left would be equally full. */
static uint32_t sets_for_bundle(uint32_t sets_left, uint32_t lanes) {
    const uint32_t bundles = (sets_left + lanes - 1) / lanes;
    return (sets_left + bundles - 1) / bundles;
}

void grove_cpu_count_colour(grove_cpu_counter *self, grove_cpu_colour *colour) {
    grove_cpu_bundle *bundle = &self->bundle;
    const grove_cpu_branch all = colour->inner.all;
    const uint32_t set_count = all.end[-1].set + 1;
    self->colour = colour;
    start_bundle(bundle, 0);
    grove_cpu_branch forms = all; /* of one set */
    for (uint32_t set = 0; set < set_count; set++, forms.begin = forms.end) {
        for (forms.end = forms.begin; forms.end < all.end && forms.end->set == set;)
            forms.end++;
        grove_cpu_search_inner(&self->searcher, colour, forms, add_placements, self);
        close_set(bundle);
        if (*open_end(bundle) >= self->tuning.bundle_items ||
            bundle->set_count == sets_for_bundle(set_count - bundle->first_set, self->lanes)) {
            count_bundle(self);
            start_bundle(bundle, set + 1);
        }
    }
}

grove_cpu_counter *grove_cpu_counter_create(const grove_lattice *lattice, grove_cpu_kernels kernels,
                                            grove_cpu_tuning tuning) {
    grove_cpu_counter *self = grove_cpu_allocate(sizeof *self);
    if (!self)
        return NULL;
    memset(self->searcher.met, 0, sizeof self->searcher.met);
    self->searcher.kernel = kernels.search;
    self->slicer = grove_cpu_slicer_create(lattice, kernels.sliced, tuning);
    self->tuning = tuning;
    self->lanes = kernels.sliced->lanes;
    self->bundle.items = grove_cpu_allocate(sizeof(grove_cpu_item) * tuning.level_items);
    if (self->slicer && self->bundle.items)
        return self;
    grove_cpu_counter_destroy(self);
    return NULL;
}

void grove_cpu_counter_destroy(grove_cpu_counter *self) {
    if (!self)
        return;
    grove_cpu_slicer_destroy(self->slicer);
    free(self->bundle.items);
    free(self);
}
