#include "knowledge/visual_studio.h"

static const Field RELEASE_FIELDS[] = {
    {FIELD(VisualStudioRelease, year, FIELD_INT), .required = true},
    {FIELD(VisualStudioRelease, version, FIELD_VERSION), .required = true},
    {FIELD(VisualStudioRelease, toolset, FIELD_TEXT), .required = true},
    {FIELD(VisualStudioRelease, msvc, FIELD_RECORD), .type = &version_range_type},
};
const RecordType visual_studio_release_type = RECORD_TYPE(VisualStudioRelease, RELEASE_FIELDS);

static const Field GATE_FIELDS[] = {
    {FIELD(StlGate, msvc, FIELD_RECORD), .type = &version_range_type},
    {FIELD(StlGate, min_cuda, FIELD_VERSION), .required = true},
};
const RecordType stl_gate_type = RECORD_TYPE(StlGate, GATE_FIELDS);

static const Field OFFER_FIELDS[] = {
    {FIELD(MsvcOffer, msvc, FIELD_VERSION), .required = true},
    {FIELD(MsvcOffer, component, FIELD_TEXT), .required = true},
    {FIELD(MsvcOffer, visual_studio, FIELD_RECORD), .type = &version_range_type},
    {FIELD(MsvcOffer, winget, FIELD_TEXT)},
};
const RecordType msvc_offer_type = RECORD_TYPE(MsvcOffer, OFFER_FIELDS);

const VisualStudioRelease *visual_studio_release(const VisualStudioManifest *manifest, Version version) {
    VEC_EACH (const VisualStudioRelease, release, manifest->releases)
        if (version_matches(version_prefix(version, 1), release->version)) return release;
    return NULL;
}

const VisualStudioRelease *visual_studio_of_msvc(const VisualStudioManifest *manifest, Version msvc) {
    VEC_EACH (const VisualStudioRelease, release, manifest->releases)
        if (version_known(msvc) && version_in_range(msvc, release->msvc)) return release;
    return NULL;
}

const char *visual_studio_title(Arena *arena, const VisualStudioManifest *manifest, Version version) {
    const VisualStudioRelease *release = visual_studio_release(manifest, version);
    return text_format(arena, "Visual Studio %d", release ? release->year : version.parts[0]);
}

Version visual_studio_stl_floor(const VisualStudioManifest *manifest, Version msvc) {
    VEC_EACH (const StlGate, gate, manifest->stl_gates)
        if (version_known(msvc) && version_in_range(msvc, gate->msvc)) return gate->min_cuda;
    return (Version){0};
}
