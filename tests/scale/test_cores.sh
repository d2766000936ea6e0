#!/usr/bin/env bash
# grove scale and --trace, on cores.
. tests/scale/common.sh
hide_gpus

CORES=$(env -u OMP_NUM_THREADS nproc)
readonly CORES

writes_a_table_and_three_files() {
    sweep queens 12 --workers 1,$((CORES + 1)) --repeat 4
    check_sweep "solutions == '14200'" "workers == [1, $CORES + 1]" "shared == [False, True]" \
        "[len(times) for times in run_seconds] == [4, 4]" "unit == 'core'" \
        "'workers share a core' in plot" "'linear' in plot" "'too short' in plot"
    check_equal "$(grep -c "workers share a core" <<<"$stdout")" 1
    check_contains "$stderr" "too short"
    check_equal "$(grep -c "warm-up on" <<<"$stderr")" 1
}

doubles_up_to_every_worker() {
    sweep --threads 6 queens --classic -N 9 --json
    check_sweep "workers == [1, 2, 4, 6]" "nodes == '8393'"
    check_equal "$stdout" "$(<"$scratch/new/a folder/scale.json")"
}

a_minimising_search_agrees_on_its_best() {
    sweep flowshop ta005 --initial none --workers 1,3
    check_sweep "makespan == '1235'"
}

a_limit_that_no_schedule_meets_is_no_makespan() {
    sweep flowshop ta005 --initial 1000 --workers 1
    check_contains "$stdout" "solutions: 0, in every run"
    check_lacks "$(cat "$scratch/new/a folder"/scale.*)" makespan
    # The header's upper bound is 5, and the best schedule takes 14.
    printf '3 2 1 5 4\n3 4 5\n2 3 4\n' >"$scratch/shop.txt"
    sweep flowshop "$scratch/shop.txt" --initial best --workers 1
    check_contains "$stdout" "solutions: 0, in every run"
    sweep flowshop ta005 --initial best --workers 1
    check_sweep "makespan == '1235'"
}

a_long_job_is_cut_between_words() {
    { echo 8 8 && seq 1000 1063 | xargs -n 8; } >"$scratch/shop.txt"
    sweep flowshop "$scratch/shop.txt" --workers 1 --repeat 1
    check_contains "$stdout" "initial=heuristic ..."
    check_lacks "$stdout" "times="
}

a_static_split_steals_nothing() {
    sweep queens 12 --workers 2,4 --balance off
    check_sweep "not balance" "steals == [0, 0]" "efficiency[0] == 1" "'static split' in plot"
}

sweeps_across_ranks() {
    on_ranks 3
    sweep queens 12 --workers 1,2,3,5 --threads 1 --repeat 1 --balance "$1"
    check_sweep "solutions == '14200'" "[point['ranks'] for point in points] == [1, 2, 3, 3]"
    check_equal "$(grep -c "^workers" <<<"$stdout")" 1
}

an_interrupted_sweep_writes_nothing() {
    interrupt INT "using the CPU" "$GROVE" scale queens 24 --workers 1 --out "$scratch/o"
    check_status 1
    check_equal "$stdout" ""
    check test ! -e "$scratch/o/scale.json"
}

# refuses PART ARGUMENT...
refuses() {
    capture "$GROVE" "${@:2}" --quiet
    check_one_error 2 "$1"
}

refuses_bad_requests() {
    touch "$scratch/file"
    refuses "needs a problem" scale
    for name in chess devices scale status resume merge; do
        refuses "'$name' is not a problem" scale "$name"
    done
    for workers in 0 2,1 1,1; do
        refuses "rising numbers" scale queens 8 --workers "$workers"
    done
    refuses "from 1 to 100" scale queens 8 --repeat 0
    refuses "does not apply to scale" scale queens 8 --estimate
    refuses "--checkpoint does not apply to scale" scale queens 8 --checkpoint "$scratch/c"
    refuses "does not apply to queens" queens 8 --workers 1
    refuses "a GPU was asked for" scale queens 8 --gpus 2
    refuses "choose another --out" scale queens 30 --out "$scratch/file/x"
    refuses "choose another --trace" queens 30 --trace "$scratch/file/x"
    refuses "--estimate has no trace" queens 30 --estimate --trace "$scratch/t"
    refuses "choose another --trace" queens 30 --checkpoint "$scratch/c" --trace "$scratch/c"
    refuses "choose another --trace" queens 30 --report "$scratch/r" --trace "$scratch/r"
}

traces_each_worker() {
    trace queens 14 --threads 3
    check_trace "{'batch', 'idle', 'process_name'} <= names"
}

traces_each_rank() {
    on_ranks 3
    trace queens 14 --threads 2
    check_trace "'batch' in names"
}

traces_a_run_that_stops() {
    capture "$GROVE" queens 24 --threads 1 --checkpoint "$scratch/c" --time-limit 0.5 \
        --trace "$scratch/trace.json"
    check_status 75
    check_contains "$(<"$scratch/trace.json")" '"batch"'
}

run writes_a_table_and_three_files
run doubles_up_to_every_worker
run a_minimising_search_agrees_on_its_best
run a_limit_that_no_schedule_meets_is_no_makespan
run a_long_job_is_cut_between_words
run a_static_split_steals_nothing
run sweeps_across_ranks on
run sweeps_across_ranks off
run an_interrupted_sweep_writes_nothing
run refuses_bad_requests
run traces_each_worker
run traces_each_rank
run traces_a_run_that_stops
finish
