#include "facts/loader/needed_libraries.h"

#include "base/path.h"
#include "facts/loader/loader.h"
#include "facts/machine/toolkit.h"

const char *library_in_toolkits(const Machine *machine, const char *name) {
    static const char *const FOLDERS[] = {"lib64", "lib", "bin", "bin/x64", "extras/CUPTI/lib64"};
    TextList places = toolkit_default_places(machine), others = toolkit_other_places(machine), folders = {0};
    VEC_EACH (const Text, place, others) VEC_PUSH(machine->arena, places, *place);
    VEC_EACH (const OwnToolkit, own, machine->own_toolkits) VEC_PUSH(machine->arena, places, own->path);
    const char *nvcc = machine_find_program(machine, machine_path(machine), "nvcc");
    if (nvcc)
        VEC_PUSH(machine->arena, places, path_parent(machine->arena, path_parent(machine->arena, nvcc)));
    VEC_EACH (const Text, place, places) {
        /* A link such as /usr/local/cuda may lead to another release tomorrow. */
        const char *toolkit = machine_resolve(machine, *place);
        for (size_t i = 0; toolkit && i < COUNT_OF(FOLDERS); i++)
            VEC_PUSH(machine->arena, folders, path_join(machine->arena, toolkit, FOLDERS[i]));
    }
    return machine_find_file(machine, folders, name);
}

static void list_needs(Arena *arena, const BinaryKnowledge *knowledge, const Binary *whole,
                       const Binary *file, NeededLibraries *all) {
    VEC_EACH (const Text, name, file->needs) {
        const CudaLibrary *library = cuda_library_named(arena, knowledge, *name);
        if (!library) continue;
        bool settled = false;
        VEC_EACH (const NeededLibrary, earlier, *all) settled |= text_equals_nocase(earlier->name, *name);
        VEC_EACH (const Binary, member, whole->members)
            settled = settled || text_equals_nocase(path_name(member->path), *name);
        if (!settled) VEC_PUSH(arena, *all, ((NeededLibrary){.name = *name, .library = library}));
    }
}

static NeededLibrary *row_for(Arena *arena, NeededLibraries *all, const char *name) {
    VEC_EACH (NeededLibrary, needed, *all)
        if (text_equals_nocase(needed->name, name)) return needed;
    NeededLibrary *added = VEC_ADD(arena, *all);
    added->name = name;
    return added;
}

NeededLibraries needed_libraries(const Machine *machine, const Host *host, const BinaryKnowledge *knowledge,
                                 const Binary *binary) {
    Arena *arena = machine->arena;
    NeededLibraries all = {0};
    list_needs(arena, knowledge, binary, binary, &all);
    VEC_EACH (const Binary, member, binary->members) list_needs(arena, knowledge, binary, member, &all);
    if (!host || host->os != binary->os || !text_equals(host->arch, binary->arch) || binary->members.len)
        return all;
    Loader loader = {machine, .host = host};
    const Loaded *own = loader_start(&loader, binary->path);
    for (size_t i = 1; i < loader.all.len; i++) {
        const Loaded *one = loader.all.items[i];
        const CudaLibrary *library = cuda_library_named(arena, knowledge, path_name(one->name));
        bool found = one->library.file && !one->library.problem;
        /* What else a library lacks, the program that loads it may bring. */
        if (!library && (found || binary->kind != BINARY_PROGRAM)) continue;
        NeededLibrary *needed = row_for(arena, &all, one->name);
        if (needed->found == TRUTH_NO) continue;
        needed->library = library;
        needed->found = truth_of(found);
        needed->needed_by = one->importer && one->importer != own ? path_name(one->importer->name) : NULL;
        if (one->library.problem)
            needed->problem = text_format(arena, "%s: %s", one->library.path, one->library.problem);
        if (found) needed->path = path_clean(arena, one->library.path);
        else if (library && !library->driver) needed->path = library_in_toolkits(machine, one->name);
    }
    return all;
}
