#!/usr/bin/env bash
# What programs written against release 1 rely on. release1/ lists each command's options and each
# report's fields; a later release may add to them, and may take nothing away.
. tests/cli/common.sh
hide_gpus

readonly PINNED=tests/compatibility/release1

help_lists_its_options() {
    local option options
    read -ra options < <(sed -n "s/^$1 //p" "$PINNED/options.txt")
    capture "$GROVE" "$1" --help
    check_status 0
    for option in "${options[@]}"; do
        check_matches "$stdout" $'\n'"  ${option}[^a-z-]"
    done
    capture "$GROVE" --help
    check_matches "$stdout" $'\n'"  $1 "
}

# reports NAME STATUS ARGUMENT...
reports() {
    command -v python3 >/dev/null || skip "needs python3, to read JSON"
    capture "$GROVE" "${@:3}" --json
    check_status "$2"
    python3 tests/compatibility/list_fields.py <<<"$stdout" >"$scratch/fields"
    check_equal "$(grep -vxFf "$scratch/fields" "$PINNED/$1.txt")" ""
}

counts_keep_their_fields() {
    reports queens 0 queens 8 --unique
    reports backtrack 0 queens 8 --method backtrack --symmetry off
    reports estimate 0 queens 8 --estimate
    reports scale 0 scale queens 8 --workers 1 --repeat 1
    reports flowshop 0 flowshop ta002
}

files_keep_their_fields() {
    reports shard 0 queens 10 --shard 0/2 --checkpoint "$scratch/0"
    "$GROVE" queens 10 --shard 1/2 --checkpoint "$scratch/1" --quiet
    reports merge 0 merge "$scratch/0" "$scratch/1" --out "$scratch/whole"
    reports status 0 status "$scratch/whole"
    reports audit 0 audit "$scratch/whole" --part 0
    reports stopped 75 queens 26 --checkpoint "$scratch/stopped" --time-limit 0.2
    reports stopped 75 resume "$scratch/stopped" --time-limit 0.2
    reports flowshop_stopped 75 flowshop ta021 --checkpoint "$scratch/shop" --time-limit 0.3
    reports flowshop_status 0 status "$scratch/shop"
}

its_example_works() {
    capture "$BUILD/tests/compatibility/tool_langford" 11 "$scratch/run"
    check_status 0
    check_equal "$stdout$stderr" "17792 pairings, as published"
    check_equal "$("$GROVE" status "$scratch/run" --quiet)" 35584
}

exits_with() {
    capture "$GROVE" "${@:2}"
    check_status "$1"
}

for command in queens flowshop scale resume status merge audit devices selftest; do
    run help_lists_its_options "$command"
done
run counts_keep_their_fields
run files_keep_their_fields
run its_example_works
run exits_with 0 --version
run exits_with 0 queens --classic -N 6 -m 1 -M 9 -g 1
run exits_with 0 flowshop ta002 --bound lb2 --branch forward --initial best
run exits_with 1 queens 26 --time-limit 0.1
run exits_with 2
run exits_with 2 queens 33
run exits_with 2 queens 8 --no-such-option
run exits_with 2 flowshop ta002 --estimate
run exits_with 2 status no-such-file
finish
