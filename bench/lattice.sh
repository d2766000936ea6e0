#!/usr/bin/env bash
# Whole counts on one GPU. A row is N; the targets are for an H100.
. bench/support/section.sh
need_gpu

limits=([22]=0.75 [23]=5.1 [24]=16.5)

count() {
    report "$GROVE" queens "$1" --gpus 1
    against "queens $1 = $(fields solutions)" "$(fields seconds)" s '<=' "${limits[$1]:-}"
}

measure count "20 21 22 23 24" 20 "$@"
