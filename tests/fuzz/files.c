/* What is read straight from files: an image's, as `doctor --root` finds them, and the records in a home. */
#include "base/path.h"
#include "change/journal/journal.h"
#include "facts/home/installed.h"
#include "facts/home/own.h"
#include "facts/home/repairs.h"
#include "facts/machine/detect.h"
#include "facts/python/parts.h"
#include "platform/system.h"
#include "rules/checks/judge.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char FILES[] =
    "etc/os-release etc/hostname etc/nv_tegra_release etc/ld.so.conf proc/modules proc/1/cgroup "
    "proc/sys/kernel/osrelease proc/driver/nvidia/version lib/modules/6/modules.dep "
    "sys/bus/pci/devices/0000:01:00.0/vendor sys/bus/pci/devices/0000:01:00.0/device "
    "sys/bus/pci/devices/0000:01:00.0/class opt/cuda/bin/nvcc opt/cuda/bin/nvcc.profile "
    "opt/cuda/version.json "
    "opt/cuda/version.txt opt/cuda/include/cuda_runtime.h opt/cuda/include/cuda_runtime_api.h "
    "opt/cuda/include/crt/host_config.h opt/cuda-2/bin/nvcc "
    "venv/pyvenv.cfg venv/lib/python3.12/site-packages/torch/version.py "
    "venv/lib/python3.12/site-packages/torch/__init__.py "
    "venv/lib/python3.12/site-packages/torch-2.11.0.dist-info/METADATA "
    "venv/lib/python3.12/site-packages/torch/include/ATen/cuda/CUDAConfig.h "
    "venv/lib/python3.12/site-packages/torchvision/version.py "
    "venv/lib/python3.12/site-packages/cupy/_version.py "
    "venv/lib/python3.12/site-packages/cupy/.data/_wheel.json "
    "venv/lib/python3.12/site-packages/tensorflow/python/platform/build_info.py "
    "venv/lib/python3.12/site-packages/tensorflow-2.22.0.dist-info/METADATA "
    "venv/lib/python3.12/site-packages/nvidia/cudnn/lib/libcudnn_ops.so.9 "
    "venv/lib/python3.12/site-packages/nvidia/cudnn/include/cudnn_version.h "
    "venv/lib/python3.12/site-packages/a.pth venv/lib/python3.12/site-packages/__editable___a_finder.py "
    "venv/lib/python3.12/site-packages/torch-2.11.0.dist-info/RECORD "
    "venv/lib/python3.12/site-packages/torch/lib/libtorch_global_deps.so "
    "venv/lib/python3.12/site-packages/own/_ext.so "
    "pyenv/shims/python pyenv/version pyenv/versions/3.12.1/bin/python "
    "default.json repairs.json journal/1/entry.json prefixes/1.json toolkits/12.4.1/cudaenv.json";

static Arena *lasting;
static Manifests manifests;
static const char *root, *input;

static void clean_up(void) {
    fs_remove_tree(lasting, root, NULL);
}

/* All are names of one file. */
static void lay_out(void) {
    Environment env = system_environment(lasting = arena_new());
    root = fs_make_private_folder(lasting, system_temp_folder(lasting, &env), NULL);
    if (!root || atexit(clean_up) || !manifests_load(lasting, &manifests, NULL) ||
        !fs_write(input = path_join(lasting, root, "input"), slice_of(""), NULL))
        abort();
    TextList names = text_split(lasting, FILES, " ");
    VEC_EACH (const Text, name, names) {
        const char *file = path_join(lasting, root, *name);
        if (!fs_make_folders(lasting, path_parent(lasting, file), NULL) || !fs_hard_link(input, file, NULL))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!lasting) lay_out();
    if (!fs_write(input, (Slice){(const char *)data, size}, NULL)) abort();
    Arena *arena = arena_new();
    Machine machine = {arena, &manifests, .root = root};
    Diagnosis diagnosis = {0};
    Detection detection;
    Error err;
    const char *toolkit = NULL;
    if (!detect_begin(&machine, &(DetectOptions){0}, &diagnosis.snapshot, &detection, &err)) abort();
    detect_finish(&detection);
    Interpreter interpreter;
    if (python_find(&machine, "/venv", &interpreter, &err)) {
        python_read(&machine, &diagnosis.snapshot.host, &interpreter);
        diagnosis.snapshot.python = interpreter.python;
    }
    scan_sources(&machine, "/venv/lib/python3.12/site-packages", "torch", size % 2);
    python_find(&machine, "/pyenv/shims/python", &(Interpreter){0}, &err);
    judge(arena, &manifests, &diagnosis);
    default_read(arena, root, &toolkit, &err);
    repairs_read(arena, root, &(RepairList){0}, &err);
    journal_read(arena, root, 1, &(Entry){0}, &err);
    installed_list(arena, root);
    arena_free(arena);
    return 0;
}
