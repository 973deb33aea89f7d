#include "facts/home/settings.h"

#include "base/path.h"
#include "facts/home/conda_tool.h"
#include "formats/condarc.h"
#include "platform/fs.h"
#include "platform/sharing.h"
#include "platform/system.h"
#include "platform/text_file.h"

#include <string.h>

enum { MAX_SETTINGS_BYTES = 256 * 1024 };

static const char SETTINGS_FILE[] = "cudaenv/settings.conf";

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

static const char *variable(const Environment *env, const char *name) {
    return text_or(environment_get(env, name), NULL);
}

/* The XDG specification has relative paths ignored. */
static const char *folder_variable(const Environment *env, const char *name) {
    const char *folder = variable(env, name);
    return folder && path_is_absolute(folder) ? folder : NULL;
}

static const char *inside(Arena *arena, const char *folder, const char *tail) {
    return folder ? path_join(arena, folder, tail) : NULL;
}

const char *settings_user_folder(const Environment *env) {
    const char *folder = folder_variable(env, env->windows ? "USERPROFILE" : "HOME");
    Arena *scratch = arena_new();
    if (fs_unsafe_for_root(scratch, folder)) folder = fs_roots_own_folder();
    arena_free(scratch);
    return folder;
}

static const char *xdg_folder(Arena *arena, const Environment *env, const char *name, const char *usual) {
    const char *named = folder_variable(env, name);
    return named && !fs_unsafe_for_root(arena, named) ? named
                                                      : inside(arena, settings_user_folder(env), usual);
}

const char *settings_config_folder(Arena *arena, const Environment *env) {
    return env->windows ? folder_variable(env, "APPDATA")
                        : xdg_folder(arena, env, "XDG_CONFIG_HOME", ".config");
}

static const char *system_file(Arena *arena, const Environment *env) {
    if (env->windows) return inside(arena, folder_variable(env, "ProgramData"), SETTINGS_FILE);
    TextList folders = environment_list(arena, env, "XDG_CONFIG_DIRS");
    VEC_EACH (const Text, folder, folders) {
        const char *file = path_join(arena, *folder, SETTINGS_FILE);
        if (path_is_absolute(file) && fs_info(file).kind == FILE_REGULAR && !fs_unsafe_for_root(arena, file))
            return file;
    }
    return path_join(arena, "/etc", SETTINGS_FILE);
}

static bool read_file(Arena *arena, const Environment *env, const char *file, Settings *settings,
                      Error *err) {
    /* A folder on the way that is closed to us, as after su, is no fault of a settings file. */
    if (!file || fs_info(file).kind <= FILE_DENIED) return true;
    Slice text;
    if (text_file_read(arena, file, MAX_SETTINGS_BYTES, &text, err) &&
        settings_file_parse(arena, text.data, path_parent(arena, file), settings_user_folder(env), settings,
                            err))
        return true;
    err->kind = ERR_INPUT;
    return error_context(err, "%s", file);
}

static bool place_home(Arena *arena, const Environment *env, Settings *settings, Error *err) {
    const char *home = text_or(variable(env, "CUDAENV_HOME"), settings->home);
    if (home && !path_is_absolute(home)) home = inside(arena, system_working_folder(arena), home);
    if (!home && env->windows) home = inside(arena, folder_variable(env, "LOCALAPPDATA"), "cudaenv");
    settings->home = home ? path_clean(arena, home)
                          : inside(arena, xdg_folder(arena, env, "XDG_DATA_HOME", ".local/share"), "cudaenv");
    if (!settings->home) {
        error_set(err, ERR_NOT_FOUND, "%s does not name your folder", env->windows ? "LOCALAPPDATA" : "HOME");
        return error_remedy(err, "set it, or set CUDAENV_HOME");
    }
    const char *caches = home ? NULL : xdg_folder(arena, env, "XDG_CACHE_HOME", ".cache");
    settings->cache =
        caches ? path_join(arena, caches, "cudaenv") : sharing_private_folder(arena, settings->home, "cache");
    if (fs_unsafe_for_root(arena, settings->cache))
        settings->cache = path_join(arena, fs_roots_own_folder(), ".cache/cudaenv");
    return true;
}

bool settings_load(Arena *arena, const Environment *env, Settings *settings, Error *err) {
    *settings = (Settings){0};
    const char *user_file = inside(arena, settings_config_folder(arena, env), SETTINGS_FILE);
    if (!read_file(arena, env, system_file(arena, env), settings, err) ||
        !read_file(arena, env, user_file, settings, err))
        return false;
    settings->mirror = text_or(variable(env, "CUDAENV_MIRROR"), settings->mirror);
    settings->channel = text_or(variable(env, "CUDAENV_CONDA_CHANNEL"), settings->channel);
    settings->manifest_source = text_or(variable(env, "CUDAENV_MANIFEST_SOURCE"), settings->manifest_source);
    settings->manifest_key = text_or(variable(env, "CUDAENV_MANIFEST_KEY"), settings->manifest_key);
    settings->library_path = text_or(variable(env, "CUDAENV_LIBRARY_PATH"), settings->library_path);
    settings->ca_file =
        text_or(variable(env, "CURL_CA_BUNDLE"), text_or(variable(env, "SSL_CERT_FILE"), settings->ca_file));
    return place_home(arena, env, settings, err);
}

/* The places that conda and mamba search, the strongest first. */
static TextList conda_files(Arena *arena, const Environment *env) {
    const char *user = settings_user_folder(env);
    const char *folders[] = {
        variable(env, "CONDA_PREFIX"),
        user,
        inside(arena, user, ".conda"),
        inside(arena, xdg_folder(arena, env, "XDG_CONFIG_HOME", ".config"), "conda"),
        variable(env, "CONDA_ROOT"),
        variable(env, "MAMBA_ROOT_PREFIX"),
        env->windows ? inside(arena, folder_variable(env, "ProgramData"), "conda") : "/etc/conda",
    };
    TextList files = {0};
    text_list_add_new(arena, &files, variable(env, "MAMBARC"));
    text_list_add_new(arena, &files, variable(env, "CONDARC"));
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        text_list_add_new(arena, &files, inside(arena, folders[i], ".mambarc"));
        text_list_add_new(arena, &files, inside(arena, folders[i], ".condarc"));
        text_list_add_new(arena, &files, inside(arena, folders[i], "condarc"));
    }
    return files;
}

const char *settings_channel(Arena *arena, const Environment *env, const Settings *settings, Error *err) {
    const char *named = settings->channel;
    if (named && (!is_channel_name(named) || fs_info(named).kind == FILE_FOLDER)) return named;
    CondaConfiguration conda = {.channels = text_split(arena, variable(env, "CONDA_CHANNELS"), ", "),
                                .alias = variable(env, "CONDA_CHANNEL_ALIAS")};
    TextList files = conda_files(arena, env);
    VEC_EACH (const Text, file, files) {
        Slice text;
        if (fs_info(*file).kind != FILE_REGULAR) continue;
        if (!text_file_read(arena, *file, MAX_SETTINGS_BYTES, &text, err) ||
            !condarc_parse(arena, text.data, &conda, err)) {
            error_context(err, "%s", *file);
            return NULL;
        }
    }
    const char *channel = named ? condarc_address(arena, &conda, named) : condarc_channel(arena, &conda);
    if (channel) return channel;
    if (named) return conda_tool_channel(arena, env, named, err);
    error_set(err, ERR_USAGE, "no conda channel is set, and conda's own configuration gives no address");
    error_remedy(err, "give conda-forge's address, or a mirror's, with --channel or CUDAENV_CONDA_CHANNEL");
    return NULL;
}
