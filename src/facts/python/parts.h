/* What the readers of a Python environment share. */
#pragma once

#include "facts/loader/process.h"
#include "facts/python/python.h"
#include "formats/requirement.h"
#include "knowledge/binaries.h"

/* choice.c */
Python python_choose(const Machine *machine, const char *wanted);

/* prefix.c */
/* NULL when it is unset or empty. */
const char *python_variable(const Machine *machine, const char *name);
const char *python_in(const Machine *machine, const char *folder);
const char *python_of_prefix(const Machine *machine, const char *prefix);
const char *python_prefix_around(Arena *arena, const char *program);
/* The text of pyvenv.cfg, or NULL. */
const char *venv_settings(const Machine *machine, const char *prefix);
/* The ._pth file of Windows' embeddable Python, or NULL. */
const char *embedded_path_file(const Machine *machine, const char *prefix);

/* project.c */
typedef struct {
    const char *python; /* NULL when there is none */
    TextList prefixes;  /* every environment of the project */
    const char *lock_file, *locked_by;
} ProjectEnvironment;

/* Of the nearest project in or above `folder`. */
ProjectEnvironment project_environment(const Machine *machine, const char *folder);
bool project_has_environment(const Machine *machine, const ProjectEnvironment *project, const char *prefix);

/* distributions.c */
typedef struct {
    const char *name;           /* in lower case, with dashes */
    const char *version, *info; /* its folder of metadata; both are NULL for files that nothing records */
    const char *site;           /* where its modules are */
    TextList libraries;         /* every compiled file */
} InstalledPackage;

typedef struct {
    const Machine *machine;
    const Host *host;
    TextList sites;
    VEC(InstalledPackage) all;
    const char *listing; /* "name version" for each, one a line */
} SitePackages;

/* By the names of folders alone. */
SitePackages list_distributions(const Machine *machine, const Host *host, TextList sites);
void list_libraries(SitePackages *installed);
/* Each gives NULL for none. */
const InstalledPackage *distribution_named(const SitePackages *installed, const char *name);
const InstalledPackage *distribution_matching(const SitePackages *installed, const char *pattern);
const InstalledPackage *distribution_holding(const SitePackages *installed, const char *path);
/* Those for this system, with those of every extra. */
PackageRequirements requirements_of(const SitePackages *installed, const InstalledPackage *package);
/* Sets its package and installer. Takes NULL. */
void describe_package(const SitePackages *installed, const InstalledPackage *package, Framework *framework);

/* packages.c */
void read_frameworks(const SitePackages *installed, Python *python);
TextList clue_values(const SitePackages *installed, const char *site, FileClueList clues);
Version cuda_as_written(const char *written);

/* One process, in which each package is imported in turn. */
typedef struct {
    const SitePackages *installed;
    Python *python;
    BinaryKnowledge libraries;
    Process process;
    const Framework *base; /* the framework that others extend, or NULL */
    bool base_is_loaded;
} Importer;

/* imports.c */
void predict_imports(const SitePackages *installed, const Interpreter *interpreter);
/* load_steps.c. Each sets the package's `loads` and `failure`. */
void follow_steps(Importer *importer, const FrameworkRow *row, Framework *package);
void run_own_checks(Importer *importer, const FrameworkRow *row, Framework *package);
/* other_packages.c. False for one that has nothing to do with CUDA. */
bool describe_other_package(const Importer *importer, const InstalledPackage *package, Framework *described);
/* The name by which a compiled file in `site` is imported, or NULL. */
const char *module_of(Arena *arena, const char *site, const char *file);
bool is_extension(Arena *arena, const char *site, const char *file);
/* other_imports.c */
void open_other_package(Importer *importer, Framework *package);
/* import_failure.c */
/* Opens one file or name for a package. On failure, sets the package's and gives NULL. */
const Loaded *open_for(Importer *importer, Framework *package, const char *name, OpenOptions options,
                       Breaks breaks);
/* Whether the package's name shows that it is for CUDA. */
bool is_named_for_cuda(const Importer *importer, const char *name);
/* Whether the file name is that of one of the base framework's libraries. */
bool is_framework_library(const Importer *importer, const char *name);

/* source_scan.c */
typedef struct {
    TextList modules; /* that importing it imports, by their full names */
    bool opens_libraries;
    bool opens_unguarded; /* a module does so as it is imported, and lets a failure through */
} SourceScan;
/* With `certain`, only the imports that no condition, function or `try` encloses. */
SourceScan scan_sources(const Machine *machine, const char *site, const char *module, bool certain);

void find_triton_needs(const SitePackages *installed, const Interpreter *interpreter);
void find_shadowing(const Machine *machine, const Host *host, const Interpreter *interpreter);
void find_cudnn(const Machine *machine, const Host *host, const Interpreter *interpreter);
