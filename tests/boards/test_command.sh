#!/usr/bin/env bash
# --board, --unique, --list and --draw.
. tests/cli/common.sh
hide_gpus

corner_board() {
    printf 'n = %s\ninit = [[0, 0]]\n' "$1" >"$scratch/board"
}

corner_count() {
    "$GROVE" queens "$1" --list --quiet | grep -c '^0 '
}

a_board_is_counted() {
    corner_board 9
    capture "$GROVE" queens --board "$scratch/board" "$@" --json
    check_json "$stdout" "solutions == '$(corner_count 9)'" "n == 9" "board" "not symmetry"
    check_lacks "$stdout" published
}

a_board_comes_from_standard_input() {
    capture "$GROVE" queens --board - --quiet <<<$'\xef\xbb\xbf;Q;;\r\n;;;\r\n;;;\r\n;;;\r'
    check_equal "$stdout" 1
}

the_output_opens_with_what_was_read() {
    capture "$GROVE" queens --board - <<<$'.X..\n....\nQ...\n...x'
    check_equal "${stdout%%$'\n'*}" "4 x 4, 1 preset, 2 blocked"
    check_lacks "$stderr" "no free square"
    capture "$GROVE" queens --board - --classic <<<$'.X..\n....\nQ...\n...x'
    check_lacks "$stdout" "blocked"
    capture "$GROVE" queens --board - --quiet <<<$'XQXX\nXXXX\nXXXX\nXXXX'
    check_equal "$stdout" 0
    check_contains "$stderr" "no free square"
}

clashing_presets_give_0_at_once() {
    printf 'n = 32\ninit = [[30, 3], [31, 4]]\n' >"$scratch/board"
    capture "$GROVE" queens --board "$scratch/board" --quiet "$@"
    check_status 0
    check_equal "$stdout" 0
    check_contains "$stderr" "row 30, column 3 and row 31, column 4"
}

# refuses PART ARGUMENT...
refuses() {
    corner_board 8
    capture "$GROVE" queens "${@:2}" <"$scratch/board"
    check_one_error 2 "$1"
}

classes_are_counted() {
    capture "$GROVE" queens 12 --unique --json "$@"
    check_json "$stdout" "solutions == '14200'" "unique == '1787'" "half_turn == '80'" \
        "quarter_turn == '8'"
}

# shards_merge EXPECTED ARGUMENT...
shards_merge() {
    corner_board 11
    for shard in 0 1 2; do
        "$GROVE" queens "${@:2}" --quiet --shard $shard/3 --checkpoint "$scratch/$shard" <"$scratch/board"
    done
    "$GROVE" merge "$scratch"/[012] --out "$scratch/all" --quiet >"$scratch/out"
    check_equal "$(xargs <"$scratch/out")" "$1"
    check_equal "$("$GROVE" resume "$scratch/all" --quiet | xargs)" "$1"
    capture "$GROVE" audit "$scratch/all" --budget 0.2
    check_status 0
}

classes_survive_a_stop() {
    capture "$GROVE" queens "$1" --method "$2" --unique --threads 1 --checkpoint "$scratch/saved" \
        --time-limit 0.02
    [[ $status == 0 ]] || check_status 75
    check_equal "$("$GROVE" resume "$scratch/saved" --threads 2 --quiet | xargs)" "${SOLUTIONS[$1]} $3"
}

solutions_are_listed_in_order() {
    capture "$GROVE" queens 8 --list
    check_contains "$stderr" "one CPU core"
    check_equal "$(sort -u <<<"$stdout")" "$stdout"
    check_equal "$(wc -l <<<"$stdout")" 92
    check_equal "$("$GROVE" queens 8 --list=2 --quiet)" $'0 4 7 5 2 6 1 3\n0 5 7 2 6 3 1 4'
    check_equal "$("$GROVE" queens 4 --list=1 --draw --quiet)" $'. Q . .\n. . . Q\nQ . . .\n. . Q .'
    check_equal "$("$GROVE" queens 3 --list 2>&1 | tail -n 1)" "grove: there is no solution"
}

a_listing_ends_quietly_on_a_closed_pipe() {
    "$GROVE" queens 24 --list --quiet 2>"$scratch/err" | head -n 1 >"$scratch/out"
    check_equal "${PIPESTATUS[0]} $(wc -w <"$scratch/out") $(<"$scratch/err")" "0 24 "
}

a_listing_fails_on_a_full_disk() {
    capture bash -c '"$@" >/dev/full' - "$GROVE" queens 24 --list --quiet
    check_one_error 1 "cannot write the solutions"
}

run a_board_is_counted --method lattice
run a_board_is_counted --method backtrack
run a_board_is_counted --classic
run a_board_comes_from_standard_input
run the_output_opens_with_what_was_read
run clashing_presets_give_0_at_once --method lattice
run clashing_presets_give_0_at_once --classic
run refuses "the board is 8 x 8" 9 --board -
run refuses "all eight symmetries" --board - --unique
run refuses "missing: cannot read it" --board missing
run refuses "over 1 MB" --board /dev/zero
run refuses "--list takes" 8 --list=0
run refuses "--list takes" 8 --list=
run refuses "drop --json" 8 --list --json
run classes_are_counted --method lattice
run classes_are_counted --method backtrack --symmetry off
run shards_merge "14200 1787" 12 --unique
run shards_merge 96 --board -
run classes_survive_a_stop 16 lattice 1846955
run classes_survive_a_stop 14 backtrack 45752
run classes_survive_a_stop 14 tree 45752
run solutions_are_listed_in_order
run a_listing_ends_quietly_on_a_closed_pipe
run a_listing_fails_on_a_full_disk
finish
