#!/usr/bin/env bash
# Adds up a folder's shards and pieces, once its jobs have ended.
# jobs/submit submits this, with the resources and the file of settings.
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --time=10
trap '' USR1
set -euo pipefail
# shellcheck source=/dev/null
. "$1"
# shellcheck source=jobs/common.sh
. "$ROOT/jobs/common.sh"

load_modules

# This job has not waited for a shard that had to be resubmitted, or for other submissions.
# shellcheck disable=SC2153 # it is in the settings
others=$(queued_jobs "$NAME" | paste -sd:)
if [[ -n $others ]]; then
    id=$(submit_merge "$others")
    note "some shards go on, so job $id will merge them"
    exit
fi

# A submission of some of the work has not failed if the rest is still to do.
if [[ -n ${SHARES_FOLDER:-} && $(fields "$FOLDER" complete) != true ]]; then
    note "there is no total yet"
    exec "$(own_program)" status "$FOLDER"
fi

checkpoints=("$FOLDER")
if is_release1 "$(own_program)"; then
    for ((shard = 0; shard < SHARDS; shard++)); do
        checkpoints[shard]=$FOLDER/shard-$shard.ckpt
    done
fi
"$(own_program)" merge "${checkpoints[@]}" --out "$FOLDER/run.ckpt" --report "$FOLDER/result.json"
