/* The frameworks and NVIDIA's wheels, by the clues of manifests/frameworks.json. */
#include "facts/python/python.h"

#include "base/path.h"
#include "base/pattern.h"

#include <string.h>

typedef struct {
    const Machine *machine;
    TextList sites;
    const char *listing; /* "name version" for each package, one a line */
} SitePackages;

/* A folder's name holds all that is needed, so no metadata is opened: NAME-VERSION.dist-info. */
static void list_site(const Machine *machine, const char *site, Buffer *listing) {
    TextList names = machine_list(machine, site);
    VEC_EACH (const Text, name, names) {
        if (!text_ends_with(*name, ".dist-info") && !text_ends_with(*name, ".egg-info")) continue;
        char *stem = text_lower(machine->arena, *name);
        *strrchr(stem, '.') = '\0';
        TextList parts = text_split(machine->arena, stem, "-");
        if (parts.len >= 2 && !strpbrk(stem, " \r\n"))
            buffer_format(listing, "%s %s\n", text_replace(machine->arena, parts.items[0], "_", "-"),
                          parts.items[1]);
    }
}

static TextList values_of(const SitePackages *installed, const char *site, FileClueList clues) {
    Arena *arena = installed->machine->arena;
    VEC_EACH (const FileClue, clue, clues) {
        TextList files = machine_glob(installed->machine, clue->file ? site : NULL, clue->file);
        const char *text = clue->file ? NULL : installed->listing;
        if (files.len)
            text = text_format(arena, "%s\n%s", files.items[0],
                               text_or(machine_text(installed->machine, files.items[0]), ""));
        TextList values = pattern_capture_all(arena, clue->pattern, text);
        if (values.len) return values;
    }
    return (TextList){0};
}

static IntList numbers_of(Arena *arena, TextList values) {
    IntList numbers = {0};
    int number = 0;
    VEC_EACH (const Text, value, values)
        if (text_to_int(*value, &number)) int_list_insert(arena, &numbers, number);
    return numbers;
}

/* Wheels write 12.8 as cu128. */
static Version cuda_of(const char *written) {
    Version cuda = version_parse(written);
    return cuda.count == 1 && cuda.parts[0] >= 90 ? version_make(cuda.parts[0] / 10, cuda.parts[0] % 10)
                                                  : cuda;
}

static void read_build(const SitePackages *installed, const char *site, const FrameworkRow *row,
                       Framework *framework) {
    TextList cuda = values_of(installed, site, row->cuda);
    framework->built_for = values_of(installed, site, row->other).len ? BUILT_FOR_OTHER
                           : values_of(installed, site, row->cpu).len ? BUILT_FOR_CPU
                           : cuda.len                                 ? BUILT_FOR_CUDA
                           : row->cpu_by_default                      ? BUILT_FOR_CPU
                                                                      : BUILT_FOR_UNKNOWN;
    if (framework->built_for != BUILT_FOR_CUDA) return;
    framework->cuda = cuda_of(cuda.items[0]);
    framework->architectures =
        numbers_of(installed->machine->arena, values_of(installed, site, row->architectures));
    framework->ptx = numbers_of(installed->machine->arena, values_of(installed, site, row->ptx));
}

static void read_framework(const SitePackages *installed, const FrameworkRow *row, Python *python) {
    Arena *arena = installed->machine->arena;
    VEC_EACH (const Text, site, installed->sites) {
        const char *path = path_join(arena, *site, row->module);
        TextList version =
            machine_has(installed->machine, path) ? values_of(installed, *site, row->version) : (TextList){0};
        if (!version.len) continue;
        Framework framework = {
            .name = row->name, .version = text_shorten(arena, version.items[0], 80), .path = path};
        read_build(installed, *site, row, &framework);
        VEC_PUSH(arena, python->frameworks, framework);
        return;
    }
}

static void read_packages(const SitePackages *installed, const char *name_pattern, Python *python) {
    /* From CUDA 13 the toolkit's wheels have no suffix, and the runtime's version tells. */
    static const char MAJOR[] = "^(?|\\S+-cu(?:da)?(\\d\\d)|nvidia-cuda-runtime (\\d+))";
    Arena *arena = installed->machine->arena;
    TextList lines =
        pattern_capture_all(arena, text_format(arena, "^(?:%s) \\S+$", name_pattern), installed->listing);
    TextList seen = {0};
    VEC_EACH (const Text, line, lines) {
        TextList words = text_split(arena, *line, " ");
        if (words.len != 2 || text_list_has(seen, words.items[0])) continue;
        VEC_PUSH(arena, seen, words.items[0]);
        VEC_PUSH(arena, python->packages,
                 ((PythonPackage){words.items[0], words.items[1], pattern_int(arena, MAJOR, *line, 0)}));
    }
}

void python_read_packages(const Machine *machine, const Interpreter *interpreter) {
    Python *python = interpreter->python;
    Buffer listing = {.arena = machine->arena};
    VEC_EACH (const Text, site, interpreter->sites) list_site(machine, *site, &listing);
    SitePackages installed = {machine, interpreter->sites, buffer_text(&listing)};
    python->has_pip = truth_of(pattern_matches("^pip ", installed.listing));
    VEC_EACH (const FrameworkRow, row, machine->manifests->frameworks.rows) {
        read_framework(&installed, row, python);
        read_packages(&installed, row->packages, python);
    }
    read_packages(&installed, "nvidia-(?:cu|nv|nccl)\\S+", python);
}
