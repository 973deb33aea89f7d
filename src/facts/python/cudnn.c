/* Which cuDNN the frameworks get, on Linux. They find the wheel's libcudnn.so through their RPATH, which
 * beats every variable. That library then opens its other parts through a RUNPATH, which LD_LIBRARY_PATH
 * beats and the loader's cache does not. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "facts/loader/loader.h"

static Version version_beside(const Machine *machine, const char *library) {
    Arena *arena = machine->arena;
    const char *file = text_or(machine_resolve(machine, library), library);
    Version named = pattern_version(arena, "\\.so\\.(\\d+\\.\\d+\\.\\d+)$", file);
    if (version_known(named)) return named;
    const char *header = machine_text(
        machine, path_join(arena, path_parent(arena, path_parent(arena, file)), "include/cudnn_version.h"));
    TextList parts = pattern_capture_all(arena, "^#define CUDNN_(?:MAJOR|MINOR|PATCHLEVEL) +(\\d+)", header);
    return version_parse(text_join(arena, parts, "."));
}

static Cudnn *cudnn_at(const Machine *machine, const char *library) {
    Cudnn *cudnn = ARENA_NEW(machine->arena, Cudnn);
    *cudnn = (Cudnn){path_parent(machine->arena, library), version_beside(machine, library)};
    return cudnn;
}

/* The first part of the wheel that another copy stands before. */
static Cudnn *copy_ahead(const Machine *machine, const Cudnn *own, TextList parts) {
    TextList folders = text_split(machine->arena, machine_variable(machine, "LD_LIBRARY_PATH"), ":;");
    VEC_EACH (const Text, part, parts) {
        const char *first = machine_find_file(machine, folders, path_name(*part));
        if (!first) continue;
        Cudnn *other = cudnn_at(machine, first);
        bool same = version_known(other->version) && version_known(own->version)
                        ? version_matches(other->version, own->version)
                        : machine_info(machine, first).size == machine_info(machine, *part).size;
        return same ? NULL : other;
    }
    return NULL;
}

void find_cudnn(const Machine *machine, const Host *host, const Interpreter *interpreter) {
    Python *python = interpreter->python;
    if (host->os != OS_LINUX || !python->frameworks.len) return;
    VEC_EACH (const Text, site, interpreter->sites) {
        TextList parts = machine_glob(machine, *site, "nvidia/cudnn/lib/libcudnn_*.so.*");
        if (!parts.len) continue;
        python->has_cudnn = TRUTH_YES;
        python->cudnn = cudnn_at(machine, parts.items[0]);
        VEC_EACH (const PythonPackage, package, python->packages)
            if (!version_known(python->cudnn->version) && text_starts_with(package->name, "nvidia-cudnn-cu"))
                python->cudnn->version = version_prefix(version_parse(package->version), 3);
        python->cudnn_ahead = copy_ahead(machine, python->cudnn, parts);
        return;
    }
    python->has_cudnn = truth_of(machine_glob(machine, python->prefix, "lib/libcudnn.so.*").len ||
                                 loader_copies(machine, host, "libcudnn.so.9").len ||
                                 loader_copies(machine, host, "libcudnn.so.8").len);
}
