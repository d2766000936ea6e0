/* The CPU solver: its choice of kernels, and its tuning. */
#include "problems/queens/lattice/cpu/tiles.h"
#include "problems/queens/lattice/solver.h"

enum { MOST_NODES = 256, SHORT_WEIGHT = 1 << 14 /* a unit at N=32 */ };

static grove_cpu_tuning tuning_for(grove_cpu_kernels kernels) {
    return (grove_cpu_tuning){
        /* Larger tiles share more of their work; smaller ones stay in the caches. */
        .tile_tallies = 1 << 20,
        /* More sets fill the strips of small groups; fewer keep a level in one portion. */
        .bundle_items = 1 << 13,
        /* A quarter of this took 1.4 times as long at N=28, and eight times saved a tenth. */
        .level_items = 1 << 19,
        /* With fewer, the endings of large boards are cut up, and gather their groups again. */
        .count_words = 1 << 20,
        .step_cost = kernels.step_cost,
    };
}

/* The first with that name, or else the fastest. */
static grove_cpu_kernels choose_kernels(grove_lattice_kernel name) {
    grove_cpu_kernels list[GROVE_CPU_MOST_KERNELS];
    const size_t count = grove_cpu_list_kernels(list);
    for (size_t i = 0; i < count; i++)
        if (list[i].name == name)
            return list[i];
    return list[0];
}

bool grove_lattice_kernel_runs_here(grove_lattice_kernel kernel) {
    return (kernel != GROVE_LATTICE_AVX512 && kernel != GROVE_LATTICE_AVX2) ||
           choose_kernels(kernel).name == kernel;
}

static grove_status open_solver(const grove_lattice *lattice, const grove_device *device,
                                grove_batch_limits *limits, grove_worker_state **state) {
    (void)device;
    const grove_cpu_kernels kernels = choose_kernels(lattice->kernel);
    *state = grove_cpu_tiles_create(lattice, kernels, tuning_for(kernels));
    if (!*state)
        return GROVE_FAIL(GROVE_NO_MEMORY, "out of memory for a CPU worker; use fewer --threads");
    *limits = (grove_batch_limits){
        .most_nodes = MOST_NODES, .first_weight = SHORT_WEIGHT, .least_weight = SHORT_WEIGHT};
    return GROVE_OK;
}

static grove_status collect(grove_worker_state *state, grove_batch *batch) {
    const grove_lattice_node *boxes = batch->nodes;
    for (size_t i = 0; i < batch->node_count; i++)
        GROVE_TRY(grove_cpu_tiles_count(state, &boxes[i], &batch->tallies[i]));
    return GROVE_OK;
}

static void close_solver(grove_worker_state *state) {
    grove_cpu_tiles_destroy(state);
}

const grove_lattice_solver grove_lattice_cpu_solver = {open_solver, grove_lattice_submit_nothing,
                                                       collect, close_solver};
