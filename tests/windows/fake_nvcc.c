/* Stands in for nvcc.exe and ptxas.exe of the release in its version resource. It refuses what they and MSVC
 * are known to refuse, notes how it was called, and "builds" a copy of the program named by FAKE_PROBES. */
#include "base/path.h"
#include "base/pattern.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/windows_only.h"

#include <stdlib.h>

static Arena *arena;
static Environment env;

static _Noreturn void refuse(const char *message) {
    puts(message);
    exit(1);
}

static const char *text_at(const char *folder, const char *file) {
    Slice contents = {0};
    fs_read(arena, path_join(arena, folder, file), 1 << 20, &contents, NULL);
    return contents.data;
}

static const char *find_cl(void) {
    TextList folders = environment_list(arena, &env, "PATH");
    VEC_EACH (const Text, folder, folders)
        if (fs_info(path_join(arena, *folder, "cl.exe")).kind == FILE_REGULAR) return *folder;
    refuse("nvcc fatal   : Cannot find compiler 'cl.exe' in PATH");
}

static void apply_gates(const char *root, Version cuda, const char *cl_folder) {
    Version cl = file_version(arena, path_join(arena, cl_folder, "cl.exe"));
    int msc_ver = cl.parts[0] * 100 + cl.parts[1];
    const char *guard =
        text_or(text_at(root, "include/crt/host_config.h"), text_at(root, "include/host_config.h"));
    if (msc_ver < pattern_int(arena, "< (\\d+)", guard, 0) ||
        msc_ver > pattern_int(arena, "> (\\d+)", guard, 9999) ||
        msc_ver >= pattern_int(arena, ">= (\\d+)", guard, 9999))
        refuse("host_config.h(153): fatal error C1189: #error:  -- unsupported Microsoft Visual Studio "
               "version!");
    if (text_equals(path_name(cl_folder), "x86"))
        refuse("nvcc error   : 'cudafe++' died with status 0xC0000005 (ACCESS_VIOLATION)");
    if (cl.parts[0] >= 19 &&
        fs_info("C:\\Program Files (x86)\\Windows Kits\\10\\Include").kind != FILE_FOLDER)
        refuse("crtdefs.h(10): fatal error C1083: Cannot open include file: 'corecrt.h': No such file or "
               "directory");
    if (version_before(cuda, pattern_version(arena, "CUDA ([\\d.]+)",
                                             text_at(cl_folder, "../../../include/yvals_core.h"))))
        refuse("yvals_core.h(888): error: static assertion failed with \"error STL1002: Unexpected compiler "
               "version\"");
}

int main(int argc, char **argv) {
    arena = arena_new();
    TextList arguments = system_start(arena, argc, argv);
    env = system_environment(arena);
    const char *self = system_own_program(arena), *temp = system_temp_folder(arena, &env);
    Version cuda = version_prefix(file_version(arena, self), 3);
    if (text_list_has(arguments, "--version") || text_list_has(arguments, "--help")) {
        printf("Cuda compilation tools, release %s, V%s\n", version_prefix(cuda, 2).text,
               cuda.parts[0] < 5 ? "0.2.1221" : cuda.text);
        return 0;
    }
    if (!text_list_has(arguments, "-o")) refuse("nvcc fatal   : Unknown option");
    /* The real one looks for its toolkit by the name that it was started with. */
    const char *paths = text_format(arena, "%s %s", arguments.items[0], temp);
    if (pattern_matches("[\\x80-\\xFF]", paths))
        refuse("nvcc fatal   : Could not open output file 'tmpxft_0000010c_0000000a'");

    const char *cl_folder = find_cl();
    fs_write("C:\\nvcc.log",
             slice_of(text_format(arena, "%s\n%s\n", cl_folder, text_join(arena, arguments, " "))), NULL);
    apply_gates(path_parent(arena, path_parent(arena, self)), cuda, cl_folder);
    Slice program = slice_of("a program");
    if (environment_get(&env, "FAKE_PROBES"))
        fs_read(arena, environment_get(&env, "FAKE_PROBES"), 1 << 24, &program, NULL);
    return !fs_write(arguments.items[arguments.len - 1], program, NULL);
}
