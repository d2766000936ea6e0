#include "problem/frontier.h"
#include "program/tree_module.h"
#include "support/test.h"
#include "tree/odd_tree.h"

#include <signal.h>
#include <stdlib.h>

static grove_status solve(const grove_tree *tree, uint32_t fault, grove_answer *answer) {
    grove_problem *problem = NULL;
    GROVE_TRY(grove_tree_problem(tree, &(odd_data){fault}, &problem));
    const grove_status status =
        grove_solve(problem, &(grove_options){.gpus = GROVE_NO_GPUS}, answer);
    grove_problem_destroy(problem);
    return status;
}

static void a_sound_tree_of_any_node_size_runs(void) {
    grove_answer answer;
    CHECK_OK(solve(&odd_tree, ODD_SOUND, &answer));
    CHECK_EQUAL(answer.total.counters[0].low, 100);
    CHECK_OK(solve(&large_tree, ODD_SOUND, &answer));
    CHECK_EQUAL(answer.total.counters[0].low, 100);
}

static void each_breach_is_named(void) {
    grove_answer answer;
    CHECK_FAILS(solve(&odd_tree, ODD_STUCK, &answer), GROVE_BAD_INPUT, "cursor");
    CHECK_FAILS(solve(&odd_tree, ODD_POINTER, &answer), GROVE_BAD_INPUT, "pointer");
    CHECK_FAILS(solve(&odd_tree, ODD_UNSET, &answer), GROVE_BAD_INPUT, "unset");
    CHECK_FAILS(solve(&odd_tree, ODD_NAMELESS, &answer), GROVE_BAD_INPUT, "no name");
    CHECK_FAILS(solve(&odd_tree, ODD_FINDS, &answer), GROVE_BAD_INPUT, "only counts");
}

static grove_step count_calls(const void *data, void *parent, void *child, grove_visit *visit) {
    static uint32_t calls;
    const grove_step step = odd_tree.next(data, parent, child, visit);
    visit->counts[0] = calls++;
    return step;
}

static void a_next_with_a_memory_is_refused(void) {
    grove_tree tree = odd_tree;
    grove_answer answer;
    tree.next = count_calls;
    CHECK_FAILS(solve(&tree, ODD_SOUND, &answer), GROVE_BAD_INPUT, "arguments alone");
}

typedef union pointing_data {
    const uint32_t *weights;
    uintptr_t number;
} pointing_data;

static const odd_data sound = {ODD_SOUND};
static uintptr_t true_number;

static void sound_root(const void *data, void *root) {
    (void)data;
    odd_tree.root(&sound, root);
}

static grove_step add_a_weight(const void *data, void *parent, void *child, grove_visit *visit) {
    const grove_step step = odd_tree.next(&sound, parent, child, visit);
    const uint32_t *weights = ((const pointing_data *)data)->weights;
    visit->counts[0] = weights ? weights[1] : 0;
    return step;
}

static grove_step insist_on_the_number(const void *data, void *parent, void *child,
                                       grove_visit *visit) {
    if (((const pointing_data *)data)->number != true_number)
        abort();
    return odd_tree.next(&sound, parent, child, visit);
}

static grove_status read_weights(const grove_request *request, void *data) {
    *(pointing_data *)data = *(const pointing_data *)request->settings;
    return GROVE_OK;
}

static grove_status create_pointing(grove_tree tree, const uint32_t *weights) {
    tree.root = sound_root;
    tree.data_size = sizeof(pointing_data);
    const grove_module module = {.name = "pointing", .tree = &tree, .read_data = read_weights};
    FILE *job = tmpfile();
    if (!job)
        return GROVE_FAILED;
    const grove_status status = cli_tree_make_job(
        &(grove_request){.module = &module, .settings = &(pointing_data){weights}}, job);
    return fclose(job) == 0 ? status : GROVE_FAILED;
}

static void a_pointer_in_the_data_is_refused(void) {
    static const uint32_t constant[2] = {3, 4};
    const uint32_t on_stack[2] = {3, 4};
    uint32_t *on_heap = calloc(2, sizeof *on_heap);
    grove_tree tree = odd_tree;
    tree.next = add_a_weight;
    CHECK_FAILS(create_pointing(tree, constant), GROVE_BAD_INPUT, "data holds a pointer");
    CHECK_FAILS(create_pointing(tree, on_stack), GROVE_BAD_INPUT, "data holds a pointer");
    CHECK_FAILS(create_pointing(tree, on_heap), GROVE_BAD_INPUT, "data holds a pointer");
    CHECK_OK(create_pointing(tree, NULL));
    free(on_heap);
}

static void a_pointer_is_found_where_children_are_ignored(void) {
    static const uint32_t weights[2] = {3, 4};
    grove_tree tree = odd_tree;
    tree.next = add_a_weight;
    CHECK(signal(SIGCHLD, SIG_IGN) != SIG_ERR);
    CHECK_FAILS(create_pointing(tree, weights), GROVE_BAD_INPUT, "data holds a pointer");
    CHECK(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
}

static void a_number_that_looks_like_an_address_is_kept(void) {
    const uint32_t in_use = 1;
    grove_tree tree = odd_tree;
    tree.next = insist_on_the_number;
    true_number = (uintptr_t)&in_use;
    CHECK_OK(create_pointing(tree, &in_use));
    true_number = 0;
}

static void a_false_solution_gives_no_answer(void) {
    grove_answer answer;
    CHECK_FAILS(solve(&liar_tree, ODD_FINDS, &answer), GROVE_CHECK_FAILED, "refuses a witness");
    CHECK_FAILS(solve(&liar_tree, ODD_LIES, &answer), GROVE_CHECK_FAILED,
                "worth 99, but liar_value gives 100");
}

static void the_largest_bound_prunes_only_a_minimiser(void) {
    grove_visit most = grove_visit_of(GROVE_MAXIMISE, UINT64_MAX);
    grove_visit least = grove_visit_of(GROVE_MINIMISE, UINT64_MAX);
    grove_found(&most, 5);
    grove_found(&least, 5);
    CHECK(grove_would_improve(&most, UINT64_MAX) && grove_would_improve(&most, 6));
    CHECK(!grove_would_improve(&most, 5) && !grove_would_improve(&most, 0));
    CHECK(!grove_would_improve(&least, UINT64_MAX) && grove_would_improve(&least, 0));
}

static void a_solution_of_the_largest_value_is_not_dropped(void) {
    grove_visit visit = grove_visit_of(GROVE_MINIMISE, UINT64_MAX);
    grove_found(&visit, UINT64_MAX);
    CHECK(visit.found);
}

static uint64_t barren_steps;

static grove_step never_give_a_child(const void *data, void *parent, void *child,
                                     grove_visit *visit) {
    (void)data;
    (void)child;
    (void)visit;
    barren_steps++;
    ++*(uint64_t *)parent;
    return grove_step_of(false, true);
}

static void a_frontier_does_not_search_a_wide_node(void) {
    grove_tree tree = odd_tree;
    grove_problem *whole = NULL, *frontier = NULL;
    tree.next = never_give_a_child;
    CHECK_OK(grove_tree_problem(&tree, &(odd_data){ODD_SOUND}, &whole));
    barren_steps = 0;
    CHECK_OK(grove_frontier_create(whole, 4096, &frontier));
    CHECK(barren_steps > 0 && barren_steps < 20000);
    grove_problem_destroy(frontier);
    grove_problem_destroy(whole);
}

int main(void) {
    RUN(a_sound_tree_of_any_node_size_runs);
    RUN(each_breach_is_named);
    RUN(a_next_with_a_memory_is_refused);
    RUN(a_pointer_in_the_data_is_refused);
    RUN(a_pointer_is_found_where_children_are_ignored);
    RUN(a_number_that_looks_like_an_address_is_kept);
    RUN(a_false_solution_gives_no_answer);
    RUN(the_largest_bound_prunes_only_a_minimiser);
    RUN(a_solution_of_the_largest_value_is_not_dropped);
    RUN(a_frontier_does_not_search_a_wide_node);
    return test_finish();
}
