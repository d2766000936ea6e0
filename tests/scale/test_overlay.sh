#!/usr/bin/env bash
# grove scale on saved sweeps.
. tests/scale/common.sh
hide_gpus

readonly SAMPLE=tests/scale/samples/release-1.json

# saved NAME ARGUMENT...: leaves $scratch/NAME/scale.json.
saved() {
    capture "$GROVE" scale "${@:2}" --workers 1,2 --repeat 1 --out "$scratch/$1"
    check_status 0
}

# overlay FILE...
overlay() {
    capture "$GROVE" scale "$@" --out "$scratch/all" --report "$scratch/all.json"
    check_status 0
}

# check_overlay CLAIM...
check_overlay() {
    check_files overlay "$scratch/all" "$scratch/all.json" "$@"
}

names_each_by_what_sets_it_apart() {
    saved a queens 10
    saved b queens 11
    saved c queens 11 --balance off
    overlay "$scratch"/[abc]/scale.json
    check_overlay "labels == ['queens 10, stealing', 'queens 11, stealing', 'queens 11, static split']" \
        "'efficiency' in plot" "sweeps[0]['host'] == '$(uname -n)'" \
        "sweeps[0]['date'].startswith('20') and sweeps[0]['date'].endswith('Z')"
    check_contains "$stdout" "sweep 3: queens 11, static split"
}

tells_numbers_apart_by_their_place() {
    saved a uts -q 0.2 -m 4 -r 2
    saved b uts -q 0.2 -m 2 -r 4
    overlay "$scratch"/[ab]/scale.json
    check_overlay "labels == ['uts 4 2', 'uts 2 4']"
}

a_long_job_leaves_room_for_the_rest() {
    sed "s/queens 15/items $(seq -s ' ' 1000 1100)/" "$SAMPLE" >"$scratch/a.json"
    sed 's/"balance": true/"balance": false/' "$scratch/a.json" >"$scratch/b.json"
    sed "s/queens 15/items $(seq -s ' ' 2000 2100)/" "$SAMPLE" >"$scratch/c.json"
    overlay "$scratch"/[abc].json
    check_overlay "'1012 ..., static split' in plot" "'2012 ..., stealing' in plot"
    overlay "$scratch"/[ab].json
    check_overlay "'1012 ...; cpu' in plot"
}

compares_one_model_with_another() {
    sed 's/"core"/"GPU"/' "$SAMPLE" >"$scratch/a.json"
    sed 's/"cuda"/"=sycl <ü>"/; s/0\.009659164,$/0.019318328,/; s/0\.009731831/0.02/' \
        "$scratch/a.json" >"$scratch/b.json"
    overlay "$scratch/a.json" "$scratch/b.json"
    check_overlay "labels == ['cuda', '=sycl <ü>']" "ratios == [[1, 1], [1, 2]]" \
        "'=sycl <ü>' in plot" "rows[-1]['sweep'] == \"'=sycl <ü>\""
}

reads_release_1_however_it_was_saved() {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$SAMPLE"; } >"$scratch/windows.json"
    tr -d '\n' <"$SAMPLE" >"$scratch/one line.json"
    overlay "$SAMPLE" "$scratch/windows.json" "$scratch/one line.json"
    check_overlay "ratios == [[1, 1]] * 3" "labels[0] == '$SAMPLE'" \
        "abs(sweeps[0]['points'][1]['efficiency'] - 0.466056379) < 1e-8"
}

reads_release_2() {
    overlay "$SAMPLE" tests/scale/samples/release-2.json
    check_overlay "'flowshop ta004' in labels[1]" "sweeps[1]['points'][1]['steals'] == 2.5" \
        "abs(sweeps[1]['points'][1]['efficiency'] - 0.418945325) < 1e-5"
}

keeps_an_earlier_sweep() {
    saved a queens 8
    saved a queens 9
    check_contains "$stderr" "the earlier sweep is now $scratch/a/scale-1.*"
    saved a queens 10
    check test -s "$scratch/a/scale-2.svg" -a -s "$scratch/a/scale-2.csv"
    overlay "$scratch"/a/scale{-1,-2,}.json
    check_overlay "labels == ['queens 8', 'queens 9', 'queens 10']"
}

# refuses PART ARGUMENT...
refuses() {
    capture "$GROVE" scale "${@:2}"
    check_one_error 2 "$1"
}

refuses_what_is_not_a_sweep() {
    head -c 400 "$SAMPLE" >"$scratch/cut.json"
    sed 's/0\.004928083/-1/' "$SAMPLE" >"$scratch/negative.json"
    "$GROVE" queens 8 --json --quiet >"$scratch/run.json"
    cp "$SAMPLE" "$scratch/copy.json"
    refuses "cut.json: it is cut short" "$SAMPLE" "$scratch/cut.json"
    refuses "negative.json: it is not a sweep" "$scratch/negative.json"
    refuses "run.json: it is not a sweep" "$scratch/run.json"
    refuses "No such file" "$scratch/none.json"
    refuses "not run again" "$SAMPLE" --workers 1,2
    refuses "at most 8 sweeps" "$SAMPLE"{,,,,,,,,}
    refuses "choose another --report" "$scratch/copy.json" --report "$scratch/copy.json"
}

run names_each_by_what_sets_it_apart
run tells_numbers_apart_by_their_place
run a_long_job_leaves_room_for_the_rest
run compares_one_model_with_another
run reads_release_1_however_it_was_saved
run reads_release_2
run keeps_an_earlier_sweep
run refuses_what_is_not_a_sweep
finish
