/* Lists GPUs and who uses them through NVML, as declared in nvml.h. It sees GPUs that are hidden from CUDA.
 */
#include "facts/driver/helper.h"

#include "model/cuda_status.h"

enum { MAX_PROCESSES = 256, MAX_MIG_INSTANCES = 64 };

typedef void *Device;
typedef int (*GetTwoNumbers)(Device device, unsigned *first, unsigned *second);
typedef int (*GetStruct)(Device device, void *result);

typedef struct {
    Arena *arena;
    Library *library;
    Device device;
} Query;

static LibraryFunction find(const Query *query, const char *names) {
    return helper_function(query->arena, query->library, names);
}

static bool get_struct(const Query *query, const char *names, void *result) {
    GetStruct get = (GetStruct)find(query, names);
    return get && get(query->device, result) == NVML_OK;
}

static bool get_two_numbers(const Query *query, const char *name, unsigned *first, unsigned *second) {
    GetTwoNumbers get = (GetTwoNumbers)find(query, name);
    return get && get(query->device, first, second) == NVML_OK;
}

static const char *get_text(const Query *query, const char *name) {
    typedef int (*GetText)(Device device, char *text, unsigned size);
    GetText get = (GetText)find(query, name);
    char text[96] = "";
    return get && get(query->device, text, sizeof text) == NVML_OK
               ? answer_text(query->arena, text, sizeof text)
               : NULL;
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
    typedef int (*GetProcesses)(Device device, unsigned *count, Process *processes);
    typedef int (*GetName)(unsigned pid, char *name, unsigned size);
    GetProcesses get = (GetProcesses)find(query, name);
    GetName get_name = (GetName)find(query, "nvmlSystemGetProcessName");
    Process processes[MAX_PROCESSES] = {{0}};
    unsigned count = MAX_PROCESSES;
    if (!get || get(query->device, &count, processes) != NVML_OK || count > MAX_PROCESSES) return;
    for (const Process *process = processes; process < processes + count; process++) {
        char text[256] = "";
        if (get_name) get_name(process->pid, text, sizeof text);
        GpuProcess holder = {(int)(process->pid & INT32_MAX), answer_text(query->arena, text, sizeof text),
                             mebibytes(process->memory)};
        VEC_PUSH(query->arena, gpu->processes, holder);
    }
}

static MaybeInt count_mig_instances(const Query *query) {
    typedef int (*GetInstance)(Device device, unsigned index, Device *instance);
    GetInstance get = (GetInstance)find(query, "nvmlDeviceGetMigDeviceHandleByIndex");
    unsigned enabled = 0, pending = 0, slots = 0;
    if (!get || !get_two_numbers(query, "nvmlDeviceGetMigMode", &enabled, &pending) || enabled != 1 ||
        !get_struct(query, "nvmlDeviceGetMaxMigDeviceCount", &slots))
        return (MaybeInt){0};
    int count = 0;
    for (unsigned slot = 0; slot < slots && slot < MAX_MIG_INSTANCES; slot++) {
        Device instance = NULL;
        count += get(query->device, slot, &instance) == NVML_OK;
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
    typedef int (*GetRows)(Device device, unsigned *corrected, unsigned *uncorrected, unsigned *pending,
                           unsigned *failed);
    typedef int (*GetErrors)(Device device, int kind, int period, uint64_t *count);
    GetRows get_rows = (GetRows)find(query, "nvmlDeviceGetRemappedRows");
    GetErrors get_errors = (GetErrors)find(query, "nvmlDeviceGetTotalEccErrors");
    unsigned corrected = 0, uncorrected = 0, pending = 0, failed = 0;
    uint64_t errors = 0;
    /* Ampere and later remap rows, where earlier GPUs retire pages. */
    bool known =
        (get_rows && get_rows(query->device, &corrected, &uncorrected, &pending, &failed) == NVML_OK) ||
        get_struct(query, "nvmlDeviceGetRetiredPagesPendingStatus", &pending);
    if (known && (failed || pending)) return failed ? MEMORY_REMAP_FAILED : MEMORY_RESET_PENDING;
    if (get_errors && get_errors(query->device, UNCORRECTED, SINCE_LOAD, &errors) == NVML_OK)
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
    typedef int (*GetCount)(unsigned *count);
    typedef int (*GetDevice)(unsigned index, Device *device);
    GetCount get_count = (GetCount)find(query, "nvmlDeviceGetCount_v2 nvmlDeviceGetCount");
    GetDevice get_device = (GetDevice)find(query, "nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex");
    unsigned count = 0;
    if (!get_count || !get_device || get_count(&count) != NVML_OK) return;
    if (count > HELPER_MAX_GPUS) {
        answer->problem = text_format(query->arena, "claimed %u GPUs", count);
        return;
    }
    for (unsigned index = 0; index < count; index++) {
        int status = get_device(index, &query->device);
        if (status == NVML_OK && loads) *VEC_ADD(query->arena, answer->loads) = read_load(query);
        else if (status == NVML_OK) describe_device(query, VEC_ADD(query->arena, answer->gpus));
        else if (status == NVML_GPU_LOST || status == NVML_RESET_REQUIRED || status == NVML_UNKNOWN_ERROR)
            VEC_ADD(query->arena, answer->gpus)->lost = true;
    }
}

void helper_ask_nvml(Arena *arena, bool loads, DriverAnswer *answer) {
    typedef int (*Init)(void);
    typedef int (*GetVersion)(char *text, unsigned size);
    typedef const char *(*ErrorString)(int status);
    Query query = {arena, helper_open(arena, NVML_LIBRARY_NAME, answer), NULL};
    if (!query.library) return;
    Init init = (Init)find(&query, "nvmlInit_v2 nvmlInit");
    GetVersion get_version = (GetVersion)find(&query, "nvmlSystemGetDriverVersion");
    ErrorString describe = (ErrorString)find(&query, "nvmlErrorString");
    if (!init) {
        answer->library = LIBRARY_BROKEN;
        answer->problem = "it has no nvmlInit, so it is not NVIDIA's library";
        return;
    }
    answer_send(arena, answer, "nvmlInit");
    int status = init();
    answer->status = known_int(status);
    if (status != NVML_OK) {
        const char *words =
            text_printable(arena, text_or(describe ? describe(status) : NULL, "no description"));
        answer->status_text = text_format(arena, "error %d (%s)", status, text_shorten(arena, words, 200));
        return;
    }
    char version[96] = "";
    answer_send(arena, answer, "listing the GPUs");
    if (get_version && get_version(version, sizeof version) == NVML_OK)
        answer->version = version_parse(answer_text(arena, version, sizeof version));
    list_devices(&query, loads, answer);
}
