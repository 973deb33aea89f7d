/* Lists GPUs through the driver API, as declared in cuda.h. */
#include "facts/driver/helper.h"

#include "base/pattern.h"
#include "model/cuda_status.h"

enum { ATTRIBUTE_COMPUTE_MODE = 20, ATTRIBUTE_MAJOR = 75, ATTRIBUTE_MINOR = 76 };

const char *helper_cuda_error(DriverLibrary *cuda, int status) {
    Arena *arena = cuda->arena;
    const char *text = NULL;
    if (!DRIVER_TRY(cuda, "cuGetErrorString", (int, const char **), status, &text) || !text)
        return text_format(arena, "error %d", status);
    return text_format(arena, "error %d (%s)", status, text_shorten(arena, text_printable(arena, text), 200));
}

static const char *device_text(DriverLibrary *cuda, const char *function, int device) {
    char text[256] = "";
    if (!DRIVER_TRY(cuda, function, (char *, int, int), text, (int)sizeof text, device)) return NULL;
    return answer_text(cuda->arena, text, sizeof text);
}

static int attribute(DriverLibrary *cuda, int which, int device) {
    int value = 0;
    return DRIVER_TRY(cuda, "cuDeviceGetAttribute", (int *, int, int), &value, which, device) ? value : -1;
}

static const char *device_uuid(DriverLibrary *cuda, int device) {
    unsigned char bytes[16] = {0};
    /* The first version gives the board's UUID under MIG too, which is what NVML lists. */
    if (!DRIVER_TRY(cuda, "cuDeviceGetUuid cuDeviceGetUuid_v2", (unsigned char *, int), bytes, device))
        return NULL;
    Buffer uuid = {.arena = cuda->arena};
    buffer_add(&uuid, "GPU-");
    for (int i = 0; i < 16; i++)
        buffer_format(&uuid, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
    return buffer_text(&uuid);
}

static bool describe_device(DriverLibrary *cuda, int ordinal, Gpu *gpu) {
    static const ComputeMode MODES[] = {COMPUTE_SHARED, COMPUTE_EXCLUSIVE, COMPUTE_PROHIBITED,
                                        COMPUTE_EXCLUSIVE};
    Arena *arena = cuda->arena;
    int device = 0;
    size_t bytes = 0;
    if (!DRIVER_TRY(cuda, "cuDeviceGet", (int *, int), &device, ordinal)) return false;
    int major = attribute(cuda, ATTRIBUTE_MAJOR, device), minor = attribute(cuda, ATTRIBUTE_MINOR, device);
    int mode = attribute(cuda, ATTRIBUTE_COMPUTE_MODE, device);
    const char *address = text_lower(arena, text_or(device_text(cuda, "cuDeviceGetPCIBusId", device), ""));
    gpu->name = device_text(cuda, "cuDeviceGetName", device);
    if (!gpu->name || major < 1 || major > 99 || minor < 0 || minor > 9) return false;
    gpu->sm = major * 10 + minor;
    gpu->device = known_int(ordinal);
    gpu->uuid = device_uuid(cuda, device);
    gpu->pci = pattern_capture(arena, "0*([0-9a-f]{4,}:\\w\\w:\\w\\w\\.\\d)$", address);
    if (mode >= 0 && mode < (int)COUNT_OF(MODES)) gpu->compute_mode = MODES[mode];
    if (DRIVER_TRY(cuda, "cuDeviceTotalMem_v2", (size_t *, int), &bytes, device))
        gpu->memory_mib = (int)(bytes >> 20 & INT32_MAX);
    return true;
}

static bool nonsense(DriverAnswer *answer, const char *what) {
    answer->problem = what;
    answer->gpus.len = 0;
    return false;
}

bool helper_ask_cuda(DriverLibrary *cuda, DriverAnswer *answer) {
    Arena *arena = cuda->arena;
    if (!driver_has(cuda, "cuInit")) {
        answer->library = LIBRARY_BROKEN;
        return nonsense(answer, "it has no cuInit, so it is not NVIDIA's driver library");
    }
    int number = 0, count = 0;
    answer_send(arena, answer, "cuDriverGetVersion");
    if (DRIVER_TRY(cuda, "cuDriverGetVersion", (int *), &number) && number < 100000)
        answer->cuda = version_from_cuda_number(number);

    answer_send(arena, answer, "cuInit");
    answer->status = known_int(DRIVER_CALL(cuda, "cuInit", (unsigned), 0));
    if (answer->status.value != CUDA_OK) {
        answer->status_text = helper_cuda_error(cuda, answer->status.value);
        return false;
    }
    answer_send(arena, answer, "listing the GPUs");
    if (!version_known(answer->cuda))
        return nonsense(answer, text_format(arena, "gave %d as its CUDA version", number));
    if (!DRIVER_TRY(cuda, "cuDeviceGetCount", (int *), &count))
        return nonsense(answer, "could not count the GPUs");
    if (count < 0 || count > HELPER_MAX_GPUS)
        return nonsense(answer, text_format(arena, "claimed %d GPUs", count));
    for (int ordinal = 0; ordinal < count; ordinal++)
        if (!describe_device(cuda, ordinal, VEC_ADD(arena, answer->gpus)))
            return nonsense(answer,
                            text_format(arena, "gave no usable name or architecture for GPU %d", ordinal));
    return true;
}
