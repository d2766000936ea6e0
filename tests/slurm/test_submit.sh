#!/usr/bin/env bash
# Profiles, and what jobs/submit does before it needs Slurm.
. tests/cli/common.sh

# A site whose `module` puts its arguments in the environment.
write_site() {
    mkdir -p "$scratch/modules/init"
    # shellcheck disable=SC2016 # for the shell that reads it
    echo 'module() { export LOADED="$*"; [[ $2 != missing ]]; }' >"$scratch/modules/init/bash"
    export MODULESHOME=$scratch/modules
    unset -f module
    site="$scratch/my site.sh"
    cat >"$site" <<END
MODULES=($*)
BUILD_SETTINGS=(GPU=none MPI=0 OPENMP=0 HWLOC=0)
ACCOUNT=mine PARTITION=big GPUS_PER_NODE=4 GPU_TYPE=h100 SBATCH_OPTIONS=(--qos=long) SRUN_MPI=pmi2
END
}

rehearse() {
    capture jobs/submit --dry-run --dir "$scratch/a b" "$@"
    check_status 0
    check test ! -e "$scratch/a b"
}

a_dry_run_shows_the_sites_settings() {
    write_site gcc cuda/12
    rehearse --config "$site" --nodes 2 --time=24:00:00 queens 28
    for part in "module load gcc cuda/12" --account=mine --partition=big --qos=long --nodes=2 \
        --gres=gpu:h100:4 --signal=B:USR1@120 search.sbatch "srun --mpi=pmi2" "queens 28 --gpus 4" \
        "checkpoint: $scratch/a b/run.ckpt"; do
        check_contains "$stdout" "$part"
    done
    rehearse --config "$site" --shards 64 --only 8-15 --at-once 4 --time 1 queens 28
    check_contains "$stdout" " --array=8-15%4 "
    rehearse --config "$site" --gpus 8 --account other --shards 3 --time 1 queens 28
    for part in --account=other --gres=gpu:h100:8 --array=0-2 merge.sbatch; do
        check_contains "$stdout" "$part"
    done
}

# warns_in_time LIMIT SECONDS
warns_in_time() {
    rehearse --config cpu --time "$1" queens 8
    check_contains "$stdout" "USR1@$2 "
}

each_search_gets_its_own_folder() {
    capture jobs/submit --dry-run --config cpu --time 5 --shards 3 queens 9 --method backtrack
    check_contains "$stdout" "$(pwd -P)/runs/queens-9-method-backtrack-in-3/result.json"
    ln -s "$(realpath "$GROVE")" "$scratch/pairs"
    capture jobs/submit --dry-run --config cpu --time 5 --grove "$scratch/pairs" queens 16
    check_contains "$stdout" "/runs/pairs-queens-16/result.json"
}

# refuses PART ARGUMENT...
refuses() {
    capture jobs/submit --dry-run "${@:2}"
    check_one_error 2 "$1"
}

refuses_bad_requests() {
    refuses "no problem given" --config cpu --time 5
    refuses "--config is needed" --time 5 queens 8
    refuses "--time is needed" --config cpu queens 8
    refuses "--time needs a value" --time --config cpu queens 8
    refuses "unknown option '--node'" --node 2 queens 8
    refuses "one of: a100 cpu" --config nowhere --time 5 queens 8
    refuses "has no GPUs" --config cpu --time 5 --gpus 8 queens 8
    refuses "give --gpus before" --config h100 --time 5 queens 8 --gpus 2
    refuses "give --dir before" --config cpu --time 5 queens 8 --checkpoint=x
    refuses "no standard input" --config cpu --time 5 queens --board -
    refuses "a sweep has no shards" --config cpu --time 5 --shards 2 scale queens 8
    refuses "need --shards" --config cpu --time 5 --only 3 queens 8
    for shards in 3-1 4 1,,2 01 x; do
        refuses "--only takes" --config cpu --time 5 --shards 4 --only "$shards" queens 8
    done
    for limit in 0 0:30 1h 1:2:3:4; do
        refuses "not '$limit'" --config cpu --time "$limit" queens 8
    done
    for number in 0 two 08 1.5; do
        refuses "--shards takes" --config cpu --time 5 --shards "$number" queens 8
        refuses "--nodes takes" --config cpu --time 5 --nodes "$number" queens 8
    done
}

# A Slurm that takes any job, and runs none.
pretend_slurm() {
    mkdir "$scratch/bin"
    printf '#!/bin/sh\necho 7\n' >"$scratch/bin/sbatch"
    printf '#!/bin/sh\n' >"$scratch/bin/squeue"
    chmod +x "$scratch"/bin/*
    PATH=$scratch/bin:$PATH
}

an_old_result_never_passes_for_a_new_one() {
    pretend_slurm
    local folder="$scratch/a b"
    local submit=(jobs/submit --config cpu --time 5 --grove "$GROVE" --dir "$folder" queens)
    mkdir "$folder"
    check_count 6 --gpus none --checkpoint "$folder/run.ckpt" --report "$folder/result.json"
    capture "${submit[@]}" 7
    check_one_error 2 "'$folder/run.ckpt' is from another job"
    check_contains "$stderr" "choose another --dir"
    check test -e "$folder/result.json"
    capture "${submit[@]}" 6
    check_status 0
    check test ! -e "$folder/result.json"
}

# verdict STATUS PART ARGUMENT...: a dry run and a real submission both end so.
verdict() {
    local mode
    for mode in --dry-run --nodes=1; do
        capture jobs/submit "$mode" --config cpu --time 10 --grove "$GROVE" --dir "$scratch/run" "${@:3}"
        check_status "$1"
        check_contains "$stdout$stderr" "$2"
    done
}

a_dry_run_gives_the_real_verdict() {
    pretend_slurm
    check_count 8 --gpus none --checkpoint "$scratch/eight"
    verdict 0 "run/audit-" audit "$scratch/eight" --part 0-1
    check grep -q '"--budget" .*"432"' "$scratch"/run/submissions/*/job.sh
    verdict 2 "no part 99" audit "$scratch/eight" --part 99
    verdict 2 "cannot read" audit "$scratch/absent"
    verdict 0 "run/eight.log" resume "$scratch/eight"
    verdict 2 "cannot read" resume "$scratch/eight" "$scratch/absent"
    verdict 0 "run/selftest-" selftest --quick
    verdict 0 "run/estimate-" queens 24 --estimate --shard 1/64
    verdict 2 "needs no job" status "$scratch/eight"
    verdict 2 "from 0 to 32" queens 33
    verdict 2 "cannot have 900 shards" --shards 900 queens 8
    verdict 2 "cannot write in" --dir "$scratch/eight/run" queens 8
    verdict 0 "of 9 shards" --shards 64 --only 8-15,9,20 --at-once 4 queens 24
    verdict 2 "is for 64 shards of queens 24" --shards 64 --only 0 queens 25
    verdict 2 "is for 64 shards of queens 24" --shards 32 --only 0 queens 24
}

a_new_count_hears_of_the_faster_scheme() {
    pretend_slurm
    verdict 0 "faster with --scheme 2" queens 28
    capture jobs/submit --dry-run --config cpu --time 10 --grove "$GROVE" --shards 4 queens 28
    check_contains "$stderr" "faster with --scheme 2"
    capture jobs/submit --dry-run --config cpu --time 10 --grove "$GROVE" --shards 4 queens 28 --scheme 2
    check_equal "$status:$stderr" 0:
}

# decides STATUS BEFORE AFTER: for a run that fails. Those are the progress, the open nodes and any
# barred cards. The checkpoint is read once before the run, and once after.
decides() {
    echo "$2" >"$scratch/run"
    # shellcheck disable=SC2016 # for the inner shell
    capture env SLURM_JOB_ID=7 bash -c '. jobs/persist.sh
        file=$1 later=$2
        fields() { echo read >>"$file.reads" && xargs -n 1 <<<"false $(<"$file")"; }
        launch() { echo "$later" >"$file" && return 1; }
        fate() { echo nothing; }
        persist "$file"' - "$scratch/run" "$3"
    check_status "$1"
    check_equal "$(xargs <"$scratch/run.reads")" "read read"
}

# Release 1's program refuses --field, and its job.sh has only the settings of its day.
reads_checkpoints_without() {
    mkdir "$scratch/run"
    cp tests/checkpoint/samples/lattice-1.txt "$scratch/run/begun"
    sed '$d; s/^device sound/device barred/' "$scratch/run/begun" >"$scratch/body"
    { cat "$scratch/body" && echo "cksum $(cksum <"$scratch/body")"; } >"$scratch/run/barred"
    check_count 6 --gpus none --checkpoint "$scratch/run/finished"
    printf '#!/bin/bash\n[[ $* != *%s* ]] || exit 2\nexec %q "$@"\n' "$1" "$GROVE" >"$scratch/run/grove"
    chmod +x "$scratch/run/grove"
    # shellcheck disable=SC2016 # for the inner shell
    capture env FOLDER="$scratch/run" bash -euo pipefail -c '. jobs/persist.sh
        for file in begun barred finished missing; do standing_of "$FOLDER/$file"; done'
    local progress nodes
    progress=$("$GROVE" status "$scratch/run/begun" --field progress)
    nodes=$(grep -c '^node ' "$scratch/run/begun")
    check_equal "$(xargs <<<"$stdout")" "$progress 0 $nodes $progress 1 $nodes done 0 0 0 0 0"
}

a_profile_with_carriage_returns_is_refused() {
    printf 'ACCOUNT=mine\r\nPARTITION=big\n' >"$scratch/site.sh"
    capture jobs/submit --dry-run --config "$scratch/site.sh" --time 10 queens 8
    check_one_error 2 "site.sh has carriage returns"
}

fresh_make() {
    capture env -i PATH="$PATH" MODULESHOME="$MODULESHOME" make BUILD="$scratch/build" "$@"
}

make_takes_a_profile() {
    write_site gcc cuda/12
    check_equal "$(configs/with "$site" printenv LOADED)" "load gcc cuda/12"
    fresh_make config CONFIG="$site" OPENMP=auto
    check_status 0
    check_matches "$stdout" "GPU +off.*OpenMP +(not )?found.*MPI +off"
    write_site missing
    fresh_make config CONFIG="$site"
    check_status 2
    check_contains "$stderr" "cannot load the modules missing"
}

works_from_a_path_with_spaces() {
    mkdir "$scratch/my copy"
    cp -R Makefile mk configs jobs "$scratch/my copy"
    capture env -i PATH="$PATH" make -C "$scratch/my copy" config CONFIG=cpu MPI=0 HWLOC=0 OPENMP=0
    check_status 0
    check_matches "$stdout" "GPU +off"
}

# builds_for PROFILE VARIABLE VALUE
builds_for() {
    check_equal "$(configs/with "$1" printenv "$2")" "$3"
}

run a_dry_run_shows_the_sites_settings
run warns_in_time 2 30
run warns_in_time 04:08 62
run warns_in_time 0:08:00 120
run warns_in_time 0-0:3 45
run each_search_gets_its_own_folder
run refuses_bad_requests
run an_old_result_never_passes_for_a_new_one
run a_dry_run_gives_the_real_verdict
run a_new_count_hears_of_the_faster_scheme
run decides 75 "0.5 9" "0.6 9"
run decides 1 "0.5 9" "0.5 9"
run decides 1 "0.5 9" "0.4 9"
run decides 75 "0.5 9" "0.5 8"
run decides 75 "0.5 9" "0.4 9 card"
run decides 1 "0.5 9 card" "0.4 9 card"
run reads_checkpoints_without --json
run reads_checkpoints_without --field
run a_profile_with_carriage_returns_is_refused
run make_takes_a_profile
run works_from_a_path_with_spaces
run builds_for cpu GPU none
run builds_for v100 CUDA_ARCH sm_70
run builds_for a100 CUDA_ARCH sm_80
run builds_for h100 CUDA_ARCH sm_90
run builds_for mi50 HIP_ARCH gfx906
run builds_for mi250x HIP_ARCH gfx90a
run builds_for mi300 HIP_ARCH gfx942
finish
