#include "platform/library.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/win32/win32.h"

const char CUDA_LIBRARY_NAME[] = "nvcuda.dll", NVML_LIBRARY_NAME[] = "nvml.dll";

/* Only the driver's own folders: a DLL of that name in Downloads, beside us, must not be run. */
static const char *find_library(Arena *arena, const char *name) {
    if (path_is_absolute(name)) return name;
    const char *path = path_join(arena, win32_system_folder(arena), name);
    Environment env = system_environment(arena);
    const char *programs = environment_get(&env, "ProgramFiles");
    if (fs_info(path).kind != FILE_ABSENT || !programs || !text_equals(name, NVML_LIBRARY_NAME)) return path;
    /* Its place before the DCH drivers. */
    return path_join(arena, programs, "NVIDIA Corporation/NVSMI/nvml.dll");
}

Library *library_open(const char *name, Error *err) {
    Arena *scratch = arena_new();
    const char *path = find_library(scratch, name);
    HMODULE module = LoadLibraryExW(wide_path(scratch, path), NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    DWORD failure = GetLastError();
    /* A missing dependency gives the same code as a missing library. */
    if (!module && fs_info(path).kind == FILE_ABSENT) error_set(err, ERR_NOT_FOUND, "%s was not found", name);
    else if (!module) error_set(err, ERR_FAILED, "%s: %s", path, win32_error_text(scratch, failure));
    arena_free(scratch);
    return (Library *)module;
}

LibraryFunction library_function(Library *library, const char *name) {
    return (LibraryFunction)GetProcAddress((HMODULE)library, name);
}

const char *library_path(Arena *arena, Library *library) {
    return win32_module_path(arena, (HMODULE)library);
}
