#!/usr/bin/env bash
# --estimate on one GPU. A row is N; checkN also runs the count, or 1/256 of it from N=26 up.
. bench/support/section.sh
need_gpu

limits=([26]=450 [28]=13700 [30]=684000)
readonly WHOLE_RUNS_BELOW=26 NARROW_UP_TO=28

# within OBJECT KEY: for a key that two of the report's objects have.
within() {
    fields "$2" 2 <(sed -n "/^  \"$1\": {/,/^  }/p" "$scratch/report")
}

# width KEY N: half of an estimate's 99% interval.
width() {
    local half
    half=$(calc "50 * ($(fields "$1_high" 2) - $(fields "$1_low" 2)) / $(within estimate "$1")")
    against "  interval of its $1" "$half" '+/-%' '<=' "$( (($2 > NARROW_UP_TO)) || echo 10)"
}

beside_published() {
    local low high published verdict=holds
    low=$(fields solutions_low 2) high=$(fields solutions_high 2)
    echo "    solutions: $low to $high"
    grep -q '^  "published": {' "$scratch/report" || return 0
    published=$(within published solutions)
    [[ $(calc "$low <= $published && $published <= $high") == 1 ]] || verdict=MISSES
    echo "    this $verdict the published $published"
}

# check N PREDICTED_SECONDS
check() {
    local seconds
    if (($1 < WHOLE_RUNS_BELOW)); then
        report "$GROVE" queens "$1" --gpus 1
        seconds=$(fields seconds)
        show "  the whole run" "$seconds" s
    else
        seconds=$("$BUILD/bench/spread_sample" "$1" gpu)
        show "  every 256th node, scaled up" "$seconds" s
    fi
    against "  error of the estimate" "$(calc "100 * sqrt(($2 / $seconds - 1) ^ 2)")" % '<=' 10
}

estimate() {
    local n=${1#check}
    report "$GROVE" queens "$n" --gpus 1 --estimate --budget "${BUDGET:-$(sized 20 1)}"
    against "queens $n, estimated" "$(fields seconds 2)" s '<=' "${limits[n]:-}"
    width seconds "$n"
    width solutions "$n"
    beside_published
    [[ $1 != check* ]] || check "$n" "$(fields seconds 2)"
}

measure estimate "check24 check25 26 27 check28 29 30" check22 "$@"
