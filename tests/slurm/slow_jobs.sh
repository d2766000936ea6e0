#!/usr/bin/env bash
# jobs/ against a real Slurm. The GPUs are the emulator's.
. tests/cli/common.sh

. tests/slurm/cluster.sh
enter_cluster "$@"

export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo GROVE_FAKE_GPUS=8
readonly EMULATED=$BUILD/grove.emu32
LANGFORD=$(realpath -m "$BUILD/examples/langford")
pmi=pmix
[[ $("$GROVE" --version) != *MPICH* ]] || pmi=pmi2

# Seconds of work for one core, so that a test can step in.
readonly LONG=(queens 19 --kernel portable --threads 1 --checkpoint-every 0.1)

# submit OPTION...: sets $folder, whose path is awkward, and $id.
submit() {
    folder="$scratch/100%j it's a folder"
    capture jobs/submit --config cpu --time 20 --grove "$GROVE" --dir "$folder" "$@"
    check_status 0
    id=$(sed -n 's/^job: *\([0-9]*\).*/\1/p' <<<"$stdout")
}

submit_to_gpus() {
    [[ -x $EMULATED ]] || skip "needs the emulator"
    submit --config h100 --grove "$EMULATED" "$@"
}

submit_langford() {
    [[ -x $LANGFORD ]] || skip "needs make examples"
    submit --grove "$LANGFORD" --cpus 1 "$@" --threads 1
}

need_mpi() {
    [[ ${GROVE_MPI:-0} == 1 ]] || skip "needs MPI"
}

logs() {
    cat "$folder"/*log
}

await_the_end() {
    await queue_is_empty || fail "jobs are still queued: $(squeue) $(logs)"
}

# check_result N CLAIM...
check_result() {
    await_the_end
    grep -qs '"complete": true' "$folder/result.json" || fail "there is no result: $(logs)"
    check_json "$(<"$folder/result.json")" "solutions == '${SOLUTIONS[$1]}'" "${@:2}"
}

has_begun() {
    [[ $("$GROVE" status "$folder/$1" --field progress 2>/dev/null) == *[1-9]* ]]
}

await_progress() {
    await has_begun "${1:-run.ckpt}" || fail "no progress was saved: $(logs)"
}

pre_empt_all() {
    srun --quiet --partition=urgent --nodes=2 --exclusive true
}

uses_the_eight_gpus_of_a_node() {
    submit_to_gpus --gpus 8 queens 10
    check_contains "$stdout" "checkpoint: $folder/run.ckpt"
    check_contains "$stdout" "log:        $folder/log"
    check_contains "$(scontrol show job "$id")" "gpu:8"
    check_result 10 "[worker['gpu_id'] for worker in workers] == list(range(8))"
    check_contains "$(<"$folder/log")" "Q(10) = 724"
}

uses_two_nodes() {
    need_mpi
    submit_to_gpus --nodes 2 --gpus 8 queens 10
    check_result 10 "ranks == 2" "len(workers) == 16"
}

gives_up_when_gpus_are_missing() {
    GROVE_FAKE_GPUS=4 submit_to_gpus --gpus 8 queens 10
    await_the_end
    check_contains "$(logs)" "8 GPUs were asked for"
    check_equal "$(logs | grep -c "giving up")" 1
    check_matches "$(scontrol --oneliner show job "$id")" "JobState=FAILED .*Restarts=0"
}

refuses_bad_arguments_at_once() {
    capture jobs/submit --config cpu --time 5 --grove "$GROVE" --dir "$scratch/run" queens 33
    check_one_error 2 "from 0 to 32"
    check test ! -e "$scratch/run"
}

requeues_on_two_nodes() {
    need_mpi
    submit --nodes 2 --cpus 1 "${LONG[@]}"
    await_progress
    scancel --batch --signal=USR1 "$id"
    check_result 19 "total_seconds > seconds" "ranks == 2"
    check_contains "$(scontrol show job "$id")" "Restarts=1"
}

resubmits_where_it_may_not_requeue() {
    submit "${LONG[@]}"
    scontrol update JobId="$id" Requeue=0
    await_progress
    scancel --batch --signal=USR1 "$id"
    check_result 19 "total_seconds > seconds"
    check_contains "$(logs)" "resubmitted as job"
}

goes_on_after_pre_emption() {
    submit "${LONG[@]}"
    await_progress
    pre_empt_all
    check_result 19 "total_seconds > seconds"
    check_contains "$(logs)" "Slurm has requeued it"
    check_equal "$(logs | grep -c ": finished$")" 1
}

# Slurm looks at time limits every 30 s.
saves_near_its_limit_but_stays_cancelled() {
    submit queens 26 --threads 1
    await test -s "$folder/run.ckpt"
    capture jobs/submit --config cpu --time 20 --grove "$GROVE" --dir "$folder" queens 26
    check_one_error 2 "job $id is at work"
    scontrol update JobId="$id" TimeLimit=2
    await grep -q "progress went from 0 to" "$folder/log" || fail "it was not warned: $(logs)"
    check has_begun run.ckpt
    await is_pending
    scontrol update JobId="$id" TimeLimit=20
    await has_started_twice
    scancel "$id"
    await_the_end
    check_contains "$(logs)" "cancelled; submit the same command"
    check_matches "$(scontrol --oneliner show job "$id")" "JobState=CANCELLED .*Restarts=1"
}

is_pending() {
    [[ $(squeue --noheader --jobs="$id" --format=%T) == PENDING ]]
}

has_started_twice() {
    release_requeued_jobs
    (($(grep -c ": srun " "$folder/log") == 2))
}

merges_an_array() {
    submit_to_gpus --shards 4 --gpus 2 queens 10
    check_result 10
    check_equal "$("$GROVE" status "$folder/run.ckpt" --quiet)" 724
}

audits_on_gpus_what_two_profiles_counted() {
    submit_to_gpus --shards 2 --only 0 --gpus 2 queens 10
    submit --shards 2 --only 1 --cpus 1 queens 10 --threads 1
    check_result 10 "sorted(stretch['gpus'] for stretch in stretches) == [0, 2]"
    submit_to_gpus --gpus 1 audit "$folder/run.ckpt" --part 8-9
    await_the_end
    check_json "$(<"$folder/audit-$id.json")" "audits['agreed'] == '8-9'" "audits['runs'][0]['gpus'] == 1"
}

# The last task has the id of the whole array, and must not take the others with it.
merges_after_a_shard_is_requeued() {
    submit --shards 2 --cpus 1 "${LONG[@]}"
    await_progress shard-1.ckpt
    scancel --batch --signal=USR1 "${id}_1"
    check_result 19
    check_equal "$(grep -c ": srun " "$folder"/shard-[01].log | cut -d: -f2 | xargs)" "1 2"
}

merges_after_shards_are_evicted() {
    submit --shards 2 --cpus 1 --partition evicted "${LONG[@]}"
    await_progress shard-1.ckpt
    pre_empt_all
    check_result 19
    check_contains "$(<"$folder/shard-1.log")" "resubmitted as job"
}

merges_nothing_when_a_shard_fails() {
    GROVE_FAKE_GPUS=1 submit_to_gpus --shards 2 --gpus 2 queens 10
    await_the_end
    check_contains "$(<"$folder/log")" "holds no checkpoint"
    check test ! -e "$folder/result.json"
}

sweeps_eight_gpus() {
    submit_to_gpus --gpus 8 scale queens 9 --repeat 1
    await_the_end
    check_equal "$(cut -d, -f1,12,14,16 "$folder/scale.csv" | tail -n +2 | xargs)" \
        "1,GPU,false,352 2,GPU,false,352 4,GPU,false,352 8,GPU,false,352"
    check test -s "$folder/scale.svg"
}

# A site whose `module` runs this command in the job's first life, and sets a variable.
write_slow_site() {
    mkdir -p "$scratch/modules/init"
    cat >"$scratch/modules/init/bash" <<END
module() {
    export GROVE_FAKE_GPUS=2
    [[ -z \${SLURM_JOB_NAME:-} || -n \${SLURM_RESTART_COUNT:-} ]] || { $1; }
}
END
    export MODULESHOME=$scratch/modules
    unset -f module
    echo 'MODULES=(slow)' >"$scratch/site.sh"
}

# The signal comes while the job loads its modules, so it does not matter how long the search takes.
requeues_a_users_program() {
    # shellcheck disable=SC2016 # for the job's shell
    write_slow_site 'scancel --batch --signal=USR1 "$SLURM_JOB_ID"; until [[ $signalled ]]; do sleep 0.1; done'
    submit_langford --config "$scratch/site.sh" --gpus 0 12
    check_langford
    check_contains "$(scontrol show job "$id")" "Restarts=1"
}

ends_by_its_own_time_limit() {
    submit_langford 20 --time-limit 1
    await_the_end
    check_contains "$(logs)" "its --time-limit has ended it"
    check_matches "$(scontrol --oneliner show job "$id")" "JobState=COMPLETED .*Restarts=0"
}

merges_a_users_shards() {
    submit_langford --shards 3 12
    check_langford
}

# Twice OEIS A014552, since a row and its mirror image both count.
check_langford() {
    await_the_end
    check_equal "$("$GROVE" status "$folder/run.ckpt" --quiet)" 216288
    check_json "$(<"$folder/result.json")" "complete"
}

# Only the site's modules give the program its GPUs, and srun must hand that on.
survives_export_none() {
    write_slow_site true
    echo 'SBATCH_OPTIONS=(--export=NONE)' >>"$scratch/site.sh"
    unset GROVE_FAKE_GPUS
    submit_to_gpus --config "$scratch/site.sh" --gpus 2 queens 8
    check_result 8 "len(workers) == 2"
}

# The shell's one task of four runs grove, and so does a plain batch script that it submits.
works_in_an_interactive_shell() {
    cat >"$scratch/session" <<END
((SLURM_PROCID == 0)) || exit 0
timeout 20 "$GROVE" queens 8 --threads 1 --quiet >"$scratch/counts"
sbatch --output="$scratch/counts" --open-mode=append --wrap 'exec "$GROVE" queens 9 --threads 1 --quiet'
END
    script --quiet --command "srun --mpi=$1 --ntasks=4 --pty bash $scratch/session" /dev/null >"$scratch/log"
    folder=$scratch await_the_end
    check_equal "$(xargs <"$scratch/counts")" "92 352"
}

# Without --kill-on-bad-exit, Slurm leaves the other rank running.
a_killed_rank_ends_a_plain_srun() {
    need_mpi
    # shellcheck disable=SC2016 # each rank's own shell expands these
    srun --mpi="$pmi" --nodes=2 sh -c 'echo $$ >"$0$SLURM_PROCID"; exec "$@"' "$scratch/rank" "$GROVE" \
        queens 24 --threads 1 --checkpoint "$scratch/run" --checkpoint-every 0.1 --patience 3 2>"$scratch/log" &
    await_text "$scratch/run" "stretch " || fail "nothing was saved: $(<"$scratch/log")"
    kill -KILL "$(<"$scratch/rank1")"
    folder=$scratch await_the_end
    check "$GROVE" status "$scratch/run" --quiet
}

requeues_after_a_rank_freezes() {
    need_mpi
    submit --nodes 2 --cpus 1 queens 24 --threads 1 --checkpoint-every 0.1 --patience 3
    await_progress
    kill -STOP "$(cut -d' ' -f1 "$folder/run.ckpt.lock")"
    await grep -q ": requeued$" "$folder/log" || fail "it was not requeued: $(logs)"
    check_contains "$(logs)" "rank 0 on $(uname -n) has been silent"
}

# Like TACC's ibrun, it is a script that passes on no signal.
signals_reach_past_a_sites_launcher() {
    need_mpi
    printf '#!/bin/bash\nsrun --mpi=%s "$@"\nexit\n' "$pmi" >"$scratch/launcher"
    echo "MPI_LAUNCHER=(bash $scratch/launcher)" >"$scratch/site.sh"
    submit --config "$scratch/site.sh" --gpus 0 --nodes 2 --cpus 1 queens 24 --threads 1 --checkpoint-every 0.1
    await_progress
    scancel --batch --signal=USR1 "$id"
    await grep -q ": requeued$" "$folder/log" || fail "it was not requeued: $(logs)"
    check_contains "$(logs)" "stopped by SIGUSR1"
}

# A case that fails may leave jobs behind.
try() {
    run "$@"
    empty_the_queue
}

try uses_the_eight_gpus_of_a_node
try uses_two_nodes
try gives_up_when_gpus_are_missing
try refuses_bad_arguments_at_once
try merges_an_array
try audits_on_gpus_what_two_profiles_counted
try merges_nothing_when_a_shard_fails
try sweeps_eight_gpus
try saves_near_its_limit_but_stays_cancelled # here, it is in time for Slurm's first look
try merges_a_users_shards
try requeues_a_users_program
try ends_by_its_own_time_limit
try survives_export_none
try works_in_an_interactive_shell none
try works_in_an_interactive_shell pmix
try a_killed_rank_ends_a_plain_srun
try requeues_on_two_nodes
try requeues_after_a_rank_freezes
try signals_reach_past_a_sites_launcher
try resubmits_where_it_may_not_requeue
try goes_on_after_pre_emption
try merges_after_a_shard_is_requeued
try merges_after_shards_are_evicted
finish
