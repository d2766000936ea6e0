#include "problems/queens/lattice/cpu/kernels.h"

size_t grove_cpu_list_kernels(grove_cpu_kernels list[GROVE_CPU_MOST_KERNELS]) {
    list[0] = grove_cpu_portable_kernels();
    return 1;
}
