# shellcheck shell=bash
# Bash completion for grove. The build fills the tables from the program's own.

declare -gA _grove_operands=() _grove_options=() _grove_values=()
declare -ga _grove_problems=()
# @TABLES@

_grove_offer() {
    if [[ $1 == FILE ]]; then
        compopt -o filenames 2>/dev/null || true
        mapfile -t COMPREPLY < <(compgen -f -- "$2")
    else
        mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
    fi
}

_grove() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    local commands=() command options='' operand=''
    COMPREPLY=()
    # Bash makes three words of --option=value.
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word != = ]] || word=
    for command in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command || -z ${_grove_options[$command]:-} ]] || commands+=("$command")
    done
    for command in "${commands[@]}"; do
        if [[ -n ${_grove_values[$command $option]+known} ]]; then
            _grove_offer "${_grove_values[$command $option]}" "$word"
            return
        fi
        options+=${_grove_options[$command]} operand=${_grove_operands[$command]}
    done
    if [[ $word == -* ]]; then
        _grove_offer "${options:---help --version}" "$word"
    elif ((${#commands[@]} == 0)); then
        _grove_offer "${!_grove_options[*]}" "$word"
    elif [[ $operand == PROBLEM* ]]; then
        _grove_offer "${_grove_problems[*]}" "$word"
        ((${#COMPREPLY[@]})) || _grove_offer FILE "$word" # a saved sweep
    elif [[ -n $operand && $operand != N ]]; then
        _grove_offer FILE "$word"
    fi
}

complete -F _grove grove
