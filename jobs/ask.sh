# shellcheck shell=bash
# What the scripts ask of grove, or of a user's program. They go by its fields and exit codes.

# In release 1, a folder had one submission, and so one program.
own_program() {
    echo "${OWN_FOLDER:-$FOLDER}/grove"
}

# Release 1 has neither --field nor --dry-run, and a folder keeps the program that it began with.
is_release1() {
    ! "$1" status --field progress --help >/dev/null 2>&1
}

# fields CHECKPOINT NAME[,NAME...]: a line for each value; empty for a missing or damaged file.
fields() {
    if is_release1 "$(own_program)"; then
        release1_fields "$@"
    else
        "$(own_program)" status "$1" --field "$2"
    fi 2>/dev/null || true
}

release1_fields() {
    local json name
    json=$("$(own_program)" status "$1" --json)
    for name in ${2//,/ }; do
        if [[ $name == barred ]]; then
            grep '^device barred ' "$1"
        else
            printf '%s\n' "$(sed -n "s/^  \"$name\": \([^,]*\).*/\1/p" <<<"$json")"
        fi
    done
}

# accepts PROGRAM ARGUMENT...: checks them, and sets $complaint if they will not do.
# shellcheck disable=SC2034 # the caller reads it
accepts() {
    local quiet=--quiet
    [[ ${2:-} != selftest ]] || quiet=
    is_release1 "$1" || complaint=$("$@" --dry-run $quiet 2>&1 >/dev/null)
}

# advise PROGRAM ARGUMENT...: passes on what the program has to say of them.
advise() {
    is_release1 "$1" || "$@" --dry-run >/dev/null
}

# job_of PROGRAM ARGUMENT...: the line that names that search in its checkpoints.
job_of() {
    is_release1 "$1" || "$@" --dry-run 2>/dev/null
}
