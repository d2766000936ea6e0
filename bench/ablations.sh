#!/usr/bin/env bash
# Rebuilds a copy of the sources without one technique, on NVIDIA. A row is none or a technique.
. bench/support/section.sh
. bench/support/ablate.sh
need_gpu

small=$(sized 22 19) large=${N:-$(sized 26 25)} stride=${STRIDE:-$(sized 128 256)}

without() {
    local copy=$scratch/copy
    ablate "$1" "$copy"
    MAKEFLAGS='' make -s -C "$copy" -j"$(getconf _NPROCESSORS_ONLN)" BUILD=build GPU=cuda \
        EMULATOR=0 all build/bench/spread_sample >"$scratch/make" 2>&1 || fail "$(cat "$scratch/make")"
    report "$copy/build/grove" queens "$small" --gpus 1
    show "without $1: queens $small" "$(fields seconds)" s
    show "  queens $large, from 1/$stride of it" \
        "$("$copy/build/bench/spread_sample" "$large" gpu "$stride")" s
}

measure without "none $ABLATIONS" none "$@"
