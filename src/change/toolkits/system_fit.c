/* Conda's compiler and libraries expect a conda environment around them. This makes them work with the
 * system's headers and libraries instead. */
#include "change/toolkits/staging.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/fs.h"

#include <string.h>

/* A library's symbol versions are named near its start. */
enum { MAX_SPECS_BYTES = 1 << 20, VERSION_NAMES_WITHIN = 4 << 20 };

static const char RUNTIME[] = "libstdc++.so.6", REFERENCE[] = "needs-libstdc++.o", FOR_PROGRAMS[] = "runtime";

const char *specs_word(Arena *arena, const char *path) {
    return text_replace(arena, text_replace(arena, path, "%", "%%"), " ", "\\ ");
}

/* Where any distribution may keep its libraries. Those that it lacks do no harm. */
static TextList system_folders(Arena *arena, const char *multiarch) {
    return text_split(
        arena, text_format(arena, "/usr/lib/%s /lib/%s /usr/lib64 /lib64 /usr/lib", multiarch, multiarch),
        " ");
}

/* The C library's headers stay the sysroot's, which the toolkit can parse, and the system's come after them.
 * Programs link to the system's C library, as its other libraries did; the sysroot's serves only where the
 * system has none to link to. GCC's own libstdc++ comes first, since the system's may be older. */
static bool extend_specs(Arena *arena, const char *specs, const char *gcc, const char *multiarch,
                         Error *err) {
    /* %R is the sysroot, which GCC finds from its own place. So the toolkit can be moved. */
    const char *own =
        text_format(arena, "%%{-sysroot*:%s;:%%R/../..}/%s", specs_word(arena, gcc), FOR_PROGRAMS);
    const char *system = text_join(arena, system_folders(arena, multiarch), ":");
    Buffer text = {.arena = arena};
    Slice old;
    if (!fs_read(arena, specs, MAX_SPECS_BYTES, &old, err)) return false;
    const char *run_path = text_format(arena, "-rpath %s/lib", specs_word(arena, gcc));
    buffer_format(&text, "%s%s",
                  text_replace(arena, old.data, run_path, text_format(arena, "-rpath %s", own)),
                  text_ends_with(old.data, "\n\n") ? "" : "\n");
    buffer_format(&text, "*self_spec:\n+ %%{!-sysroot*:-B/usr/lib/%s/ -B/usr/lib64/}\n\n", multiarch);
    /* CMake hands this compiler's library folders to the system's, which cannot link from the sysroot's. So
     * where the system has a C library, they give way to a path that is no folder. */
    buffer_add(&text, "*startfile_prefix_spec:\n%{-sysroot*:/lib/ /usr/lib/;:");
    for (int i = 0; i < 2; i++)
        buffer_format(&text, " %%:if-exists-else(/usr/lib/%s/crt1.o %%:if-exists-else(/usr/lib64/crt1.o %s))",
                      multiarch, i ? "/usr/lib/" : "/lib/");
    buffer_add(&text, "}\n\n");
    buffer_format(&text,
                  "*cpp_unique_options:\n+ %%{!nostdinc:%%{!-sysroot*:-idirafter /usr/local/include "
                  "-idirafter /usr/include/%s -idirafter /usr/include}}\n\n",
                  multiarch);
    buffer_format(&text,
                  "*link_libgcc:\n-L%s %%{!-sysroot*:-L/usr/local/lib64 -L/usr/local/lib} %%D -rpath-link %s "
                  "%%{!-sysroot*:-L/usr/lib -rpath-link /usr/local/lib64:/usr/local/lib:%s}\n\n",
                  own, own, system);
    return fs_write(specs, slice_of(buffer_text(&text)), err);
}

static bool has_versions(Arena *arena, Slice runtime, Slice library, const char *family) {
    const char *end =
        library.data + (library.len < VERSION_NAMES_WITHIN ? library.len : VERSION_NAMES_WITHIN);
    for (const char *at = library.data; (at = slice_find((Slice){at, (size_t)(end - at)}, family)); at++) {
        const char *stop = memchr(at, '\0', (size_t)(end - at));
        const char *name = stop ? slice_copy(arena, (Slice){at, (size_t)(stop - at)}) : "";
        if (pattern_matches("\\A[A-Z]+_[\\d.]+\\z", name) && !slice_find(runtime, name)) return false;
    }
    return true;
}

static bool system_runtime_serves(Arena *arena, const char *path, const char *multiarch) {
    TextList folders = system_folders(arena, multiarch);
    Slice runtime, library;
    VEC_EACH (const Text, folder, folders) {
        if (!fs_map(path_join(arena, *folder, RUNTIME), &runtime)) continue;
        bool serves = fs_map(path, &library);
        if (serves) {
            serves = has_versions(arena, runtime, library, "GLIBCXX_") &&
                     has_versions(arena, runtime, library, "CXXABI_");
            fs_unmap(library);
        }
        fs_unmap(runtime);
        return serves;
    }
    return false;
}

static void put(char *at, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++) at[i] = (char)(value >> 8 * i);
}

/* An ELF object that holds nothing but a reference to the runtime. Without one, --as-needed drops our runtime
 * from a program that uses no C++ itself, and the linker then checks the library against the system's. */
static bool write_reference(const char *path, const char *library, Error *err) {
    static const char NAMES[] = "\0__cxa_throw\0.strtab\0.symtab\0.note.GNU-stack";
    enum { HEADER = 64, STRINGS = 64, SYMBOLS = 112, SYMBOL = 24, SECTIONS = 160, SECTION = 64 };
    static const struct {
        unsigned name, type, offset, size, link, entry_size;
    } ROWS[] = {{0},
                {13, 3, STRINGS, sizeof NAMES, 0, 0},
                {21, 2, SYMBOLS, 2 * SYMBOL, 1, SYMBOL},
                {29, 1, STRINGS, 0, 0, 0}};
    char object[SECTIONS + COUNT_OF(ROWS) * SECTION] = "\177ELF\2\1\1";
    Slice like;
    if (fs_map(library, &like)) {
        if (like.len >= HEADER) {
            memcpy(object + 18, like.data + 18, 6); /* e_machine and e_version */
            memcpy(object + 48, like.data + 48, 4); /* e_flags */
        }
        fs_unmap(like);
    }
    put(object + 16, 1, 2); /* ET_REL */
    put(object + 40, SECTIONS, 8);
    put(object + 52, HEADER, 2);
    put(object + 58, SECTION, 2);
    put(object + 60, COUNT_OF(ROWS), 2);
    put(object + 62, 1, 2); /* the section that has the names */
    memcpy(object + STRINGS, NAMES, sizeof NAMES);
    put(object + SYMBOLS + SYMBOL, 1, 4);
    put(object + SYMBOLS + SYMBOL + 4, 0x10, 1); /* global, and undefined */
    for (size_t i = 1; i < COUNT_OF(ROWS); i++) {
        char *section = object + SECTIONS + i * SECTION;
        put(section, ROWS[i].name, 4);
        put(section + 4, ROWS[i].type, 4);
        put(section + 24, ROWS[i].offset, 8);
        put(section + 32, ROWS[i].size, 8);
        put(section + 40, ROWS[i].link, 4);
        put(section + 44, ROWS[i].link, 4); /* of the symbols, the first global one is also number 1 */
        put(section + 56, ROWS[i].entry_size, 8);
    }
    return fs_write(path, (Slice){object, sizeof object}, err);
}

static bool link_anew(Arena *arena, const char *target, const char *path, Error *err) {
    return fs_remove_tree(arena, path, err) && fs_symlink(target, path, err);
}

/* GCC's lib folder also has libraries for its own tools, such as zlib, which must not replace the system's in
 * programs. Those get a folder of links to the rest. */
static bool link_for_programs(Arena *arena, const char *gcc, const char *tool_libraries, Error *err) {
    const char *lib = path_join(arena, gcc, "lib"), *folder = path_join(arena, gcc, FOR_PROGRAMS);
    TextList names = fs_list(arena, lib);
    bool ok = fs_make_folders(arena, folder, err);
    VEC_EACH (const Text, name, names) {
        if (!ok || !pattern_matches("\\Alib.*\\.so(?:\\.\\d+)?\\z", *name)) continue;
        if (!tool_libraries || !pattern_matches(tool_libraries, *name))
            ok = link_anew(arena, path_join(arena, "../lib", *name), path_join(arena, folder, *name), err);
        else if (text_ends_with(*name, ".so")) ok = fs_remove_tree(arena, path_join(arena, lib, *name), err);
    }
    return ok;
}

/* The system's compiler links what nvcc compiled in a project that has C++ files too. Where its libstdc++ is
 * too old for that, it finds the newer one beside CUDA's libraries, and so do the programs. */
static bool share_runtime(Arena *arena, const char *folder, const char *gcc, Error *err) {
    const char *lib = path_join(arena, folder, "lib");
    return fs_make_folders(arena, lib, err) &&
           link_anew(arena, text_format(arena, "../%s/lib/%s", gcc, RUNTIME), path_join(arena, lib, RUNTIME),
                     err) &&
           link_anew(arena, RUNTIME, path_join(arena, lib, "libstdc++.so"), err);
}

/* The newer runtime goes beside the library that needs it, but under no name that a linker looks for. A
 * linker script in place of the library's own link adds it to just the programs that use the library. */
static bool lend_runtime(Arena *arena, const Catalogue *catalogue, const InstallPlan *plan,
                         const char *folder, const char *library, Error *err) {
    const char *link = path_join(arena, folder, library), *target = fs_read_link(arena, link);
    const char *runtime = text_format(arena, "%s/lib/%s", catalogue->gcc.folder, RUNTIME);
    if (!target || (fs_info(path_join(arena, folder, runtime)).kind != FILE_REGULAR &&
                    fs_info(path_join(arena, plan->destination, runtime)).kind != FILE_REGULAR))
        return true;
    const char *beside = path_join(arena, path_parent(arena, link), RUNTIME);
    /* The linker looks beside the script or, before binutils 2.35, in the folders of -L. */
    const char *script = text_format(arena, "/* GNU ld script */\nINPUT(\"%s\" \"%s\" \"../%s\")\n",
                                     REFERENCE, target, runtime);
    const char *reference = path_join(arena, path_parent(arena, link), REFERENCE);
    return fs_remove_tree(arena, reference, err) && write_reference(reference, link, err) &&
           link_anew(arena, path_join(arena, "..", runtime), beside, err) &&
           fs_remove_tree(arena, link, err) && fs_write(link, slice_of(script), err);
}

bool fit_to_system(Arena *arena, const Catalogue *catalogue, const InstallPlan *plan, const char *folder,
                   Error *err) {
    const Receipt *receipt = &plan->receipt;
    const Platform *platform = catalogue_platform(arena, catalogue, receipt->platform, NULL, err);
    if (!platform || !platform->gcc) return true;
    const char *triple = pattern_capture(arena, "([^/]+)-g\\+\\+\\z", platform->gcc);
    const char *multiarch = text_replace(arena, triple, "-conda", ""), *gcc = catalogue->gcc.folder;
    const char *specs =
        text_format(arena, "%s/%s/lib/gcc/%s/%s/specs", folder, gcc, triple, receipt->compiler_version.text);
    if (fs_info(specs).kind == FILE_REGULAR &&
        !(extend_specs(arena, specs, path_join(arena, plan->destination, gcc), multiarch, err) &&
          link_for_programs(arena, path_join(arena, folder, gcc), catalogue->gcc.tool_libraries, err)))
        return false;
    const char *own_runtime = path_join(arena, path_parent(arena, specs), RUNTIME);
    if (fs_info(own_runtime).kind == FILE_REGULAR &&
        (plan->is_foreign || !system_runtime_serves(arena, own_runtime, multiarch)) &&
        !share_runtime(arena, folder, gcc, err))
        return false;
    VEC_EACH (const Component, component, catalogue->components)
        if (component->library && receipt->source == SOURCE_CONDA &&
            (plan->is_foreign ||
             !system_runtime_serves(arena, path_join(arena, folder, component->library), multiarch)) &&
            !lend_runtime(arena, catalogue, plan, folder, component->library, err))
            return false;
    return true;
}
