/* The toolkits that cudaenv installed. Each is a folder with a receipt, in <home>/toolkits/<label> or at a
 * prefix that a file in <home>/prefixes records. Nothing here uses the network. */
#pragma once

#include "base/record.h"
#include "facts/home/package.h"
#include "platform/lock.h"

#define RECEIPT_FILE "cudaenv.json"
enum { RECEIPT_SCHEMA = 1 };

typedef enum { SOURCE_UNSET, SOURCE_NVIDIA, SOURCE_CONDA } InstallSource;
/* Each holds all of the one before. */
typedef enum { PROFILE_UNSET, PROFILE_MINIMAL, PROFILE_DEFAULT, PROFILE_FULL } Profile;
extern const char *const SOURCE_NAMES[], *const PROFILE_NAMES[];

typedef struct {
    int schema;
    Version label; /* the release: 12.4.1 */
    Version nvcc;  /* 12.4.131 */
    InstallSource source;
    Profile profile;
    const char *platform; /* "linux-x86_64" */
    TextList with;        /* what was asked for beyond the profile */
    const char *compiler; /* the g++ that came with it, relative to the toolkit; or NULL */
    Version compiler_version;
    PackageList components;       /* stored with enough to fetch each again, but for its `base` */
    TextList lacking;             /* parts of the profile that the source did not have */
    TextList entries;             /* the names in the toolkit's folder that cudaenv put there */
    const char *mirror, *channel; /* where it came from, without credentials; NULL when not used */
} Receipt;
extern const RecordType receipt_type;

typedef struct {
    const char *path;
    Receipt receipt;
} InstalledToolkit;
typedef VEC(InstalledToolkit) InstalledList;

bool receipt_parse(Arena *arena, Slice text, Receipt *receipt, Error *err);
/* ERR_NOT_FOUND when `toolkit` is no folder that cudaenv installed. */
bool receipt_read(Arena *arena, const char *toolkit, Receipt *receipt, Error *err);

/* Whether it was installed with at least this profile and these components. */
bool receipt_has_all(Arena *arena, const Receipt *receipt, Profile profile, TextList with);
/* NULL when it has none of that name. */
const Package *receipt_component(const Receipt *receipt, const char *name);

/* Fails, naming them, when the folder holds files that the user added or changed, or when that is unknown. */
bool installed_is_all_ours(Arena *arena, const char *toolkit, Error *err);
/* Fails, naming it, when a running program uses the toolkit. */
bool installed_is_idle(Arena *arena, const char *toolkit, Error *err);
/* Why it has to be unpacked again, as "has lost bin/nvcc"; or NULL. */
const char *installed_damage(Arena *arena, const char *toolkit, const Receipt *receipt);

/* The folders given to --prefix, whether or not the install finished. */
TextList installed_prefixes(Arena *arena, const char *home);
/* Oldest first. One whose receipt cannot be read is left out. */
InstalledList installed_list(Arena *arena, const char *home);
/* Whether a version as people write it names this one: 12, 12.4, 12.4.1 or nvcc's 12.4.131. */
bool installed_is_version(const Receipt *receipt, Version wanted);
/* Where a release goes when no prefix is given. */
const char *installed_place(Arena *arena, const char *home, Version label);
/* Makes installed_list see a toolkit outside <home>/toolkits. */
bool installed_record_prefix(Arena *arena, const char *home, const char *toolkit, Error *err);

/* A hidden name beside a toolkit, for a tree on its way in or out. */
typedef enum { ASIDE_NEW, ASIDE_REPLACED, ASIDE_REMOVED, ASIDE_LOCK } Aside;
const char *installed_aside(Arena *arena, const char *toolkit, Aside which);
/* Takes the lock that any change to `toolkit` needs (see lock_take), then clears up after a run that was
 * killed. NULL on failure. */
Lock *installed_lock(Arena *arena, const char *toolkit, void (*on_wait)(void *data), void *data, Error *err);

/* Removes a toolkit, which vanishes in one step. It refuses a folder without a receipt, with files of the
 * user's or in use, and waits for an install into the same place. */
bool installed_remove(Arena *arena, const char *home, const char *toolkit, Error *err);
