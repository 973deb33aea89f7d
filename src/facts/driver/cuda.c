/* Lists GPUs through the driver API, as declared in cuda.h. */
#include "facts/driver/helper.h"

#include "base/pattern.h"
#include "model/cuda_status.h"

enum { ATTRIBUTE_COMPUTE_MODE = 20, ATTRIBUTE_MAJOR = 75, ATTRIBUTE_MINOR = 76 };

typedef int (*GetInt)(int *value);
typedef int (*GetDeviceText)(char *text, int size, int device);

const char *helper_cuda_error(Arena *arena, Library *cuda, int status) {
    typedef int (*GetErrorString)(int status, const char **text);
    GetErrorString describe = (GetErrorString)library_function(cuda, "cuGetErrorString");
    const char *text = NULL;
    if (!describe || describe(status, &text) != CUDA_OK || !text)
        return text_format(arena, "error %d", status);
    return text_format(arena, "error %d (%s)", status, text_shorten(arena, text_printable(arena, text), 200));
}

static const char *device_text(Arena *arena, Library *cuda, const char *function, int device) {
    GetDeviceText get = (GetDeviceText)library_function(cuda, function);
    char text[256] = "";
    return get && get(text, (int)sizeof text, device) == CUDA_OK ? answer_text(arena, text, sizeof text)
                                                                 : NULL;
}

static int attribute(Library *cuda, int which, int device) {
    typedef int (*GetAttribute)(int *value, int which, int device);
    GetAttribute get = (GetAttribute)library_function(cuda, "cuDeviceGetAttribute");
    int value = 0;
    return get && get(&value, which, device) == CUDA_OK ? value : -1;
}

static const char *device_uuid(Arena *arena, Library *cuda, int device) {
    typedef int (*GetUuid)(unsigned char bytes[16], int device);
    /* The first version gives the board's UUID under MIG too, which is what NVML lists. */
    GetUuid get = (GetUuid)helper_function(arena, cuda, "cuDeviceGetUuid cuDeviceGetUuid_v2");
    unsigned char bytes[16] = {0};
    if (!get || get(bytes, device) != CUDA_OK) return NULL;
    Buffer uuid = {.arena = arena};
    buffer_add(&uuid, "GPU-");
    for (int i = 0; i < 16; i++)
        buffer_format(&uuid, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "", bytes[i]);
    return buffer_text(&uuid);
}

static bool describe_device(Arena *arena, Library *cuda, int ordinal, Gpu *gpu) {
    typedef int (*GetDevice)(int *device, int ordinal);
    typedef int (*GetMemory)(size_t * bytes, int device);
    static const ComputeMode MODES[] = {COMPUTE_SHARED, COMPUTE_EXCLUSIVE, COMPUTE_PROHIBITED,
                                        COMPUTE_EXCLUSIVE};
    GetDevice get_device = (GetDevice)library_function(cuda, "cuDeviceGet");
    GetMemory get_memory = (GetMemory)library_function(cuda, "cuDeviceTotalMem_v2");
    int device = 0;
    size_t bytes = 0;
    if (!get_device || get_device(&device, ordinal) != CUDA_OK) return false;
    int major = attribute(cuda, ATTRIBUTE_MAJOR, device), minor = attribute(cuda, ATTRIBUTE_MINOR, device);
    int mode = attribute(cuda, ATTRIBUTE_COMPUTE_MODE, device);
    const char *address = device_text(arena, cuda, "cuDeviceGetPCIBusId", device);
    gpu->name = device_text(arena, cuda, "cuDeviceGetName", device);
    if (!gpu->name || major < 1 || major > 99 || minor < 0 || minor > 9) return false;
    gpu->sm = major * 10 + minor;
    gpu->device = known_int(ordinal);
    gpu->uuid = device_uuid(arena, cuda, device);
    if (address)
        gpu->pci =
            pattern_capture(arena, "0*([0-9a-f]{4,}:\\w\\w:\\w\\w\\.\\d)$", text_lower(arena, address));
    if (mode >= 0 && mode < (int)COUNT_OF(MODES)) gpu->compute_mode = MODES[mode];
    if (get_memory && get_memory(&bytes, device) == CUDA_OK) gpu->memory_mib = (int)(bytes >> 20 & INT32_MAX);
    return true;
}

static Library *nonsense(DriverAnswer *answer, const char *what) {
    answer->problem = what;
    answer->gpus.len = 0;
    return NULL;
}

Library *helper_ask_cuda(Arena *arena, DriverAnswer *answer) {
    typedef int (*Init)(unsigned flags);
    Library *cuda = helper_open(arena, CUDA_LIBRARY_NAME, answer);
    if (!cuda) return NULL;
    Init init = (Init)library_function(cuda, "cuInit");
    GetInt get_version = (GetInt)library_function(cuda, "cuDriverGetVersion");
    GetInt get_count = (GetInt)library_function(cuda, "cuDeviceGetCount");
    if (!init) {
        answer->library = LIBRARY_BROKEN;
        return nonsense(answer, "it has no cuInit, so it is not NVIDIA's driver library");
    }
    int number = 0, count = 0;
    answer_send(arena, answer, "cuDriverGetVersion");
    if (get_version && get_version(&number) == CUDA_OK && number < 100000)
        answer->cuda = version_from_cuda_number(number);

    answer_send(arena, answer, "cuInit");
    int status = init(0);
    answer->status = known_int(status);
    if (status != CUDA_OK) {
        answer->status_text = helper_cuda_error(arena, cuda, status);
        return NULL;
    }
    answer_send(arena, answer, "listing the GPUs");
    if (!version_known(answer->cuda))
        return nonsense(answer, text_format(arena, "gave %d as its CUDA version", number));
    if (!get_count || get_count(&count) != CUDA_OK) return nonsense(answer, "could not count the GPUs");
    if (count < 0 || count > HELPER_MAX_GPUS)
        return nonsense(answer, text_format(arena, "claimed %d GPUs", count));
    for (int ordinal = 0; ordinal < count; ordinal++)
        if (!describe_device(arena, cuda, ordinal, VEC_ADD(arena, answer->gpus)))
            return nonsense(answer,
                            text_format(arena, "gave no usable name or architecture for GPU %d", ordinal));
    return cuda;
}
