#!/usr/bin/env bash
# audit --kernel: what it runs, and what it may claim.
. tests/cli/common.sh

need_gpu() {
    [[ $("$GROVE" devices 2>/dev/null) == *$'\n  GPU '[0-9]* ]] || skip "needs a GPU"
}

# count OPTION...
count() {
    rm -f "$scratch"/run*
    check_count 5 --checkpoint "$scratch/run" "$@"
}

# check_audit KERNEL IS_OTHER_CODE
check_audit() {
    capture "$GROVE" audit "$scratch/run" --kernel "$1" --budget 600 --json
    check_status 0
    check_json "$stdout" "audit['agrees'] and audit['coverage'] > 0.999" "audit['kernel'] == '$1'" \
        "audit['other_code'] == $2" \
        "any(run['kernel'] == '$1' and run['other_code'] == $2 for run in audits['runs'])"
    if [[ $2 == True ]]; then
        check_equal "$stderr" ""
    else
        check_contains "$stderr" "the $1 kernel's code may have counted some of this file"
    fi
}

the_flat_kernel_audits_the_default_one() {
    need_gpu
    count --gpus 1
    check_audit flat True
    check_audit search False
    check grep -q ' gpus=1 cores=0 .* code=by:flat ' "$scratch/run.audits"
    check_matches "$("$GROVE" status "$scratch/run")" "other .*, by --kernel flat"
}

a_kernel_is_no_second_opinion_on_itself() {
    need_gpu
    count --kernel flat
    check_audit flat False
    check_audit search True
    check_audit portable True
}

# Only the flat kernel adds up its tables, in its second launch.
it_is_the_chosen_kernel_that_runs() {
    count --gpus none
    capture env GROVE_FAKE_FAULT=drop:0:2 "$GROVE" audit "$scratch/run" --kernel flat --part 0
    check_status 1
    check_contains "$stderr" "a tally on GPU 0 passed 2^28, or was lost"
}

a_wrong_sum_is_found() {
    need_gpu
    count --gpus none
    sed -e '$d' -e '0,/^part \([0-9]*\) done 0 /s//part \1 done 8 /' "$scratch/run" >"$scratch/body"
    { cat "$scratch/body" && echo "cksum $(cksum <"$scratch/body")"; } >"$scratch/run"
    capture "$GROVE" audit "$scratch/run" --kernel flat --budget 600
    check_status 1
    check_contains "$stdout" "Kernel: flat"
    check_contains "$stderr" "fails the audit"
}

cores_have_two_codes() {
    count --gpus none
    check_audit reference True
    check_audit portable False
    count --kernel reference
    check_audit reference False
    check_audit portable True
}

no_other_code_runs_beside_it() {
    need_gpu
    count --gpus none
    capture "$GROVE" audit "$scratch/run" --kernel flat --threads 1
    check_one_error 2 "the flat kernel runs on GPUs alone"
    capture "$GROVE" audit "$scratch/run" --kernel flat --gpus none
    check_one_error 2 "the flat kernel runs on GPUs alone"
    capture "$GROVE" audit "$scratch/run" --kernel reference --gpus 1 --threads 1
    check_one_error 2 "the reference kernel runs on cores alone"
    check test ! -e "$scratch/run.audits"
}

a_kernel_that_the_job_lacks_is_refused() {
    count --gpus none
    capture "$GROVE" audit "$scratch/run" --kernel flan --dry-run
    check_one_error 2 "flat"
    count --gpus none --method backtrack
    capture "$GROVE" audit "$scratch/run" --kernel flat
    check_one_error 2 "has no choice of kernel"
    "$GROVE" uts --gpus none --checkpoint "$scratch/uts" >/dev/null
    capture "$GROVE" audit "$scratch/uts" --kernel flat
    check_one_error 2 "has no choice of kernel"
}

run the_flat_kernel_audits_the_default_one
run a_kernel_is_no_second_opinion_on_itself
[[ $GROVE != *.emu* ]] || run it_is_the_chosen_kernel_that_runs
run a_wrong_sum_is_found
run cores_have_two_codes
run no_other_code_runs_beside_it
run a_kernel_that_the_job_lacks_is_refused
finish
