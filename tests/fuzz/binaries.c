/* Every file format that inspect reads, and the verdict and reports that follow from what it found. */
#include "facts/loader/needed_libraries.h"
#include "formats/binary/symbols.h"
#include "report/inspect.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Arena *lasting;
    static Manifests manifests;
    static BinaryKnowledge knowledge;
    if (!lasting) {
        lasting = arena_new();
        if (!manifests_load(lasting, &manifests, NULL) ||
            !binary_knowledge_load(lasting, manifests_text(lasting, "binaries"), &knowledge, NULL))
            abort();
    }
    Arena *arena = arena_new();
    Gpu gpus[] = {{.sm = 75}, {.sm = 90}, {.sm = 121}};
    Driver driver = {.version = version_make(size % 2 ? 550 : 580, 65)};
    Destination destination = {&manifests, &knowledge, {gpus, COUNT_OF(gpus), 0}, .driver = &driver};
    Inspection inspection = {0};
    InspectionList all = {&inspection, 1, 0};
    Error err = {0};
    if (binary_read_bytes(arena, (Slice){(const char *)data, size}, &inspection.binary, &err)) {
        inspection.libraries =
            needed_libraries(&(Machine){.arena = arena}, NULL, &knowledge, &inspection.binary);
        inspection_judge(arena, &destination, &inspection);
        report_inspections(arena, (Style){0}, &destination, all, inspection.findings);
        json_t *report = report_inspections_json(arena, &destination, all, inspection.findings);
        if (!report) abort();
        json_decref(report);
    } else if (err.kind != ERR_INPUT || !*err.cause) {
        abort();
    }
    Symbols symbols;
    if (symbols_open(arena, (Slice){(const char *)data, size}, &symbols)) {
        SymbolList needed = symbols_needed(arena, &symbols);
        VEC_EACH (const Symbol, symbol, needed) symbols_define(&symbols, *symbol);
        symbols_define(&symbols, (Symbol){.name = "main"});
    }
    arena_free(arena);
    return 0;
}
