#!/usr/bin/env bash
# The benchmarks' GPU sections, on the emulator and tiny boards. Their times mean nothing here.
. tests/support/test.sh

bench() {
    capture env QUICK=1 N=8 BUDGET=0.2 bench/run "$@"
}

# shows SECTION TEXT
shows() {
    [[ -x $GROVE.emu32 ]] || skip "needs a C++ compiler, for the emulator"
    GROVE=$GROVE.emu32 bench "$1"
    check_status 0
    check_contains "$stdout" "$2"
}

says_whether_a_peer_agrees() {
    PEER='echo Q{N} = 2,680' bench peer:11,10
    check_status 0
    check_contains "$stdout" "has the same count"
    check_contains "$stdout" "LACKS the count 724"
}

a_failing_peer_fails_the_run() {
    PEER='exit 3' bench peer:8
    check_status 1
    check_contains "$stderr" "the peer ended with status 3"
}

a_bad_row_fails_the_run() {
    bench core:abacus
    check_status 1
    check_contains "$stderr" "abacus"
}

an_unknown_section_is_refused() {
    bench abacus
    check_status 2
    check_contains "$stderr" "choose from: ablations backtrack"
}

run shows lattice:8 "queens 8 = 92"
run shows backtrack:8,classic8 "2056 nodes"
run shows techniques:auto,search,symmetry "--symmetry off"
run shows one_card:threads "8 threads: queens 8 = 92"
run shows estimates:check8 "holds the published 92"
run shows estimates:15 "the published 2279184"
OTHERS=$GROVE.emu64 run shows models "hip, none"
run says_whether_a_peer_agrees
run a_failing_peer_fails_the_run
run a_bad_row_fails_the_run
run an_unknown_section_is_refused
finish
