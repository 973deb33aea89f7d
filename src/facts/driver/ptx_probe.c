/* Runs probes/squares.ptx through the driver API, with no toolkit involved. */
#include "facts/driver/helper.h"

#include "base/embedded.h"
#include "model/cuda_status.h"

enum { BLOCKS = 32, THREADS = 128, LENGTH = 4001 };

typedef uint64_t DevicePointer;

static const char *kernel_for(Arena *arena, int sm) {
    const char *ptx = embedded_file("probes/squares.ptx").data;
    if (sm >= 50) return ptx;
    return text_replace(arena, text_replace(arena, ptx, ".version 4.0", ".version 3.0"), ".target sm_50",
                        ".target sm_20");
}

/* Each step runs only while all before it succeeded. `*call` names the last that ran, or the function that
 * the library lacks. */
#define STEP(name, function, Parameters, ...)                                                                \
    if (status == CUDA_OK) {                                                                                 \
        status = DRIVER_CALL(cuda, function, Parameters, __VA_ARGS__);                                       \
        *call = (name);                                                                                      \
        if (!cuda->found) *call = (function);                                                                \
    }

static int run_kernel(DriverLibrary *cuda, int ordinal, const char *ptx, uint32_t *results,
                      const char **call) {
    void *context = NULL, *module = NULL, *function = NULL;
    DevicePointer memory = 0;
    uint32_t length = LENGTH;
    void *arguments[] = {&memory, &length};
    int device = 0, status = CUDA_OK;
    size_t size = LENGTH * sizeof *results;
    STEP("cuDeviceGet", "cuDeviceGet", (int *, int), &device, ordinal)
    STEP("creating a context", "cuDevicePrimaryCtxRetain", (void **, int), &context, device)
    if (status != CUDA_OK) return status;
    STEP("cuCtxSetCurrent", "cuCtxSetCurrent", (void *), context)
    STEP("compiling PTX", "cuModuleLoadData", (void **, const void *), &module, ptx)
    STEP("cuModuleGetFunction", "cuModuleGetFunction", (void **, void *, const char *), &function, module,
         "squares")
    STEP("cuMemAlloc", "cuMemAlloc_v2", (DevicePointer *, size_t), &memory, size)
    /* The sizes of the grid and of a block, then shared memory, the stream and the arguments. */
    STEP("cuLaunchKernel", "cuLaunchKernel",
         (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **,
          void **),
         function, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL)
    STEP("running the kernel", "cuMemcpyDtoH_v2", (void *, DevicePointer, size_t), results, memory, size)
    /* This frees the module and the memory too. */
    (void)DRIVER_CALL(cuda, "cuDevicePrimaryCtxRelease", (int), device);
    return status;
}

ProbeResult helper_probe_ptx(DriverLibrary *cuda, const Gpu *gpu) {
    Arena *arena = cuda->arena;
    ProbeResult result = {"ptx", gpu->device, PROBE_SKIPPED, .detail = "it needs sm_20 or later"};
    if (gpu->sm < 20) return result;
    const char *call = NULL;
    uint32_t *squares = arena_alloc(arena, LENGTH * sizeof *squares);
    int status = run_kernel(cuda, gpu->device.value, kernel_for(arena, gpu->sm), squares, &call);
    if (status == DRIVER_LACKS_IT) {
        result.detail = text_format(arena, "the driver has no %s", call);
        return result;
    }
    result.error = status;
    if (result.error != CUDA_OK) {
        result.status = probe_status_after(result.error);
        result.detail = text_format(arena, "%s gave %s", call, helper_cuda_error(cuda, result.error));
        return result;
    }
    result.status = PROBE_FAILED;
    for (uint32_t i = 0; i < LENGTH; i++) {
        if (squares[i] == i * i + 1) continue;
        result.detail =
            text_format(arena, "wrong result: element %u is %u, not %u", i, squares[i], i * i + 1);
        return result;
    }
    result.status = PROBE_PASSED;
    result.detail = text_format(arena, "%d values checked", LENGTH);
    return result;
}
