#!/usr/bin/env bash
# Every command, on users' modules.
. tests/checkpoint/support.sh

readonly STRINGS=$BUILD/tests/program/tool_strings LANGFORD=$BUILD/examples/langford

shows_the_counters_by_name() {
    capture "$STRINGS" strings 16
    check_status 0
    check_contains "$stdout" $'strings = 65536\nseconds = 65535\nSearched in '
    capture "$STRINGS" strings 16 --json --trace "$scratch/trace"
    check_json "$stdout" "counters == {'strings': '65536', 'seconds': '65535'}" "problem == 'strings'"
    check grep -q '"batch"' "$scratch/trace"
}

any_frontier_gives_the_same_sums() {
    local length width
    for length in 0 1 5 14; do
        for width in 1 2 7 4096; do
            capture "$STRINGS" strings "$length" --frontier "$width" --threads 2 --json
            check_contains "$stdout" "\"strings\": \"$((2 ** length))\""
            check_contains "$stdout" "\"seconds\": \"$((2 ** length - 1))\""
        done
    done
}

a_failed_check_shows_no_count() {
    capture "$STRINGS" strings 13 --json
    check_status 1
    check_json "$stdout" "not complete"
    capture "$STRINGS" strings 13 --gpus none
    check_equal "$stdout" ""
    check_equal "$stderr" "tool_strings: that is not the number of strings"
}

shards_merge_and_pass_an_audit() {
    local shard
    for shard in 0 1 2; do
        "$LANGFORD" 11 --shard "$shard/3" --checkpoint "$scratch/$shard" --quiet
    done
    check_equal "$("$LANGFORD" merge "$scratch"/[012] --out "$scratch/whole" --quiet)" 35584
    capture "$LANGFORD" audit "$scratch/whole" --json
    check_status 0
    check_json "$stdout" "audit['agrees'] and audit['coverage'] > 0.999"
    reseal "$scratch/whole" 's/^part 7 done [0-9]*/part 7 done 999/'
    capture "$LANGFORD" audit "$scratch/whole" --part 7
    check_status 1
    check_contains "$stdout" "Part 7 disagrees"
}

grove_reads_any_modules_files() {
    local shard
    for shard in 0 1; do
        "$STRINGS" strings 14 --shard "$shard/2" --checkpoint "$scratch/$shard" --quiet
    done
    check_equal "$(field "$scratch/0" shard)" 0/2
    capture "$GROVE" merge "$scratch/0" "$scratch/1" --out "$scratch/whole"
    check_status 0
    check_contains "$stdout" $'strings = 16384\nseconds = 16383\n'
    check_contains "$stdout" "own checks were not made"
    check_equal "$(field "$scratch/whole" counters.seconds)" 16383
    check_equal "$("$STRINGS" status "$scratch/whole" --quiet)" 16384
    capture "$GROVE" resume "$scratch/whole"
    check_one_error 2 "use the program that wrote it"
}

shards_that_overlap_or_leave_a_gap_do_not_merge() {
    "$STRINGS" strings 14 --shard 0/2 --checkpoint "$scratch/0" --quiet
    "$STRINGS" strings 14 --shard 1/2 --checkpoint "$scratch/1" --quiet
    cp "$scratch/0" "$scratch/twin"
    reseal "$scratch/twin" 's|^shard 0/2|shard 1/2|'
    capture "$GROVE" merge "$scratch/0" "$scratch/twin"
    check_status 2
    check_contains "$stderr" "in another shard too"
    reseal "$scratch/1" '/^part 5 /d'
    capture "$GROVE" merge "$scratch/0" "$scratch/1"
    check_status 2
    check_equal "$stdout" ""
}

stops_saves_and_resumes() {
    local file=$scratch/run
    start "$file" "$STRINGS" strings 50 --checkpoint "$file" --checkpoint-every 0.02
    stop USR1
    check_status 75
    check_contains "$stderr" "go on with: tool_strings resume"
    check_equal "$(field "$file" complete)" false
    capture "$STRINGS" resume "$file" --time-limit 0.1 --json
    check_status 75
    check_json "$stdout" "len(stretches) == 2"
    reseal "$file" '/^job /s/:[0-9a-f]*$/:0/'
    capture "$STRINGS" resume "$file"
    check_status 2
    check_contains "$stderr" "does not know"
}

estimates_and_scales() {
    capture "$STRINGS" strings 44 --estimate --budget 0.5 --json
    check_status 0
    check_json "$stdout" "not estimate['exact']" "0.2 < int(estimate['counters']['strings']) / 2**44 < 5"
    capture "$LANGFORD" scale 8 --workers 1,2 --repeat 1 --json
    check_status 0
    check_json "${stdout/\"workers\": \[*\"points\"/\"workers\": [], \"points\"}" "counters == {'rows': '300'}" "len(points) == 2"
}

an_optimiser_shows_its_best() {
    capture "$STRINGS" ones 12 --checkpoint "$scratch/run"
    check_status 0
    check_contains "$stdout" $'Optimal sum: 12\nSolution: 12\n'
    check_equal "$("$STRINGS" status "$scratch/run" --quiet)" 12
    check_equal "$(field "$scratch/run" best.value)" 12
    capture "$STRINGS" ones 12 --json
    check_json "$stdout" "best['value'] == '12' and best['optimal'] and best['witness'] == [12]"
}

runs_its_own_selftest() {
    capture "$STRINGS" selftest
    check_status 0
    check_matches "$stdout" "ok +CPU +strings +2 cases"
}

# Each option gets a value of its kind, and may then be refused only for clashing with another.
help_lists_only_what_is_accepted() {
    local option
    for option in $("$@" --help | sed -En 's/^  (--[-a-z]+).*/\1/p'); do
        capture "$@" "$option"=1 --help
        check_lacks "$stderr" "does not apply"
        check_lacks "$stderr" "unknown option"
    done
}

an_optimisers_help_leaves_out_what_needs_fixed_sums() {
    local option
    capture "$@" --help
    for option in --estimate --budget --shard --recheck --frontier; do
        check_lacks "$stdout" "  $option "
    done
}

a_lone_module_may_go_unnamed() {
    check_equal "$("$LANGFORD" --threads 1 --quiet 8)" 300
    check_equal "$("$LANGFORD" langford 8 --quiet)" 300
    capture "$LANGFORD"
    check_status 2
    check_contains "$stderr" "langford: "
    capture "$STRINGS" 8
    check_status 2
    check_contains "$stderr" "unknown command '8'"
}

a_dry_run_checks_and_changes_nothing() {
    capture "$GROVE" queens 30 --checkpoint "$scratch/run" --dry-run --gpus 8
    check_status 0
    check_contains "$stdout" "queens 30 lattice"
    check test ! -e "$scratch/run"
    "$GROVE" queens 8 --checkpoint "$scratch/run" --quiet >/dev/null
    capture "$GROVE" queens 9 --checkpoint "$scratch/run" --dry-run
    check_one_error 2 "from another job"
    capture "$GROVE" audit "$scratch/run" --part 99999 --dry-run
    check_one_error 2 "no part 99999"
}

a_field_is_printed_bare() {
    "$GROVE" queens 8 --checkpoint "$scratch/run" --threads 1 --quiet >/dev/null
    check_equal "$(field "$scratch/run" complete) $(field "$scratch/run" progress)" "true 1"
    check_equal "$(field "$scratch/run" stretches.devices)" "1 x cpu"
    check_equal "$(field "$scratch/run" barred)" ""
    capture "$GROVE" status "$scratch/run" --field complet
    check_one_error 2 "no value called 'complet'"
    check_equal "$(field "$scratch/run" solutions,barred,n,complete | xargs)" "92 8 true"
    capture "$GROVE" status "$scratch/run" --field ,progress
    check_one_error 2 "names with commas between"
    capture "$GROVE" status "$scratch/run" --field stretches
    check_one_error 2 "no value called 'stretches'"
}

run shows_the_counters_by_name
run any_frontier_gives_the_same_sums
run a_failed_check_shows_no_count
run shards_merge_and_pass_an_audit
run grove_reads_any_modules_files
run shards_that_overlap_or_leave_a_gap_do_not_merge
run stops_saves_and_resumes
run estimates_and_scales
run an_optimiser_shows_its_best
run runs_its_own_selftest
run help_lists_only_what_is_accepted "$GROVE" flowshop
run help_lists_only_what_is_accepted "$GROVE" scale
run an_optimisers_help_leaves_out_what_needs_fixed_sums "$GROVE" flowshop
run an_optimisers_help_leaves_out_what_needs_fixed_sums "$STRINGS" ones
run a_lone_module_may_go_unnamed
run a_dry_run_checks_and_changes_nothing
run a_field_is_printed_bare
finish
