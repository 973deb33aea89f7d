/* Where cudaenv keeps things, and where it downloads from. Each setting comes from the first of: its
 * variable, the user's settings file, the system's. A command's flags beat all three. */
#pragma once

#include "base/environment.h"
#include "base/error.h"

/* The updated manifests, in cudaenv's home and at their source. */
#define BUNDLE_FILE "manifests.bundle"

typedef struct {
    const char *home;    /* absolute; holds toolkits/ and prefixes/. Neither it nor the cache need exist */
    const char *cache;   /* absolute */
    const char *mirror;  /* an address or a folder; this and the rest are NULL when not set */
    const char *channel; /* see also settings_channel */
    const char *proxy;   /* only the files', since libcurl reads the variables itself */
    const char *ca_file; /* PEM certificates to trust */
    const char *manifest_source, *manifest_key; /* for `manifest update` */
    const char *library_path;                   /* "1" to have the toolkit on LD_LIBRARY_PATH */
} Settings;

/* Fails when a settings file is wrong, or when nothing says where the user's folders are. */
bool settings_load(Arena *arena, const Environment *env, Settings *settings, Error *err);

/* The channel that is set or, failing that, the one in the user's conda configuration. A name that is no
 * folder's becomes its address. When there is none it gives NULL, and an error that says how to name one. */
const char *settings_channel(Arena *arena, const Environment *env, const Settings *settings, Error *err);

/* HOME, or USERPROFILE on Windows; NULL unless that is an absolute path. Root gets its own folder
 * in place of another user's, as one that sudo kept. */
const char *settings_user_folder(const Environment *env);
/* XDG_CONFIG_HOME or its default, and APPDATA on Windows; NULL when unknown. */
const char *settings_config_folder(Arena *arena, const Environment *env);

/* Parses lines of `name = value`, and comments that start with '#'. It sets what the text names and leaves
 * the rest. A relative path starts at `folder`, and one that begins with "~/" at `user_folder`, which may be
 * NULL. */
bool settings_file_parse(Arena *arena, const char *text, const char *folder, const char *user_folder,
                         Settings *settings, Error *err);
