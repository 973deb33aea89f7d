#include "knowledge/binaries.h"

#include "base/pattern.h"

static const Field LIBRARY_FIELDS[] = {
    {FIELD(CudaLibrary, name, FIELD_TEXT), .required = true},
    {FIELD(CudaLibrary, title, FIELD_TEXT), .required = true},
    {FIELD(CudaLibrary, numbered_by_cuda, FIELD_BOOL)},
    {FIELD(CudaLibrary, driver, FIELD_BOOL)},
};
static const RecordType cuda_library_type = RECORD_TYPE(CudaLibrary, LIBRARY_FIELDS);

static const Field PTX_FIELDS[] = {
    {FIELD(PtxRelease, ptx, FIELD_VERSION), .required = true},
    {FIELD(PtxRelease, cuda, FIELD_VERSION), .required = true},
};
static const RecordType ptx_type = RECORD_TYPE(PtxRelease, PTX_FIELDS);

static const Field KNOWLEDGE_FIELDS[] = {
    {FIELD(BinaryKnowledge, libraries, FIELD_RECORDS), .type = &cuda_library_type},
    {FIELD(BinaryKnowledge, ptx_releases, FIELD_RECORDS), .type = &ptx_type},
};
static const RecordType knowledge_type = RECORD_TYPE(BinaryKnowledge, KNOWLEDGE_FIELDS);

bool binary_knowledge_load(Arena *arena, Slice json, BinaryKnowledge *knowledge, Error *err) {
    *knowledge = (BinaryKnowledge){0};
    json_t *document = json_parse(json, err);
    bool ok = document && record_read(arena, &knowledge_type, document, knowledge, err);
    json_decref(document);
    return ok || error_context(err, "the manifest 'binaries' is damaged");
}

const CudaLibrary *cuda_library_named(Arena *arena, const BinaryKnowledge *knowledge, const char *file) {
    /* auditwheel adds a hash to the copies that it bundles. */
    const char *stem = pattern_capture(
        arena,
        "(?i)^(?|lib([\\w-]+?)(?:-[0-9a-f]{8})?\\.so[.\\d]*|([\\w-]+?)(?:(?:32|64)?_\\d+(?:_\\d+)*)?\\.dll)$",
        file);
    if (!stem) return NULL;
    stem = text_lower(arena, stem);
    VEC_EACH (const CudaLibrary, library, knowledge->libraries) {
        bool family = text_ends_with(library->name, "*");
        if (family ? text_starts_with(stem, text_replace(arena, library->name, "*", ""))
                   : text_equals(stem, library->name))
            return library;
    }
    return NULL;
}

Version cuda_of_library(Arena *arena, const BinaryKnowledge *knowledge, const char *file) {
    const CudaLibrary *library = cuda_library_named(arena, knowledge, file);
    if (!library || !library->numbered_by_cuda) return (Version){0};
    /* cudart64_110.dll and cudart64_92.dll have the minor in their number, and cudart64_12.dll has not. */
    int number = pattern_int(arena, "(?:\\.so\\.|(?:32|64)_)(\\d{1,3})", file, 0);
    return number ? version_make(number >= 30 ? number / 10 : number, 0) : (Version){0};
}

Version cuda_of_ptx(const BinaryKnowledge *knowledge, const Code *ptx) {
    Version isa = version_make(ptx->isa_major, ptx->isa_minor), cuda = {0};
    /* A row holds for the later minors of its major, which advance in step with CUDA's. */
    VEC_EACH (const PtxRelease, row, knowledge->ptx_releases)
        if (row->ptx.parts[0] == ptx->isa_major && !version_before(isa, row->ptx))
            cuda = version_make(row->cuda.parts[0], row->cuda.parts[1] + ptx->isa_minor - row->ptx.parts[1]);
    return cuda;
}
