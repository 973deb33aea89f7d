/* Older copies of the wheels' libraries on LD_LIBRARY_PATH. That beats a RUNPATH, through which NVIDIA's
 * libraries find each other and some frameworks find them all. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

/* nvJitLink is first, since an older one stops the import. cuDNN has its own check. */
static const struct {
    const char *library, *package;
} LIBRARIES[] = {
    {"nvJitLink", "nvjitlink"}, {"cublasLt", "cublas"},   {"cublas", "cublas"},
    {"cusparse", "cusparse"},   {"cusolver", "cusolver"}, {"cudart", "cuda-runtime"},
    {"cufft", "cufft"},         {"nvrtc", "cuda-nvrtc"},  {"nccl", "nccl"},
};

static Version wheel_version(Arena *arena, const Python *python, const char *package, int major) {
    const char *name = text_format(arena, "\\Anvidia-%s(?:-cu\\d+)?\\z", package);
    VEC_EACH (const PythonPackage, each, python->packages) {
        Version version = version_parse(each->version);
        if (pattern_matches(name, each->name) && version.parts[0] == major) return version_prefix(version, 3);
    }
    return (Version){0};
}

void find_shadowing(const Machine *machine, const Host *host, const Interpreter *interpreter) {
    Arena *arena = machine->arena;
    Python *python = interpreter->python;
    TextList folders = text_split(arena, machine_variable(machine, "LD_LIBRARY_PATH"), ":;");
    if (host->os != OS_LINUX || !python->frameworks.len || !folders.len) return;
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
        VEC_EACH (const Text, site, interpreter->sites) {
            TextList files = machine_glob(
                machine, *site, text_format(arena, "nvidia/*/lib/lib%s.so.*", LIBRARIES[i].library));
            VEC_EACH (const Text, file, files) {
                const char *first = machine_find_file(machine, folders, path_name(*file));
                if (!first) continue;
                Version version = pattern_version(arena, "\\.so\\.(\\d+\\.\\d+\\.\\d+)[.\\d]*$",
                                                  machine_resolve(machine, first));
                Version own = wheel_version(arena, python, LIBRARIES[i].package, version.parts[0]);
                if (!version_known(version) || !version_known(own) ||
                    !version_before(version, version_prefix(own, 2)))
                    continue;
                python->library_ahead = ARENA_NEW(arena, ShadowingLibrary);
                *python->library_ahead = (ShadowingLibrary){first, version, own};
                return;
            }
        }
}
