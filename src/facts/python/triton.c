/* What Triton needs at run time, as its runtime/build.py and backends/nvidia/driver.py look for it. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"
#include "formats/ld_cache.h"

#include <string.h>

static bool is_program(const Machine *machine, const char *name) {
    return strchr(name, '/') ? machine_info(machine, name).executable
                             : machine_find_program(machine, machine_path(machine), name) != NULL;
}

static const char *missing_header(const Machine *machine, const Interpreter *interpreter) {
    Arena *arena = machine->arena;
    const Python *python = interpreter->python;
    const char *real = machine_resolve(machine, python->path);
    const char *prefixes[] = {interpreter->base_prefix, real ? python_prefix_around(arena, real) : NULL};
    if (!real || !version_known(python->version)) return NULL;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (machine_glob(machine, prefixes[i],
                         text_format(arena, "include/python%s*/Python.h", python->version.text))
                .len)
            return NULL;
    if (machine_find_file(machine, environment_list(arena, &machine->env, "CPATH"), "Python.h") ||
        machine_find_file(machine, environment_list(arena, &machine->env, "C_INCLUDE_PATH"), "Python.h"))
        return NULL;
    return text_format(arena, "%s/include/python%s/Python.h", interpreter->base_prefix, python->version.text);
}

static TextList driver_folders(const Machine *machine) {
    Arena *arena = machine->arena;
    const char *named = python_variable(machine, "TRITON_LIBCUDA_PATH");
    TextList cached = ld_cache_lookup(arena, machine_bytes(machine, "/etc/ld.so.cache"), "libcuda.so.1"),
             folders = {0};
    if (named) VEC_PUSH(arena, folders, named);
    else
        VEC_EACH (const Text, file, cached) VEC_PUSH(arena, folders, path_parent(arena, *file));
    return folders.len ? folders : environment_list(arena, &machine->env, "LD_LIBRARY_PATH");
}

/* In Triton's own folders, or else in those that the linker searches by itself. */
static bool linker_finds(const Machine *machine, const Host *host, TextList folders, const char *name) {
    Arena *arena = machine->arena;
    const char *usual = text_format(arena, "/usr/lib/%s-linux-gnu:/usr/lib64:/usr/lib:/usr/local/lib",
                                    text_or(host->arch, "x86_64"));
    return machine_find_file(machine, folders, name) ||
           machine_find_file(machine, text_split(arena, usual, ":"), name) ||
           machine_find_file(machine, environment_list(arena, &machine->env, "LIBRARY_PATH"), name);
}

void find_triton_needs(const SitePackages *installed, const Interpreter *interpreter) {
    const Machine *machine = installed->machine;
    Arena *arena = machine->arena;
    const Framework *triton = python_framework(interpreter->python, "Triton");
    if (!triton || installed->host->os != OS_LINUX || machine->root) return;
    TritonNeeds *needs = interpreter->python->triton = ARENA_NEW(arena, TritonNeeds);
    const char *named = machine_variable(machine, "CC"),
               *ptxas = python_variable(machine, "TRITON_PTXAS_PATH");
    needs->compiler = is_program(machine, "gcc") ? "gcc" : is_program(machine, "clang") ? "clang" : NULL;
    /* CC is taken whole, so "ccache gcc" is no program. */
    needs->no_compiler = named ? !is_program(machine, named) : !needs->compiler;
    needs->missing_header = missing_header(machine, interpreter);
    needs->no_ptxas =
        !(ptxas && is_program(machine, ptxas)) && machine_has_in(machine, triton->path, "backends/nvidia") &&
        !machine_info(machine, path_join(arena, triton->path, "backends/nvidia/bin/ptxas")).executable;
    TextList folders = driver_folders(machine);
    needs->no_driver_library = python_variable(machine, "TRITON_LIBCUDA_PATH")
                                   ? !linker_finds(machine, installed->host, folders, "libcuda.so.1")
                                   : !machine_find_file(machine, folders, "libcuda.so.1");
    bool links_by_version =
        pattern_matches("^libraries = .*libcuda\\.so\\.1",
                        machine_text_in(machine, triton->path, "backends/nvidia/driver.py"));
    needs->no_link_library =
        !links_by_version && !linker_finds(machine, installed->host, folders, "libcuda.so");
}
