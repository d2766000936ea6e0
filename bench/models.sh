#!/usr/bin/env bash
# The same loops by other builds, whose programs OTHERS lists. A row is backtrack, lattice or uts.
. bench/support/section.sh

need_gpu
read -ra others <<<"${OTHERS:-}"

# A program's first run may compile its kernels.
for program in ${others[@]+"${others[@]}"}; do
    report "$program" queens 4 --gpus 1
done

# compare RUNS ARGUMENT...: shows the median of an odd number of runs, and their range.
compare() {
    local runs=$1 program run times median ratio name counts base='' first_counts=''
    shift
    echo "  $*"
    for program in "$GROVE" ${others[@]+"${others[@]}"}; do
        for ((run = 0; run < runs; run++)); do
            report "$program" "$@" --gpus 1
            counts=$(grep -E '^ +"(solutions|nodes)":' "$scratch/report")
            [[ $counts == "${first_counts:=$counts}" ]] || fail "$program counts otherwise: $counts"
            fields seconds
        done >"$scratch/times"
        read -ra times <<<"$(sort -g "$scratch/times" | xargs)"
        median=${times[runs / 2]}
        base=${base:-$median}
        ratio=$(calc "$median / $base")
        name="$(fields gpu_backend), $(fields gpu_compiler)"
        show "  ${name:0:50}" "$median" s \
            "$(printf '%.2f times the first; %.3f to %.3f s' "$ratio" "${times[0]}" "${times[runs - 1]}")"
    done
}

row() {
    case $1 in
    backtrack) compare "$(sized 3 1)" queens "$(sized 18 8)" --method tree --symmetry off ;;
    lattice) compare 1 queens "$(sized 22 8)" --kernel flat ;;
    uts) compare "$(sized 3 1)" uts -b "$(sized 400000000 20)" -q 0.49 -m 2 -r 1 ;;
    *) fail "there is no row $1" ;;
    esac
}

measure row "backtrack lattice uts" "backtrack lattice uts" "$@"
