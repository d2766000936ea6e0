/* Fits the search kernel to a card, and gives it its buffers and tables. */
#include "problems/queens/lattice/search/worker.h"

#include <string.h>

enum {
    /* Warps that share a table wait for each other, and each ends its search with idle lanes, but
     * with too few of them the tables leave no room for enough warps to hide latency. */
    TABLE_BYTES_PER_LANE = 128,

    /* 256 MB for each batch in flight: a few dozen of the longest lists at N = 32. */
    ARENA_SIZE = 1 << 25,

    /* A step of level 4 and all that goes with it take an H100 one or two microseconds, and
     * several times that with the table in device memory. */
    STEP_BUDGET = 150000,
    DEVICE_TABLE_SLOWDOWN = 4,

    /* Of a worker's share of the card, leaving room for other programs. */
    MEMORY_DIVISOR = 2
};

static const double LIST_GROWTH = 0.55;

static size_t least(size_t x, size_t y) {
    return x < y ? x : y;
}

static uint32_t table_bytes_of(const grove_lattice *lattice) {
    return (uint32_t)sizeof(uint32_t) << (lattice->odd_lines > 0 ? lattice->odd_lines - 1 : 0);
}

grove_search_tuning grove_search_tune(const grove_lattice *lattice, const grove_device *device) {
    const grove_gpu_info *info = grove_gpu_info_of(device->gpu);
    const size_t threads = least(table_bytes_of(lattice) / TABLE_BYTES_PER_LANE,
                                 GROVE_SEARCH_MOST_THREADS(info->lanes));
    return (grove_search_tuning){
        .shared_bytes = info->shared_per_block,
        .device_bytes = grove_gpu_memory_budget(device->gpu) / device->sharers / MEMORY_DIVISOR,
        .warps = threads > info->lanes ? (uint32_t)threads / info->lanes : 1,
        .arena_size = ARENA_SIZE,
        .segment_length = GROVE_SEARCH_LONGEST_SEGMENT,
        .tallied_rows = GROVE_SEARCH_MOST_TALLIED_ROWS,
        .step_budget = STEP_BUDGET,
        .list_growth = LIST_GROWTH,
    };
}

double grove_search_expected_length(const grove_search_tuning *tuning, uint32_t rows) {
    double length = 1;
    for (uint32_t i = 1; i < rows; i++)
        length *= 1 + i * tuning->list_growth;
    return length;
}

static uint32_t warp_bytes_for(uint32_t outer_rows, uint32_t lanes) {
    if (outer_rows <= GROVE_SEARCH_LOWEST_LEVEL)
        return GROVE_SEARCH_WARP_HEADER_BYTES;
    return grove_search_queue_offset((uint32_t)least(outer_rows, GROVE_SEARCH_HIGHEST_LEVEL) + 1,
                                     lanes);
}

/* `table_room` is 0 if the table lies in device memory. */
static grove_status shape_layer(grove_search_worker *worker, grove_gpu *gpu, uint32_t index,
                                size_t table_room) {
    const uint32_t k = worker->lattice->layers[index].k, rest = worker->lattice->odd_lines - k;
    const uint32_t dark_rows = rest + worker->lattice->wraps; /* with row N */
    grove_search_layer *layer = &worker->layers[index];
    layer->inner_rows[0] = k + worker->lattice->board.n % 2;
    layer->outer_rows[0] = k;
    layer->inner_rows[1] = layer->outer_rows[1] = rest;
    layer->warp_bytes = warp_bytes_for(k > dark_rows ? k : dark_rows, worker->lanes);

    const size_t fixed = table_room + GROVE_SEARCH_BLOCK_HEADER_BYTES;
    const size_t warps =
        least(worker->tuning.warps, (worker->tuning.shared_bytes - fixed) / layer->warp_bytes);
    layer->shape.threads = (uint32_t)warps * worker->lanes;
    layer->shape.shared = fixed + warps * layer->warp_bytes;
    return grove_gpu_prepare(gpu, worker->kernel, layer->shape.threads, layer->shape.shared,
                             &layer->shape.blocks);
}

/* Gives the bytes of device memory that one launch needs for tables. */
static grove_status shape_layers(grove_search_worker *worker, grove_gpu *gpu, size_t *tables) {
    const size_t table_room = grove_search_table_room(table_bytes_of(worker->lattice));
    const size_t one_warp =
        GROVE_SEARCH_BLOCK_HEADER_BYTES + warp_bytes_for(GROVE_SEARCH_HIGHEST_LEVEL, worker->lanes);
    if (one_warp > worker->tuning.shared_bytes)
        return GROVE_FAIL(GROVE_BAD_INPUT,
                          "the search kernel needs %zu bytes of shared memory, but this GPU has "
                          "%zu; use --gpus none",
                          one_warp, worker->tuning.shared_bytes);
    const bool fits = table_room + one_warp <= worker->tuning.shared_bytes;
    worker->kernel =
        &grove_search_kernels[fits ? GROVE_SEARCH_SHARED_KERNEL : GROVE_SEARCH_DEVICE_KERNEL];
    *tables = 0;
    for (uint32_t i = 0; i < worker->lattice->layer_count; i++) {
        GROVE_TRY(shape_layer(worker, gpu, i, fits ? table_room : 0));
        if (!fits && *tables < worker->layers[i].shape.blocks * table_room)
            *tables = worker->layers[i].shape.blocks * table_room;
    }
    uint32_t resident = 0;
    return grove_gpu_prepare(gpu, &grove_search_kernels[GROVE_SEARCH_LIST_KERNEL],
                             GROVE_SEARCH_MOST_THREADS(worker->lanes),
                             GROVE_SEARCH_LIST_SHARED_BYTES, &resident);
}

/* A wrapped row, the farthest from the centre, comes after its lattice's others. */
static void describe_board(const grove_lattice *lattice, grove_search_board *board) {
    for (uint32_t parity = 0; parity < 2; parity++) {
        const uint32_t lines = grove_lattice_lines(lattice, parity);
        for (uint32_t i = 0; i < GROVE_SEARCH_LINES; i++)
            board->bits[parity][i] = i < lines ? lattice->centre_first[parity][i] : (uint8_t)i;
        for (uint32_t i = 0; i < lines + (lattice->wraps && parity == 0); i++) {
            for (uint32_t columns = 0; columns < 2; columns++) {
                const grove_lattice_row row =
                    grove_lattice_row_of(lattice, 2U * board->bits[parity][i] + parity, columns);
                board->rows[parity][columns][i] =
                    grove_search_row_of(row.allowed, row.rising, row.falling);
            }
        }
    }
}

/* What never changes: the board, every layer's sets, and then their marks. */
typedef struct constants {
    grove_search_board board;
    uint16_t sets[];
} constants;

static size_t listed_sets(const grove_lattice *lattice) {
    size_t count = 0;
    for (uint32_t i = 0; i < lattice->layer_count; i++)
        count += lattice->layers[i].even.count + lattice->layers[i].all_odd_sets;
    return count;
}

static size_t constant_bytes(const grove_lattice *lattice) {
    return sizeof(constants) + listed_sets(lattice) * (sizeof(uint16_t) + sizeof(uint8_t));
}

static grove_status upload_constants(grove_search_worker *worker, grove_gpu *gpu,
                                     grove_gpu_stream *stream, grove_search_round *round) {
    const grove_lattice *lattice = worker->lattice;
    const size_t bytes = constant_bytes(lattice), total = listed_sets(lattice);
    void *pinned = NULL, *on_device = NULL;
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, bytes, &pinned));
    GROVE_TRY(grove_gpu_allocate(gpu, bytes, &on_device));
    constants *here = memset(pinned, 0, bytes);
    const constants *there = on_device;
    describe_board(lattice, &here->board);
    round->board = &there->board;
    round->sets = there->sets;
    round->marks = (const uint8_t *)(there->sets + total);
    size_t first = 0;
    for (uint32_t i = 0; i < lattice->layer_count; i++) {
        const grove_lattice_layer *layer = &lattice->layers[i];
        for (uint32_t parity = 0; parity < 2; parity++) {
            const grove_lattice_list *list = parity ? &layer->odd : &layer->even;
            const size_t count = parity ? layer->all_odd_sets : list->count;
            memcpy(here->sets + first, list->sets, count * sizeof *list->sets);
            memcpy((uint8_t *)(here->sets + total) + first, list->marks, count);
            worker->layers[i].first_set[parity] = (uint32_t)first;
            first += count;
        }
    }
    GROVE_TRY(grove_gpu_upload(stream, on_device, pinned, bytes));
    return grove_gpu_wait(stream);
}

/* Where each of a slot's buffers lies in its one allocation; the tables and the arena follow. */
typedef struct slot_memory {
    grove_search_report report;
    grove_search_box boxes[GROVE_SEARCH_MOST_WAITING];
    _Alignas(16) grove_search_list lists[2][GROVE_SEARCH_MOST_LISTS];
} slot_memory;

/* A small board gets room for 4^(even lines + 1) placements, which is many of its parts. */
static grove_status size_arena(const grove_search_worker *worker, size_t tables, uint32_t *size) {
    const size_t fixed =
        constant_bytes(worker->lattice) / GROVE_BATCHES_IN_FLIGHT + sizeof(slot_memory) + tables;
    const size_t room = worker->tuning.device_bytes / GROVE_BATCHES_IN_FLIGHT;
    const size_t useful = (size_t)1 << 2 * worker->lattice->even_lines << 2;
    if (room < fixed + sizeof(uint64_t))
        return GROVE_FAIL(GROVE_NO_MEMORY,
                          "a worker has %zu KB of this GPU's memory, and the search kernel needs "
                          "over %zu KB; free some, or put fewer workers on the card",
                          worker->tuning.device_bytes >> 10, fixed * GROVE_BATCHES_IN_FLIGHT >> 10);
    *size = (uint32_t)least(least(worker->tuning.arena_size, useful),
                            (room - fixed) / sizeof(uint64_t));
    return GROVE_OK;
}

static grove_status allocate_slot(grove_search_slot *slot, grove_gpu *gpu, size_t tables) {
    grove_search_round *round = &slot->round;
    void *memory = NULL;
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, offsetof(slot_memory, lists), &memory));
    slot->report = memory;
    slot->boxes = (grove_search_box *)((char *)memory + offsetof(slot_memory, boxes));

    GROVE_TRY(grove_gpu_allocate(
        gpu, sizeof(slot_memory) + tables + round->arena_size * sizeof(uint64_t), &memory));
    slot_memory *there = memory;
    round->progress = &there->report.progress;
    round->sums = there->report.sums;
    round->boxes = slot->device_boxes = there->boxes;
    round->lists[0] = there->lists[0];
    round->lists[1] = there->lists[1];
    round->tables = (uint32_t *)(there + 1);
    round->arena = (uint64_t *)((char *)round->tables + tables);
    return GROVE_OK;
}

grove_status grove_search_set_up(grove_search_worker *worker, grove_gpu *gpu) {
    const grove_lattice *lattice = worker->lattice;
    grove_search_round round = {
        .lines = {lattice->even_lines, lattice->odd_lines},
        .segment_length =
            (uint32_t)least(worker->tuning.segment_length, GROVE_SEARCH_LONGEST_SEGMENT),
        .table_bytes = table_bytes_of(lattice),
        .step_budget = worker->tuning.step_budget,
    };
    size_t tables = 0;
    worker->gpu_id = grove_gpu_info_of(gpu)->id;
    worker->lanes = grove_gpu_info_of(gpu)->lanes;
    GROVE_TRY(shape_layers(worker, gpu, &tables));
    if (tables > 0)
        round.step_budget = (round.step_budget - 1) / DEVICE_TABLE_SLOWDOWN + 1;
    GROVE_TRY(size_arena(worker, tables, &round.arena_size));
    for (uint32_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++)
        GROVE_TRY(grove_gpu_create_stream(gpu, &worker->slots[i].stream));
    GROVE_TRY(upload_constants(worker, gpu, worker->slots[0].stream, &round));
    for (uint32_t i = 0; i < GROVE_BATCHES_IN_FLIGHT; i++) {
        worker->slots[i].round = round;
        GROVE_TRY(allocate_slot(&worker->slots[i], gpu, tables));
    }
    return GROVE_OK;
}
