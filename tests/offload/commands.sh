#!/usr/bin/env bash
# A build for OpenMP, OpenACC or SYCL, on its host device. models.sh runs this.
. tests/tree/cases.sh

WORKERS=(--gpus 1)

it_holds_real_device_code() {
    local -A marks=([openmp]='\.nv\.info\.__omp_offloading.*queens_walk' [openacc]='\.entry grove_queens_walk'
        [sycl]='__CLANG_OFFLOAD_BUNDLE__sycl-spir64')
    check grep -qaE "${marks[$GROVE_GPU]}" "$GROVE"
}

it_names_the_model_and_the_compiler() {
    local -A compilers=([openmp]=clang [openacc]=gcc [sycl]=DPC++)
    local compiler
    compiler=$("$GROVE" --version | sed -n 's/^GPU compiler: //p')
    check_contains "$compiler" "${compilers[$GROVE_GPU]}"
    check_contains "$("$GROVE" devices)" "GPU back end: $GROVE_GPU"$'\n'"GPU compiler: $compiler"
    capture "$GROVE" queens 8 --method tree --json
    check_json "$stdout" "gpu_backend == '$GROVE_GPU'" "gpu_compiler == '$compiler'"
    check_contains "$stdout" "$GROVE_GPU host device"
    capture "$GROVE" selftest --quick --gpus all --threads 0
    check_status 0
    check_contains "$stdout" "GPU back end: $GROVE_GPU, by $compiler"
    check_matches "$stdout" "ok +GPU 0 +backtrack"
    check_matches "$stdout" "ok +GPU 0 +flat"
}

the_host_never_stands_in_unasked() {
    unset GROVE_TEST_HOST_DEVICE
    export CUDA_VISIBLE_DEVICES=-1
    capture "$GROVE" queens 8 --method tree --gpus all
    check_one_error 2 "would run on the host"
    capture "$GROVE" queens 8 --method tree --json
    check_json "$stdout" "solutions == '92'" "not any('gpu_id' in w for w in workers)"
    check_matches "$stderr" "using the CPU: .* would run on the host"
}

warp_kernels_are_said_to_be_missing() {
    capture "$GROVE" flowshop ta001 --gpus all
    check_one_error 2 "flowshop has no GPU code in this build"
    capture "$GROVE" flowshop ta001
    check_contains "$stdout" 1278
    check_contains "$stderr" "using the CPU: flowshop has no GPU code in this build"
    capture "$GROVE" queens 8 --kernel sliced
    check_one_error 2 "needs a build with GPU=cuda or GPU=hip"
}

too_little_memory_is_named() {
    capture env GROVE_TEST_DEVICE_BYTES=100 "$GROVE" queens 8 --method tree --gpus 1
    check_one_error 2 "fewer workers"
}

workers_and_ranks_share_a_search() {
    check_count 14 --gpu-ids 0,0 --threads 1
    check_count 12 --method tree --gpu-ids 0,0 --threads 1
    check_equal "$(tests/support/mpirun.sh -np 2 "$GROVE" queens 12 --method tree --gpus 1 --quiet)" "${SOLUTIONS[12]}"
}

# hands_over FROM TO
hands_over() {
    local limit
    for limit in 0.1 0.01; do
        rm -f "$scratch/saved"
        capture "$1" queens 15 --method backtrack --threads 1 --checkpoint "$scratch/saved" --time-limit "$limit"
        ((status == 0)) || break
    done
    check_status 75
    check_equal "$("$2" resume "$scratch/saved" --quiet)" 2279184
    rm "$scratch/saved"
}

a_checkpoint_moves_between_back_ends() {
    hands_over "$GROVE" "$OTHER_GROVE"
    hands_over "$OTHER_GROVE" "$GROVE"
}

a_core_audits_it() {
    check_count 10 --method "$1" --gpus 1 --checkpoint "$scratch/saved"
    capture "$GROVE" audit "$scratch/saved" --gpus 1
    check_status 0
    check_contains "$stdout" "by $2 code"
}

its_default_kernel_is_the_flat_one() {
    check_count 10 --gpus 1 --checkpoint "$scratch/saved"
    capture "$GROVE" audit "$scratch/saved" --kernel flat
    check_status 0
    check_contains "$stdout" "by the same code"
    capture "$GROVE" audit "$scratch/saved" --kernel sliced
    check_one_error 2 "needs a build with GPU=cuda or GPU=hip"
}

run it_holds_real_device_code
run it_names_the_model_and_the_compiler
run the_host_never_stands_in_unasked
run warp_kernels_are_said_to_be_missing
run too_little_memory_is_named
run queens_by_the_tree_method
run uts_matches_a_plain_walk
run workers_and_ranks_share_a_search
run a_checkpoint_moves_between_back_ends
run a_core_audits_it lattice other
run a_core_audits_it tree "the same"
run its_default_kernel_is_the_flat_one
finish
