#include "knowledge/manifests.h"

#include "base/embedded.h"
#include "base/pattern.h"

static const char *const CLASS_NAMES[] = {"", "geforce", "workstation", "datacenter", "jetson", NULL};

static const Field FLOOR_FIELDS[] = {
    {FIELD_AS("linux", DriverFloor, on_linux, FIELD_VERSION)},
    {FIELD_AS("windows", DriverFloor, on_windows, FIELD_VERSION)},
};
static const RecordType floor_type = RECORD_TYPE(DriverFloor, FLOOR_FIELDS);

static const Field LIMITS_FIELDS[] = {
    {FIELD_AS("min", CompilerLimits, enforced.min, FIELD_VERSION)},
    {FIELD_AS("max", CompilerLimits, enforced.max, FIELD_VERSION)},
    {FIELD(CompilerLimits, documented_min, FIELD_VERSION)},
};
static const RecordType limits_type = RECORD_TYPE(CompilerLimits, LIMITS_FIELDS);

static const Field COMPILERS_FIELDS[] = {
    {FIELD_AS("gcc", ReleaseCompilers, of[COMPILER_GCC], FIELD_RECORD), .type = &limits_type},
    {FIELD_AS("clang", ReleaseCompilers, of[COMPILER_CLANG], FIELD_RECORD), .type = &limits_type},
    {FIELD_AS("msvc", ReleaseCompilers, of[COMPILER_MSVC], FIELD_RECORD), .type = &limits_type},
};
static const RecordType compilers_type = RECORD_TYPE(ReleaseCompilers, COMPILERS_FIELDS);

static const Field UPDATE_FIELDS[] = {
    {FIELD(Update, version, FIELD_VERSION), .required = true},
    {FIELD(Update, nvcc, FIELD_VERSION)},
};
static const RecordType update_type = RECORD_TYPE(Update, UPDATE_FIELDS);

static const Field RELEASE_FIELDS[] = {
    {FIELD(Release, version, FIELD_VERSION), .required = true},
    {FIELD(Release, updates, FIELD_RECORDS), .type = &update_type},
    {FIELD(Release, driver, FIELD_RECORD), .type = &floor_type},
    {FIELD(Release, minor_compat_driver, FIELD_RECORD), .type = &floor_type},
    {FIELD(Release, forward_compat_branches, FIELD_INTS)},
    {FIELD(Release, compilers, FIELD_RECORD), .type = &compilers_type},
    {FIELD(Release, architectures, FIELD_INTS)},
    {FIELD(Release, default_arch, FIELD_INT)},
    {FIELD(Release, glibc_max, FIELD_VERSION)},
    {FIELD(Release, libraries_glibc, FIELD_VERSION)},
};
static const RecordType release_type = RECORD_TYPE(Release, RELEASE_FIELDS);

static const Field BRANCH_FIELDS[] = {
    {FIELD(DriverBranch, branch, FIELD_INT), .required = true},
    {FIELD(DriverBranch, cuda, FIELD_VERSION)},
    {FIELD(DriverBranch, min_sm, FIELD_INT)},
    {FIELD(DriverBranch, max_sm, FIELD_INT)},
    {FIELD(DriverBranch, closed_module, FIELD_TRUTH)},
};
static const RecordType branch_type = RECORD_TYPE(DriverBranch, BRANCH_FIELDS);

static const Field GENERATION_FIELDS[] = {
    {FIELD(Generation, name, FIELD_TEXT), .required = true},
    {FIELD(Generation, sm, FIELD_INTS)},
    {FIELD(Generation, first_branch, FIELD_INT)},
    {FIELD(Generation, last_branch, FIELD_INT)},
    {FIELD(Generation, open_module, FIELD_BOOL), .required = true},
    {FIELD(Generation, closed_module, FIELD_BOOL), .required = true},
};
static const RecordType generation_type = RECORD_TYPE(Generation, GENERATION_FIELDS);

static const Field MODEL_FIELDS[] = {
    {FIELD(GpuModel, name, FIELD_TEXT), .required = true},
    {FIELD(GpuModel, sm, FIELD_INT), .required = true},
    {FIELD_AS("class", GpuModel, gpu_class, FIELD_ENUM), .names = CLASS_NAMES},
    {FIELD(GpuModel, pci, FIELD_TEXTS)},
    {FIELD(GpuModel, aliases, FIELD_TEXTS)},
    {FIELD(GpuModel, first_branch, FIELD_INT)},
    {FIELD(GpuModel, last_branch, FIELD_INT)},
    {FIELD(GpuModel, closed_module, FIELD_TRUTH)},
};
static const RecordType model_type = RECORD_TYPE(GpuModel, MODEL_FIELDS);

static const Field CHIP_FIELDS[] = {
    {FIELD(Chip, name, FIELD_TEXT), .required = true},
    {FIELD(Chip, sm, FIELD_INT), .required = true},
    {FIELD(Chip, first, FIELD_TEXT), .required = true},
    {FIELD(Chip, last, FIELD_TEXT), .required = true},
};
static const RecordType chip_type = RECORD_TYPE(Chip, CHIP_FIELDS);

static const Field CONFLICT_FIELDS[] = {
    {FIELD(CompilerConflict, toolkit, FIELD_RECORD), .type = &version_range_type},
    {FIELD(CompilerConflict, versions, FIELD_RECORD), .type = &version_range_type},
    {FIELD(CompilerConflict, compiler, FIELD_ENUM), .names = COMPILER_KIND_NAMES},
    {FIELD(CompilerConflict, breaks, FIELD_TEXT), .required = true},
    {FIELD(CompilerConflict, message, FIELD_TEXT), .required = true},
};
static const RecordType conflict_type = RECORD_TYPE(CompilerConflict, CONFLICT_FIELDS);

static const Field PART_FIELDS[] = {
    {FIELD(ToolkitPart, file, FIELD_TEXT), .required = true},
    {FIELD(ToolkitPart, conda, FIELD_TEXT)},
    {FIELD(ToolkitPart, pip, FIELD_TEXT)},
};
static const RecordType part_type = RECORD_TYPE(ToolkitPart, PART_FIELDS);

static const Field FAMILY_FIELDS[] = {
    {FIELD(DistributionFamily, name, FIELD_TEXT), .required = true},
    {FIELD(DistributionFamily, ids, FIELD_TEXTS)},
    {FIELD(DistributionFamily, commands, FIELD_MAP)},
};
static const RecordType family_type = RECORD_TYPE(DistributionFamily, FAMILY_FIELDS);

static const Field DISTRIBUTION_FIELDS[] = {
    {FIELD(DistributionRelease, ids, FIELD_TEXTS)},
    {FIELD(DistributionRelease, version, FIELD_TEXT)},
    {FIELD(DistributionRelease, codename, FIELD_TEXT)},
    {FIELD(DistributionRelease, repository, FIELD_TEXT)},
    {FIELD(DistributionRelease, toolkits, FIELD_RECORD), .type = &version_range_type},
    {FIELD(DistributionRelease, gcc, FIELD_INTS)},
    {FIELD(DistributionRelease, drivers, FIELD_INTS)},
};
static const RecordType distribution_type = RECORD_TYPE(DistributionRelease, DISTRIBUTION_FIELDS);

static const Field STUDIO_FIELDS[] = {
    {FIELD(VisualStudioRelease, year, FIELD_INT), .required = true},
    {FIELD(VisualStudioRelease, version, FIELD_VERSION), .required = true},
    {FIELD(VisualStudioRelease, toolset, FIELD_TEXT), .required = true},
    {FIELD(VisualStudioRelease, msvc, FIELD_RECORD), .type = &version_range_type},
};
static const RecordType visual_studio_release_type = RECORD_TYPE(VisualStudioRelease, STUDIO_FIELDS);

static const Field GATE_FIELDS[] = {
    {FIELD(StlGate, msvc, FIELD_RECORD), .type = &version_range_type},
    {FIELD(StlGate, min_cuda, FIELD_VERSION), .required = true},
};
static const RecordType stl_gate_type = RECORD_TYPE(StlGate, GATE_FIELDS);

static const Field OFFER_FIELDS[] = {
    {FIELD(MsvcOffer, msvc, FIELD_VERSION), .required = true},
    {FIELD(MsvcOffer, component, FIELD_TEXT), .required = true},
    {FIELD(MsvcOffer, visual_studio, FIELD_RECORD), .type = &version_range_type},
    {FIELD(MsvcOffer, winget, FIELD_TEXT)},
};
static const RecordType msvc_offer_type = RECORD_TYPE(MsvcOffer, OFFER_FIELDS);

/* Each file has some of these keys. */
static const Field MANIFEST_FIELDS[] = {
    {FIELD(Manifests, serial, FIELD_INT)},
    {FIELD(Manifests, releases, FIELD_RECORDS), .type = &release_type},
    {FIELD(Manifests, branches, FIELD_RECORDS), .type = &branch_type},
    {FIELD(Manifests, generations, FIELD_RECORDS), .type = &generation_type},
    {FIELD(Manifests, gpus, FIELD_RECORDS), .type = &model_type},
    {FIELD(Manifests, chips, FIELD_RECORDS), .type = &chip_type},
    {FIELD(Manifests, conflicts, FIELD_RECORDS), .type = &conflict_type},
    {FIELD_AS("visual_studio", Manifests, visual_studio.releases, FIELD_RECORDS),
     .type = &visual_studio_release_type},
    {FIELD_AS("stl_gates", Manifests, visual_studio.stl_gates, FIELD_RECORDS), .type = &stl_gate_type},
    {FIELD_AS("msvc_offers", Manifests, visual_studio.offers, FIELD_RECORDS), .type = &msvc_offer_type},
    {FIELD_AS("frameworks", Manifests, frameworks.rows, FIELD_RECORDS), .type = &framework_row_type},
    {FIELD_AS("gpu_packages", Manifests, frameworks.packages, FIELD_RECORDS), .type = &framework_row_type},
    {FIELD_AS("library_wheel_pattern", Manifests, frameworks.library_wheel_pattern, FIELD_TEXT)},
    {FIELD_AS("cudnn_for_old_gpus", Manifests, frameworks.cudnn_for_old_gpus, FIELD_VERSION)},
    {FIELD_AS("cudnn_min_sm", Manifests, frameworks.cudnn_min_sm, FIELD_INT)},
    {FIELD_AS("cuda_name_pattern", Manifests, frameworks.cuda_name_pattern, FIELD_TEXT)},
    {FIELD_AS("shared_wheel_pattern", Manifests, frameworks.shared_wheel_pattern, FIELD_TEXT)},
    {FIELD(Manifests, parts, FIELD_RECORDS), .type = &part_type},
    {FIELD(Manifests, families, FIELD_RECORDS), .type = &family_type},
    {FIELD(Manifests, distributions, FIELD_RECORDS), .type = &distribution_type},
};
static const RecordType manifests_type = RECORD_TYPE(Manifests, MANIFEST_FIELDS);

TextList manifests_names(Arena *arena) {
    TextList names = {0};
    VEC_PUSH(arena, names, "causes");
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        text_list_add_new(arena, &names, pattern_capture(arena, "^manifests/(.+)\\.json$", file->name));
    return names;
}

Slice manifests_text(Arena *arena, const char *name) {
    if (text_equals(name, "causes")) return slice_of(json_render_exact(arena, catalogue_to_json(arena)));
    return embedded_file(text_format(arena, "manifests/%s.json", name));
}

bool manifests_add(Arena *arena, const json_t *document, Manifests *manifests, Error *err) {
    return record_read(arena, &manifests_type, document, manifests, err);
}

bool manifests_read(Arena *arena, const char *name, const RecordType *type, void *record, Error *err) {
    return record_parse(arena, type, manifests_text(arena, name), record, err) ||
           error_context(err, "the manifest '%s' is damaged", name);
}

bool manifests_load(Arena *arena, Manifests *manifests, Error *err) {
    *manifests = (Manifests){0};
    TextList names = manifests_names(arena);
    /* No other command should wait for what `explain` alone reads. */
    VEC_EACH (const Text, name, names)
        if (!text_equals(*name, "causes") && !text_equals(*name, "codes") &&
            !manifests_read(arena, *name, &manifests_type, manifests, err))
            return false;
    catalogue_open(arena, manifests);
    return true;
}
