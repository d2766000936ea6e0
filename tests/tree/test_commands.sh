#!/usr/bin/env bash
. tests/tree/cases.sh
. tests/checkpoint/support.sh

WORKERS=(--threads 2) ENDING=

uts_gives_the_benchmarks_t3() {
    capture "$GROVE" uts -t 0 -b 2000 -q 0.124875 -m 8 -r 42
    check_status 0
    check_contains "$stdout" "nodes = 4112897"
    check_contains "$stdout" "agrees with the published size"
}

refuses() {
    capture "$GROVE" "${@:2}"
    check_one_error 2 "$1"
}

refuses_what_it_cannot_count() {
    refuses "how a maths library rounds" uts -t 1
    refuses "-q takes a number from 0 to 1, not '1.5'" uts -q 1.5
    refuses "-b takes a number" uts -b nan
    refuses "no end" uts -q 1
}

# Made by the first version of grove/tree.h: its jobs, frontiers and nodes must not change.
saved_trees_resume() {
    cp "tests/tree/samples/$1-1.txt" "$scratch/run"
    check_equal "$(field "$scratch/run" complete)" false
    check_equal "$("$GROVE" resume "$scratch/run" --quiet)" "$2"
}

an_optimiser_keeps_its_data_and_best_in_the_checkpoint() {
    awk 'BEGIN { print 60, 600001; for (i = 1; i <= 60; i++) { w = 2 * (10000 + (x = (x * 75 + 74) % 9973)); print w, w } }' >"$scratch/items"
    start "$scratch/run" "$BUILD/examples/knapsack" "$scratch/items" --checkpoint "$scratch/run" --checkpoint-every 0.02
    await_text "$scratch/run" "best " || fail "no solution was saved"
    stop TERM
    check_status 75
    check_contains "$stdout" "Best so far, not proved optimal: profit "
    rm "$scratch/items"
    capture "$BUILD/examples/knapsack" resume "$scratch/run" --time-limit 0.05
    check_status 75
    check test "$(field "$scratch/run" best.value)" -le 600000
    reseal "$scratch/run" 's/^best [0-9]*/best 600001/'
    capture "$BUILD/examples/knapsack" resume "$scratch/run"
    check_status 2
    check_contains "$stderr" "said to be worth 600001"
}

knapsack_reads_what_a_spreadsheet_saves() {
    printf '\xef\xbb\xbf3,10,\r\n5 , 4\r\n6;5\r\n3\t2\r\n,,\r\n' >"$scratch/items"
    check_equal "$(example knapsack "$scratch/items" --quiet)" 11
}

knapsack_refuses_a_row_of_profits_and_a_row_of_weights() {
    printf '3\n10\n5 6 3\n4 5 2\n' >"$scratch/items"
    capture example knapsack "$scratch/items"
    check_status 2
    check_contains "$stderr" "item 1: its line must have a profit and a weight"
}

a_sweep_that_finds_no_solution_gives_no_value() {
    capture "$BUILD/tests/tree/tool_unsolvable" scale unsolvable --workers 1 --repeat 1
    check_contains "$stdout" "solutions: 0, in every run"
}

estimates_a_tree_without_weights() {
    capture "$GROVE" queens 17 --method tree --estimate --budget 0.5 --json
    check_json "$stdout" "0.2 < int(estimate['solutions']) / ${SOLUTIONS[17]} < 5"
}

a_node_too_large_for_any_device_does_not_compile() {
    sed 's/^    uint64_t free;/&char ballast[5000];/' examples/langford.c >"$scratch/large.c"
    capture cc -Iinclude -fsyntax-only "$scratch/large.c"
    check_status 1
    check_contains "$stderr" "node is too large"
}

a_selftest_with_no_cases_says_what_to_add() {
    capture "$BUILD/examples/langford" selftest
    check_status 2
    check_equal "$stdout" ""
    check_contains "$stderr" "selftest has no cases to try; set selftest_operands"
}

an_optimiser_says_why_it_has_no() {
    "$BUILD/examples/golomb" 5 --checkpoint "$scratch/run" --quiet >/dev/null
    capture "$BUILD/examples/golomb" "$1" "$scratch/run" "${@:2}"
    check_status 2
    check_contains "$stderr" "fixed sums"
}

run queens_by_the_tree_method
run uts_matches_a_plain_walk
run the_examples_give_the_known_answers
run uts_gives_the_benchmarks_t3
run refuses_what_it_cannot_count
run saved_trees_resume queens 365596
run saved_trees_resume uts 4112897
run an_optimiser_keeps_its_data_and_best_in_the_checkpoint
run knapsack_reads_what_a_spreadsheet_saves
run knapsack_refuses_a_row_of_profits_and_a_row_of_weights
run a_sweep_that_finds_no_solution_gives_no_value
run estimates_a_tree_without_weights
run a_node_too_large_for_any_device_does_not_compile
run a_selftest_with_no_cases_says_what_to_add
run an_optimiser_says_why_it_has_no split --into 2
run an_optimiser_says_why_it_has_no audit
finish
