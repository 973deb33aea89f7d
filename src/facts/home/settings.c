#include "facts/home/settings.h"

#include "base/path.h"
#include "facts/home/conda_tool.h"
#include "facts/home/settings_file.h"
#include "platform/fs.h"
#include "platform/sharing.h"
#include "platform/system.h"
#include "platform/text_file.h"

enum { MAX_SETTINGS_BYTES = 256 * 1024 };

static const char SETTINGS_FILE[] = "cudaenv/settings.conf";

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
