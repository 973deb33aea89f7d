/* Lists GPUs and who uses them through NVML, as declared in nvml.h. It sees GPUs that are hidden from CUDA.
 */
#include "facts/driver/helper.h"

#include "model/cuda_status.h"

enum { MAX_PROCESSES = 256, MAX_MIG_INSTANCES = 64 };

typedef void *Device;

/* One GPU, and the library to ask about it. */
typedef struct {
    Arena *arena;
    DriverLibrary *nvml;
    Device device;
} Query;

static bool get_struct(const Query *query, const char *names, void *result) {
    return DRIVER_TRY(query->nvml, names, (Device, void *), query->device, result);
}

static bool get_two_numbers(const Query *query, const char *names, unsigned *first, unsigned *second) {
    return DRIVER_TRY(query->nvml, names, (Device, unsigned *, unsigned *), query->device, first, second);
}

static const char *get_text(const Query *query, const char *name) {
    char text[96] = "";
    if (!DRIVER_TRY(query->nvml, name, (Device, char *, unsigned), query->device, text, sizeof text))
        return NULL;
    return answer_text(query->arena, text, sizeof text);
}

static int mebibytes(uint64_t bytes) {
    return bytes >> 20 > INT32_MAX ? 0 : (int)(bytes >> 20);
}

static void add_processes(const Query *query, const char *name, Gpu *gpu) {
    /* The first version, because the later ones changed their record's size between drivers. */
    typedef struct {
        unsigned pid;
        uint64_t memory;
    } Process;
    Process processes[MAX_PROCESSES] = {{0}};
    unsigned count = MAX_PROCESSES;
    if (!DRIVER_TRY(query->nvml, name, (Device, unsigned *, Process *), query->device, &count, processes) ||
        count > MAX_PROCESSES)
        return;
    for (const Process *process = processes; process < processes + count; process++) {
        char text[256] = "";
        (void)DRIVER_CALL(query->nvml, "nvmlSystemGetProcessName", (unsigned, char *, unsigned), process->pid,
                          text, sizeof text);
        GpuProcess holder = {(int)(process->pid & INT32_MAX), answer_text(query->arena, text, sizeof text),
                             mebibytes(process->memory)};
        VEC_PUSH(query->arena, gpu->processes, holder);
    }
}

static MaybeInt count_mig_instances(const Query *query) {
    static const char GET_INSTANCE[] = "nvmlDeviceGetMigDeviceHandleByIndex";
    unsigned enabled = 0, pending = 0, slots = 0;
    if (!driver_has(query->nvml, GET_INSTANCE) ||
        !get_two_numbers(query, "nvmlDeviceGetMigMode", &enabled, &pending) || enabled != 1 ||
        !get_struct(query, "nvmlDeviceGetMaxMigDeviceCount", &slots))
        return (MaybeInt){0};
    int count = 0;
    for (unsigned slot = 0; slot < slots && slot < MAX_MIG_INSTANCES; slot++) {
        Device instance = NULL;
        count += DRIVER_TRY(query->nvml, GET_INSTANCE, (Device, unsigned, Device *), query->device, slot,
                            &instance);
    }
    return known_int(count);
}

/* Only Windows has these, and elsewhere the call fails. */
static const char *read_driver_model(const Query *query) {
    static const char *const MODELS[] = {"WDDM", "TCC", "MCDM"};
    unsigned current = 0, pending = 0;
    bool known =
        get_two_numbers(query, "nvmlDeviceGetDriverModel_v2 nvmlDeviceGetDriverModel", &current, &pending);
    return known && current < COUNT_OF(MODELS) ? MODELS[current] : NULL;
}

static MemoryHealth read_memory_health(const Query *query) {
    enum { UNCORRECTED = 1, SINCE_LOAD = 0 };
    unsigned corrected = 0, uncorrected = 0, pending = 0, failed = 0;
    uint64_t errors = 0;
    /* Ampere and later remap rows, where earlier GPUs retire pages. */
    bool known = DRIVER_TRY(query->nvml, "nvmlDeviceGetRemappedRows",
                            (Device, unsigned *, unsigned *, unsigned *, unsigned *), query->device,
                            &corrected, &uncorrected, &pending, &failed) ||
                 get_struct(query, "nvmlDeviceGetRetiredPagesPendingStatus", &pending);
    if (known && (failed || pending)) return failed ? MEMORY_REMAP_FAILED : MEMORY_RESET_PENDING;
    if (DRIVER_TRY(query->nvml, "nvmlDeviceGetTotalEccErrors", (Device, int, int, uint64_t *), query->device,
                   UNCORRECTED, SINCE_LOAD, &errors))
        return errors ? MEMORY_HAD_ERRORS : MEMORY_SOUND;
    return MEMORY_UNKNOWN;
}

static FabricState read_fabric(const Query *query) {
    enum { NOT_STARTED = 1, IN_PROGRESS, COMPLETED };
    struct {
        unsigned char cluster[16];
        int status;
        unsigned clique;
        unsigned char state;
    } info = {0};
    if (!get_struct(query, "nvmlDeviceGetGpuFabricInfo", &info)) return FABRIC_UNKNOWN;
    if (info.state == COMPLETED) return info.status == NVML_OK ? FABRIC_JOINED : FABRIC_FAILED;
    return info.state == NOT_STARTED || info.state == IN_PROGRESS ? FABRIC_WAITING : FABRIC_UNKNOWN;
}

static int get_number(const Query *query, const char *name) {
    unsigned numbers[2] = {0}; /* the utilisation has a second */
    return get_struct(query, name, numbers) && numbers[0] <= INT32_MAX ? (int)numbers[0] : 0;
}

static GpuLoad read_load(const Query *query) {
    static const struct {
        uint64_t bits;
        const char *name;
    } REASONS[] = {
        {0x2, "clock-setting"}, {0x4, "power-limit"}, {0x20 | 0x40, "heat"}, {0x80, "power-supply"}};
    uint64_t reasons = 0;
    GpuLoad load = {
        .uuid = get_text(query, "nvmlDeviceGetUUID"),
        .busy_percent = get_number(query, "nvmlDeviceGetUtilizationRates"),
        .link_generation = get_number(query, "nvmlDeviceGetMaxPcieLinkGeneration"),
        .link_width = get_number(query, "nvmlDeviceGetCurrPcieLinkWidth"),
        .max_link_width = get_number(query, "nvmlDeviceGetMaxPcieLinkWidth"),
        .power_limit_w = get_number(query, "nvmlDeviceGetEnforcedPowerLimit") / 1000,
        .default_power_limit_w = get_number(query, "nvmlDeviceGetPowerManagementDefaultLimit") / 1000,
    };
    get_struct(query, "nvmlDeviceGetCurrentClocksEventReasons nvmlDeviceGetCurrentClocksThrottleReasons",
               &reasons);
    for (size_t i = 0; i < COUNT_OF(REASONS); i++)
        if (reasons & REASONS[i].bits) VEC_PUSH(query->arena, load.slowed_by, REASONS[i].name);
    return load;
}

static void describe_device(const Query *query, Gpu *gpu) {
    struct {
        char legacy_address[16];
        unsigned domain, bus, device, id, subsystem_id;
        char address[32];
    } pci = {0};
    struct {
        uint64_t total, free, used;
    } memory = {0};
    unsigned major = 0, minor = 0;
    gpu->name = get_text(query, "nvmlDeviceGetName");
    gpu->uuid = get_text(query, "nvmlDeviceGetUUID");
    if (get_struct(query, "nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo_v2", &pci)) {
        gpu->pci = text_format(query->arena, "%04x:%02x:%02x.0", pci.domain, pci.bus, pci.device);
        gpu->pci_id = text_format(query->arena, "%04x:%04x", pci.id & 0xffff, pci.id >> 16);
    }
    if (get_two_numbers(query, "nvmlDeviceGetCudaComputeCapability", &major, &minor) && major < 100 &&
        minor < 10)
        gpu->sm = (int)(major * 10 + minor);
    if (get_struct(query, "nvmlDeviceGetMemoryInfo", &memory) && mebibytes(memory.total)) {
        gpu->memory_mib = mebibytes(memory.total);
        gpu->memory_free_mib = known_int(mebibytes(memory.free));
    }
    gpu->mig_instances = count_mig_instances(query);
    gpu->driver_model = read_driver_model(query);
    gpu->memory_health = read_memory_health(query);
    gpu->fabric = read_fabric(query);
    add_processes(query, "nvmlDeviceGetComputeRunningProcesses", gpu);
    add_processes(query, "nvmlDeviceGetGraphicsRunningProcesses", gpu);
}

static void list_devices(Query *query, bool loads, DriverAnswer *answer) {
    unsigned count = 0;
    if (!DRIVER_TRY(query->nvml, "nvmlDeviceGetCount_v2 nvmlDeviceGetCount", (unsigned *), &count)) return;
    if (count > HELPER_MAX_GPUS) {
        answer->problem = text_format(query->arena, "claimed %u GPUs", count);
        return;
    }
    for (unsigned index = 0; index < count; index++) {
        int status = DRIVER_CALL(query->nvml, "nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex",
                                 (unsigned, Device *), index, &query->device);
        if (status == NVML_OK && loads) *VEC_ADD(query->arena, answer->loads) = read_load(query);
        else if (status == NVML_OK) describe_device(query, VEC_ADD(query->arena, answer->gpus));
        else if (status == NVML_GPU_LOST || status == NVML_RESET_REQUIRED || status == NVML_UNKNOWN_ERROR)
            VEC_ADD(query->arena, answer->gpus)->lost = true;
    }
}

void helper_ask_nvml(DriverLibrary *nvml, bool loads, DriverAnswer *answer) {
    Arena *arena = nvml->arena;
    if (!driver_has(nvml, "nvmlInit_v2 nvmlInit")) {
        answer->library = LIBRARY_BROKEN;
        answer->problem = "it has no nvmlInit, so it is not NVIDIA's library";
        return;
    }
    answer_send(arena, answer, "nvmlInit");
    int status = ((int (*)(void))nvml->found)();
    answer->status = known_int(status);
    if (status != NVML_OK) {
        const char *words =
            driver_has(nvml, "nvmlErrorString") ? ((const char *(*)(int))nvml->found)(status) : NULL;
        words = text_printable(arena, text_or(words, "no description"));
        answer->status_text = text_format(arena, "error %d (%s)", status, text_shorten(arena, words, 200));
        return;
    }
    char version[96] = "";
    answer_send(arena, answer, "listing the GPUs");
    if (DRIVER_TRY(nvml, "nvmlSystemGetDriverVersion", (char *, unsigned), version, sizeof version))
        answer->version = version_parse(answer_text(arena, version, sizeof version));
    list_devices(&(Query){arena, nvml, NULL}, loads, answer);
}
