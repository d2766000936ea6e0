#!/usr/bin/env bash
# grove flowshop, on cores.
. tests/checkpoint/support.sh

# Johnson's rule gives 3 1 2, which ends at 15, and nothing else does.
prints_the_schedule() {
    printf '3 2\r\n4 6 1\r\n5 2 7\r\n' >"$scratch/shop"
    capture "$GROVE" flowshop "$scratch/shop" --initial none
    check_status 0
    check_contains "$stdout" $'Optimal makespan: 15\nSchedule: 3 1 2\n'
    capture "$GROVE" flowshop - --quiet <"$scratch/shop"
    check_equal "$stdout" 15
}

a_limit_gives_no_schedule() {
    capture "$GROVE" flowshop ta002 --initial best --branch forward
    check_status 0
    check_contains "$stdout" "only proves that nothing is better"
    check_contains "$stdout" "over 30 nodes"
    capture "$GROVE" flowshop ta002 --initial 1300 --json
    check_contains "$stdout" '"lower_bound": 1300'
    check_lacks "$stdout" '"makespan"'
    capture "$GROVE" flowshop ta002 --initial 1360 --quiet
    check_equal "$stdout" 1359
}

# 25 jobs on 20 machines, which takes far longer than any test.
write_hard_shop() {
    awk 'BEGIN { print 25, 20; for (i = 1; i <= 500; i++)
        printf "%d%s", (x = (x * 75 + 74) % 65537) % 99 + 1, i % 25 ? " " : "\n" }' >"$1"
}

the_instance_and_the_best_travel_in_the_checkpoint() {
    local file=$scratch/run first
    write_hard_shop "$scratch/shop"
    start "$file" "$GROVE" flowshop "$scratch/shop" --initial none --checkpoint "$file" \
        --checkpoint-every 0.02
    await_text "$file" "best " || fail "no schedule was saved"
    stop TERM
    check_status 75
    check_contains "$stdout" "not proved optimal"
    first=$(field "$file" upper_bound)
    rm "$scratch/shop"
    capture "$GROVE" resume "$file" --time-limit 0.1 --threads 3 --json
    check_status 75
    check_lacks "$stdout" '"makespan"'
    check test "$(field "$file" upper_bound)" -le "$first"
    reseal "$file" 's/^best [0-9]*/best 1000/'
    capture "$GROVE" resume "$file" --quiet
    check_one_error 2 "not 1000"
}

stops_leave_the_tree_as_it_is() {
    local file=$scratch/run stops=0
    status=75
    while ((status == 75)); do
        capture "$GROVE" flowshop ta014 --bound lb2 --branch forward --initial best \
            --checkpoint "$file" --threads $((++stops % 3 + 1)) \
            --time-limit "$((stops / 20)).$((stops / 2 % 10))$((stops % 2 * 5))"
    done
    check_status 0
    check_equal "$(field "$file" nodes)" 144639
    check_equal "$("$GROVE" status "$file" --quiet)" 1377
}

# The second has a makespan that only shops of up to 512 jobs may have.
release_1_checkpoints_resume() {
    cp tests/flowshop/release1/* "$scratch"
    check_equal "$("$GROVE" resume "$scratch/ta014.ckpt" --quiet)" 1377
    check_equal "$(field "$scratch/ta014.ckpt" nodes)" 144639
    check_equal "$("$GROVE" resume "$scratch/long_times.ckpt" --quiet)" 6511516
}

release_2_checkpoints_resume() {
    cp tests/flowshop/release2/* "$scratch"
    check_equal "$("$GROVE" resume "$scratch/ta020.ckpt" --quiet)" 1591
}

a_stop_gives_the_gap() {
    capture "$GROVE" flowshop ta051 --time-limit 0.1 --checkpoint "$scratch/run" --json
    check_status 75
    check_json "$stdout" "3480 <= lower_bound < 3846 <= upper_bound" "best_known == 3846" \
        "abs(gap - 1 + lower_bound / upper_bound) < 1e-4" "not beats_best_known" \
        "int(best['bound']) == lower_bound"
    capture "$GROVE" status "$scratch/run"
    check_matches "$stdout" "Lower bound: 3[4-7][0-9]{2}, a gap of [0-9.]+%"
    check_contains "$stdout" "best published makespan is 3846"
}

# A terminal gets its first line after half a second.
progress_gives_the_gap_and_no_time_left() {
    command -v python3 >/dev/null || skip "needs python3, for a terminal"
    TERM=xterm capture python3 tests/flowshop/on_terminal.py "best known" \
        "$GROVE" flowshop ta051 --threads 1 --time-limit 60
    check_matches "$stdout" "makespan [0-9]+, at least [0-9]+ \(gap [0-9.]+%\), best known 3846"
    check_lacks "$stdout" " left"
}

a_warm_start_keeps_a_checkpoints_progress() {
    local file=$scratch/run before
    local run=("$GROVE" flowshop ta021 --initial none --branch forward --checkpoint "$file")
    start "$file" "${run[@]}" --checkpoint-every 0.02
    await_text "$file" "best " || fail "no schedule was saved"
    stop TERM
    before=$(awk '$1 == "part" { print $4 }' "$file")
    echo 16 18 14 7 13 8 15 9 6 20 17 12 10 11 5 1 2 4 3 19 >"$scratch/start"
    capture "${run[@]}" --warm-start "$scratch/start" --time-limit 0.05
    check_status 75
    check_contains "$stderr" "warm start's makespan is 2297"
    check_equal "$(field "$file" upper_bound) $(grep -c ^stretch "$file")" "2297 2"
    check test "$(awk '$1 == "part" { print $4 }' "$file")" -ge "$before"
}

beating_the_best_known_is_news() {
    capture "$GROVE" flowshop - <<<$'3 2 1 17 12\n4 6 1\n5 2 7'
    check_status 0
    check_contains "$stdout" $'makespan is 17.\nThis schedule beats it by 2.'
}

the_largest_shop_is_saved_and_resumed() {
    awk 'BEGIN { print 800, 60; for (i = 0; i < 48000; i++)
        printf "  %d  %d%s", i % 60, (x = (x * 75 + 74) % 65537) % 99 + 1, i % 60 < 59 ? "" : "\n"
    }' >"$scratch/shop"
    start "$scratch/run" "$GROVE" flowshop "$scratch/shop" --initial none --threads 1 \
        --checkpoint "$scratch/run" --checkpoint-every 0.02
    await_text "$scratch/run" "node 0 open " || fail "no path was saved"
    stop TERM
    check_contains "$stdout" "800 jobs on 60 machines"
    capture "$GROVE" resume "$scratch/run" --time-limit 0.1 --threads 1 --json
    check_status 75
    check_json "$stdout" "jobs == 800" "machines == 60" "lower_bound > 40000"
}

refuses() {
    capture "$GROVE" flowshop "${@:2}" --quiet
    check_one_error 2 "$1"
}

refuses_bad_requests() {
    write_hard_shop "$scratch/shop"
    refuses "name an instance"
    refuses "no ta121" ta121
    refuses "name a file" "$scratch/absent"
    refuses "no best makespan" "$scratch/shop" --initial best
    refuses "holds 1 instance" "$scratch/shop" --instance 2
    refuses "drop --rows" ta001 --rows jobs
    refuses "--warm-start '$scratch/shop': line 1" ta001 --warm-start "$scratch/shop"
    refuses "this run's input" "$scratch/shop" --csv "$scratch/shop"
    refuses "another --gantt file" ta001 --gantt "$scratch/absent/chart"
    refuses "--estimate does not apply" ta001 --estimate
    refuses "shards" ta001 --shard 0/2 --checkpoint "$scratch/run" --threads 1
}

run prints_the_schedule
run release_1_checkpoints_resume
run release_2_checkpoints_resume
run a_stop_gives_the_gap
run progress_gives_the_gap_and_no_time_left
run a_warm_start_keeps_a_checkpoints_progress
run beating_the_best_known_is_news
run the_largest_shop_is_saved_and_resumed
run a_limit_gives_no_schedule
run the_instance_and_the_best_travel_in_the_checkpoint
run stops_leave_the_tree_as_it_is
run refuses_bad_requests
finish
