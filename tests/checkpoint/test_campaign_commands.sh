#!/usr/bin/env bash
# The commands of a campaign: its estimate, status, split, merge, audits, compare and publish.
. tests/checkpoint/support.sh

readonly SAMPLES=tests/checkpoint/samples

# shard I/K ARGUMENT...: runs it into $scratch/job/shard-I.ckpt.
shard() {
    mkdir -p "$scratch/job"
    "$GROVE" "${@:2}" --shard "$1" --checkpoint "$scratch/job/shard-${1%/*}.ckpt" --quiet
}

# undo FILE: its parts from 5 on are new again.
undo() {
    reseal "$1" '/^part [0-4] /!s/^\(part [0-9]*\) .*/\1 new/; s/^progress .*/progress 0.500000000000000/'
}

resume_all() {
    for file in "$@"; do "$GROVE" resume "$file" --quiet; done
}

an_estimate_plans_shards() {
    capture "$GROVE" queens 24 --estimate --budget 0.3 --threads 1 --job-length 0:05:00 --json
    check_json "$stdout" "estimate['gpu_hours'] == 0" "estimate['job_seconds'] == 300" \
        "abs(estimate['core_hours'] * 3600 / estimate['seconds'] - 1) < 1e-6" \
        "estimate['shards'] * estimate['longest_shard_seconds'] >= estimate['seconds_high'] * 0.999" \
        "1 < estimate['shards'] <= estimate['parts']"
    capture "$GROVE" queens 10 --estimate --shard 1/3 --json
    shard 1/3 queens 10
    check_json "$stdout" "shard == '1/3'" "'solutions' not in estimate" "'published' not in report" \
        "estimate['partial_counters']['solutions'] == '$(field "$scratch/job/shard-1.ckpt" partial_solutions)'"
    capture "$GROVE" queens 10 --estimate --shard 1/3
    check_lacks "$stdout" "Q(10)"
    capture "$GROVE" queens 14 --estimate --budget 0.1 --job-length 1:00:00
    check_contains "$stdout" "shards of this very job: queens 14 lattice scheme=2"
    capture "$GROVE" queens 10 --estimate --job-length 24
    check_one_error 2 "like 24:00:00"
}

more_shards_than_parts_are_refused() {
    for options in --estimate "--checkpoint $scratch/run" "--checkpoint $scratch/run --dry-run"; do
        # shellcheck disable=SC2086 # they are several words
        capture "$GROVE" queens 12 --shard 99999/100000 --threads 1 --quiet $options
        check_one_error 2 "cannot have 100000 shards"
    done
    check test ! -e "$scratch/run"
}

a_status_sees_every_shard() {
    local job=(queens 22 --threads 1 --checkpoint-every 0.05)
    for index in 1 2 5; do
        shard "$index/8" "${job[@]}" --time-limit 0.000001 2>/dev/null || true
    done
    start "$scratch/job/shard-3.ckpt" "$GROVE" "${job[@]}" --shard 3/8 --checkpoint "$scratch/job/shard-3.ckpt"
    capture "$GROVE" split "$scratch/job/shard-3.ckpt" --into 2
    check_one_error 2 "is in use"
    capture "$GROVE" status "$scratch"/job/* --json
    local report=$stdout
    stop KILL
    check_json "$report" "not complete" "0 <= progress < 0.5" \
        "shards == {'count': 8, 'finished': '', 'running': '3', 'stopped': '1-2,5', 'missing': '0,4,6-7'}"
    check_equal "$(field "$scratch/job" shards.stopped)" 1-3,5
}

a_status_adds_shards_up() {
    shard 0/2 queens 11
    reseal "$scratch/job/shard-0.ckpt" 's/seconds=[^ ]* ranks=1 gpus=0/seconds=1800.000 ranks=1 gpus=8/'
    capture "$GROVE" status "$scratch/job" --json
    check_json "$stdout" "not complete" "0.45 < progress < 0.55" "gpu_hours == 4" "3 < gpu_hours_left < 5" \
        "'partial_solutions' not in report"
    shard 1/2 queens 11
    "$GROVE" merge "$scratch/job" --out "$scratch/job/run.ckpt" --quiet >/dev/null
    capture "$GROVE" status "$scratch/job" --json
    check_json "$stdout" complete "solutions == '2680'" "progress == 1" "4 <= gpu_hours < 4.001"
    echo junk >"$scratch/job/shard-1.ckpt"
    capture "$GROVE" status "$scratch/job" --json
    check_status 2
    check_json "$stdout" "not complete" "[fault['kind'] for fault in faults] == ['damaged', 'missing']"
}

merge_gives_its_faults_as_json() {
    for index in 0 1; do shard "$index/4" queens 10; done
    undo "$scratch/job/shard-1.ckpt"
    "$GROVE" queens 9 --checkpoint "$scratch/nine" --quiet >/dev/null
    capture "$GROVE" merge "$scratch"/{job/shard-{0,0,1}.ckpt,nine,absent} --json --report "$scratch/report"
    check_status 2
    check_json "$stdout" "not complete" "faults[0]['file'] == '$scratch/nine'" \
        "[f['kind'] for f in faults] == ['other_job', 'damaged', 'repeated', 'unfinished', 'missing']"
    check test ! -e "$scratch/report"
    capture "$GROVE" merge "$scratch/absent" --json
    check_json "$stdout" "[f['kind'] for f in faults] == ['damaged']"
}

merge_warns_of_mixed_and_dirty_builds() {
    for index in 0 1; do
        shard "$index/2" queens 8
        reseal "$scratch/job/shard-$index.ckpt" 's/commit=[^ ]*/commit=1111111/'
    done
    capture "$GROVE" merge "$scratch/job"
    check_equal "$status:$stderr" 0:
    reseal "$scratch/job/shard-1.ckpt" 's/commit=[^ ]*/commit=2222222-dirty/'
    capture "$GROVE" merge "$scratch/job"
    check_status 0
    check_contains "$stderr" "2222222-dirty, whose changes are in no commit"
    check_contains "$stderr" "2 different commits: 1111111, 2222222-dirty"
}

# pieces_stand_for_a_shard TOTAL ARGUMENT...
pieces_stand_for_a_shard() {
    for index in 0 1; do shard "$index/2" "${@:2}"; done
    cd "$scratch/job"
    "$GROVE" merge shard-?.ckpt --out ../right --quiet >/dev/null
    undo shard-1.ckpt
    cp shard-1.ckpt ../before
    check_equal "$("$GROVE" split shard-1.ckpt --into 3 --quiet | xargs)" "$(echo shard-1-{0,1,2}.ckpt)"
    check cmp -s shard-1.ckpt ../before
    "$GROVE" split shard-1.ckpt --into 3 --out ../other >/dev/null
    "$GROVE" split shard-1-2.ckpt --into 2 >/dev/null
    local leaves=(shard-0.ckpt shard-1-{0,1,2-0,2-1}.ckpt)
    resume_all "${leaves[@]:1}" ../other-?.ckpt
    capture "$GROVE" merge "${leaves[@]}" --out ../whole --quiet
    check_equal "$status:$stdout" "0:$1"
    check "$GROVE" compare ../whole ../right --quiet
    check_equal "$(head -n 1 ../whole)" "grove checkpoint 1"
    check_equal "$(grep -c '^stretch' ../whole)" 6
    check_equal "$("$GROVE" merge . --quiet)" "$1"
    merge_refuses "is repeated by its pieces" "${leaves[@]}" shard-1.ckpt
    merge_refuses "piece 1 of the 2 of piece 2/3 of shard 1/2 is missing" "${leaves[@]:0:4}"
    merge_refuses "the pieces of two splits" "${leaves[@]:0:3}" ../other-2.ckpt
    merge_refuses "piece 1/3 of shard 1/2 is repeated" "${leaves[@]}" shard-1-1.ckpt
    merge_refuses "is a piece" "${leaves[@]}" --out ../other-0.ckpt
}

merge_refuses() {
    capture "$GROVE" merge "${@:2}"
    check_equal "$status:$stdout" 2:
    check_contains "$stderr" "$1"
}

a_piece_of_a_whole_job_gives_no_count() {
    "$GROVE" queens 10 --checkpoint "$scratch/run" --quiet >/dev/null
    capture "$GROVE" split "$scratch/run" --into 2
    check_one_error 2 "it is finished"
    undo "$scratch/run"
    capture "$GROVE" split "$scratch/run" --into 4096
    check_one_error 2 "too little is left"
    "$GROVE" split "$scratch/run" --into 2 >/dev/null
    capture "$GROVE" split "$scratch/run" --into 3
    check_one_error 2 "run-0.ckpt' exists"
    capture "$GROVE" queens 10 --checkpoint "$scratch/run-0.ckpt" --quiet
    check_one_error 2 "is a piece"
    capture "$GROVE" resume "$scratch/run-0.ckpt" --json
    check_json "$stdout" complete "piece == '0/2'" "'solutions' not in report"
    check_equal "$("$GROVE" status "$scratch/run-0.ckpt" --quiet)" ""
    capture "$GROVE" publish "$scratch/run-0.ckpt"
    check_one_error 2 "is only piece 0/2 of the job"
    resume_all "$scratch/run-1.ckpt"
    "$GROVE" merge "$scratch" --out "$scratch/run" --quiet >/dev/null
    check_equal "$("$GROVE" status "$scratch" --quiet)" 724
}

# The shard was resumed after its split, and only there was the card caught.
a_bar_outlasts_the_file_that_is_left_out() {
    for index in 0 1; do shard "$index/2" queens 10; done
    cd "$scratch/job"
    undo shard-1.ckpt
    reseal shard-1.ckpt 's/^\(device sound [^ ]*\) .*/\1 node1 0:1 card/'
    "$GROVE" split shard-1.ckpt --into 2 >/dev/null
    resume_all shard-1-?.ckpt
    reseal shard-1.ckpt 's/^device sound [^ ]*/device barred none/'
    capture "$GROVE" merge . --out ../whole --quiet
    check_equal "$status:$stdout" 0:724
    check_contains "$stderr" "node1 0:1 card failed a recheck"
    check_contains "$("$GROVE" publish ../whole --no-hosts 2>&1)" "a card failed a recheck"
}

old_files_are_split_and_merged() {
    cp "$SAMPLES/$1" "$scratch/old"
    "$GROVE" split "$scratch/old" --into 3 >/dev/null
    resume_all "$scratch"/old-?.ckpt
    check_equal "$("$GROVE" merge "$scratch"/old-?.ckpt --quiet)" "$("$GROVE" resume "$scratch/old" --quiet)"
}

# grove has no module for these files, and can do all but search them. Twice OEIS A014552.
a_users_program_has_it_all() {
    local own=$BUILD/examples/langford
    for index in 0 1; do GROVE=$own shard "$index/2" 11 --frontier 40; done
    undo "$scratch/job/shard-1.ckpt"
    capture "$GROVE" split "$scratch/job/shard-1.ckpt" --into 2
    check_one_error 2 "use the program that wrote it"
    "$own" split "$scratch/job/shard-1.ckpt" --into 2 >/dev/null
    GROVE=$own resume_all "$scratch"/job/shard-1-?.ckpt
    "$own" audit "$scratch/job/shard-0.ckpt" --part 0-3 --quiet
    for program in "$own" "$GROVE"; do
        check_equal "$("$program" status "$scratch/job" --quiet)" 35584
        check_equal "$("$program" merge "$scratch/job" --out "$scratch/whole" --quiet)" 35584
        check "$program" compare "$scratch/whole" "$scratch/job/shard-0.ckpt" --quiet
        capture "$program" publish "$scratch/whole"
        check_matches "$stdout" "= 35584.*1 audit confirmed 2 of.* langford audit whole --part"
    done
}

version_2_and_its_audits_still_open() {
    cp "$SAMPLES"/pieces-2/* "$scratch"
    resume_all "$scratch"/*.ckpt
    "$GROVE" merge "$scratch" --out "$scratch/whole" --quiet >/dev/null
    capture "$GROVE" status "$scratch/whole" --json
    check_json "$stdout" "solutions == '724'" "audits['agreed'] == '0-2'"
}

audits_add_up() {
    for index in 0 1; do shard "$index/2" queens 12; done
    "$GROVE" audit "$scratch/job/shard-0.ckpt" --part 0-9 --quiet
    "$GROVE" audit "$scratch/job/shard-1.ckpt" --part 5-9,0-4 --quiet
    for _ in first again; do
        "$GROVE" merge "$scratch"/job/* --out "$scratch/whole" --quiet >/dev/null
    done
    cp "$scratch/whole" "$scratch/before"
    for part in 12 13 14 15; do "$GROVE" audit "$scratch/whole" --part "$part" --threads 1 --quiet & done
    wait
    check cmp -s "$scratch/whole" "$scratch/before"
    capture "$GROVE" status "$scratch/whole" --json
    check_json "$stdout" "audits['agreed'] == '0-9,12-15'" "len(audits['runs']) == 6" \
        "0 < audits['coverage'] < 1" "audits['runs'][0]['other_code']" "'cpu' in audits['runs'][0]['devices']"
    check_equal "$("$GROVE" status "$scratch/job" "$scratch/whole" --field audits.runs.parts | wc -l)" 6
    sed -i '0,/^part /s/^part /part 1/' "$scratch/whole.audits"
    capture "$GROVE" status "$scratch/whole" --json
    check_contains "$stderr" "an audit is left out"
    check_json "$stdout" "len(audits['runs']) == 5"
    for parts in 3-1 1,,2 x 0-99999; do
        capture "$GROVE" audit "$scratch/whole" --part "$parts" --quiet
        check_status 2
    done
}

audits_outlast_an_editor() {
    "$GROVE" queens 10 --checkpoint "$scratch/whole" --quiet >/dev/null
    for part in 1 3; do "$GROVE" audit "$scratch/whole" --part "$part" --quiet; done
    printf %s "$(sed 's/^cksum.*/& \r\n\r\n/' "$scratch/whole.audits" | sed '$d' | sed '$d')" >"$scratch/edited"
    mv "$scratch/edited" "$scratch/whole.audits"
    printf '\n\n' >>"$scratch/whole"
    capture "$GROVE" status "$scratch/whole" --field solutions,audits.agreed
    check_equal "$(xargs <<<"$stdout"):$stderr" "724 1,3:"
}

# An audit ends with the first round that disagrees, so its parts show which it began with.
a_new_audit_begins_with_unchecked_parts() {
    "$GROVE" queens 12 --checkpoint "$scratch/whole" --quiet >/dev/null
    local last=$(($(field "$scratch/whole" parts) - 1))
    "$GROVE" audit "$scratch/whole" --part "0-6,8-$last" --quiet
    reseal "$scratch/whole" 's/^part 7 done /&1/'
    capture "$GROVE" audit "$scratch/whole" --json
    check_json "$stdout" "[part['part'] for part in audit['parts']] == [7]" "audits['disputed'] == '7'"
}

# This board has no published count, so only the audit can object.
a_disputed_result_is_withheld() {
    printf '%s\n' Q....... ........{,,,,,,} >"$scratch/board"
    "$GROVE" queens --board "$scratch/board" --method backtrack --checkpoint "$scratch/whole" --quiet >/dev/null
    "$GROVE" audit "$scratch/whole" --quiet
    reseal "$scratch/whole" 's/^part 0 done /&1/'
    for command in status merge; do
        capture "$GROVE" "$command" "$scratch/whole" --quiet
        check_one_error 1 "an audit disagrees on part 0"
    done
    capture "$GROVE" publish "$scratch/whole"
    check_one_error 1 "an audit disagrees on part 0"
}

compare_goes_part_by_part() {
    "$GROVE" queens 11 --checkpoint "$scratch/whole" --kernel reference --quiet >/dev/null
    for index in 0 1; do shard "$index/2" queens 11; done
    local file=$scratch/job/shard-1.ckpt part
    capture "$GROVE" compare "$scratch/whole" "$file" --json
    check_status 0
    check_json "$stdout" "comparison['agrees']" "comparison['parts_compared'] == $(field "$file" parts)"
    part=$(awk '/^part / { print $2; exit }' "$file")
    reseal "$file" "s/^part $part done /&1/"
    capture "$GROVE" compare "$scratch/whole" "$file"
    check_status 1
    check_contains "$stdout" "Part $part disagrees"
    capture "$GROVE" compare "$scratch"/job/*
    check_one_error 2 "no finished part in common"
    capture "$GROVE" compare "$scratch/whole" "$SAMPLES/lattice-1.txt"
    check_one_error 2 "is from another job"
    capture "$GROVE" compare "$file" "$file"
    check_one_error 2 "are one file"
}

a_page_has_the_evidence() {
    "$GROVE" queens 11 --checkpoint "$scratch/whole" --quiet >/dev/null
    "$GROVE" audit "$scratch/whole" --part 0-3 --quiet
    cd "$scratch"
    reseal whole 's/^\(device [^ ]* [^ ]*\) [^ ]*/\1 secret-host/'
    reseal whole.audits 's/^\(device [^ ]* [^ ]*\) [^ ]*/\1 secret-host/'
    capture "$GROVE" publish whole
    for text in "Q(11) = 2680" "lattice method" "$(field whole stretches.began)" "x cpu" GPU-hours \
        "1 audit confirmed 4 of" secret-host; do
        check_contains "$stdout" "$text"
    done
    "$GROVE" publish whole --no-hosts --out "it's q11" >/dev/null
    check_lacks "$(cat it*)" secret-host
    check_equal "$(field "it's q11.ckpt" audits.agreed)" 0-3
    capture env PATH="${GROVE%/*}:$PATH" bash -c "$(grep '^    grove audit' "it's q11.md")"
    check_contains "$stdout" "Every recomputed sum agrees"
    capture "$GROVE" publish whole --out "it's q11"
    check_one_error 2 "exists"
    cp whole $'q\n# heading'
    capture "$GROVE" publish $'q\n# heading'
    check_one_error 2 "line break"
    capture "$GROVE" publish whole --out $'q\r# heading'
    check_one_error 2 "line break"
}

GROVE=$(realpath "$GROVE")
run an_estimate_plans_shards
run more_shards_than_parts_are_refused
run a_status_sees_every_shard
run a_status_adds_shards_up
run merge_gives_its_faults_as_json
run merge_warns_of_mixed_and_dirty_builds
run pieces_stand_for_a_shard 14200 queens 12
run pieces_stand_for_a_shard 73712 queens 13 --method tree
run pieces_stand_for_a_shard 4112897 uts -b 2000 -q 0.124875 -m 8 -r 42
run a_piece_of_a_whole_job_gives_no_count
run a_bar_outlasts_the_file_that_is_left_out
run old_files_are_split_and_merged lattice-1.txt
run old_files_are_split_and_merged backtrack-1.txt
run a_users_program_has_it_all
run version_2_and_its_audits_still_open
run audits_add_up
run audits_outlast_an_editor
run a_new_audit_begins_with_unchecked_parts
run a_disputed_result_is_withheld
run compare_goes_part_by_part
run a_page_has_the_evidence
finish
