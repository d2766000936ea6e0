/* A slicer's memory. */
#include "problems/queens/lattice/cpu/memory.h"
#include "problems/queens/lattice/cpu/sliced/stages.h"

#include <string.h>

/* A full level may be followed by each set's padding, and by one lane that is overwritten. */
enum { SPARE_ITEMS = (GROVE_CPU_MOST_LANES + 1) * GROVE_CPU_LANE_ITEMS };

static grove_cpu_item *allocate_items(const grove_cpu_slicer *self) {
    return grove_cpu_allocate(sizeof(grove_cpu_item) * (self->tuning.level_items + SPARE_ITEMS));
}

static uint32_t most_outer_queens(const grove_lattice *lattice) {
    const uint32_t light = lattice->layers[lattice->layer_count - 1].k;
    const uint32_t dark = lattice->odd_lines - lattice->layers[0].k;
    return light > dark ? light : dark;
}

/* The last level is not stored. */
static bool allocate_levels(grove_cpu_slicer *self, const grove_lattice *lattice) {
    const size_t most_starts = (size_t)grove_cpu_most_sets(lattice) * self->kernel->lanes + 1;
    for (uint32_t i = 1; i + GROVE_CPU_ENDING_QUEENS < most_outer_queens(lattice); i++) {
        self->levels[i].items = allocate_items(self);
        self->levels[i].starts = malloc(sizeof(uint32_t) * most_starts);
        if (!self->levels[i].items || !self->levels[i].starts)
            return false;
    }
    return true;
}

/* At least one completion's, and no more than an ending can use. */
static uint32_t count_words_for(uint32_t wanted, uint32_t completion_words) {
    if (wanted < completion_words)
        return completion_words;
    return wanted / completion_words < GROVE_CPU_MOST_COMPLETIONS
               ? wanted
               : completion_words * GROVE_CPU_MOST_COMPLETIONS;
}

grove_cpu_slicer *grove_cpu_slicer_create(const grove_lattice *lattice,
                                          const grove_cpu_sliced_kernel *kernel,
                                          grove_cpu_tuning tuning) {
    grove_cpu_slicer *self = grove_cpu_allocate(sizeof *self);
    if (!self)
        return NULL;
    memset(self, 0, sizeof *self);
    tuning.count_words =
        count_words_for(tuning.count_words, grove_cpu_most_sets(lattice) * kernel->words);
    self->kernel = kernel;
    self->tuning = tuning;
    self->last_items = allocate_items(self);
    self->counts = grove_cpu_allocate(sizeof *self->counts * tuning.count_words);
    self->ranks = malloc(sizeof *self->ranks << lattice->odd_lines);
    if (!self->last_items || !self->counts || !self->ranks || !allocate_levels(self, lattice)) {
        grove_cpu_slicer_destroy(self);
        return NULL;
    }
    memset(self->counts, 0, sizeof *self->counts * tuning.count_words);
    uint16_t seen[GROVE_LATTICE_MAX_LINES + 1] = {0};
    for (uint32_t columns = 0; columns >> lattice->odd_lines == 0; columns++)
        self->ranks[columns] = seen[grove_bits_count(columns)]++;
    return self;
}

void grove_cpu_slicer_destroy(grove_cpu_slicer *self) {
    if (!self)
        return;
    for (size_t i = 1; i < GROVE_LATTICE_MAX_LINES; i++) {
        free(self->levels[i].items);
        free(self->levels[i].starts);
    }
    free(self->last_items);
    free(self->counts);
    free(self->ranks);
    free(self);
}
