# shellcheck shell=bash
# shellcheck disable=SC2034 # the scripts that source this read the settings
# Reads a profile of configs/. configs/template.sh explains its settings.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

refuse() {
    echo "grove: $*" >&2
    exit 2
}

profile_file() {
    if [[ $1 == */* ]]; then realpath -m -- "$1"; else echo "$ROOT/configs/$1.sh"; fi
}

# read_profile NAME_OR_FILE: what a profile leaves out stays as in the template.
read_profile() {
    local file names
    file=$(profile_file "$1")
    if [[ ! -f $file ]]; then
        names=$(cd "$ROOT/configs" && echo *.sh)
        refuse "there is no profile '$1'; give a file's path, or one of: ${names//.sh/}"
    fi
    # The shell would take them for part of a value, or of a comment.
    ! grep -q $'\r' "$file" || refuse "$file has carriage returns; save it with LF line ends"
    # shellcheck source=configs/template.sh
    . "$ROOT/configs/template.sh"
    # shellcheck source=configs/template.sh
    . "$file"
}

# Lmod and Environment Modules both set MODULESHOME. Neither is written for `set -eu`.
load_modules() {
    [[ -n ${MODULES[*]:-} ]] || return 0
    set +eu
    # shellcheck source=/dev/null
    command -v module >/dev/null || . "$MODULESHOME/init/bash"
    module load "${MODULES[@]}" ||
        refuse "cannot load the modules ${MODULES[*]}; correct MODULES in the profile"
    set -eu
}
