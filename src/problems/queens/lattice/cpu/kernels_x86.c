#include "problems/queens/lattice/cpu/kernels.h"

/* A processor with AVX-512 but no BITALG searches in 16 lanes, and slices with AVX2. */
size_t grove_cpu_list_kernels(grove_cpu_kernels list[GROVE_CPU_MOST_KERNELS]) {
    size_t count = 0;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512bitalg"))
        list[count++] = (grove_cpu_kernels){GROVE_LATTICE_AVX512, &grove_cpu_search_avx512,
                                            &grove_cpu_sliced_avx512, 4};
    if (__builtin_cpu_supports("avx512f"))
        list[count++] = (grove_cpu_kernels){GROVE_LATTICE_AVX512, &grove_cpu_search_avx512,
                                            &grove_cpu_sliced_avx2, 7};
    if (__builtin_cpu_supports("avx2"))
        list[count++] = (grove_cpu_kernels){GROVE_LATTICE_AVX2, &grove_cpu_search_avx2,
                                            &grove_cpu_sliced_avx2, 6};
    list[count++] = grove_cpu_portable_kernels();
    return count;
}
