/* Feeds the loops of flat/layout.h. The host lists one tile while the device counts others. */
#include "problems/queens/lattice/solver.h"

#include "problems/queens/lattice/flat/sets.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 64,
    FIRST_WEIGHT = 1 << 10, /* for each multiprocessor */

    /* Larger tiles need fewer lists and launches. */
    MOST_SIDE = 256,
    MOST_TABLE_BYTES = 256 << 20,

    MOST_ROW_SETS = GROVE_FLAT_MOST_IMAGES * MOST_SIDE,
    MOST_PLACEMENTS = 1 << 15, /* in one launch */
    MOST_SETS = 2 * MOST_SIDE + (1 << (GROVE_LATTICE_MAX_LINES - 2)),
    RING_BYTES = 4 << 20,
    VERIFIED_A_THREAD = 64, /* entries */

    /* Tiles go to streams in turn, so that one fills the gaps between another's launches. */
    PIPELINES = 3
};

/* A stream, with the tables of the tile that it counts. Lists travel through a ring in pinned
 * memory, to the same place in one on the device. */
typedef struct pipeline {
    grove_gpu_stream *stream;
    uint32_t *tables;
    unsigned char *ring, *device_ring;
    size_t ring_used;
} pipeline;

typedef struct solver {
    const grove_lattice *lattice;
    uint32_t id, side;
    pipeline pipelines[PIPELINES];
    grove_flat_result *results, *device_results; /* one for each box */

    /* The tile and the colour at hand. */
    size_t tiles_begun;
    pipeline *line;
    grove_flat_tile tile;
    grove_flat_search search;
    const grove_gpu_kernel *loop;
    grove_flat_row_set inner[MOST_ROW_SETS], outer[MOST_ROW_SETS];
    grove_flat_placement placements[MOST_PLACEMENTS];
    grove_flat_set sets[MOST_SETS];
} solver;

static grove_status drain(pipeline *line) {
    line->ring_used = 0;
    return grove_gpu_wait(line->stream);
}

static grove_status make_room(pipeline *line, size_t bytes) {
    return line->ring_used + bytes <= RING_BYTES ? GROVE_OK : drain(line);
}

/* Gives the place that the list will have on the device. */
static const void *stage(pipeline *line, const void *list, size_t bytes) {
    const size_t place = line->ring_used;
    memcpy(line->ring + place, list, bytes);
    line->ring_used += bytes;
    return line->device_ring + place;
}

/* Uploads the last `bytes` that were staged. */
static grove_status send(const pipeline *line, size_t bytes) {
    const size_t first = line->ring_used - bytes;
    return grove_gpu_upload(line->stream, line->device_ring + first, line->ring + first, bytes);
}

static grove_status launch_placements(solver *self) {
    grove_flat_search all = self->search;
    const size_t inner_bytes = all.placement_count * sizeof *self->placements,
                 outer_bytes = all.row_set_count * sizeof *self->outer;
    self->search.placement_count = 0;
    if (all.placement_count == 0)
        return GROVE_OK;
    GROVE_TRY(make_room(self->line, inner_bytes + outer_bytes));
    all.placements = stage(self->line, self->placements, inner_bytes);
    all.row_sets = stage(self->line, self->outer, outer_bytes);
    GROVE_TRY(send(self->line, inner_bytes + outer_bytes));
    return grove_gpu_launch_loop(self->line->stream, self->loop,
                                 all.placement_count * all.row_set_count, &all);
}

/* Fills the `columns` that are left, one for each row from `row` on. */
static grove_status list_placements(solver *self, const grove_flat_row *row, uint32_t columns,
                                    grove_flat_placement placed) {
    if (columns == 0) {
        self->placements[self->search.placement_count++] = placed;
        return self->search.placement_count < MOST_PLACEMENTS ? GROVE_OK : launch_placements(self);
    }
    const uint32_t attacked = placed.rising >> row->rising | placed.falling >> row->falling;
    for (uint32_t left = row->allowed & columns & ~attacked; left; left &= left - 1) {
        const uint32_t queen = left & (0 - left);
        GROVE_TRY(list_placements(self, row + 1, columns ^ queen,
                                  (grove_flat_placement){placed.unit,
                                                         placed.rising | queen << row->rising,
                                                         placed.falling | queen << row->falling}));
    }
    return GROVE_OK;
}

static grove_status search_colour(solver *self, const grove_lattice_node *tile, bool dark,
                                  uint32_t loop) {
    const grove_lattice *lattice = self->lattice;
    uint32_t columns[GROVE_FLAT_MOST_IMAGES];
    const uint32_t images = grove_flat_list_columns(lattice, tile->part, dark, columns);
    const uint32_t inner_count = grove_flat_list_row_sets(lattice, tile, dark, dark, self->inner);
    self->loop = &grove_flat_loops[loop];
    self->search = (grove_flat_search){
        .tile = self->tile,
        .row_set_count = grove_flat_list_row_sets(lattice, tile, dark, !dark, self->outer),
        .flip = dark ? grove_bits_below(lattice->odd_lines) : 0};
    for (const grove_flat_row_set *set = self->inner; set < self->inner + inner_count; set++)
        for (uint32_t i = 0; i < images; i++)
            GROVE_TRY(list_placements(self, set->rows, columns[i],
                                      (grove_flat_placement){set->unit, 0, 0}));
    return launch_placements(self);
}

static grove_status verify(const solver *self, size_t units) {
    const uint32_t entries = (uint32_t)units * self->tile.unit_entries;
    const grove_flat_verification all = {self->tile, entries, entries / VERIFIED_A_THREAD + 1};
    return grove_gpu_launch_loop(self->line->stream, &grove_flat_loops[GROVE_FLAT_VERIFY],
                                 all.thread_count, &all);
}

static grove_status scale(solver *self, const grove_lattice_node *tile) {
    grove_flat_scaling all = grove_flat_list_cells(self->lattice, tile, self->sets);
    const size_t bytes = (all.a_count + all.b_count + all.d_count) * sizeof *self->sets;
    GROVE_TRY(make_room(self->line, bytes));
    all.tile = self->tile;
    all.sets = stage(self->line, self->sets, bytes);
    GROVE_TRY(send(self->line, bytes));
    return grove_gpu_launch_loop(self->line->stream, &grove_flat_loops[GROVE_FLAT_SCALE],
                                 all.a_count * all.b_count * all.d_count, &all);
}

static size_t table_bytes(const solver *self, size_t units) {
    return units * (self->tile.unit_entries + 1) * sizeof *self->tile.tables;
}

/* The colour with more queens has fewer placements, and a tally costs more than a look-up. */
static grove_status count_tile(solver *self, const grove_lattice_node *tile) {
    const uint32_t n = self->lattice->board.n;
    const bool tallies_dark =
        4 * grove_lattice_layer_of(self->lattice, tile->part)->k + 2 * (n % 2) < n;
    const size_t units = grove_lattice_units(tile);
    self->line = &self->pipelines[self->tiles_begun++ % PIPELINES];
    self->tile.tables = self->line->tables;
    self->tile.is_occupied = self->tile.tables + units * self->tile.unit_entries;
    GROVE_TRY(grove_gpu_zero(self->line->stream, self->tile.tables, table_bytes(self, units)));
    GROVE_TRY(search_colour(self, tile, tallies_dark, GROVE_FLAT_TALLY));
    GROVE_TRY(verify(self, units));
    GROVE_TRY(scale(self, tile));
    return search_colour(self, tile, !tallies_dark, GROVE_FLAT_LOOK_UP);
}

/* The first of the fewest equal ranges that are no longer than a tile's side. */
static grove_lattice_range first_range(const solver *self, uint32_t begin, uint32_t end) {
    const uint32_t ranges = (end - begin + self->side - 1) / self->side;
    return (grove_lattice_range){begin, begin + (end - begin) / ranges};
}

static grove_status count_box(solver *self, const grove_lattice_node *box) {
    grove_lattice_node tile = *box;
    for (uint32_t a = box->a.begin; a < box->a.end; a = tile.a.end) {
        tile.a = first_range(self, a, box->a.end);
        for (uint32_t b = box->b.begin; b < box->b.end; b = tile.b.end) {
            tile.b = first_range(self, b, box->b.end);
            GROVE_TRY(count_tile(self, &tile));
        }
    }
    return GROVE_OK;
}

static grove_status read_result(const solver *self, const grove_flat_result *result,
                                grove_count *counters) {
    uint64_t unaccounted = 0;
    for (size_t i = 0; i < GROVE_FLAT_SUMS; i++)
        unaccounted += result->unaccounted[i];
    if (result->overflowed || unaccounted)
        return GROVE_FAIL(GROVE_CHECK_FAILED,
                          "a tally on GPU %" PRIu32
                          " passed 2^%d, or was lost; use --kernel reference",
                          self->id, GROVE_FLAT_TALLY_BITS);
    counters[GROVE_LATTICE_UNITS] = grove_count_of(result->units);
    for (size_t i = 0; i < GROVE_FLAT_SUMS; i++)
        counters[GROVE_LATTICE_SOLUTIONS] =
            grove_count_add(counters[GROVE_LATTICE_SOLUTIONS], result->sums[i]);
    return GROVE_OK;
}

static grove_status collect(grove_worker_state *state, grove_batch *batch) {
    solver *self = state;
    const grove_lattice_node *boxes = batch->nodes;
    const size_t bytes = batch->node_count * sizeof *self->results;
    grove_gpu_stream *stream = self->pipelines[0].stream;
    GROVE_TRY(grove_gpu_zero(stream, self->device_results, bytes));
    GROVE_TRY(grove_gpu_wait(stream));
    for (size_t i = 0; i < batch->node_count; i++) {
        self->tile.result = &self->device_results[i];
        GROVE_TRY(count_box(self, &boxes[i]));
    }
    for (size_t i = 0; i < PIPELINES; i++)
        GROVE_TRY(drain(&self->pipelines[i]));
    GROVE_TRY(grove_gpu_download(stream, self->results, self->device_results, bytes));
    GROVE_TRY(grove_gpu_wait(stream));
    for (size_t i = 0; i < batch->node_count; i++)
        GROVE_TRY(read_result(self, &self->results[i], batch->tallies[i].counters));
    return GROVE_OK;
}

static uint32_t choose_side(const solver *self, const grove_device *device) {
    const size_t share = grove_gpu_memory_budget(device->gpu) / device->sharers / 4 / PIPELINES;
    const size_t room = share < MOST_TABLE_BYTES ? share : MOST_TABLE_BYTES;
    uint32_t side = 1;
    while (side < MOST_SIDE && side >> self->lattice->even_lines == 0 &&
           table_bytes(self, (size_t)(side + 1) * (side + 1)) <= room)
        side++;
    return side;
}

static grove_status open_pipeline(const solver *self, grove_gpu *gpu, pipeline *line) {
    const size_t bytes = table_bytes(self, (size_t)self->side * self->side);
    void *memory = NULL, *pinned = NULL;
    GROVE_TRY(grove_gpu_allocate(gpu, RING_BYTES + bytes, &memory));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, RING_BYTES, &pinned));
    line->ring = pinned;
    line->device_ring = memory;
    line->tables = (void *)(line->device_ring + RING_BYTES);
    GROVE_TRY(grove_gpu_create_stream(gpu, &line->stream));
    return grove_gpu_give_pulse(line->stream);
}

static grove_status start(solver *self, const grove_device *device) {
    grove_gpu *gpu = device->gpu;
    void *results = NULL, *pinned = NULL;
    uint32_t resident = 0;
    for (size_t i = 0; i < GROVE_FLAT_LOOPS; i++)
        GROVE_TRY(grove_gpu_prepare_loop(gpu, &grove_flat_loops[i], &resident));
    self->side = choose_side(self, device);
    for (size_t i = 0; i < PIPELINES; i++)
        GROVE_TRY(open_pipeline(self, gpu, &self->pipelines[i]));
    GROVE_TRY(grove_gpu_allocate(gpu, MOST_NODES * sizeof *self->results, &results));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, MOST_NODES * sizeof *self->results, &pinned));
    self->device_results = results;
    self->results = pinned;
    return GROVE_OK;
}

static grove_status open_solver(const grove_lattice *lattice, const grove_device *device,
                                grove_batch_limits *limits, grove_worker_state **state) {
    const grove_gpu_info *info = grove_gpu_info_of(device->gpu);
    solver *self = calloc(1, sizeof *self);
    if (!self)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of host memory for a GPU worker");
    self->lattice = lattice;
    self->id = info->id;
    self->tile.unit_entries = grove_bits_below(lattice->odd_lines) / 2 + 1;
    const grove_status status = start(self, device);
    if (status != GROVE_OK) {
        free(self);
        return status;
    }
    *limits = (grove_batch_limits){.most_nodes = MOST_NODES,
                                   .first_weight = (double)FIRST_WEIGHT * info->multiprocessors};
    *state = self;
    return GROVE_OK;
}

const grove_lattice_solver grove_lattice_flat_solver = {open_solver, grove_lattice_submit_nothing,
                                                        collect, free};
