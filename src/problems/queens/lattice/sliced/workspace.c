#include "problems/queens/lattice/sliced/workspace.h"

#include <inttypes.h>
#include <string.h>

#define MEBIBYTE ((size_t)1 << 20)

/* Of one batch. Larger tiles share more prefixes, and a larger store needs fewer launches, but both
 * gains flatten out, and a batch is at least a tile long. */
#define MOST_TABLE_BYTES (8192 * MEBIBYTE)
#define MOST_STORE_BYTES (8192 * MEBIBYTE)

/* Enough for one unit of any N, in portions. */
#define LEAST_TABLE_BYTES MEBIBYTE
#define LEAST_STORE_BYTES (4 * MEBIBYTE)

#define TRIPLE_BYTES (sizeof(uint32_t) * GROVE_SLICED_TRIPLES_BEFORE(GROVE_SLICED_LINES))
#define STRIPE_BYTES (sizeof(grove_sliced_stripe) * GROVE_SLICED_LINES * GROVE_SLICED_STRIPES)

static size_t clamp(size_t value, size_t least, size_t most) {
    return value < least ? least : value > most ? most : value;
}

/* Both tables of the largest part, with room for their padding and wrapped rows. */
static size_t whole_part_bytes(const grove_lattice *lattice) {
    size_t most = 0;
    for (uint32_t i = 0; i < lattice->layer_count; i++) {
        const grove_lattice_layer *layer = &lattice->layers[i];
        const size_t cells = (size_t)layer->even.count * layer->odd.count * layer->odd.count;
        most = cells > most ? cells : most;
    }
    return (lattice->wraps ? 4 : 3) * most * sizeof(uint32_t);
}

static size_t buffer_bytes(size_t tables, size_t store) {
    return tables + store + GROVE_SLICED_PLAN_BYTES;
}

static grove_status choose_sizes(const grove_device *device, grove_sliced_workspace *self) {
    /* The rest is for the driver and a second opinion. */
    const size_t budget = grove_gpu_memory_budget(device->gpu) / device->sharers / 2;
    size_t tables = clamp(whole_part_bytes(self->lattice), LEAST_TABLE_BYTES, MOST_TABLE_BYTES);
    size_t store = clamp(2 * tables, LEAST_STORE_BYTES, MOST_STORE_BYTES);
    while (GROVE_BATCHES_IN_FLIGHT * buffer_bytes(tables, store) > budget) {
        if (tables == LEAST_TABLE_BYTES && store == LEAST_STORE_BYTES)
            return GROVE_FAIL(GROVE_NO_MEMORY,
                              "GPU %" PRIu32 " has too little free memory: each worker needs %zu "
                              "MiB; free some, or put fewer workers on it",
                              self->gpu->id,
                              GROVE_BATCHES_IN_FLIGHT * buffer_bytes(tables, store) * 2 / MEBIBYTE +
                                  1);
        tables = clamp(tables / 8 * 7, LEAST_TABLE_BYTES, tables);
        store = clamp(tables, LEAST_STORE_BYTES, store);
    }
    self->table_cells = tables / sizeof(uint32_t);
    self->store_items = store / sizeof *self->buffers[0].store;
    return GROVE_OK;
}

/* Hands out the buffers of one allocation; with no base it only adds up their sizes. */
typedef struct carver {
    char *base;
    size_t used;
} carver;

static void *carve(carver *self, size_t bytes) {
    enum { ALIGNMENT = 256 };
    const size_t offset = self->used;
    self->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return self->base ? self->base + offset : NULL;
}

static size_t column_bytes(const grove_sliced_workspace *self) {
    return (GROVE_SLICED_LINES * sizeof *self->columns) << self->lines[1].lines;
}

static size_t target_bytes(const grove_sliced_workspace *self) {
    const grove_line_sets *odd = &self->lines[1];
    return grove_line_sets_first_target(odd, odd->lines + 1) * sizeof *self->targets;
}

static size_t constant_bytes(const grove_sliced_workspace *self) {
    return TRIPLE_BYTES + column_bytes(self) + target_bytes(self);
}

/* Returns the pinned room for the constants on their way up. */
static char *lay_out(grove_sliced_workspace *self, carver *device, carver *host) {
    for (uint32_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++) {
        grove_sliced_buffers *buffers = &self->buffers[i];
        /* A warp's tally may reach beyond the last cell. */
        buffers->tables =
            carve(device, (self->table_cells + GROVE_SLICED_COMPLETIONS) * sizeof *buffers->tables);
        buffers->store = carve(device, self->store_items * sizeof *buffers->store);
        buffers->stripes = carve(device, STRIPE_BYTES);
        buffers->plans = carve(device, GROVE_SLICED_PLAN_BYTES);
        buffers->host_plans = carve(host, GROVE_SLICED_PLAN_BYTES);
        buffers->outcomes = carve(device, GROVE_SLICED_MOST_TILES * sizeof *buffers->outcomes);
        buffers->host_outcomes = carve(host, GROVE_SLICED_MOST_TILES * sizeof *buffers->outcomes);
    }
    self->triples = carve(device, constant_bytes(self));
    return carve(host, constant_bytes(self));
}

static grove_status fill_device(grove_sliced_workspace *self, char *pinned) {
    const grove_line_sets *odd = &self->lines[1];
    grove_gpu_stream *stream = self->buffers[0].stream;
    grove_sliced_column *columns = (grove_sliced_column *)(pinned + TRIPLE_BYTES);
    self->columns = (grove_sliced_column *)((char *)self->triples + TRIPLE_BYTES);
    self->targets = (grove_sliced_target *)((char *)self->columns + column_bytes(self));
    grove_line_sets_list_triples((uint32_t *)pinned);
    grove_line_sets_link(odd, columns);
    grove_line_sets_aim(odd, columns,
                        (grove_sliced_target *)((char *)columns + column_bytes(self)));
    GROVE_TRY(grove_gpu_upload(stream, self->triples, pinned, constant_bytes(self)));
    for (uint32_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++)
        GROVE_TRY(grove_gpu_zero(stream, self->buffers[i].stripes, STRIPE_BYTES));
    return grove_gpu_wait(stream);
}

static uint32_t threads_of(uint32_t kernel) {
    return kernel == GROVE_SLICED_LIST ? GROVE_SLICED_LIST_THREADS : GROVE_SLICED_THREADS;
}

static size_t shared_bytes(const grove_sliced_workspace *self, uint32_t kernel) {
    static const size_t per_warp[GROVE_SLICED_KERNELS] = {
        [GROVE_SLICED_LIST] = GROVE_SLICED_LIST_BYTES,
        [GROVE_SLICED_GROW] = GROVE_SLICED_GROW_BYTES,
        [GROVE_SLICED_FINISH_PAIRS] = GROVE_SLICED_PAIRS_BYTES,
        [GROVE_SLICED_FINISH_PRODUCTS] = GROVE_SLICED_PRODUCTS_BYTES,
        [GROVE_SLICED_FINISH_TRIPLES] = GROVE_SLICED_TRIPLES_BYTES};
    return GROVE_SLICED_BLOCK_BYTES + per_warp[kernel] * (GROVE_SLICED_THREADS / self->gpu->lanes) +
           (kernel == GROVE_SLICED_FINISH_TRIPLES ? GROVE_SLICED_CLASH_BYTES : 0);
}

grove_status grove_sliced_set_up(const grove_lattice *lattice, const grove_device *device,
                                 grove_sliced_workspace *workspace) {
    workspace->lattice = lattice;
    workspace->gpu = grove_gpu_info_of(device->gpu);
    workspace->has_bit_matrix = lattice->ending != GROVE_LATTICE_POPCOUNT_PAIRS;
    GROVE_TRY(choose_sizes(device, workspace));
    for (uint32_t kernel = 0, resident = 0; kernel < GROVE_SLICED_KERNELS; kernel++)
        GROVE_TRY(grove_gpu_prepare(device->gpu, &grove_sliced_kernels[kernel], threads_of(kernel),
                                    shared_bytes(workspace, kernel), &resident));
    for (uint32_t parity = 0; parity < 2; parity++)
        grove_line_sets_list(lattice, parity, &workspace->lines[parity]);
    for (uint32_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++) {
        GROVE_TRY(grove_gpu_create_stream(device->gpu, &workspace->buffers[i].stream));
        GROVE_TRY(grove_gpu_give_pulse(workspace->buffers[i].stream));
    }

    carver on_device = {NULL, 0}, on_host = {NULL, 0};
    lay_out(workspace, &on_device, &on_host);
    void *memory = NULL, *pinned = NULL;
    GROVE_TRY(grove_gpu_allocate(device->gpu, on_device.used, &memory));
    GROVE_TRY(grove_gpu_allocate_pinned(device->gpu, on_host.used, &pinned));
    return fill_device(workspace, lay_out(workspace, &(carver){memory, 0}, &(carver){pinned, 0}));
}

void *grove_sliced_reserve(grove_sliced_buffers *buffers, size_t bytes, const void **on_device) {
    enum { ALIGNMENT = 16 };
    const size_t offset = buffers->plans_used;
    buffers->plans_used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    *on_device = buffers->plans + offset;
    return buffers->host_plans + offset;
}

const void *grove_sliced_stage(grove_sliced_buffers *buffers, const void *data, size_t bytes) {
    const void *on_device = NULL;
    memcpy(grove_sliced_reserve(buffers, bytes, &on_device), data, bytes);
    return on_device;
}

grove_status grove_sliced_launch(const grove_sliced_workspace *workspace,
                                 grove_sliced_buffers *buffers, uint32_t kernel, uint32_t blocks,
                                 const void *job) {
    const grove_gpu_shape shape = {blocks, threads_of(kernel), shared_bytes(workspace, kernel)};
    buffers->launches++;
    return grove_gpu_launch(buffers->stream, &grove_sliced_kernels[kernel], shape, job);
}
