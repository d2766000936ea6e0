#!/usr/bin/env bash
# Saved counts. A row is save (its cost), shards (how alike), resumed (a whole count) or status.
. bench/support/section.sh

save() {
    local seconds
    seconds=$("$BUILD/bench/save_cost" "$scratch/thirty")
    show "a save of queens 30, every part under way" "$seconds" s
    against "  of the time between saves" "$(calc "100 * $seconds / 60")" % '<' 1
    against "  its size" "$(calc "$(wc -c <"$scratch/thirty") / 1e6")" MB '<' 10
}

shards() {
    need_gpu
    local n=${N:-25} shard
    for ((shard = 0; shard < 64; shard++)); do
        report "$GROVE" queens "$n" --gpus 1 --shard "$shard/64" --checkpoint "$scratch/shard$shard"
        fields seconds
    done | sort -g >"$scratch/times"
    "$GROVE" merge "$scratch"/shard* --quiet >/dev/null
    local mean
    mean=$(calc "($(paste -sd+ "$scratch/times")) / 64")
    show "one of 64 shards of queens $n" "$mean" s
    against "  the slowest is over that by" "$(calc "100 * ($(tail -n 1 "$scratch/times") / $mean - 1)")" % '<' 10
    against "  the fastest is under it by" "$(calc "100 * (1 - $(head -n 1 "$scratch/times") / $mean)")" % '<' 10
}

resumed() {
    need_gpu
    local n=${N:-26} status=0
    "$GROVE" queens "$n" --gpus 1 --scheme 2 --checkpoint "$scratch/whole" --time-limit "${LIMIT:-100}" \
        --quiet >/dev/null 2>"$scratch/errors" || status=$?
    ((status == 75)) || fail "the first stretch was to stop, but has status $status: $(<"$scratch/errors")"
    report "$GROVE" resume "$scratch/whole" --gpus 1
    show "queens $n = $(fields solutions), in two stretches" "$(fields total_seconds)" s
}

status_of_many() {
    local began
    mkdir "$scratch/many"
    "$BUILD/bench/many_shards" "$scratch/many" 3000
    began=$(date +%s.%N)
    "$GROVE" status "$scratch/many" >/dev/null
    against "the status of 3000 shards of queens 30" "$(calc "$(date +%s.%N) - $began")" s '<' 10
}

run_row() {
    case $1 in
    save) save ;;
    shards) shards ;;
    resumed) resumed ;;
    status) status_of_many ;;
    *) fail "there is no row $1" ;;
    esac
}

measure run_row "save shards resumed status" save "$@"
