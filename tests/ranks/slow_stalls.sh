#!/usr/bin/env bash
# One rank of three freezes, or its host is cut off.
. tests/checkpoint/support.sh
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 # Open MPI leaks

need_ranks() {
    [[ ${GROVE_MPI:-1} == 1 ]] || skip "this build has no MPI"
    tests/support/private_network.sh true || skip "no private network can be made"
}

# Sets $job to a search that never finishes, whose ranks note their processes.
write_job() {
    # shellcheck disable=SC2016 # each rank's own shell expands these
    printf '#!/bin/sh\necho $$ >"$0${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"\nexec nice "$@"\n' >"$scratch/rank"
    chmod +x "$scratch/rank"
    job=("$scratch/rank" "$(realpath "$GROVE")" queens 24 --gpus none --threads 1 --quiet
        --checkpoint "$scratch/run" --checkpoint-every 0.2 "$@")
}

start_ranks() {
    need_ranks
    write_job "$@"
    start "$scratch/run" tests/support/mpirun.sh --timeout 100 -np 3 "${job[@]}"
}

signal_rank() {
    kill -s "$1" "$(<"$scratch/rank$2")"
}

has_ended() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

check_saved_after_silence() {
    check_equal "$(field "$scratch/run" complete)" false
    check_matches "$stderr" "grove: $1 has been silent for [0-9]+ s, so the job ends; run it again"
}

# Signal 0 only waits.
check_ends_saved() {
    stop 0
    check_status 75
    check_saved_after_silence "$1"
}

a_frozen_rank_ends_the_job() {
    start_ranks --patience 3
    signal_rank STOP "$1"
    check_ends_saved "rank $1 on $(uname -n)"
    check_contains "$stderr" "warning: rank $1 on $(uname -n) has been silent"
    check_equal "$(grep -c "so the job ends" <<<"$stderr")" 1
    check_lacks "$stderr$stdout" "BAD TERMINATION"
}

# The patience is 300 s, and the launcher's timeout, 100 s, gives another status.
a_stop_does_not_wait_for_a_frozen_rank() {
    start_ranks
    signal_rank STOP 1
    kill -USR1 "$process"
    check_ends_saved "rank 1 on $(uname -n)"
}

a_rank_that_comes_back_loses_nothing() {
    start_ranks
    signal_rank STOP 2
    await_text "$scratch/err" "nothing is saved meanwhile" || fail "there was no warning"
    signal_rank CONT 2
    await_text "$scratch/err" "rank 2 on $(uname -n) answers again" || fail "it was not heard again"
    stop USR1
    check_status 75
    check_contains "$stderr" "done and saved"
}

a_cut_off_host_ends_the_job() {
    need_ranks
    write_job --patience 3
    start "$scratch/run" tests/support/private_network.sh tests/support/hosts.sh "$scratch" "${job[@]}"
    "$scratch/ssh" host3 ip link set net down
    for rank in 0 1 2; do
        await has_ended "$(<"$scratch/rank$rank")" || fail "rank $rank lives on"
    done
    # A launcher may wait for its own daemon there; if it has ended, so has the host.
    "$scratch/ssh" host3 ip link set net up 2>/dev/null || true
    stop 0
    # Over TCP, Open MPI 5 has a status of its own if a rank sees the closed socket before the abort.
    [[ $status != 0 && $stderr == *"An error occurred in Socket closed"* ]] || check_status 75
    check_saved_after_silence "rank 2 on host3"
}

# A rank that has not yet started MPI holds the others inside it.
a_signal_while_mpi_starts_saves() {
    need_ranks
    write_job
    mkfifo "$scratch/gate"
    # shellcheck disable=SC2016 # for the rank's shell
    tests/support/mpirun.sh --timeout 100 -np 1 "${job[@]}" : -np 1 \
        sh -c 'read -r _ <"$0" && exec "$@"' "$scratch/gate" "${job[@]}" >"$scratch/out" 2>"$scratch/err" &
    process=$!
    await_text "$scratch/rank0" "" || fail "rank 0 did not start"
    await catches_usr1 "$(<"$scratch/rank0")" || fail "SIGUSR1 would kill it"
    signal_rank USR1 0
    echo >"$scratch/gate"
    stop 0
    check_status 75
    check_contains "$stderr" "stopped by SIGUSR1"
}

catches_usr1() {
    ((0x$(ps -o caught= -p "$1" | tr -d ' ') >> ($(kill -l USR1) - 1) & 1))
}

# The longest case mostly waits, so the others run beside it.
(run a_stop_does_not_wait_for_a_frozen_rank && finish) &
longest=$!
run a_frozen_rank_ends_the_job 0
run a_frozen_rank_ends_the_job 2
run a_rank_that_comes_back_loses_nothing
run a_cut_off_host_ends_the_job
run a_signal_while_mpi_starts_saves
wait "$longest" && finish
