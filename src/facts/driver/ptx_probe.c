/* Runs probes/squares.ptx through the driver API, with no toolkit involved. */
#include "facts/driver/helper.h"

#include "base/embedded.h"
#include "model/cuda_status.h"

enum { BLOCKS = 32, THREADS = 128, LENGTH = 4001 };

typedef uint64_t DevicePointer;

typedef struct {
    int (*get_device)(int *device, int ordinal);
    int (*retain_context)(void **context, int device);
    int (*release_context)(int device);
    int (*set_context)(void *context);
    int (*load_module)(void **module, const void *image);
    int (*get_function)(void **function, void *module, const char *name);
    int (*allocate)(DevicePointer *memory, size_t bytes);
    int (*launch)(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                  unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, void **arguments,
                  void **extra);
    int (*copy_to_host)(void *host, DevicePointer memory, size_t bytes);
} DriverFunctions;

/* The name of a function that the library lacks, or NULL. */
static const char *load_api(Library *cuda, DriverFunctions *api) {
    static const char *const NAMES[] = {
        "cuDeviceGet",     "cuDevicePrimaryCtxRetain", "cuDevicePrimaryCtxRelease",
        "cuCtxSetCurrent", "cuModuleLoadData",         "cuModuleGetFunction",
        "cuMemAlloc_v2",   "cuLaunchKernel",           "cuMemcpyDtoH_v2",
    };
    union {
        DriverFunctions api;
        LibraryFunction functions[COUNT_OF(NAMES)];
    } table;
    _Static_assert(sizeof table.api == sizeof table.functions,
                   "one name for each member of DriverFunctions, in order");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        table.functions[i] = library_function(cuda, NAMES[i]);
        if (!table.functions[i]) return NAMES[i];
    }
    *api = table.api;
    return NULL;
}

static const char *kernel_for(Arena *arena, int sm) {
    const char *ptx = embedded_file("probes/squares.ptx").data;
    if (sm >= 50) return ptx;
    return text_replace(arena, text_replace(arena, ptx, ".version 4.0", ".version 3.0"), ".target sm_50",
                        ".target sm_20");
}

/* Each step runs only while all before it succeeded, and `*call` names the last that ran. */
#define STEP(name, expression)                                                                               \
    if (status == CUDA_OK) {                                                                                 \
        *call = (name);                                                                                      \
        status = (expression);                                                                               \
    }

static int run_kernel(const DriverFunctions *api, int ordinal, const char *ptx, uint32_t *results,
                      const char **call) {
    void *context = NULL, *module = NULL, *function = NULL;
    DevicePointer memory = 0;
    uint32_t length = LENGTH;
    void *arguments[] = {&memory, &length};
    int device = 0, status = CUDA_OK;
    STEP("cuDeviceGet", api->get_device(&device, ordinal))
    STEP("creating a context", api->retain_context(&context, device))
    if (status != CUDA_OK) return status;
    STEP("cuCtxSetCurrent", api->set_context(context))
    STEP("compiling PTX", api->load_module(&module, ptx))
    STEP("cuModuleGetFunction", api->get_function(&function, module, "squares"))
    STEP("cuMemAlloc", api->allocate(&memory, LENGTH * sizeof *results))
    STEP("cuLaunchKernel", api->launch(function, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL))
    STEP("running the kernel", api->copy_to_host(results, memory, LENGTH * sizeof *results))
    /* This frees the module and the memory too. */
    api->release_context(device);
    return status;
}

ProbeResult helper_probe_ptx(Arena *arena, Library *cuda, const Gpu *gpu) {
    ProbeResult result = {.name = "ptx", .device = gpu->device, .status = PROBE_SKIPPED};
    DriverFunctions api = {0};
    const char *lacking = load_api(cuda, &api), *call = NULL;
    if (lacking || gpu->sm < 20) {
        result.detail =
            lacking ? text_format(arena, "the driver has no %s", lacking) : "it needs sm_20 or later";
        return result;
    }
    uint32_t *squares = arena_alloc(arena, LENGTH * sizeof *squares);
    result.error = run_kernel(&api, gpu->device.value, kernel_for(arena, gpu->sm), squares, &call);
    if (result.error != CUDA_OK) {
        result.status = probe_status_after(result.error);
        result.detail = text_format(arena, "%s gave %s", call, helper_cuda_error(arena, cuda, result.error));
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
