/* SYCL, as gpu_offload/model.h wants it. */
#include "gpu_offload/model.h"
#include "loop_model.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

const char grove_model_name[] = "sycl";
const char grove_model_no_device[] =
    "SYCL would run on the host: it finds no GPU; check with sycl-ls or acpp-info that it has a "
    "driver and an adapter for yours";

/* AdaptiveCpp would write its warnings to standard output, ahead of a count or a JSON object. It
 * reads this as the program's kernels register, so before any ordinary constructor. The pass that
 * compiles device code does not use it. */
[[maybe_unused]] __attribute__((constructor(101))) static void silence_adaptive_cpp() {
    (void)setenv("ACPP_DEBUG_LEVEL", "0", 0);
}

/* Of one platform, since a card may appear under several. */
static std::vector<sycl::device> devices_of(sycl::info::device_type type) {
    for (const sycl::platform &platform : sycl::platform::get_platforms())
        if (std::vector<sycl::device> found = platform.get_devices(type); !found.empty())
            return found;
    return {};
}

static sycl::device device_of(int device) {
    if (device != GROVE_HOST_DEVICE)
        return devices_of(sycl::info::device_type::gpu).at(static_cast<size_t>(device));
    const std::vector<sycl::device> processors = devices_of(sycl::info::device_type::cpu);
    if (processors.empty())
        throw std::runtime_error("SYCL has no CPU device");
    return processors.front();
}

static void rethrow(const sycl::exception_list &failures) {
    for (const std::exception_ptr &failure : failures)
        std::rethrow_exception(failure);
}

/* The queues are never destroyed, since at exit the runtime may be gone before them. */
static sycl::queue &first_queue_of(int device) {
    static std::mutex lock;
    static auto &queues = *new std::map<int, sycl::queue>;
    const std::lock_guard<std::mutex> guard(lock);
    if (queues.count(device) == 0)
        queues.emplace(device, sycl::queue(device_of(device), rethrow));
    return queues.at(device);
}

/* A stream's thread has a queue of its own, so that streams overlap on the device. */
static sycl::queue &own_queue_of(int device) {
    static thread_local std::map<int, sycl::queue> queues;
    if (queues.count(device) == 0) {
        const sycl::queue &first = first_queue_of(device);
        queues.emplace(device, sycl::queue(first.get_context(), first.get_device(), rethrow,
                                           sycl::property_list{sycl::property::queue::in_order()}));
    }
    return queues.at(device);
}

static grove_gpu_error attempt(const std::function<void()> &work) {
    try {
        work();
        return 0;
    } catch (const std::exception &failure) {
        return grove_offload_failure(failure.what());
    }
}

int grove_sycl_run(int device, const std::function<void(sycl::queue &)> &work) {
    return attempt([&] {
        sycl::queue &queue = own_queue_of(device);
        work(queue);
        queue.wait_and_throw();
    });
}

grove_gpu_error grove_model_count_gpus(int *count) {
    return attempt(
        [&] { *count = static_cast<int>(devices_of(sycl::info::device_type::gpu).size()); });
}

grove_gpu_error grove_model_describe(int device, grove_gpu_info *info, bool *is_nvidia) {
    namespace about = sycl::info::device;
    if (device == GROVE_HOST_DEVICE)
        return attempt([] { device_of(GROVE_HOST_DEVICE); });
    return attempt([&] {
        const sycl::device card = device_of(device);
        (void)std::snprintf(info->name, sizeof info->name, "%s",
                            card.get_info<about::name>().c_str());
        info->multiprocessors = card.get_info<about::max_compute_units>();
        info->memory = card.get_info<about::global_mem_size>();
        *is_nvidia = card.get_info<about::vendor>().find("NVIDIA") != std::string::npos;
    });
}

grove_gpu_error grove_model_allocate(int device, size_t bytes, void **memory) {
    return attempt([&] { *memory = sycl::malloc_device(bytes, first_queue_of(device)); });
}

grove_gpu_error grove_model_release(int device, void *memory) {
    return attempt([&] { sycl::free(memory, first_queue_of(device)); });
}

grove_gpu_error grove_model_upload(int device, void *to, const void *from, size_t bytes) {
    return grove_sycl_run(device, [&](sycl::queue &queue) { queue.memcpy(to, from, bytes); });
}

grove_gpu_error grove_model_download(int device, void *to, const void *from, size_t bytes) {
    return grove_model_upload(device, to, from, bytes);
}

grove_gpu_error grove_model_zero(int device, void *memory, size_t bytes) {
    return grove_sycl_run(device, [&](sycl::queue &queue) { queue.memset(memory, 0, bytes); });
}
