/* The frameworks and NVIDIA's wheels, by the clues of manifests/frameworks.json. */
#include "facts/python/parts.h"

#include "base/path.h"
#include "base/pattern.h"

TextList clue_values(const SitePackages *installed, const char *site, FileClueList clues) {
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
Version cuda_as_written(const char *written) {
    Version cuda = version_parse(written);
    return cuda.count == 1 && cuda.parts[0] >= 90 ? version_make(cuda.parts[0] / 10, cuda.parts[0] % 10)
                                                  : cuda;
}

static void read_build(const SitePackages *installed, const char *site, const FrameworkRow *row,
                       Framework *framework) {
    TextList cuda = clue_values(installed, site, row->cuda);
    framework->built_for = clue_values(installed, site, row->other).len ? BUILT_FOR_OTHER
                           : clue_values(installed, site, row->cpu).len ? BUILT_FOR_CPU
                           : cuda.len                                   ? BUILT_FOR_CUDA
                           : row->cpu_by_default                        ? BUILT_FOR_CPU
                                                                        : BUILT_FOR_UNKNOWN;
    if (framework->built_for != BUILT_FOR_CUDA) return;
    framework->cuda = cuda_as_written(cuda.items[0]);
    framework->architectures =
        numbers_of(installed->machine->arena, clue_values(installed, site, row->architectures));
    framework->ptx = numbers_of(installed->machine->arena, clue_values(installed, site, row->ptx));
}

static void read_framework(const SitePackages *installed, const FrameworkRow *row, Python *python) {
    Arena *arena = installed->machine->arena;
    VEC_EACH (const Text, site, installed->sites) {
        const char *path = path_join(arena, *site, row->module);
        TextList version = machine_has(installed->machine, path) ? clue_values(installed, *site, row->version)
                                                                 : (TextList){0};
        if (!version.len) continue;
        Framework framework = {.name = row->name,
                               .version = text_shorten(arena, version.items[0], 80),
                               .path = path,
                               .module = text_or(row->imported_as, row->module)};
        describe_package(installed, distribution_matching(installed, row->packages), &framework);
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

void read_frameworks(const SitePackages *installed, Python *python) {
    python->has_pip = truth_of(distribution_named(installed, "pip") != NULL);
    VEC_EACH (const FrameworkRow, row, installed->machine->manifests->frameworks.rows) {
        read_framework(installed, row, python);
        read_packages(installed, row->packages, python);
    }
    VEC_EACH (const FrameworkRow, row, installed->machine->manifests->frameworks.packages)
        read_packages(installed, row->packages, python);
    read_packages(installed, "nvidia-(?:cu|nv|nccl)\\S+", python);
}
