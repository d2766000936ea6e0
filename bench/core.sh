#!/usr/bin/env bash
# One core against a plain backtracker. A row is a kernel: avx512, avx2 or portable.
. bench/support/section.sh

# The baseline runs a board smaller by two, and is scaled by the ratio of the two trees.
n=$(sized 18 15)
tree_ratio=$(sized 52 37)

baseline=$("$BUILD/bench/baseline" $((n - 2)))
baseline=$(calc "${baseline#* } * $tree_ratio")
show "baseline at N=$((n - 2)), times $tree_ratio" "$baseline" s

compare() {
    local options=(--gpus none --threads 1 --kernel "$1") refusal
    if ! refusal=$("$GROVE" queens 1 "${options[@]}" 2>&1); then
        [[ $1 == avx2 || $1 == avx512 ]] || fail "$refusal"
        echo "  skipped: $refusal"
        return
    fi
    report "$GROVE" queens "$n" "${options[@]}"
    show "queens $n --kernel $1" "$(fields seconds)" s
    against "  speed over the baseline" "$(calc "$baseline / $(fields seconds)")" x '>=' \
        "$(case $1 in avx512) echo 700 ;; avx2) echo 400 ;; esac)"
}

measure compare "avx512 avx2 portable" "avx512 avx2 portable" "$@"
