/* A project as its build files describe it: what is compiled, by which compiler, and what is linked.
 * Nothing in it is run. Paths are absolute and clean. */
#pragma once

#include "base/map.h"
#include "facts/machine/machine.h"
#include "facts/project/doubt.h"

enum { PROJECT_MAX_FILES = 500000, PROJECT_MAX_NESTING = 64 };

typedef struct {
    const char *file; /* NULL for nowhere */
    int line;
} Place;

typedef struct {
    const char *text;
    Place place;
} Mention;

typedef struct {
    int sm;
    char suffix;       /* 'a', 'f' or 0 */
    bool compiled;     /* the source is compiled as this virtual architecture */
    bool machine, ptx; /* what the program then holds */
    bool certain;
    Place place;
} Architecture;
typedef VEC(Architecture) ArchitectureList;

/* What a compiler's options say. */
typedef struct {
    ArchitectureList architectures;
    bool other_architectures; /* "native" or "all", or a name that cannot be read */
    bool other_options;       /* some are unknown, so that nothing can be said to be absent */
    bool other_includes;
    bool forced_include;
    Truth relocatable; /* no, unless an option says otherwise or may */
    Place bits_32;
    TextList includes;
    TextList defines;     /* NAME or NAME=value, with marks of doubt */
    const char *language; /* of -x */
    const char *nvcc;     /* when the build names it by its whole path */
    Mention misspelt;     /* an architecture that nvcc or CMake cannot read */
} Options;

typedef enum {
    TOOL_UNKNOWN,
    TOOL_NVCC,
    TOOL_HOST,
    TOOL_NONE, /* the build lists it and passes over it, since nothing is set to compile CUDA */
} Tool;

typedef struct {
    const char *path;
    Place place;
    Tool tool;
    bool certain;
    const Options *options;
} Unit;
typedef VEC(Unit) UnitList;

typedef enum {
    SYSTEM_NONE,
    SYSTEM_CMAKE,
    SYSTEM_DATABASE,
    SYSTEM_MAKE,
    SYSTEM_MSBUILD,
    SYSTEM_VCBUILD
} System;
typedef enum { PRODUCT_OBJECTS, PRODUCT_ARCHIVE, PRODUCT_SHARED, PRODUCT_PROGRAM } ProductKind;

/* One thing that is built, in one configuration. */
typedef struct {
    const char *name;
    const char *configuration; /* Visual Studio's: "Debug|x64" */
    System system;
    ProductKind kind;
    Place place, link_place;
    bool certain; /* a plain build makes it, and all of its build file could be followed */
    UnitList units;
    TextList libraries;     /* as written, with marks of doubt */
    size_t early_libraries; /* how many of them come before the first object */
    bool links_runtime;     /* its linker adds cudart unasked, or may */
    bool lacks_device_link;
    Version cuda; /* the release that a Visual Studio project names */
    Place cuda_place;
    Place win32;                     /* its platform is 32-bit */
    Place other_bitness;             /* a setting that is for the other platform, */
    const char *other_bitness_words; /* which is this */
} Product;

typedef struct {
    const char *path;
    System system;
    bool primary;        /* no build file lies in a folder above it, or that one runs it */
    const char *problem; /* why it could not be read, or not to its end */
    bool damaged;
} BuildFile;

typedef struct {
    Arena *arena;
    const Machine *machine;
    const char *root;
    Version cuda;           /* for conditions on the toolkit's version */
    const char *cmake_nvcc; /* the one that CMake is tied to here, when that is not the active one */
    TextList folders, sources;
    size_t file_count;
    VEC(BuildFile) build_files;
    VEC(Product) products;
    size_t unfollowed; /* .cu files that are checked alone, since no build file leads to nvcc */

    Map by_name;           /* a TextList of paths for each file name, in lower case */
    Map presence;          /* of paths that were asked for */
    Map visited;           /* build files that another has taken in */
    VEC(Mention) mentions; /* of architectures, in the build file in hand */
    bool primary;          /* that file is */
    int64_t effort;        /* left for that file */
} Project;

/* files.c */
/* For a build file's wildcards. False, so that the result is unknown, when it would look at too many names.
 */
bool project_glob(Project *project, const char *folder, const char *pattern, TextList *found);
Project project_new(const Machine *machine, const char *root, Version cuda);
void project_free(Project *project);
/* Lists the files, and reads every build file or, when it is not NULL, `only` that one. */
bool project_read(Project *project, const char *only, Error *err);
/* `name` from `folder`, without its mark of doubt; NULL when it is unknown. */
const char *project_resolve(const Project *project, const char *folder, const char *name);
/* The same for a file that exists. `any_case` finds it as Windows would. */
const char *project_file(Project *project, const char *folder, const char *name, bool any_case);
const char *project_relative(const Project *project, const char *path);
/* Charges for work, in bytes made. False once a build file has had its share. */
bool project_spend(Project *project, size_t bytes);

/* options.c */
Options *options_new(Arena *arena);
/* Notes a line that sets architectures, so that a finding can point at it. */
void options_note_mention(Project *project, const char *name, const char *value, Place place);
/* Adds the options among `words`, and gives the other words. */
TextList options_read(Project *project, Options *options, TextList words, const char *folder, Place place);
/* `name` is sm_90a, compute_80 or the like. `like` gives the rest of the row. */
void options_add_architecture(Project *project, Options *options, const char *name, Architecture like);
void options_note_misspelt(Project *project, Options *options, const char *text, Place use);
void options_add_include(Project *project, Options *options, const char *folder, const char *name);
/* ".cu" or ".cpp", in lower case; "" when it has none. */
const char *extension_of(Arena *arena, const char *path);
bool is_source_name(Arena *arena, const char *path);

/* invocation.c. One run of a compiler or linker. */
typedef struct {
    Tool tool;
    const char *output;
    bool links, device_links, shared;
    UnitList units;
    TextList inputs; /* objects and libraries */
    size_t inputs_before_units;
    bool any_order; /* an option may make the linker keep a library that nothing has asked for yet */
} CompilerRun;
/* False when the words start something else. */
bool compiler_run_read(Project *project, TextList words, const char *folder, Place place, CompilerRun *run);

/* The readers. Each adds products, and fails only for a file that its own tool would refuse. */
bool read_cmake(Project *project, const char *path, const char *text, Error *err);
bool read_compile_commands(Project *project, const char *path, const char *text, Error *err);
bool read_makefile(Project *project, const char *path, const char *text, Error *err);
bool read_vcxproj(Project *project, const char *path, const char *text, Error *err);
bool read_vcproj(Project *project, const char *path, const char *text, Error *err);
