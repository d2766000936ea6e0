/* The paths that only large boards and small cards take, forced on small boards. */
#include "problems/queens/lattice/reference.h"
#include "problems/queens/lattice/search/layout.h"
#include "problems/queens/lattice/search/search.h"
#include "support/need_gpu.h"
#include "support/test.h"

enum { BOXES_PER_BATCH = 4, BOXES = GROVE_BATCHES_IN_FLIGHT * BOXES_PER_BATCH, SIDE = 3 };

typedef void retuning(grove_search_tuning *tuning, uint32_t lanes);

typedef struct trial {
    const grove_lattice *lattice;
    grove_device device;
    grove_lattice_node boxes[BOXES];
    grove_tally tallies[BOXES];
} trial;

static grove_lattice_range random_range(grove_lattice_range whole, grove_random *random) {
    const uint32_t begin = whole.begin + grove_random_below(random, grove_lattice_length(whole));
    return (grove_lattice_range){begin, whole.end - begin > SIDE ? begin + SIDE : whole.end};
}

/* Each batch mixes layers. */
static trial set_up(uint32_t n, uint32_t scheme) {
    test_need_gpu();
    const grove_board board = grove_board_open(n);
    grove_problem *problem = NULL;
    CHECK_OK(scheme == 2 ? grove_lattice_create_wrapped(n, GROVE_LATTICE_SEARCH, &problem)
                         : grove_lattice_create(&board, true, GROVE_LATTICE_SEARCH, &problem));
    trial self = {.lattice = grove_lattice_of(problem), .device = {.sharers = 1}};
    CHECK_OK(grove_gpu_open(0, &self.device.gpu));
    grove_random random = {n};
    for (uint32_t i = 0; i < BOXES; i++) {
        const grove_lattice_layer *layer = &self.lattice->layers[i % self.lattice->layer_count];
        grove_lattice_node box = grove_lattice_box_of(
            self.lattice, layer->first_part + grove_random_below(&random, layer->part_count));
        box.a = random_range(box.a, &random);
        box.b = random_range(box.b, &random);
        self.boxes[i] = box;
    }
    return self;
}

static void take_down(const trial *self) {
    grove_gpu_close(self->device.gpu);
    self->lattice->problem.calls->destroy((grove_problem *)&self->lattice->problem);
}

static grove_status run_batches(trial *self, grove_worker_state *state) {
    grove_batch batches[GROVE_BATCHES_IN_FLIGHT];
    for (uint32_t slot = 0; slot < GROVE_BATCHES_IN_FLIGHT; slot++) {
        const size_t first = (size_t)slot * BOXES_PER_BATCH;
        batches[slot] = (grove_batch){.slot = slot,
                                      .nodes = self->boxes + first,
                                      .node_count = BOXES_PER_BATCH,
                                      .tallies = self->tallies + first};
        GROVE_TRY(grove_lattice_search_solver.submit(state, &batches[slot]));
    }
    for (uint32_t slot = 0; slot < GROVE_BATCHES_IN_FLIGHT; slot++)
        GROVE_TRY(grove_lattice_search_solver.collect(state, &batches[slot]));
    return GROVE_OK;
}

static grove_status run(trial *self, retuning *retune) {
    grove_search_tuning tuning = grove_search_tune(self->lattice, &self->device);
    retune(&tuning, grove_gpu_info_of(self->device.gpu)->lanes);
    grove_batch_limits limits;
    grove_worker_state *state = NULL;
    GROVE_TRY(grove_search_open(self->lattice, &self->device, &tuning, &limits, &state));
    const grove_status status = run_batches(self, state);
    grove_lattice_search_solver.close(state);
    return status;
}

static void check_board(uint32_t n, uint32_t scheme, retuning *retune) {
    test_context("N = %u, scheme %u", n, scheme);
    trial self = set_up(n, scheme);
    CHECK_OK(run(&self, retune));
    uint64_t solutions = 0;
    for (uint32_t i = 0; i < BOXES; i++) {
        grove_count expected;
        CHECK_OK(grove_lattice_reference_sum(self.lattice, &self.boxes[i], &expected));
        CHECK_COUNT(self.tallies[i].counters[GROVE_LATTICE_SOLUTIONS], expected);
        CHECK_COUNT(self.tallies[i].counters[GROVE_LATTICE_UNITS],
                    grove_count_of(grove_lattice_units(&self.boxes[i])));
        solutions += expected.low;
    }
    CHECK(solutions > 0);
    take_down(&self);
}

static void check(retuning *retune) {
    check_board(16, 1, retune);
    check_board(16, 2, retune);
    check_board(17, 1, retune);
}

static void check_refusal(retuning *retune, grove_status status, const char *cure) {
    trial self = set_up(17, 1);
    CHECK_FAILS(run(&self, retune), status, cure);
    take_down(&self);
}

static void many_warps(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->warps = 3;
}

static void short_segments(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->segment_length = 15;
}

static void few_tallied_rows(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->tallied_rows = 0;
}

static void short_launches(grove_search_tuning *tuning, uint32_t lanes) {
    short_segments(tuning, lanes);
    tuning->step_budget = 1;
}

/* It expects lists of one placement, so rounds overflow and are planned again. */
static void small_arena(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->arena_size = 300;
    tuning->list_growth = 0;
}

static void room_for_one_warp(grove_search_tuning *tuning, uint32_t lanes) {
    tuning->shared_bytes = GROVE_SEARCH_BLOCK_HEADER_BYTES +
                           grove_search_queue_offset(GROVE_SEARCH_HIGHEST_LEVEL + 1, lanes);
    tuning->warps = 2;
}

static void room_for_no_warp(grove_search_tuning *tuning, uint32_t lanes) {
    room_for_one_warp(tuning, lanes);
    tuning->shared_bytes--;
}

static void tiny_arena(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->arena_size = 2;
}

static void little_memory(grove_search_tuning *tuning, uint32_t lanes) {
    (void)lanes;
    tuning->device_bytes = 1 << 20;
}

static void warps_share_a_table(void) {
    check(many_warps);
}

static void long_lists_are_cut_into_segments(void) {
    check(short_segments);
}

static void the_smaller_colour_can_fill_the_table(void) {
    check(few_tallied_rows);
}

static void a_round_takes_many_launches(void) {
    check(short_launches);
}

static void an_overfull_round_is_planned_again(void) {
    check(small_arena);
}

static void the_table_can_lie_in_device_memory(void) {
    check(room_for_one_warp);
}

static void too_little_memory_is_refused(void) {
    check_refusal(room_for_no_warp, GROVE_BAD_INPUT, "--gpus none");
    check_refusal(tiny_arena, GROVE_NO_MEMORY, "fewer workers");
    check_refusal(little_memory, GROVE_NO_MEMORY, "fewer workers");
}

int main(void) {
    RUN(warps_share_a_table);
    RUN(long_lists_are_cut_into_segments);
    RUN(the_smaller_colour_can_fill_the_table);
    RUN(a_round_takes_many_launches);
    RUN(an_overfull_round_is_planned_again);
    RUN(the_table_can_lie_in_device_memory);
    RUN(too_little_memory_is_refused);
    return test_finish();
}
