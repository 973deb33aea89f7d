#include "facts/home/settings_file.h"

#include "base/path.h"
#include "formats/condarc.h"
#include "platform/fs.h"

#include <string.h>

typedef enum { VALUE_PATH, VALUE_PATH_OR_ADDRESS, VALUE_TEXT, VALUE_SWITCH } ValueKind;

static const struct {
    const char *name;
    size_t offset;
    ValueKind kind;
} KEYS[] = {
    {"home", offsetof(Settings, home), VALUE_PATH},
    {"mirror", offsetof(Settings, mirror), VALUE_PATH_OR_ADDRESS},
    {"channel", offsetof(Settings, channel), VALUE_PATH_OR_ADDRESS},
    {"proxy", offsetof(Settings, proxy), VALUE_TEXT},
    {"ca-file", offsetof(Settings, ca_file), VALUE_PATH},
    {"manifest-source", offsetof(Settings, manifest_source), VALUE_PATH_OR_ADDRESS},
    {"manifest-key", offsetof(Settings, manifest_key), VALUE_TEXT},
    {"library-path", offsetof(Settings, library_path), VALUE_SWITCH},
};

/* A '#' starts a comment only after a space, since addresses and passwords hold them. */
static const char *bare_value(Arena *arena, const char *written) {
    const char *value = text_trim(arena, written);
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    if (closing) return text_between(arena, value + 1, closing);
    size_t len = 0;
    while (written[len] && !(written[len] == '#' && len && strchr(" \t", written[len - 1]))) len++;
    return text_trim(arena, slice_copy(arena, (Slice){written, len}));
}

static const char *anchored(Arena *arena, const char *path, const char *folder, const char *user_folder) {
    if (user_folder && (text_starts_with(path, "~/") || text_starts_with(path, "~\\")))
        return path_join(arena, user_folder, path + 2);
    return path_from(arena, folder, path);
}

static bool parse_line(Arena *arena, const char *line, const char *folder, const char *user_folder,
                       Settings *settings, Error *err) {
    const char *equals = line + strcspn(line, "=:");
    /* The line is not quoted, since it may hold a proxy's password. */
    if (*equals != '=') return error_set(err, ERR_INPUT, "should read 'name = value'");
    const char *written = text_trim(arena, text_between(arena, line, equals));
    const char *name = text_replace(arena, text_lower(arena, written), "_", "-");
    const char *value = bare_value(arena, equals + 1);
    if (text_equals(name, "schema"))
        return text_equals(value, "1") ||
               error_set(err, ERR_INPUT, "asks for schema %s, and this cudaenv knows only 1",
                         text_shorten(arena, value, 20));
    TextList names = {0};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        VEC_PUSH(arena, names, KEYS[i].name);
        if (!text_equals(name, KEYS[i].name)) continue;
        if (KEYS[i].kind == VALUE_SWITCH && *value && !text_equals(value, "0") && !text_equals(value, "1"))
            return error_set(err, ERR_INPUT, "should set %s to 0 or 1", name);
        bool is_path = KEYS[i].kind == VALUE_PATH ||
                       (KEYS[i].kind == VALUE_PATH_OR_ADDRESS && !text_contains(value, "://"));
        /* A channel may go by its name, unless a folder has that name. */
        if (text_equals(name, "channel") && is_channel_name(value))
            is_path = fs_info(path_join(arena, folder, value)).kind == FILE_FOLDER;
        Text *slot = (Text *)(void *)((char *)settings + KEYS[i].offset);
        *slot = !*value ? NULL : is_path ? anchored(arena, value, folder, user_folder) : value;
        return true;
    }
    const char *near = text_nearest(name, names);
    error_set(err, ERR_INPUT, "has the unknown setting '%s'", text_shorten(arena, written, 40));
    return near ? error_remedy(err, "did you mean %s?", near)
                : error_remedy(err, "the settings are %s", text_join(arena, names, ", "));
}

bool settings_file_parse(Arena *arena, const char *text, const char *folder, const char *user_folder,
                         Settings *settings, Error *err) {
    /* Text pasted from a web page brings no-break spaces. */
    text = text_replace(arena, text, "\xC2\xA0", " ");
    for (int number = 1; *text; number++) {
        size_t len = strcspn(text, "\r\n");
        const char *line = text_trim(arena, slice_copy(arena, (Slice){text, len}));
        text += len + (text_starts_with(text + len, "\r\n") ? 2 : text[len] != '\0');
        Error why;
        if (!*line || *line == '#' || parse_line(arena, line, folder, user_folder, settings, &why)) continue;
        error_set(err, ERR_INPUT, "line %d %s", number, why.cause);
        return error_remedy(err, "%s", why.remedy);
    }
    return true;
}
