# shellcheck shell=bash
# Keeps a search going from job to job. The checkpoint decides, since a launcher's exit status does
# not tell a stop from a failure.

# shellcheck source=jobs/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# In a row, that were told to stop or lost a rank before they could save any progress.
readonly MOST_FRUITLESS_JOBS=3

# standing_of CHECKPOINT: prints "PROGRESS BARRED_CARDS OPEN_NODES". The progress is "done" or a
# fraction, which is 0 for a file that is missing or damaged.
standing_of() {
    local values cards
    mapfile -t values <<<"$(fields "$1" complete,progress,open_nodes,barred)"
    [[ ${values[0]} != true ]] || values[1]="done"
    cards=("${values[@]:3}")
    echo "${values[1]:-0} ${#cards[@]} ${values[2]:-0}"
}

# calculate EXPRESSION: of real numbers.
calculate() {
    LC_ALL=C awk "BEGIN { printf \"%.3f\", ($1) }"
}

holds() {
    [[ $(calculate "$1") != 0.000 ]]
}

# Prints what Slurm is doing to this job: nothing, requeuing, evicting (for another job, or at its
# time limit) or cancelling.
fate() {
    local job
    job=" $(scontrol --oneliner show job "$(own_id)" || true) "
    if [[ $job != *" JobState="* ]]; then
        echo nothing # that is known of, since the controller does not answer
    elif [[ $job != *" Restarts=${SLURM_RESTART_COUNT:-0} "* ]]; then
        echo requeuing
    elif [[ $job == *" JobState=RUNNING "* && $job != *" PreemptTime="[0-9]* ]]; then
        echo nothing
    elif [[ $job == *" PreemptTime="[0-9]* || $job == *" Reason=TimeLimit "* ]]; then
        echo evicting
    else
        echo cancelling
    fi
}

# The last task of an array has the id of the whole array, so it needs its index too.
own_id() {
    if [[ -n ${SLURM_ARRAY_JOB_ID:-} ]]; then
        echo "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    else
        echo "$SLURM_JOB_ID"
    fi
}

is_running() {
    [[ $(squeue --noheader --jobs="$(own_id)" --format=%T) == RUNNING ]]
}

# go_on ARGUMENT...: requeues this job, or else submits another with these arguments of submit_job.
go_on() {
    local id
    if is_running && scontrol requeue "$(own_id)"; then
        note "requeued"
    elif [[ $(fate) == @(nothing|evicting) ]]; then
        id=$(submit_job "$@") || give_up "it can neither requeue nor resubmit itself"
        note "resubmitted as job $id"
    fi
}

give_up() {
    note "giving up, since $1; mend the cause, and submit it again"
    exit 1
}

# launch_on CHECKPOINT OPTION...
launch_on() {
    if [[ ${KIND:-} == resume ]]; then launch "$@"; else launch --checkpoint "$@"; fi
}

# search CHECKPOINT OPTION...: launches grove for what is left of the search's own time limit, which
# covers all of its jobs. Sets $status, and adds to $spent.
search() {
    local began limit=()
    began=$(date +%s.%N)
    [[ -z ${SEARCH_SECONDS:-} ]] || limit=(--time-limit "$(calculate "$SEARCH_SECONDS - $spent + 0.001")")
    status=0
    launch_on "$@" ${limit[@]+"${limit[@]}"} || status=$?
    spent=$(calculate "$spent + $(date +%s.%N) - $began")
}

# grove stops up to a second early, to have saved in time.
is_out_of_time() {
    [[ -n ${SEARCH_SECONDS:-} ]] && holds "$spent + ($status == 75) >= $SEARCH_SECONDS"
}

# persist CHECKPOINT OPTION...: runs grove, and returns 0 if it has finished and 75 if a further
# job is to go on. It exits if neither holds. The jobs of one submission hand on the seconds spent
# and the number of fruitless jobs in CHECKPOINT.jobs.
persist() {
    local before before_barred before_nodes after after_barred after_nodes
    local status spent=0 fruitless=0 tally=$1.jobs
    [[ ! -s $tally ]] || read -r spent fruitless <"$tally"
    read -r before before_barred before_nodes <<<"$(standing_of "$1")"
    search "$@"
    read -r after after_barred after_nodes <<<"$(standing_of "$1")"
    if [[ $after == "done" ]]; then
        ((status == 0)) || signalled='' launch_on "$@" || exit 1 # it only reports
        rm -f "$tally"
        note "finished"
        return 0
    fi
    note "progress went from $before to $after"
    if is_out_of_time; then
        rm -f "$tally"
        note "its --time-limit has ended it; submit the same command to go on"
        exit 0
    fi
    fruitless=$((fruitless + 1))
    # A card that fails a recheck takes progress with it, but can do so only once.
    ! holds "$before < $after || $before_barred < $after_barred" || fruitless=0
    # In a tree with poor weights, the figure stands still while the search moves on.
    [[ $before == 0 || $after == 0 || $before_nodes == "$after_nodes" ]] || fruitless=0
    echo "$spent $fruitless" >"$tally" || true # on a full disk, the lack of progress ends the job
    case $(fate) in
    requeuing) note "Slurm has requeued it" && exit 0 ;;
    cancelling) note "cancelled; submit the same command to go on" && exit 1 ;;
    evicting) [[ $(scontrol show job "$(own_id)") == *" Reason=TimeLimit "* ]] || return 75 ;;
    esac
    ((fruitless > 0)) || return 75
    [[ -s $tally && ($status == 75 || -n ${signalled:-}) ]] ||
        give_up "this job saved no progress (status $status)"
    ((fruitless < MOST_FRUITLESS_JOBS)) || give_up "$fruitless jobs in a row saved no progress"
    return 75
}
