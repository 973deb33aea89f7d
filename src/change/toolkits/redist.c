#include "change/toolkits/redist.h"

#include "base/pattern.h"
#include "base/record.h"

#include <stdlib.h>

enum { MAX_LISTED_FILES = 4096 };

static int oldest_first(const void *first, const void *second) {
    const RedistFile *a = first, *b = second;
    int order = version_compare(a->version, b->version);
    return order ? order : version_compare(a->cuda, b->cuda);
}

RedistFiles redist_listing(Arena *arena, const char *listing) {
    TextList mentions =
        pattern_capture_all(arena, "\\bredistrib_[\\d.]{1,40}(?:-cuda[\\d.]{1,9})?\\.json\\b", listing);
    TextList names = {0};
    VEC_EACH (const Text, name, mentions)
        if (names.len < MAX_LISTED_FILES) text_list_add_new(arena, &names, *name);
    RedistFiles files = {0};
    VEC_EACH (const Text, name, names) {
        RedistFile file = {*name, pattern_version(arena, "_([\\d.]+)(?:-|\\.json)", *name),
                           pattern_version(arena, "-cuda([\\d.]+)\\.json", *name)};
        if (version_known(file.version)) VEC_PUSH(arena, files, file);
    }
    if (files.len) qsort(files.items, files.len, sizeof *files.items, oldest_first);
    return files;
}

static const json_t *archive_of(Arena *arena, const json_t *component, const char *platform, Version cuda) {
    const json_t *archive = json_object_get(component, platform);
    if (!archive && text_starts_with(platform, "linux")) archive = json_object_get(component, "linux-all");
    if (!archive || json_object_get(archive, "relative_path")) return archive;
    const json_t *exact =
        json_object_get(archive, text_format(arena, "cuda%d.%d", cuda.parts[0], cuda.parts[1]));
    return exact ? exact : json_object_get(archive, text_format(arena, "cuda%d", cuda.parts[0]));
}

bool redist_parse(Arena *arena, Slice json, const char *platform, Version cuda, PackageList *packages,
                  Error *err) {
    json_t *document = json_parse(json, err);
    bool ok = document && (json_is_object(document) || error_set(err, ERR_INPUT, "it is not a JSON object"));
    for (void *at = json_object_iter(document); at; at = json_object_iter_next(document, at)) {
        const json_t *component = json_object_iter_value(at),
                     *archive = archive_of(arena, component, platform, cuda);
        if (!archive) continue;
        VEC_PUSH(arena, *packages,
                 ((Package){.kind = PACKAGE_NVIDIA,
                            .name = text_copy(arena, json_object_iter_key(at)),
                            .version = json_text_at(arena, component, "version"),
                            .licence = json_text_at(arena, component, "license"),
                            .path = json_text_at(arena, archive, "relative_path"),
                            .sha256 = text_lower(arena, text_or(json_text_at(arena, archive, "sha256"), "")),
                            .size = json_bytes(json_object_get(archive, "size"))}));
    }
    json_decref(document);
    return ok;
}
