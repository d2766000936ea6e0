/* The back end that OpenMP, OpenACC and SYCL share, as gpu/vendor.h wants it. */
#include "gpu_offload/nvidia.h"
#include "gpu_offload/queue.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For a GPU of which the model says nothing. */
enum { ASSUMED_LANES = 32, ASSUMED_MULTIPROCESSORS = 128 };
static const size_t assumed_memory = (size_t)8 << 30, host_device_memory = (size_t)256 << 20;

static _Thread_local int selected;

/* A task fails on its queue's thread, and is reported on another. */
static pthread_mutex_t failure_lock = PTHREAD_MUTEX_INITIALIZER;
static char latest_failure[GROVE_MESSAGE_SIZE / 2];

grove_gpu_error grove_offload_failure(const char *text) {
    pthread_mutex_lock(&failure_lock);
    (void)snprintf(latest_failure, sizeof latest_failure, "%.*s", (int)strcspn(text, "\n"), text);
    pthread_mutex_unlock(&failure_lock);
    return GROVE_OFFLOAD_FAILED;
}

static const char *text_of(grove_gpu_error error) {
    static _Thread_local char text[sizeof latest_failure];
    pthread_mutex_lock(&failure_lock);
    memcpy(text, latest_failure, sizeof text);
    pthread_mutex_unlock(&failure_lock);
    return error == GROVE_OFFLOAD_NO_MEMORY ? "out of memory" : text;
}

static grove_gpu_cause cause_of(grove_gpu_error error) {
    if (error == GROVE_OFFLOAD_RUNNING)
        return GROVE_GPU_STILL_RUNNING;
    return error == GROVE_OFFLOAD_NO_MEMORY ? GROVE_GPU_OUT_OF_MEMORY : GROVE_GPU_OTHER_CAUSE;
}

/* The host stands in for a GPU only when it is asked to. */
static bool uses_host_device(void) {
    const char *choice = getenv("GROVE_TEST_HOST_DEVICE");
    return choice && strcmp(choice, "1") == 0;
}

static int device_of(int id) {
    return uses_host_device() ? GROVE_HOST_DEVICE : id;
}

static grove_gpu_error count_devices(int *count) {
    *count = 1;
    return uses_host_device() ? 0 : grove_model_count_gpus(count);
}

static grove_gpu_error describe_device(int device, grove_gpu_info *info) {
    const bool on_host = device == GROVE_HOST_DEVICE;
    bool is_nvidia = false;
    (void)snprintf(info->name, sizeof info->name, "%s %s", grove_model_name,
                   on_host ? "host device" : "device");
    (void)snprintf(info->architecture, sizeof info->architecture, on_host ? "host" : "unknown");
    (void)snprintf(info->pci_id, sizeof info->pci_id, "unknown-%u", info->id);
    info->lanes = ASSUMED_LANES;
    info->multiprocessors = on_host ? 1 : ASSUMED_MULTIPROCESSORS;
    info->memory = on_host ? host_device_memory : assumed_memory;
    const grove_gpu_error error = grove_model_describe(device, info, &is_nvidia);
    return error || !is_nvidia ? error : grove_nvidia_describe(device, info);
}

static grove_gpu_error describe(int id, grove_gpu_info *info) {
    return describe_device(device_of(id), info);
}

static grove_gpu_error select_device(int id) {
    selected = device_of(id);
    return 0;
}

static grove_gpu_error allocate(void **memory, size_t bytes) {
    const grove_gpu_error error = grove_model_allocate(selected, bytes, memory);
    return error || *memory ? error : GROVE_OFFLOAD_NO_MEMORY;
}

static grove_gpu_error release(void *memory) {
    return grove_model_release(selected, memory);
}

/* The models do not say what other programs hold. This call starts the device, as it does under
 * CUDA and HIP, so that no back end's start counts as time spent searching. */
static grove_gpu_error free_memory(size_t *bytes) {
    void *memory = NULL;
    const grove_gpu_error error = allocate(&memory, 1);
    *bytes = SIZE_MAX;
    return error ? error : release(memory);
}

/* A queue's thread waits for each copy, so plain memory will do. */
static grove_gpu_error allocate_pinned(void **memory, size_t bytes) {
    *memory = malloc(bytes);
    return *memory ? 0 : GROVE_OFFLOAD_NO_MEMORY;
}

static grove_gpu_error release_pinned(void *memory) {
    free(memory);
    return 0;
}

static grove_gpu_error create_stream(void **stream) {
    grove_queue *queue = NULL;
    const grove_gpu_error error = grove_queue_create(selected, &queue);
    *stream = queue;
    return error;
}

static grove_gpu_error destroy_stream(void *stream) {
    grove_queue_destroy(stream);
    return 0;
}

static grove_gpu_error upload(void *stream, void *to, const void *from, size_t bytes) {
    return grove_queue_add(stream,
                           (grove_queue_task){GROVE_QUEUE_UPLOAD, to, from, .bytes = bytes});
}

static grove_gpu_error download(void *stream, void *to, const void *from, size_t bytes) {
    return grove_queue_add(stream,
                           (grove_queue_task){GROVE_QUEUE_DOWNLOAD, to, from, .bytes = bytes});
}

static grove_gpu_error zero(void *stream, void *memory, size_t bytes) {
    return grove_queue_add(stream, (grove_queue_task){GROVE_QUEUE_ZERO, memory, .bytes = bytes});
}

static grove_gpu_error launch(void *stream, const void *entry, grove_gpu_shape shape,
                              void **arguments) {
    return grove_queue_add(stream, (grove_queue_task){GROVE_QUEUE_LOOP, .from = arguments[0],
                                                      .loop = entry, .blocks = shape.blocks});
}

static grove_gpu_error query(void *stream) {
    return grove_queue_query(stream);
}

const grove_gpu_vendor grove_vendor = {
    .backend = grove_model_name,
    .compiler = GROVE_KERNEL_COMPILER,
    .no_device = grove_model_no_device,
    .architecture_flag = "OFFLOAD_ARCH",
    .visibility_variables = (const char *const[]){NULL},
    .cause_of = cause_of,
    .text_of = text_of,
    .count = count_devices,
    .describe = describe,
    .select = select_device,
    .free_memory = free_memory,
    .allocate = allocate,
    .release = release,
    .allocate_pinned = allocate_pinned,
    .release_pinned = release_pinned,
    .create_stream = create_stream,
    .destroy_stream = destroy_stream,
    .upload = upload,
    .download = download,
    .zero = zero,
    .launch = launch,
    .query = query,
};
