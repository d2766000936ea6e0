#include "problems/queens/lattice/sliced/tile.h"

#include <string.h>

/* Portions make groups smaller, and so less efficient; a tile with more row sets than this is
 * better split. */
enum { MOST_SETS_IN_PORTIONS = 128 };

/* With about a thousand launches queued, a runtime makes the host spin until there is room. */
enum { MOST_LAUNCHES = 400 };

/* The dot product's runs of d are cut until it has this many blocks. */
enum { DOT_BLOCKS_PER_MULTIPROCESSOR = 32, SHORTEST_RUN = 32 };

static size_t table_cells(const grove_sliced_colour *colour) {
    return grove_sliced_inner_cells(colour) * grove_lattice_length(colour->inners);
}

/* Spares the planner a box that is plainly too large. */
static bool may_fit(const grove_sliced_workspace *workspace, const grove_lattice_node *box) {
    const grove_lattice_rule rule = grove_lattice_rule_of(workspace->lattice, box->part);
    const uint64_t cells = grove_lattice_units(box) * (rule.d_end - rule.d_begin);
    return GROVE_SLICED_COLOURS * cells <= workspace->table_cells &&
           grove_lattice_length(box->a) << workspace->lattice->wraps <= GROVE_PLAN_MOST_SETS &&
           grove_lattice_length(box->b) <= GROVE_PLAN_MOST_SETS;
}

static grove_sliced_fit plan_tile(grove_sliced_workspace *workspace, grove_sliced_buffers *buffers,
                                  const grove_sliced_sizes *sizes, grove_sliced_tile *tile,
                                  grove_sliced_colour *colours) {
    if (!may_fit(workspace, &tile->box))
        return GROVE_SLICED_TOO_LARGE;
    size_t used = 0;
    for (uint32_t index = 0; index < GROVE_SLICED_COLOURS; index++) {
        grove_sliced_colour *colour = &colours[index];
        grove_sliced_arena_sizes *arenas = &tile->arenas[index];
        grove_sliced_plan_colour(workspace, buffers, &tile->box, index, &sizes[index], colour);
        if (!grove_sliced_size_arenas(colour, &sizes[index], arenas) ||
            (arenas->portions > 1 && colour->table.completions > MOST_SETS_IN_PORTIONS))
            return index == GROVE_SLICED_DARK ? GROVE_SLICED_TOO_MANY_A : GROVE_SLICED_TOO_MANY_B;
        if (used + table_cells(colour) > workspace->table_cells)
            return GROVE_SLICED_TOO_LARGE;
        colour->table.cells = buffers->tables + used;
        used += table_cells(colour);
    }
    return GROVE_SLICED_FITS;
}

static const uint16_t *stage_places(grove_sliced_buffers *buffers, const grove_lattice *lattice,
                                    const grove_lattice_layer *layer,
                                    const grove_lattice_rule *rule) {
    const size_t bytes = sizeof(uint16_t) << lattice->odd_lines;
    const void *on_device = NULL;
    uint16_t *places = memset(grove_sliced_reserve(buffers, bytes, &on_device),
                              GROVE_SLICED_UNWANTED & 0xff, bytes);
    for (uint32_t d = rule->d_begin; d < rule->d_end; d++)
        places[layer->odd.sets[d]] = (uint16_t)(d - rule->d_begin);
    return on_device;
}

static grove_status queue_dot(const grove_sliced_colour *light, grove_sliced_dot_job *dot) {
    const uint32_t endings = dot->light.ending_count * dot->dark.ending_count;
    const uint32_t wanted = DOT_BLOCKS_PER_MULTIPROCESSOR * light->workspace->gpu->multiprocessors;
    uint32_t runs = 1;
    while (runs * endings < wanted && dot->light.d_count / runs >= 2 * SHORTEST_RUN)
        runs *= 2;
    dot->run_length = (dot->light.d_count + runs - 1) / runs;
    return grove_sliced_launch(light->workspace, light->buffers, GROVE_SLICED_DOT, runs * endings,
                               dot);
}

static grove_status queue_work(grove_sliced_colour *light, grove_sliced_colour *dark,
                               const grove_lattice_node *box, grove_sliced_outcome *outcome) {
    grove_sliced_buffers *buffers = light->buffers;
    const grove_lattice *lattice = light->workspace->lattice;
    const grove_lattice_layer *layer = grove_lattice_layer_of(lattice, box->part);
    const grove_lattice_rule rule = grove_lattice_rule_of(lattice, box->part);
    const size_t begin = buffers->plans_used;
    light->table.places = dark->table.places = stage_places(buffers, lattice, layer, &rule);
    grove_sliced_stage_colour(light);
    grove_sliced_stage_colour(dark);
    grove_sliced_dot_job dot = {.light = light->table,
                                .dark = dark->table,
                                .outcome = outcome,
                                .rule = rule,
                                .a_begin = box->a.begin,
                                .b_begin = box->b.begin};
    dot.even_marks = grove_sliced_stage(buffers, layer->even.marks, layer->even.count);
    dot.odd_marks = grove_sliced_stage(buffers, layer->odd.marks, layer->odd.count);
    GROVE_TRY(grove_gpu_upload(buffers->stream, buffers->plans + begin, buffers->host_plans + begin,
                               buffers->plans_used - begin));
    GROVE_TRY(grove_gpu_zero(buffers->stream, buffers->tables,
                             (table_cells(light) + table_cells(dark)) * sizeof *buffers->tables));
    GROVE_TRY(grove_sliced_queue_colour(light, outcome));
    GROVE_TRY(grove_sliced_queue_colour(dark, outcome));
    return queue_dot(light, &dot);
}

grove_status grove_sliced_queue_tile(grove_sliced_workspace *workspace,
                                     grove_sliced_buffers *buffers, const grove_sliced_sizes *sizes,
                                     grove_sliced_tile *tile, grove_sliced_outcome *outcome,
                                     grove_sliced_fit *fit) {
    grove_sliced_colour colours[GROVE_SLICED_COLOURS];
    if (buffers->plans_used + GROVE_SLICED_TILE_PLAN_BYTES > GROVE_SLICED_PLAN_BYTES ||
        buffers->launches > MOST_LAUNCHES)
        *fit = GROVE_SLICED_BUFFERS_FULL;
    else
        *fit = plan_tile(workspace, buffers, sizes, tile, colours);
    if (*fit != GROVE_SLICED_FITS)
        return GROVE_OK;
    return queue_work(&colours[GROVE_SLICED_LIGHT], &colours[GROVE_SLICED_DARK], &tile->box,
                      outcome);
}
