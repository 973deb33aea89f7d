#include "base/embedded.h"

typedef struct {
    const EmbeddedFile *(*provide)(void *data); /* NULL once it was called */
    void *data;
    const EmbeddedFile *files;
} Replacements;

static Replacements replacements;

static Slice find(const EmbeddedFile *files, const char *name) {
    for (const EmbeddedFile *file = files; file && file->name; file++)
        if (text_equals(file->name, name)) return file->contents;
    return (Slice){0};
}

void embedded_replace_manifests(const EmbeddedFile *(*provide)(void *data), void *data) {
    replacements = (Replacements){provide, data, NULL};
}

Slice embedded_original(const char *name) {
    return find(embedded_files, name);
}

Slice embedded_file(const char *name) {
    if (replacements.provide && text_starts_with(name, "manifests/")) {
        Replacements pending = replacements;
        replacements.provide = NULL;
        replacements.files = pending.provide(pending.data);
    }
    Slice newer = find(replacements.files, name);
    return newer.data ? newer : embedded_original(name);
}

TextList embedded_names(Arena *arena, const char *prefix) {
    TextList names = {0};
    /* Asking has any newer manifests provided. */
    embedded_file(prefix);
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (text_starts_with(file->name, prefix)) VEC_PUSH(arena, names, file->name);
    for (const EmbeddedFile *file = replacements.files; file && file->name; file++)
        if (text_starts_with(file->name, prefix)) text_list_add_new(arena, &names, file->name);
    return names;
}
