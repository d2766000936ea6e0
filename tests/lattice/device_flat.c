#include "lattice/cases.h"
#include "problems/queens/lattice/flat/layout.h"
#include "support/need_gpu.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* It stays open, so that the cases do not start the device each time. */
static grove_gpu *gpu;
static case_effort effort = CASES_FULL;

/* Little memory also makes tiles small enough for these boards to have several. */
static void the_gpu_opens(void) {
    test_need_gpu();
    grove_gpu_info info;
    CHECK_OK(grove_gpu_describe(0, &info));
    if (strstr(info.name, "emulator"))
        effort = CASES_EMULATED;
    if (strstr(info.name, "host device"))
        effort = CASES_QUICK;
    CHECK_EQUAL(setenv("GROVE_TEST_DEVICE_BYTES", "18000000", false), 0);
    CHECK_OK(grove_gpu_open(0, &gpu));
}

typedef struct small_tile {
    grove_flat_result result;
    uint32_t entries[1000];
} small_tile;

static grove_status verify(small_tile *tile) {
    const grove_gpu_kernel *loop = &grove_flat_loops[GROVE_FLAT_VERIFY];
    grove_gpu_stream *stream = NULL;
    void *memory = NULL, *pinned = NULL;
    uint32_t resident = 0;
    GROVE_TRY(grove_gpu_prepare_loop(gpu, loop, &resident));
    GROVE_TRY(grove_gpu_create_stream(gpu, &stream));
    GROVE_TRY(grove_gpu_allocate(gpu, sizeof *tile, &memory));
    GROVE_TRY(grove_gpu_allocate_pinned(gpu, sizeof *tile, &pinned));
    small_tile *there = memory;
    const grove_flat_verification all = {
        {.tables = there->entries, .result = &there->result}, 1000, 7};
    GROVE_TRY(grove_gpu_upload(stream, there, memcpy(pinned, tile, sizeof *tile), sizeof *tile));
    GROVE_TRY(grove_gpu_launch_loop(stream, loop, all.thread_count, &all));
    GROVE_TRY(grove_gpu_download(stream, pinned, there, sizeof *tile));
    GROVE_TRY(grove_gpu_wait(stream));
    memcpy(tile, pinned, sizeof *tile);
    return GROVE_OK;
}

/* No board that a test can count comes near the limit. */
static void an_entry_at_the_limit_is_found(void) {
    const uint32_t limit = 1U << GROVE_FLAT_TALLY_BITS;
    for (uint32_t last = limit - 1; last <= limit; last++) {
        small_tile tile = {.entries[999] = last};
        for (size_t i = 0; i < 999; i++)
            tile.entries[i] = limit - 1;
        CHECK_OK(verify(&tile));
        uint64_t sum = 0;
        for (size_t i = 0; i < GROVE_FLAT_SUMS; i++)
            sum -= tile.result.unaccounted[i];
        CHECK_EQUAL(sum, (uint64_t)999 * (limit - 1) + last);
        CHECK_EQUAL(tile.result.overflowed, last == limit);
    }
}

int main(void) {
    static const case_solver flat = {"flat", .kernel = GROVE_LATTICE_FLAT};
    RUN(the_gpu_opens);
    if (gpu) {
        RUN(an_entry_at_the_limit_is_found);
        cases_run(&flat, 1, effort);
        grove_gpu_close(gpu);
    }
    return test_finish();
}
