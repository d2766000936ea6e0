/* What a sound run never shows: runs that disagree, text that is markup, and a trace that is full.
 */
#include "problems/queens/backtrack/backtrack.h"
#include "problems/queens/queens.h"
#include "program/scale/overlay.h"
#include "program/scale/scale.h"
#include "support/test.h"

#include <stdlib.h>

static const grove_problem_calls *sound;
static atomic_uint opened;

/* No published figure covers the nodes of a search with symmetry. */
static grove_status miscount_after_the_warm_up(grove_worker_state *state, grove_batch *batch) {
    GROVE_TRY(sound->collect(state, batch));
    batch->tallies[0].counters[GROVE_BACKTRACK_NODES].low += opened > 1;
    return GROVE_OK;
}

static grove_status count_opening(const grove_problem *problem, const grove_device *device,
                                  grove_batch_limits *limits, grove_worker_state **state) {
    opened++;
    return sound->open(problem, device, limits, state);
}

static void runs_that_disagree_fail_the_sweep(void) {
    const grove_queens_job job = {.n = 9, .method = GROVE_QUEENS_BACKTRACK, .symmetric = true};
    const grove_placement_request one_core = {
        .gpus = GROVE_GPUS_COUNT, .threads_given = true, .threads = 1};
    grove_problem *problem = NULL;
    grove_site site;
    CHECK_OK(grove_queens_create(&job, &problem));
    CHECK_OK(grove_site_open(NULL, &one_core, problem, &site));
    sound = problem->calls;
    grove_problem_calls faulty = *sound;
    faulty.open = count_opening;
    faulty.collect = miscount_after_the_warm_up;
    problem->calls = &faulty;
    const cli_invocation call = {.options = {.quiet = true}};
    const cli_subject subject = {&(grove_module){.name = "queens"}, .own = problem,
                                 .problem = problem};
    CHECK_FAILS(cli_scale_sweep(&call, &site, &subject), GROVE_CHECK_FAILED,
                "the runs disagree on nodes");
    grove_site_close(&site);
    sound->destroy(problem);
}

static void text_in_the_plot_stays_text(void) {
    cli_sweep sweep = {.job = "x & y\n\xff", .device = "</text>", .point_count = 1};
    cli_overlay overlay = {&sweep, .count = 1};
    cli_overlay_label(&overlay, (const char *[]){"a<b"});
    sweep.points[0].workers = 1;
    cli_sweep_add(&sweep, &sweep.points[0], &(grove_result){.seconds = 2});
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    CHECK(memory);
    cli_overlay_write_svg(memory, &overlay);
    CHECK_EQUAL(fclose(memory), 0);
    CHECK_CONTAINS(text, "a&#60;b");
    CHECK_CONTAINS(text, "x &#38; y&#xfffd;&#xfffd;");
    CHECK_CONTAINS(text, "&#60;/text&#62;;");
    free(text);
}

static void a_full_lane_says_so_once(void) {
    grove_trace trace;
    CHECK_OK(grove_trace_init(&trace, 0, 1));
    for (int i = 0; i < GROVE_TRACE_MOST_EVENTS + 5; i++)
        grove_trace_batch(&trace, 0, i, i + 1, 1);
    CHECK_EQUAL(trace.lanes[0].count, GROVE_TRACE_MOST_EVENTS + 1);
    CHECK_EQUAL(trace.lanes[0].events[GROVE_TRACE_MOST_EVENTS].kind, GROVE_EVENT_FULL);
    grove_trace_free(&trace);
}

int main(void) {
    RUN(runs_that_disagree_fail_the_sweep);
    RUN(text_in_the_plot_stays_text);
    RUN(a_full_lane_says_so_once);
    return test_finish();
}
